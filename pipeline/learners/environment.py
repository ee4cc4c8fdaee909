"""Identify the code and library versions of this process, so that two processes can be compared."""

import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from pipeline.learners.protocol import LearnerError

PACKAGE = Path(__file__).parent
PIN_FILE = PACKAGE / "requirements.txt"
PINS = dict(
    line.split("==") for line in PIN_FILE.read_text("utf-8").splitlines() if line and not line.startswith("#")
)
# Read at import: a worker goes on running the code that it loaded, whatever then happens to the files.
SOURCES = {
    path.name: hashlib.sha256(path.read_text("utf-8").encode()).hexdigest()[:16]
    for path in (*sorted(PACKAGE.glob("*.py")), PIN_FILE)
}


@cache
def installed_versions() -> dict[str, str]:
    versions = {}
    for name in PINS:
        try:
            versions[name] = metadata.version(name)
        except metadata.PackageNotFoundError:
            versions[name] = "absent"
    return versions


def identity() -> dict[str, str]:
    return {"python": f"{sys.version_info.major}.{sys.version_info.minor}"} | SOURCES | installed_versions()


def differences(found: dict[str, str], expected: dict[str, str]) -> str:
    """Name the first few entries that differ. Empty if none does."""
    names = [name for name in expected | found if found.get(name) != expected.get(name)]
    shown = [
        f"{name} is {found.get(name, 'absent')}, not {expected.get(name, 'absent')}" for name in names[:3]
    ]
    return "; ".join(shown) + (f"; and {len(names) - 3} more" if len(names) > 3 else "")


def require_pinned_versions() -> None:
    if difference := differences(installed_versions(), PINS):
        raise LearnerError(
            f"this is not the learners' environment: {difference}\nRun the command with: uv run --isolated "
            "--no-project --python '>=3.11,<3.14' --with-requirements pipeline/learners/requirements.txt"
        )
