"""Reads the manuscript that a project or a command names."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.manuscript.document import Document
from auditor.manuscript.readers import read_file
from auditor.support import paths
from auditor.support.errors import AuditError
from auditor.support.layout import CONFIG

if TYPE_CHECKING:
    from auditor.project.model import Project


def name_in(project: Project, given: Path) -> str | None:
    """The path from the project's root, if the file lies in the project."""
    real = given.resolve()
    return real.relative_to(project.root).as_posix() if real.is_relative_to(project.root) else None


def read(project: Project, given: Path | None = None) -> Document:
    """The file that is given, or else the project's manuscript. Any one of its files stands for them all."""
    names = project.config.manuscripts
    if given is None and not names:
        raise AuditError(f"Name the manuscript, or set `manuscript:` in {CONFIG}.")
    name = name_in(project, given) if given else names[0]
    if name:
        return read_named(project, names if name in names else [name])
    assert given
    document = read_alone(given, project.root)
    document.decimal = project.config.decimal
    return document


def read_alone(given: Path, root: Path) -> Document:
    """A file that no project names. What it includes must stay inside `root`, or else its own folder."""
    real = given.resolve()
    if real.is_relative_to(root):
        return read_file(real, real.relative_to(root).as_posix(), root)
    return read_file(real, str(given), real.parent)


def read_named(project: Project, names: Sequence[str]) -> Document:
    """Files of the project, as one document."""
    whole, *supplements = (read_file(paths.inside(project.root, name), name, project.root) for name in names)
    if supplements:
        whole.name += " with " + ", ".join(supplement.name for supplement in supplements)
    for supplement in supplements:
        whole.blocks += supplement.blocks
        whole.tables += supplement.tables
        whole.floats += supplement.floats
        whole.unread += supplement.unread
        whole.computed += supplement.computed
        whole.files += supplement.files
    whole.main_files = list(names)
    whole.decimal = project.config.decimal
    return whole
