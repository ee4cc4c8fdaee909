"""Keeps a command's output from replacing a file that is under audit."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from auditor.project import named
from auditor.project.model import Project
from auditor.support.errors import AuditError

_NEVER_INCLUDED = (".html", ".htm", ".json", ".sarif", ".xml")  # so these reports need not wait for a reading


def refuse_named_file(project: Project, output: Path, manuscript: Path | None = None) -> None:
    """`manuscript` is one that the command line names."""
    if named.is_named(project, output) or _is_part_of_manuscript(project, output, manuscript):
        raise AuditError(f"{output} is one of the files under audit, so it is not overwritten.")


def _is_part_of_manuscript(project: Project, output: Path, given: Path | None) -> bool:
    if not output.is_file():
        return False
    parts = [given] if given else []
    if output.suffix.lower() not in _NEVER_INCLUDED:
        for main_file in [*parts, *(project.root / name for name in named.documents(project))]:
            parts += included_files(project, main_file)
    return any(part.exists() and part.samefile(output) for part in parts)


def included_files(project: Project, main_file: Path) -> list[Path]:
    """The files that a document is read from."""
    from auditor.manuscript import reading  # most commands with `-o` never come here

    folder = project.root if reading.name_in(project, main_file) else main_file.resolve().parent
    with suppress(AuditError):  # the command itself reports a manuscript that cannot be read
        return [folder / name for name in reading.read(project, main_file).files]
    return []
