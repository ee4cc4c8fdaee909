import pytest

ONE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 42}}"
KNOWN = "known: {kind: not-reproduced, why: another seed}"


@pytest.mark.parametrize(
    ("keys", "verdict", "code"),
    [
        ("printed: 0.921", "verified", 0),
        ("printed: 0.92", "verified", 0),
        ("printed: 0.922", "mismatch", 1),
        ("printed: 0.920", "mismatch", 1),
        ("printed: 0.92, tolerance: exact", "mismatch", 1),
        ("printed: 0.9210, tolerance: exact", "verified", 0),
        ("printed: 0.900, tolerance: {abs: 0.021, why: x}", "consistent", 0),
        ("printed: 0.900, tolerance: {abs: 0.0209, why: x}", "mismatch", 1),
        ("printed: 0.921, tolerance: {abs: 100, why: x}", "verified", 0),
        ("printed: 0.84, tolerance: {rel: 0.1, why: x}", "consistent", 0),
        ("printed: 0.83, tolerance: {rel: 0.1, why: x}", "mismatch", 1),
        ("printed: 0.90, tolerance: {rel: 0.25, from: 1, why: x}", "consistent", 0),
        ("printed: 0.95, tolerance: {rel: 0.25, from: 1, why: x}", "mismatch", 1),
        ("printed: 0.30, tolerance: {factor: 3.16, why: x}", "consistent", 0),
        ("printed: 0.29, tolerance: {factor: 3.16, why: x}", "mismatch", 1),
        ("printed: 0.30, tolerance: {factor: 3.17, why: x}", "unverifiable", 0),
        ("printed: 0.30, tolerance: {abs: 0.7, why: x}", "unverifiable", 0),
        ("printed: 0.01, tolerance: {factor: 20, why: x}", "mismatch", 1),
        ("printed: 0.9180, tolerance: {sigfigs: 2, why: x}", "consistent", 0),
        ("printed: 0.9150, tolerance: {sigfigs: 2, why: x}", "mismatch", 1),
        ("printed: '< 0.9', tolerance: {rel: 0.1, why: x}", "consistent", 0),
        ("printed: 0.921, also: [{section: B, printed: 92%}]", "verified", 0),
        ("printed: 0.921, also: [{section: B, printed: 93%}]", "mismatch", 1),
        (f"printed: 0.5, {KNOWN}", "mismatch", 0),
        (f"printed: 0.921, {KNOWN}", "verified", 1),
        ("printed: 0.921, draft: true", "error", 2),
    ],
)
def test_verdict_and_exit_code(project, keys, verdict, code):
    assert project.results(f"{keys}, {ONE}", f"printed: 0.921, {ONE}")[0]["verdict"] == verdict
    assert project.audit("run").code == code
    assert project.audit("check", "c0").code == code


def test_a_changed_digit_in_an_artifact_is_a_mismatch(project):
    project.claims(f"printed: 0.921, {ONE}")
    project.edit("scores.csv", "0.921", "0.931")
    outcome = project.audit("run")
    assert outcome.code == 1
    assert "Printed 0.921, observed 0.931" in outcome.text


def test_strict_fails_on_a_known_mismatch(project):
    project.claims(f"printed: 0.5, {KNOWN}, {ONE}")
    assert project.audit("run", "--strict").code == 1


def test_known_does_not_excuse_an_error(project):
    project.claims(f"printed: 0.5, {KNOWN}, {ONE}")
    (project.root / "scores.csv").unlink()
    assert project.audit("run").code == 2


def test_a_demonstration_must_hold(project):
    wrong = f"printed: 0.5, known: {{kind: paper-error, why: x, shown_by: c1}}, {ONE}"
    project.claims(wrong, f"printed: 0.921, {ONE}")
    assert project.audit("run").code == 0
    project.claims(wrong, f"printed: 0.7, {KNOWN}, {ONE}")
    outcome = project.audit("run", "--only", "c0")
    assert outcome.code == 1
    assert "demonstration does not hold: c1" in outcome.text


