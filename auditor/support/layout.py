"""The names that a project reserves, relative to its root."""

from pathlib import Path

CONFIG = "audit.yaml"
CLAIMS = "claims"
LOCK = "claims.lock"
RECORDS = "provenance"  # committed: what each stage read and wrote
WORKSPACE = ".audit"  # not committed: logs, locks, and the two folders below
ASIDE = f"{WORKSPACE}/aside"  # a stage's old outputs while it runs
KEPT = f"{WORKSPACE}/kept"  # whatever had to give way to a run, in dated folders


def is_project(folder: Path) -> bool:
    """Whether this folder is a project's root."""
    return (folder / CONFIG).is_file() or (folder / CLAIMS).is_dir()


def nearest_project(start: Path) -> Path | None:
    """The root of the project that holds this folder, if one does."""
    return next(filter(is_project, (start, *start.parents)), None)
