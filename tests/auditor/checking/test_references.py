"""Claims that rest on other claims, and claims that would check nothing."""

import pytest

ROWS = "source: {artifact: scores.csv, reduce: count}"
OURS = "source: {artifact: scores.csv, where: {model: ours}, reduce: count}"
LOSS = "source: {artifact: scores.csv, column: loss, reduce: sum}"  # 2.13
SHARE = """value: 'printed("c0") / printed("c1")'"""


@pytest.mark.parametrize(("share", "verdict"), [("50%", "verified"), ("55%", "mismatch")])
def test_a_count_that_is_observed_exactly_is_exact(project, share, verdict):
    project.claims(f"printed: 3, {OURS}", f"printed: six, {ROWS}", f"printed: {share}, {SHARE}")
    (claim,) = project.audit("run", "--only", "c2", "--format", "json").json["claims"]
    assert claim["verdict"] == verdict


def test_a_whole_number_that_was_rounded_stays_an_interval(project):
    results = project.results(f"printed: 2, {LOSS}", f"printed: 6, {ROWS}", f"printed: 35.5%, {SHARE}")
    assert [result["verdict"] for result in results] == ["verified"] * 3


def test_each_part_of_a_pair_is_exact_on_its_own(project):
    counts = "sources: {a: {where: {model: ours}, reduce: count}, b: {reduce: count}}, value: '[a, b]'"
    results = project.results(
        f"printed: 3 of 6, artifact: scores.csv, {counts}",
        """printed: 55%, value: 'min(printed("c0")) / max(printed("c0"))'""",
    )
    assert [result["verdict"] for result in results] == ["verified", "mismatch"]


@pytest.mark.parametrize(("share", "verdict"), [("50%", "verified"), ("55%", "error")])
def test_a_count_that_cannot_be_checked_neither_passes_nor_accuses(project, share, verdict):
    (project.root / "scores.csv").unlink()
    results = project.results(f"printed: 3, {OURS}", f"printed: 6, {ROWS}", f"printed: {share}, {SHARE}")
    assert results[2]["verdict"] == verdict


def test_exactness_passes_down_a_long_chain(project):
    steps = [f"""printed: {7 + step}, value: 'printed("c{step}") + 1'""" for step in range(1500)]
    project.claims(f"printed: 6, {ROWS}", *steps, """printed: 3012.4, value: 'printed("c1500") * 2'""")
    assert project.audit("run", "--only", "c1501").code == 1


def test_claims_in_a_circle_are_refused(project):
    project.claims(*(f"""printed: 5, value: 'printed("c{other}")'""" for other in (1, 2, 0)))
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "in a circle" in outcome.text


@pytest.mark.parametrize(("value", "cause"), [("5 + 1", "uses none of its sources"), ("a", "source 'b'")])
def test_an_unused_source_is_refused(project, value, cause):
    sources = "artifact: scores.csv, sources: {a: {reduce: count}, b: {reduce: count}}"
    project.claims(f"printed: 6, {sources}, value: {value}")
    outcome = project.audit("run")
    assert outcome.code == 2
    assert cause in outcome.text


def test_cases_may_each_use_some_of_their_sources(project):
    sources = "artifact: scores.csv, sources: {a: {reduce: count}, b: {reduce: count}}"
    project.claims(f"printed: 6, {sources}, cases: {{one: {{value: a}}, two: {{value: b}}}}")
    assert project.audit("run").code == 0


def test_a_project_that_checks_nothing_does_not_pass(project):
    too_wide = f"printed: 2, tolerance: {{abs: 9, why: x}}, {ROWS}"
    project.claims("printed: 7, unverifiable: later", too_wide, "printed: 8, value: 8")
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "Nothing was checked" in outcome.text


def test_a_known_mismatch_shows_every_place_that_misses(project):
    places = "also: [{section: Abstract, printed: 9.9}, {section: Summary, printed: 2.1}]"
    project.claims(f"section: Results, printed: 2.50, known: {{kind: paper-error, why: x}}, {places}, {LOSS}")
    for command in ("check c0", "run --all", "run --format markdown"):
        assert "It misses the 2.50 in Results, the 9.9 in Abstract." in project.audit(*command.split()).text
