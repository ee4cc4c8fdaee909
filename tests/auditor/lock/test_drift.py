import json

import pytest

CONFIG = """\
tolerances:
  loose: {rel: 0.1, why: noise}
waivers:
  - {printed: 7, why: a citation}
stages:
  copy: {run: [cp, scores.csv, copy.csv], inputs: [scores.csv], outputs: [copy.csv]}
"""
ONE = "source: {artifact: scores.csv, column: accuracy, where: {model: ours, seed: 43}}"


@pytest.fixture
def locked(project):
    project.write("audit.yaml", CONFIG)
    project.write("readings.json", "[0.40, 0.45]")
    project.claims(
        f"section: A, printed: 0.90, tolerance: loose, {ONE}",
        "printed: 0.42, tolerance: {spread: {artifact: readings.json}, why: rounding}, "
        "source: {artifact: scores.csv, column: loss, where: {model: base, seed: 42}}",
        "printed: 0.880, source: {artifact: scores.csv, column: accuracy, reduce: min}",
    )
    assert project.audit("lock").code == 0
    return project


def test_the_lock_is_sorted_versioned_and_stable(locked):
    text = locked.read("claims.lock")
    content = json.loads(text)
    assert content["format"] == 2
    assert ' "c2 observed": ["0.880"],' in text.splitlines()
    header, *claims = locked.read("claims/main.yaml").splitlines()
    locked.write("claims/main.yaml", "\n".join([header, *reversed(claims)]))
    locked.audit("lock")
    assert locked.read("claims.lock") == text


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("scores.csv", "0.925", "0.9250000000000001"),  # rounds the other way
        ("scores.csv", "0.880", "0.8803"),
        ("scores.csv", "0.41", "0.42"),  # within the spread, though the verdict improves
        ("claims/main.yaml", "A statement", "Other words"),
        ("claims/main.yaml", "printed: 0.90", "printed: '0.90'"),
        (
            "claims/main.yaml",
            "claims:\n",
            "claims:\n  - {id: new, says: More, printed: 6, source: {artifact: scores.csv, reduce: count}}\n",
        ),
        ("audit.yaml", "  - {printed: 7, why: a citation}\n", ""),
    ],
)
def test_what_is_no_drift(locked, name, old, new):
    locked.edit(name, old, new)
    outcome = locked.audit("drift")
    assert outcome.code == 0, outcome.out


@pytest.mark.parametrize(
    ("name", "old", "new", "report"),
    [
        ("scores.csv", "0.925", "0.94", "observed 0.92 -> 0.94"),
        ("scores.csv", "0.880", "0.87", "verdict verified -> mismatch"),
        ("scores.csv", "0.880", "NaN", "verdict verified -> error"),
        ("scores.csv", "0.41", "0.46", "left the locked spread 0.4 to 0.45 -> 0.46"),
        ("readings.json", "0.45", "0.41", "verdict consistent -> mismatch"),
        ("claims/main.yaml", "id: c2", "id: c3", "c2 claim removed"),
        ("claims/main.yaml", "printed: 0.880", "printed: 0.88", "printed edited 0.880 -> 0.88"),
        ("claims/main.yaml", "section: A", "section: B", "section edited A -> B"),
        ("claims/main.yaml", "reduce: min", "reduce: min, missing: drop", "source.missing edited"),
        ("claims/main.yaml", "why: rounding", "why: luck", "tolerance.why edited"),
        (
            "claims/main.yaml",
            "printed: 0.880",
            "known: {kind: paper-error, why: x}, printed: 0.880",
            "known.kind",
        ),
        ("audit.yaml", "rel: 0.1", "rel: 0.2", "tolerance loose rel edited 0.1 -> 0.2"),
        ("audit.yaml", "printed: 7", "printed: 8", "new waiver"),
        ("audit.yaml", "inputs: [scores.csv]", "inputs: []", "stage copy inputs redefined"),
        ("audit.yaml", "[copy.csv]}", "[copy.csv], slow: true}", "slow redefined"),
        ("audit.yaml", "  copy:", "  other:", "stage copy removed"),
    ],
)
def test_drift_shows_old_and_new(locked, name, old, new, report):
    locked.edit(name, old, new)
    outcome = locked.audit("drift")
    assert outcome.code == 1
    assert report in outcome.text
    assert locked.audit("drift", "--format", "json").json["changes"]


