"""The Python interface: load a project, then check it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from auditor import checking, choosing
from auditor.comparison import Verdict
from auditor.errors import AuditError
from auditor.project import Project, load
from auditor.results import Report, Result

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
    patterns, sections = ([given] if isinstance(given, str) else given for given in (only, section))
    entries = choosing.choose(project, patterns, sections)
    return checking.check(
        project, entries, manuscript=Path(manuscript) if manuscript else None, strict=strict
    )
