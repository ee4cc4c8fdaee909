"""What other repositories use: the composite action, the pre-commit hooks and stored files."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml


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
        env = os.environ | env | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run(
            ["bash", "-eo", "pipefail", "-c", script], env=env, capture_output=True, check=False
        ).returncode

    staged.audit("lock")
    return run


def test_the_action_regenerates_and_catches_a_relock(staged, shell, repository):
    script = yaml.safe_load((repository / "action.yml").read_text())["runs"]["steps"][-1]["run"]
    staged.git("init")
    staged.git("add", ".")
    staged.git("commit", "-m", "all")
    inputs = {"GITHUB_STEP_SUMMARY": "summary.md", "REPRODUCE": "true", "COVERAGE": "false"}
    staged.edit("input.txt", "4", "5")
    assert shell(script, AGAINST="", **inputs) == 1
    assert "10.25" in staged.read("summary.md")
    staged.edit("claims/main.yaml", "8.25", "10.25")
    staged.audit("lock")
    assert shell(script, AGAINST="HEAD", **inputs) == 1
    assert shell(script, AGAINST="", **inputs) == 0


def test_the_hooks_fail_on_a_changed_claim(staged, shell, repository):
    entries = [hook["entry"] for hook in yaml.safe_load((repository / ".pre-commit-hooks.yaml").read_text())]
    assert list(map(shell, entries)) == [0, 0]
    staged.edit("claims/main.yaml", "8.25", "8.26")
    assert list(map(shell, entries)) == [1, 1]


def test_a_project_stored_in_format_1_opens_whole(empty, repository):
    shutil.copytree(repository / "tests/data/format-1", empty.root, dirs_exist_ok=True)
    assert [result["verdict"] for result in empty.results()] == [
        "verified",
        "consistent",
        "consistent",
        "mismatch",
        "verified",
        "unverifiable",
    ]
    assert "accepted without a rerun: only a comment" in empty.audit("run").text
    assert empty.audit("run").code == empty.audit("coverage").code == empty.audit("drift").code == 0
