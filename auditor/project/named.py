"""The files that a project names, which no report may overwrite."""

from __future__ import annotations

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from auditor.project.loading import claim_files
from auditor.project.model import Project
from auditor.stages.command import SCRIPT_SUFFIXES
from auditor.stages.provenance import Provenance
from auditor.support import paths
from auditor.support.errors import FileError
from auditor.support.layout import CONFIG, LOCK, RECORDS, WORKSPACE

_RESERVED = (CONFIG, LOCK, f"{RECORDS}/*.json", WORKSPACE, ".git")
_ANY_MANUSCRIPT = ("**/*.tex", "**/*.bib")  # one may be given on the command line at any time


def documents(project: Project) -> set[str]:
    """The manuscript, and the other texts that claims and waivers refer to."""
    found = {place.document for entry in project.entries.values() for place in entry.printings}
    found |= {waiver.document for waiver in project.config.waivers}
    return {path for path in (*project.config.manuscripts, *found) if path}


def artifacts(project: Project) -> set[str]:
    """The paths and globs that sources read."""
    spreads = [band.spread for band in project.config.tolerances.values() if band.spread]
    sources = [source for entry in project.entries.values() for source in entry.sources]
    tables = [entry.claim.table for entry in project.entries.values() if entry.claim.table]
    return {source.artifact for source in (*sources, *spreads)} | {
        artifact for table in tables for artifact in table.artifacts
    }


def is_named(project: Project, location: Path) -> bool:
    """Whether the project names this file, present or not, under any spelling or through any link."""
    patterns = {*documents(project), *artifacts(project)}
    patterns.update(figure for entry in project.entries.values() for figure in entry.claim.figure)
    patterns.update(claim_files(project.root))
    for stage in project.graph.stages.values():
        patterns.update(stage.inputs, stage.outputs, stage.ignore)
    used = _used_by_stages(project, with_imports=location.resolve().suffix.lower() in SCRIPT_SUFFIXES)
    for spelling in (location.parent.resolve() / location.name, location.resolve()):
        if spelling.is_relative_to(project.root):
            path = spelling.relative_to(project.root).as_posix()
            named = (*patterns, *_RESERVED, *_ANY_MANUSCRIPT)
            if path in used or any(paths.matches(path, pattern) for pattern in named):
                return True
    return location.is_file() and _is_among(location, project.root, {*patterns, CONFIG, LOCK}, used)


def _used_by_stages(project: Project, *, with_imports: bool) -> set[str]:
    provenance = Provenance(project.root, project.graph)
    used = set(provenance.records.writers)
    for name in project.graph.stages:
        used |= provenance.inputs.named(name)
        if record := provenance.records.all.get(name):
            used.update(record.inputs)
        if with_imports:
            used |= provenance.inputs.search(name).files
    return used


def _is_among(location: Path, root: Path, patterns: Collection[str], used: Collection[str]) -> bool:
    """The project may name the same file through a link, or in another letter case."""
    candidates = set(used)
    for pattern in patterns:
        with suppress(FileError):
            candidates.update(paths.expand(root, pattern, hidden=True))
    status = location.stat()
    for path in candidates:
        with suppress(OSError, ValueError):
            if os.path.samestat(status, (root / path).stat()):
                return True
    return False
