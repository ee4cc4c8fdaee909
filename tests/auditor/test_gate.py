"""What other repositories use: the composite action, the pre-commit hooks and stored files."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt


def test_the_action_fits_its_schema(repository):
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--builtin-schema",
        "vendor.github-actions",
        "action.yml",
    ]
    assert subprocess.run(command, cwd=repository, check=False).returncode == 0


@pytest.fixture
def shell(staged):
    def run(script, **env):
        env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"} | env
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], env=env, capture_output=True, check=False
        ).returncode

    staged.audit("lock")
    return run


@pytest.fixture
def action(staged, shell, repository, tmp_path):
    """Runs the action's last step, with this environment as the one that it installed."""
    definition = yaml.safe_load((repository / "action.yml").read_text())
    step = definition["runs"]["steps"][-1]
    (tmp_path / "claims-audit").symlink_to(sys.prefix)
    staged.git("init")
    staged.git("add", ".")
    staged.git("commit", "-m", "all")

    def run(env=None, **given):
        inputs = {name: about["default"] for name, about in definition["inputs"].items()}
        inputs |= {name.replace("_", "-"): value for name, value in given.items()}
        variables = {name: inputs[re.search(r"inputs\.(\S+)", text)[1]] for name, text in step["env"].items()}
        summary = staged.write("../summary.md", "")
        variables |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(summary)} | (env or {})
        return shell(step["run"], **variables), summary.read_text()

    return run


def test_the_action_catches_an_edited_result_that_rebuilding_would_mend(staged, action):
    staged.edit("result.json", "8.25", "8.250")
    code, summary = action(reproduce="True")
    assert code == 2
    assert "| Claims on the committed results | **failed** |" in summary
    assert "| Claims on the rebuilt results | ok |" in summary
    assert "result.json was edited" in summary


def test_the_action_catches_a_result_that_the_code_does_not_give(staged, action):
    staged.edit("input.txt", "4", "5")
    staged.audit("reproduce", "--accept", "simulate", "--why", "wrongly")
    staged.audit("lock")
    code, summary = action(reproduce="true")
    assert code == 1
    assert "10.25" in summary


def test_the_action_shows_a_relock_and_fails_until_it_is_accepted(staged, action):
    staged.edit("claims/main.yaml", "8.25", "8.3")
    staged.audit("lock")
    code, summary = action(against="HEAD")
    assert (code, "8.3" in summary, "Passed" in summary) == (1, True, False)
    code, summary = action(against="HEAD", accept_drift="true")
    assert (code, "8.3" in summary, "accepted for this commit" in summary) == (0, True, True)
    code, summary = action(against="never-fetched", accept_drift="true")
    assert (code, "git fetch" in summary, "accepted" in summary) == (2, True, False)


@pytest.mark.parametrize("name", ["reproduce", "committed", "coverage", "accept_drift"])
def test_the_action_refuses_an_unknown_boolean(action, name):
    assert action(**{name: "yes"}) == (2, "")


def test_the_action_checks_coverage_when_there_is_a_manuscript(staged, action):
    staged.write("paper.txt", "It is 8.25, and not 97.5 or ``` <b>.")
    staged.write("audit.yaml", staged.read("audit.yaml") + "manuscript: paper.txt\n")
    staged.audit("lock")
    code, summary = action()
    page = MarkdownIt().render(summary)
    assert (code, "97.5" in page, "<b>" in page) == (1, True, False)
    assert action(coverage="false")[0] == 0


def test_the_action_runs_stages_in_their_own_environment(staged, action):
    python = staged.write("../theirs/python", f'#!/bin/sh\nenv >../seen; exec {sys.executable} "$@"')
    python.chmod(0o755)
    staged.write("../theirs/yaml.py", "raise SystemExit('not for the auditor')")
    env = {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}", "PYTHONPATH": str(python.parent)}
    assert action(env, reproduce="true")[0] == 0
    seen = staged.read("../seen")
    assert (f"PYTHONPATH={python.parent}" in seen, "REPRODUCE=" in seen) == (True, False)


def test_a_long_summary_fits_and_keeps_every_failure(project):
    says = "é" * 2000
    claim = "  - {id: c%d, says: %s, printed: %d, source: {artifact: v.json}}\n"
    project.write("claims/a.yaml", "claims:\n" + "".join(claim % (i, says, i) for i in range(400)))
    project.write("v.json", "0.1")
    assert project.audit("gate", "--summary", "../summary.md").code == 2
    summary = project.read("../summary.md")
    assert len(summary.encode()) <= 2**20
    assert "more lines" in summary
    assert "There is no claims.lock" in summary


def test_the_label_accepts_only_the_commit_that_it_was_added_to(repository):
    for name in (".github/workflows/audit.yml", "docs/gate-ci.md"):
        (setting,) = re.findall(r"accept-drift: (.*)", (repository / name).read_text())
        assert "github.event.action == 'labeled' && github.event.label.name ==" in setting


@pytest.mark.parametrize(
    ("options", "revision", "advice"),
    [
        (["--depth", "1"], "HEAD~2", "fetch-depth: 0"),
        ([], "HEAD~2", "has no such file"),
        ([], "0" * 40, "git fetch"),
        ([], "earlier", "only as origin/earlier"),
    ],
)
def test_a_revision_that_cannot_be_read_is_explained(staged, options, revision, advice):
    staged.git("init")
    staged.git("commit", "--allow-empty", "-m", "start")
    staged.audit("lock")
    staged.git("add", ".")
    staged.git("commit", "-m", "all")
    staged.git("branch", "earlier")
    staged.git("commit", "--allow-empty", "-m", "later")
    staged.git("clone", *options, staged.root.as_uri(), "../clone")
    outcome = staged.audit("drift", "--project", "../clone", "--against", revision)
    assert outcome.code == 2
    assert advice in outcome.text


def test_the_hooks_fail_on_a_changed_claim(staged, shell, repository):
    hooks = yaml.safe_load((repository / ".pre-commit-hooks.yaml").read_text())
    entries = [hook["entry"] for hook in hooks if hook["id"] in ("claims-audit", "claims-drift")]
    assert list(map(shell, entries)) == [0, 0]
    staged.edit("claims/main.yaml", "8.25", "8.26")
    assert list(map(shell, entries)) == [1, 1]
