"""The audit of this repository's own paper."""

import ast
import re

import pytest
import yaml


def imported(repository, path):
    """The project's modules that a file imports, with the packages above them."""
    package = path.relative_to(repository).parent.parts
    names = [".".join(package)]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = [
                *(package[: len(package) + 1 - node.level] if node.level else ()),
                *filter(None, [node.module]),
            ]
            names += [".".join([*base, alias.name]) for alias in node.names]
    prefixes = {
        repository.joinpath(*name.split(".")[: n + 1]) for name in names for n in range(name.count(".") + 1)
    }
    return {
        file
        for prefix in prefixes
        for file in (prefix.with_suffix(".py"), prefix / "__init__.py")
        if file.is_file()
    }


def test_each_stage_declares_every_module_that_it_imports(repository):
    stages = yaml.safe_load((repository / "audit.yaml").read_text(encoding="utf-8"))["stages"]
    for name, stage in stages.items():
        modules = [
            repository.joinpath(*word.split("."))
            for word in stage["run"]
            if re.fullmatch(r"pipeline(\.\w+)+", word)
        ]
        pending = [
            module / "__main__.py" if module.is_dir() else module.with_suffix(".py") for module in modules
        ]
        assert pending, name
        reached = set()
        while pending:
            if (path := pending.pop()) not in reached:
                reached.add(path)
                pending += imported(repository, path)
        declared = {path for pattern in stage["inputs"] for path in repository.glob(pattern)}
        assert reached - declared == set(), name
        assert any(path.suffix == ".txt" for path in declared), f"{name} lists no pins"


@pytest.mark.parametrize(("package", "other"), [("auditor", "pipeline"), ("pipeline", "auditor")])
def test_neither_side_imports_the_other(repository, package, other):
    for path in (repository / package).rglob("*.py"):
        assert not any(file.is_relative_to(repository / other) for file in imported(repository, path)), path


def test_the_readme_gives_todays_counts(empty, repository):
    outcome = empty.audit("run", "--project", repository, "--format", "json")
    assert outcome.code == 0
    rows = {
        "against the results": "against_results",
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