@pytest.mark.parametrize(
    ("printed", "readings", "verdict"),
    [
        ("0.89", [0.88, 0.93], "consistent"),
        ("0.87", [0.88, 0.93], "mismatch"),
        ("0.50", [0.05, 0.93], "unverifiable"),
        ("0.50", [0.4, 0.6], "mismatch"),  # the readings leave out the observed value
        ("0.92", [0.88, 0.93], "verified"),
    ],
)
def test_spread(project, printed, readings, verdict):
    project.write("readings.json", str(readings))
    body = f"printed: {printed}, tolerance: {{spread: {{artifact: readings.json}}, why: rounding}}, {ONE}"
    assert project.result(body)["verdict"] == verdict
    project.claims(f"{body}, {KNOWN}", f"printed: 0.921, {ONE}")
    assert project.audit("run").code == 0


def test_one_error_hides_no_other_result(project):
    results = project.results(
        "printed: 1, source: {artifact: gone.csv, column: x}", f"printed: 0.5, {ONE}", f"printed: 0.92, {ONE}"
    )
    assert [result["verdict"] for result in results] == ["error", "mismatch", "verified"]
    assert results[0]["message"] == "gone.csv is missing."
    assert project.audit("run").code == 2


def test_no_claims_is_an_error(project):
    outcome = project.audit("run")
    assert outcome.code == 2
    assert "no claims in claims/" in outcome.text


def test_choosing_claims(project):
    project.claims(
        f"section: II.1, printed: 0.92, {ONE}",
        f"section: II.10, printed: 0.5, {ONE}",
        f"section: III, printed: 0.5, {ONE}",
    )

    def chosen(*options):
        return [claim["id"] for claim in project.audit("run", "--format", "json", *options).json["claims"]]

    assert chosen("--section", "II") == ["c0", "c1"]
    assert chosen("--section", "II.1") == ["c0"]
    assert chosen("--only", "c[02]") == ["c0", "c2"]
    assert project.audit("run", "--only", "c0", "--only", "typo").code == 2
    assert project.audit("run", "--section", "IV").code == 2


def test_self_consistency_is_counted_apart(project):
    project.claims(
        f"printed: 0.921, {ONE}",
        """printed: 0.079, value: '1 - printed("c0")'""",
        "printed: 5, unverifiable: lost",
    )
    summary = project.audit("run", "--format", "json").json["summary"]
    assert (summary["verified"], summary["unverifiable"]) == (2, 1)
    assert (summary["against_results"]["verified"], summary["self_consistency"]["verified"]) == (1, 1)
    assert summary["taken_as_given"] == ["scores.csv"]


@pytest.mark.parametrize(
    ("printed", "hint"),
    [
        ("0.92", "truncated"),
        ("9.26e-3", "power of ten"),
        ("92.6", "as a percentage"),
        ("0.926%", "scale: 0.01"),
        ("-0.926", "other sign"),
        ("0.260", "neighbouring column 'loss'"),
        ("0.880", "neighbouring row, scores.csv:5"),
    ],
)
def test_a_mismatch_names_the_likely_slip(project, printed, hint):
    result = project.result(f"printed: {printed}, {ONE.replace('42', '44')}")
    assert result["verdict"] == "mismatch"
    assert hint in result["message"]


def test_a_mismatch_without_a_pattern_gets_no_hint(project):
    assert (
        project.result(f"printed: 0.517, {ONE}")["message"] == "Accepted: 0.5165 to 0.5175. Observed: 0.921."
    )


def test_a_draft_demonstrates_nothing(project):
    wrong = f"printed: 0.5, known: {{kind: paper-error, why: x, shown_by: c1}}, {ONE}"
    project.claims(wrong, f"printed: 0.921, draft: true, {ONE}")
    assert project.audit("run", "--only", "c0").code == 1
