"""The keys with which a file of delimited text can be read, if it cannot be as it stands."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from auditor.schema.source import Source
from auditor.sources.artifacts import Artifacts
from auditor.sources.tables import Table
from auditor.support.errors import AuditError

# Each guess is written into the draft, and the values that agree bear it out.
_NO_HEADER = {"header": 0}
_GUESSES = ({"encoding": "cp1252"}, {"comments": True}, _NO_HEADER)
_NUMERIC = re.compile(r"[-+]?\.?\d[-+\d.eE\s]*")


def table_of(root: Path, artifact: str) -> tuple[Table, dict[str, Any]]:
    """The file's table, and the keys that it needs. If no guess helps, the first error is raised."""
    try:
        table = _read(root, artifact, {})
    except AuditError:
        if found := _first_readable(root, artifact, *_GUESSES):
            return found
        raise
    if _lacks_names(table):
        return _first_readable(root, artifact, _NO_HEADER) or (table, {})
    return table, {}


def _read(root: Path, artifact: str, keys: dict[str, Any]) -> Table:
    source = Source(artifact=artifact, **keys)
    return Artifacts(root, None).reader(artifact, source).table(source, [])


def _first_readable(
    root: Path, artifact: str, *guesses: dict[str, Any]
) -> tuple[Table, dict[str, Any]] | None:
    for keys in guesses:
        try:
            return _read(root, artifact, keys), keys
        except AuditError:
            continue
    return None


def _lacks_names(table: Table) -> bool:
    """Whether its first line is a row of numbers, or gives most columns the same name."""
    if table.headless:
        return False
    return all(map(_NUMERIC.fullmatch, table.names)) or 2 * len(table.usable_names) < len(table.names)
