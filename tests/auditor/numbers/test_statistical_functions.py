"""The expected values are R's, for its `sleep` and `women` data."""

import pytest

FIRST = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
SECOND = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
HEIGHTS = list(range(58, 73))
WEIGHTS = [115, 117, 120, 123, 126, 129, 132, 135, 139, 142, 146, 150, 154, 159, 164]
SLEEP = (
    "sources: {a: {artifact: sleep.csv, column: extra, where: {drug: 1}, by: person},"
    " b: {artifact: sleep.csv, column: extra, where: {drug: 2}, by: person}}"
)


@pytest.fixture
def sleep(project):
    rows = [f"1,{person},{extra}\n" for person, extra in enumerate(FIRST)]
    rows += reversed([f"2,{person},{extra}\n" for person, extra in enumerate(SECOND)])
    project.write("sleep.csv", "drug,person,extra\n" + "".join(rows))
    return project


def test_tests_of_two_samples(sleep):
    expected = {
        "welch(a, b)": "-1.8608",
        "welch_df(a, b)": "17.776",
        "welch_p(a, b)": "0.07939",
        "ttest_p(a, b)": "0.07919",
        "ttest_df(a, b)": "18",
        "ttest_paired(a, b)": "-4.0621",
        "ttest_paired_p(a, b)": "0.002833",
        'ttest_paired_p(a, b, "less")': "0.001416",
        "ttest_paired_p(a - b, 0)": "0.002833",
        "ci_low(a - b)": "-2.4598858",
        "ci_high(a - b, 0.95)": "-0.7001142",
        "ci_half(a - b)": "0.8798858",
        "sem(a - b)": "0.3889587",
        "mannwhitney(a, b)": "25.5",
        "mannwhitney_p(a, b)": "0.06933",
        "wilcoxon(a, b)": "0",
        "wilcoxon_p(a, b)": "0.00390625",  # nine differences of one sign: 2 / 2**9
        "pearson(a, b)": "0.7951702",
        "pearson_p(a, b)": "0.005965",
    }
    results = sleep.results(
        *(f"printed: '{value}', value: '{call}', {SLEEP}" for call, value in expected.items())
    )
    assert dict(zip(expected, (one["verdict"] for one in results), strict=True)) == dict.fromkeys(
        expected, "verified"
    )


def test_fits_ranks_and_counts(project):
    expected = {
        f"slope({HEIGHTS}, {WEIGHTS})": "3.45000",
        f"slope_se({HEIGHTS}, {WEIGHTS})": "0.09114",
        f"intercept({HEIGHTS}, {WEIGHTS})": "-87.51667",
        f"r2({HEIGHTS}, {WEIGHTS})": "0.991",
        "spearman([1, 2, 3, 4], [1, 3, 2, 40])": "0.800",
        "kendall([1, 2, 3, 4], [1, 3, 2, 40])": "0.667",
        "chi2([762, 327, 468], [484, 239, 477])": "30.07",
        "chi2_p([762, 327, 468], [484, 239, 477])": "2.954e-07",
        "chi2_df([762, 327, 468], [484, 239, 477])": "2",
        "chi2([20, 15, 25])": "2.500",
        'chi2([12, 7], [5, 7], "yates")': "0.64112",
    }
    results = project.results(*(f"printed: '{value}', value: '{call}'" for call, value in expected.items()))
    assert [one["verdict"] for one in results] == ["verified"] * len(expected)


def test_counts_under_two_keys_and_a_test_for_each_key(project):
    project.write("votes.csv", "sex,party,n\nF,D,762\nF,I,327\nF,R,468\nM,R,477\nM,I,239\nM,D,484\n")
    counts = "sources: {n: {artifact: votes.csv, column: n, by: [sex, party]}}"
    results = project.results(
        f"printed: '30.07', value: 'chi2(n)', {counts}",
        f"""printed: '128.14', value: 'max(sem(n, "party"))', {counts}""",
    )
    assert [one["verdict"] for one in results] == ["verified", "verified"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("pearson([1, 1, 1], [1, 2, 3])", "do not vary"),
        ("welch_p([1], [2])", "too few"),
        ("ttest_paired_p([2, 3, 4], [1, 2, 3])", "do not vary"),
        ("ttest_p([1, 1], [2, 2])", "do not vary"),
        ("wilcoxon_p([1, 2], [1, 2])", "every difference is zero"),
        ("slope([1, 2, 3], [1, 2])", "unequal keys"),
        ("welch([1, 2, 3])", "takes 2 sets of values"),
        ("ci_low([1, 2, 3], 95)", "between 0 and 1"),
        ("chi2([0.5, 0.5], [0.2, 0.8])", "whole counts"),
        ('welch([1, 2], [3, 5], "larger")', "'larger' is not among"),
    ],
)
def test_what_has_no_value_is_an_error(project, call, cause):
    project.claims(f"printed: '1', value: '{call}'")
    outcome = project.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text