def test_removing_every_claim_is_drift(locked):
    (locked.root / "claims/main.yaml").unlink()
    assert locked.audit("drift").code == 1


def test_relocking_does_not_hide_drift_from_a_revision(locked):
    locked.git("init", "..")  # the project is a subfolder of the repository
    locked.git("add", ".")
    locked.git("commit", "-m", "lock")
    locked.edit("scores.csv", "0.925", "0.94")
    locked.audit("lock")
    assert locked.audit("drift").code == 0
    assert locked.audit("drift", "--against", "HEAD").code == 1
    for revision in ("nowhere", "--output=x", ""):
        assert locked.audit("drift", f"--against={revision}").code == 2


def test_an_error_is_never_locked(locked):
    before = locked.read("claims.lock")
    (locked.root / "scores.csv").unlink()
    assert locked.audit("lock").code == 2
    assert locked.read("claims.lock") == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<<<<<<< HEAD", "damaged"),
        ('{"format": 1}', "damaged"),
        ('{"format": 3}', "Upgrade"),
        (None, "audit lock"),
    ],
)
def test_an_unusable_lock_exits_2(locked, text, cause):
    locked.write("claims.lock", text) if text else (locked.root / "claims.lock").unlink()
    outcome = locked.audit("drift")
    assert outcome.code == 2
    assert cause in outcome.err


def test_a_huge_value_can_be_locked(project):
    project.write("v.json", "1.7976931348623157e308")
    project.claims("printed: '> 32', source: {artifact: v.json}")
    assert project.audit("lock").code == project.audit("drift").code == 0


@pytest.mark.parametrize(
    ("keys", "after", "code"),
    [
        ("printed: 0.1 to 0.9, source: {column: x, reduce: each}", "b,0.8\na,0.2", 0),
        ("printed: 0.1 to 0.9, source: {column: x, by: m, reduce: each}", "b,0.8\na,0.2", 0),
        ("printed: 0.1 to 0.9, source: {column: x, by: m, reduce: each}", "b,0.2\na,0.8", 1),
        ("printed: [0.2, 0.8], source: {column: x, by: m}", "b,0.2\na,0.8", 1),
    ],
)
def test_values_drift_by_key_and_not_by_row(project, keys, after, code):
    project.write("t.csv", "m,x\na,0.2\nb,0.8")
    project.claims(f"artifact: t.csv, {keys}")
    project.audit("lock")
    project.write("t.csv", f"m,x\n{after}")
    assert project.audit("drift").code == code


def test_a_narrow_spread_is_locked_narrowly(project):
    project.write("v.json", "[0.99991, 0.99993]")
    project.claims(
        "printed: 0.99992, artifact: v.json, source: {pointer: /0}, tolerance: {spread: {}, why: x}"
    )
    project.audit("lock")
    project.edit("v.json", "0.99991", "0.9991")
    assert "left the locked spread" in project.audit("drift").text


def test_a_known_mismatch_that_leaves_the_text_is_drift(project):
    project.write("audit.yaml", "manuscript: p.txt")
    project.write("p.txt", "It is 1.5.")
    project.claims(f"printed: 1.5, known: {{kind: not-reproduced, why: x}}, {ONE}")
    project.audit("lock")
    project.edit("p.txt", "1.5", "1.6")
    assert project.audit("drift").code == 1


@pytest.mark.parametrize(
    "keys",
    [
        "unverifiable: not yet",
        f"known: {{kind: not-reproduced, why: not yet}}, {ONE}",
        f"tolerance: {{abs: 50, why: not yet}}, {ONE}",
    ],
)
def test_a_new_claim_that_excuses_its_number_is_drift(locked, keys):
    locked.edit(
        "claims/main.yaml", "claims:\n", f"claims:\n  - {{id: new, says: More, printed: 7.7, {keys}}}\n"
    )
    outcome = locked.audit("drift")
    assert outcome.code == 1
    assert "new claim" in outcome.text
    assert "not yet" in outcome.text
