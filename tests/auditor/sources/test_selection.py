import numpy as np
import pytest

pytestmark = pytest.mark.usefixtures("any_size")

OURS = [0.921, 0.925, 0.926]


def source(keys, artifact="scores.csv"):
    return f"source: {{artifact: {artifact}, {keys}}}"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("reduce: mean", np.mean(OURS)),
        ("reduce: median", 0.925),
        ("reduce: sum", sum(OURS)),
        ("reduce: min", 0.921),
        ("reduce: max", 0.926),
        ("reduce: std", np.std(OURS, ddof=1)),
        ("reduce: {quantile: 0.25}", np.quantile(OURS, 0.25)),
        ("reduce: count", 3),
        ("reduce: distinct", 3),
        ("reduce: max, scale: 1/4", 0.2315),
        ("reduce: each", OURS),
    ],
)
def test_reductions_agree_with_numpy(project, keys, expected):
    result = project.result(f"printed: 0, {source(f'column: accuracy, where: {{model: ours}}, {keys}')}")
    assert result["observed"] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("where", "count"),
    [
        ("seed: 42.0", 2),
        ("seed: 4.2e1", 2),
        ("seed: [42, 44]", 4),
        ("seed: [42, 42.0]", 2),
        ("seed: {gt: 42}", 4),
        ("seed: {ge: 43, lt: 44}", 2),
        ("loss: {le: 0.3}", 3),
        ("loss: 0.3", 1),
        ("model: {ne: ours}", 3),
        ("seed: {ne: [42, 43]}", 2),
        ("model: {contains: as}", 3),
        ("model: OURS", 3),
        ("seed: 7", 0),
    ],
)
def test_where(project, where, count):
    assert (
        project.result(f"printed: {count}, {source(f'where: {{{where}}}, reduce: count')}")["verdict"]
        == "verified"
    )


def test_ranges_on_a_long_table_match_a_plain_loop(project):
    rows = [(i % 3, (i * 37) % 1000) for i in range(1000)]
    project.write("t.csv", "g,x\n" + "".join(f"{g},{x}\n" for g, x in rows))
    result = project.result(
        f"printed: 0, {source('column: x, where: {g: 1, x: {gt: 100, le: 150}}, reduce: each', 't.csv')}"
    )
    assert result["observed"] == [x for g, x in rows if g == 1 and 100 < x <= 150]


@pytest.mark.parametrize(
    ("printed", "keys", "verdict"),
    [
        ("0.9", "reduce: each", "verified"),
        ("0.92", "reduce: each", "mismatch"),
        ("0.88 to 0.93", "reduce: each", "verified"),
        ("0.89 to 0.93", "reduce: each", "mismatch"),
        ("'> 0.89'", "by: [model], reduce: mean", "verified"),
        ("'> 0.90'", "by: [model], reduce: mean", "mismatch"),
        ("[0.926, 0.921]", "where: {model: ours, seed: [44, 42]}", "verified"),
        ("[0.921, 0.926]", "where: {model: ours, seed: [44, 42]}", "mismatch"),
        ("[0.921, 0.925]", "where: {model: ours}", "error"),
        ("[0.9]", "where: {model: ours}, reduce: each", "error"),
        ("0.88 to 0.93", "reduce: mean", "error"),
    ],
)
def test_several_values(project, printed, keys, verdict):
    assert project.result(f"printed: {printed}, {source(f'column: accuracy, {keys}')}")["verdict"] == verdict


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("column: accuracy, where: {model: ours}", "has 3 rows with model = ours"),
        ("column: accuracy, where: {model: ours}", "They differ in seed"),
        ("column: accuracy, where: {model: our}", "'model' holds ours, base"),
        ("column: accuracy, where: {model: ours, seed: [42, 45]}, reduce: mean", "seed = 45"),
        ("column: accuracy, where: {seed: [42, 45]}, reduce: count", "seed = 45"),
        ("column: accuracy, where: {model: ours}, rows: 4, reduce: mean", "says rows: 4"),
        ("column: accuracy, where: {seed: 7}, reduce: each", "no row"),
        ("column: accuracy, where: {seed: 7}, reduce: sum", "no row"),
        ("column: accuracy, by: [model]", "for one key"),
        ("column: acuracy", "Did you mean 'accuracy'"),
        ("where: {sead: 42}, reduce: count", "no column 'sead'"),
        ("where: {seed: 42, model: ours}", "needs a `column`"),
        ("column: model, where: {seed: 42, model: ours}", "'ours', not a finite number"),
        ("column: loss, where: {model: {gt: 3}}, reduce: mean", "not a finite number"),
        ("column: loss, where: {seed: 42, model: ours}, reduce: std", "at least two"),
        ("column: loss, pointer: /a", "does not apply"),
    ],
)
def test_a_bad_selection_exits_2_and_names_the_cause(project, keys, cause):
    project.claims(f"printed: 0.9, {source(keys)}")
    outcome = project.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text


