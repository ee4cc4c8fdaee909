"""Identify the code and library versions of this process, so that two processes can be compared."""

import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from pipeline.learners.protocol import LearnerError

PACKAGE = Path(__file__).parent.parent
SHARED_PINS = "requirements.txt"
DASK_PINS = "running/requirements.txt"
# Read at import: a worker goes on running the code that it loaded, whatever then happens to the files.
TEXTS = {
    path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8")
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.txt")])
}
DIGESTS = {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in TEXTS.items()}


def pin_files(family: str) -> list[str]:
    """Name the files that pin a family's libraries. The last one includes the others."""
    return [name for name in (SHARED_PINS, f"families/{family}.txt") if name in TEXTS]


def read_pins(*files: str) -> dict[str, str]:
    """Map each library to its version, passing over comments and options."""
    lines = [line for name in files for line in TEXTS[name].splitlines()]
    return dict(line.split("==") for line in lines if line[:1].isalnum())


def pinned_versions(family: str) -> dict[str, str]:
    """Return the versions that the family's results depend on."""
    return read_pins(*pin_files(family))


@cache
def installed_version(name: str) -> str:
    """Return a library's version without its build's label: 2.13.0+cpu satisfies the pin 2.13.0."""
    try:
        return metadata.version(name).partition("+")[0]
    except metadata.PackageNotFoundError:
        return "absent"


def recipe(family: str) -> dict[str, str]:
    """Identify the Python, the code and the pins that decide the family's results."""
    shared = [name for name in DIGESTS if "/" not in name and not name.startswith("__")]
    files = [*shared, f"families/{family}.py", *pin_files(family)]
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    return {"python": python} | {name: DIGESTS[name] for name in files}


def identity(family: str) -> dict[str, str]:
    """Identify all that a worker must share with its client to train the family."""
    running = {name: digest for name, digest in DIGESTS.items() if name.startswith("running/")}
    versions = {name: installed_version(name) for name in read_pins(DASK_PINS, *pin_files(family))}
    return recipe(family) | running | versions


def differences(found: dict[str, str], expected: dict[str, str]) -> str:
    """Name the first few entries that differ. Empty if none does."""
    names = [name for name in expected | found if found.get(name) != expected.get(name)]
    shown = [
        f"{name} is {found.get(name, 'absent')}, not {expected.get(name, 'absent')}" for name in names[:3]
    ]
    return "; ".join(shown) + (f"; and {len(names) - 3} more" if len(names) > 3 else "")


def require_pinned_versions(family: str) -> None:
    """Refuse to train the family with other libraries than its pins, and say how to get them."""
    pins = read_pins(DASK_PINS, *pin_files(family))
    if difference := differences({name: installed_version(name) for name in pins}, pins):
        pin_file = Path("pipeline/learners", pin_files(family)[-1])
        options = f"--with-requirements {pin_file}"
        if pin_file.with_suffix(".toml").exists():
            options += f" --config-file {pin_file.with_suffix('.toml')}"
        raise LearnerError(
            f"this is not the learners' environment: {difference}\nRun the command with: uv run --isolated "
            f"--no-project --python '>=3.11,<3.14' {options}"
        )
