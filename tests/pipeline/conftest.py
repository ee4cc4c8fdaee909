import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def learner_python(tmp_path_factory):
    """An interpreter with the learners' pins. Tests kill processes, so no `uv run` may stand in between."""
    environment = tmp_path_factory.mktemp("learner-environment")
    python = environment / "bin" / "python"
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--no-project", "--python", ">=3.11,<3.14", environment], check=True)
    pins = ROOT / "pipeline/learners/families/autogluon.txt"
    # uv ignores pip's folders of wheels, which may hold PyTorch's small CPU build.
    wheels = [f"--find-links={folder}" for folder in os.environ.get("PIP_FIND_LINKS", "").split()]
    install = [*uv, "pip", "install", "--config-file", pins.with_suffix(".toml"), *wheels]
    subprocess.run([*install, "--python", python, "-r", pins], check=True)
    yield python
    shutil.rmtree(environment)


@pytest.fixture(scope="session")
def copy_project(tmp_path_factory):
    """Make a folder with the pipeline's code and the given files or folders of artifacts/learners."""

    def copy(*artifacts):
        folder = tmp_path_factory.mktemp("project")
        shutil.copytree(ROOT / "pipeline", folder / "pipeline", ignore=shutil.ignore_patterns("__pycache__"))
        for name in artifacts:
            source, destination = (base / "artifacts/learners" / name for base in (ROOT, folder))
            destination.parent.mkdir(parents=True, exist_ok=True)
            (shutil.copytree if source.is_dir() else shutil.copy)(source, destination)
        return folder

    return copy