def test_a_missing_seed_is_an_error_though_another_model_has_it(project):
    project.edit("scores.csv", "ours,43,0.925,0.28\n", "")
    result = project.result(
        f"printed: 0.9, {source('column: accuracy, where: {model: ours, seed: [42, 43, 44]}, reduce: each')}"
    )
    assert result["verdict"] == "error"
    assert "holds 42, 44" in result["message"]


@pytest.mark.parametrize("gap", ["", "NaN", "nan", "NA", "null", "#N/A"])
def test_gaps_are_dropped_only_when_the_source_says_so(project, gap):
    project.edit("scores.csv", "0.925", gap)
    keys = "column: accuracy, where: {model: ours}, reduce: "
    results = project.results(
        *(f"printed: 0.9, {source(keys + how)}" for how in ("mean", "max", "each", "count")),
        f"printed: 5, {source('where: {accuracy: {gt: 0}}, reduce: count')}",
        "sources: {x: {artifact: scores.csv, column: accuracy}}, holds: len(x) > 0",
    )
    assert all(result["verdict"] == "error" and "scores.csv:3" in result["message"] for result in results)
    project.claims(f"printed: 0.9235, {source(keys + 'mean, missing: drop')}")
    outcome = project.audit("check", "c0")
    assert outcome.code == 0
    assert "1 missing value dropped" in outcome.text


def test_infinity_passes_no_bound(project):
    project.edit("scores.csv", "0.925", "inf")
    assert project.result(f"printed: '> 0', {source('column: accuracy, reduce: each')}")["verdict"] == "error"


LABELS = (
    "id,x\n007,1\n7,2\nNA,3\n1e5,4\n100000,5\nno,6\non,7\n2024-01-05,8\nTRUE,9\n"
    "9007199254740993,10\n9007199254740992,11\n"
)


@pytest.mark.parametrize("quote", ["", "'"])
def test_labels_stay_labels(project, quote):
    project.write("t.csv", LABELS)
    rows = [line.replace("TRUE", "true").split(",") for line in LABELS.splitlines()[1:]]
    results = project.results(
        *(
            f"printed: {x}, {source(f'column: x, where: {{id: {quote}{label}{quote}}}', 't.csv')}"
            for label, x in rows
        )
    )
    assert [result["observed"] for result in results] == list(range(1, 12))
    assert (
        project.result(f"printed: 11, {source('column: id, reduce: distinct', 't.csv')}")["verdict"]
        == "verified"
    )


def test_versions_that_are_equal_as_numbers(project):
    project.write("t.csv", "v,x\n1.1,1\n1.10,2\n1.2,3\n")
    plain, quoted, doubtful, groups = project.results(
        f"printed: 2, {source('column: x, where: {v: 1.10}', 't.csv')}",
        f"""printed: 2, {source("column: x, where: {v: '1.10'}, reduce: sum", "t.csv")}""",
        f"printed: 2, {source('column: x, where: {v: 1.10}, reduce: sum', 't.csv')}",
        f"printed: [1, 2, 3], {source('column: x, by: v, reduce: sum', 't.csv')}",
    )
    assert [plain["verdict"], quoted["verdict"], groups["verdict"]] == ["verified"] * 3
    assert "1.1, 1.10" in doubtful["message"]


