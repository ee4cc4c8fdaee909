"""The Python interface: load a project, then check it."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from pathlib import Path

from auditor.checking import checker
from auditor.checking.results import Report, Result
from auditor.project import lookup
from auditor.project.loading import load
from auditor.project.model import Project
from auditor.support.errors import AuditError
from auditor.support.outcomes import Verdict

__all__ = ["AuditError", "Project", "Report", "Result", "Verdict", "check", "load"]


def check(
    project: Project,
    *,
    only: str | Collection[str] = (),
    section: str | Collection[str] = (),
    manuscript: Path | str | None = None,
    strict: bool = False,
) -> Report:
    """Does what `audit run` does, with the same options. Runs none of the project's code."""
    return checker.check(
        project,
        partial(lookup.choose, only=_several(only)),
        sections=_several(section),
        manuscript=Path(manuscript) if manuscript else None,
        strict=strict,
    )


def _several(given: str | Collection[str]) -> Collection[str]:
    return [given] if isinstance(given, str) else given
