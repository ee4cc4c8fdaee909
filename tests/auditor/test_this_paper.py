"""The audit of this repository's own paper."""

import re

import pytest


@pytest.mark.parametrize(
    ("name", "stale"),
    [
        ("pipeline/learners/running/command.py", set()),
        ("pipeline/learners/running/cluster.py", set()),
        ("pipeline/learners/running/requirements.txt", set()),
        ("pipeline/learners/families/autogluon.txt", {"autogluon"}),
        ("pipeline/learners/tuning.py", {"lightgbm", "xgboost", "catboost"}),
        ("pipeline/learners/selection.py", {"autogluon", "lightgbm", "xgboost", "catboost"}),
    ],
)
def test_training_is_stale_only_after_an_edit_that_can_change_it(empty, name, stale):
    empty.audit("init", "--example", ".")
    with (empty.root / name).open("a", encoding="utf-8") as file:
        file.write("# edited\n")
    claims = empty.audit("run", "--only", "learners.protocol.version.*", "--format", "json").json["claims"]
    assert len(claims) == 4
    assert {claim["id"].rpartition(".")[2] for claim in claims if claim["verdict"] == "error"} == stale


def test_the_readme_gives_todays_counts(empty, repository):
    outcome = empty.audit("run", "--project", repository, "--format", "json")
    assert outcome.code == 0
    rows = {
        "against the results": "against_results",
        "what the work was given": "settings",
        "against itself": "self_consistency",
        "own claims": "own",
    }
    readme = (repository / "README.md").read_text(encoding="utf-8")
    for label, group in rows.items():
        counts = outcome.json["summary"][group]
        cells = [
            counts[verdict] for verdict in ("verified", "consistent", "unverifiable", "mismatch", "error")
        ]
        assert f"{label} | {' | '.join(map(str, cells))} |" in readme


def test_the_paper_has_no_drift_and_no_claim_that_cannot_fail(empty, repository):
    drift = empty.audit("drift", "--project", repository, "--format", "json")
    assert (drift.code, drift.json["summary"]["new_claims"]) == (0, [])
    assert empty.audit("mutate", "--project", repository).code == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "claim"),
    [
        ("pipeline/physics/protocol.py", "COUPLING = 0.05", "COUPLING = 0.06", "model.coupling"),
        (
            "pipeline/physics/model.py",
            "qutip.sigmam()",
            "2 * qutip.sigmam()",
            "closed-form.entrywise-deviation",
        ),
    ],
)
def test_changed_physics_is_stale_and_then_fails(empty, name, old, new, claim):
    empty.audit("init", "--example", ".")
    empty.edit(name, old, new)
    outcome = empty.audit("run", "--only", claim)
    assert outcome.code == 2
    assert f"{name} changed" in outcome.text
    assert empty.audit(*re.search(r"`audit (reproduce .*?)`", outcome.text)[1].split()).code == 0
    assert empty.audit("run", "--only", claim).code == 1
    assert empty.audit("drift").code == 1