def test_spellings_of_one_number_match_together(project):
    project.write("t.csv", "h,x\nauto,16\n0.01,1\n1e-2,2\n42,4\n42.0,8\n")
    results = project.results(
        *(
            f"printed: 0, {source(f'column: x, where: {{h: {h}}}, reduce: sum', 't.csv')}"
            for h in ("0.01", "42")
        )
    )
    assert [result["observed"] for result in results] == [3, 12]


def test_labels_and_versions_compare_as_text(project):
    project.write("v.json", '{"xgboost": "3.2.0", "best": "ours"}')
    cases = [("3.2.0", "xgboost"), ("3.2.1", "xgboost"), ("ours", "best"), ("base", "best")]
    results = project.results(
        *(f"printed: {text}, {source(f'pointer: /{key}', 'v.json')}" for text, key in cases)
    )
    assert [result["verdict"] for result in results] == ["verified", "mismatch"] * 2


def test_dates_can_be_ordered(project):
    project.write("t.csv", "day,x\n2023-12-31,1\n2024-01-05,2\n2024-02-01,4\n")
    assert (
        project.result(
            f"printed: 6, {source('column: x, where: {day: {ge: 2024-01-05}}, reduce: sum', 't.csv')}"
        )["observed"]
        == 6
    )


@pytest.mark.parametrize(
    "days",
    [
        "05/01/2024 25/03/2024",
        "1/5/2024 3/25/2024",
        "05.01.2024 06.01.2024",
        "2024/01/05 2024/1/6",
        "5-Jan-2024 6-Jan-2024",
    ],
)
def test_other_spellings_of_a_date_match(project, days):
    project.write("t.csv", "day,x\n{},1\n{},2\n".format(*days.split()))
    assert (
        project.result(f"printed: 1, {source('column: x, where: {day: 2024-01-05}', 't.csv')}")["observed"]
        == 1
    )


def test_a_doubtful_date_is_never_counted_as_absent(project):
    project.write("t.csv", "day,x\n05/01/2024,1\n06/01/2024,2\n")
    counts = (
        source(f"where: {{day: {day}}}, reduce: count", "t.csv") for day in ("2024-01-05", "05/01/2024")
    )
    doubtful, as_written = project.results(*(f"printed: 0, {count}" for count in counts))
    assert "either way round" in doubtful["message"]
    assert as_written["observed"] == 1


@pytest.mark.parametrize(
    ("other", "count"),
    [("Zu\u0308rich lake", 2), ("Zürich\u00a0lake", 2), ("ZÜRICH LAKE", None), ("Zürich lake.", None)],
)
def test_a_label_that_looks_the_same_is_never_passed_over(project, other, count):
    project.write("t.csv", f"site,x\nZürich lake,1\n{other},2\n")
    assert (
        project.result(f"printed: 1, {source('where: {site: Zürich lake}, reduce: count', 't.csv')}")[
            "observed"
        ]
        == count
    )


@pytest.mark.parametrize(
    "keys",
    [
        "where: {model: [ours, base], seed: [42, 43]}, reduce: each",
        "where: {seed: [42, 43]}, by: model, reduce: mean",
    ],
)
def test_each_model_needs_each_listed_seed(project, keys):
    project.edit("scores.csv", "base,43,0.884,0.45\n", "")
    body = f"printed: '> 0.5', {source('column: accuracy, ' + keys)}"
    incomplete, stated = project.results(body, body.replace("column", "rows: 3, column"))
    assert "has model = base, seed = 43" in incomplete["message"]
    assert stated["verdict"] == "verified"


@pytest.mark.parametrize(
    ("cell", "where", "count"),
    [
        ("0", "false", None),
        ("FALSE", "0", None),
        ("01", "1", None),
        ("2024-01-05 09:00", "2024-01-05", 1),
        ("2024-01-05 09:00", "{le: 2024-01-05}", 1),
        ("2024-01-05 09:00", "{gt: 2024-01-05}", 0),
    ],
)
def test_a_count_is_not_zero_for_a_spelling(project, cell, where, count):
    project.write("t.csv", f"key,x\n{cell},1\n")
    assert (
        project.result(f"printed: 0, {source(f'where: {{key: {where}}}, reduce: count', 't.csv')}")[
            "observed"
        ]
        == count
    )
