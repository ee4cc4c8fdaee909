"""Which claims a command is about."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from decimal import Decimal
from fnmatch import fnmatchcase

from auditor.numbers import grammar
from auditor.numbers.printed import parts_of
from auditor.project.model import Entry, Project
from auditor.support.errors import AuditError
from auditor.support.layout import CLAIMS
from auditor.support.wording import listed, suggestion


def choose(project: Project, only: Collection[str] = ()) -> list[Entry]:
    """The claims whose ids fit any of the patterns, or all. Each pattern must select some."""
    entries = list(project.entries.values())
    if not entries:
        raise AuditError(
            f"There are no claims in {CLAIMS}/, so nothing was checked. `audit draft` writes some."
        )
    for pattern in only:
        if not any(_has_id(entry, pattern) for entry in entries):
            raise AuditError(f"--only {pattern} selects no claim.{suggestion(pattern, project.entries)}")
    if not only:
        return entries
    return [entry for entry in entries if any(_has_id(entry, pattern) for pattern in only)]


def _has_id(entry: Entry, pattern: str) -> bool:
    claim = entry.claim
    # A table that does not fit the text has no cells, and stands for them with its error.
    is_cell = claim.table is not None and pattern.startswith(f"{claim.id}.")
    return is_cell or fnmatchcase(claim.id, pattern) or claim.id.startswith(f"{pattern}.")


def look_up(project: Project, wanted: str) -> list[Entry]:
    """The claim with this id, or its cases, or the claims that print this number."""
    if wanted in project.entries:
        return [project.entries[wanted]]
    entries = choose(project)
    found = [entry for entry in entries if _has_id(entry, wanted)]
    sought: set[Decimal] = set()
    with suppress(ValueError):
        sought = set(grammar.parse(wanted).numbers)
    if sought and not found:
        for entry in entries:
            printed = [part for place in entry.printings if place.printed for part in parts_of(place.printed)]
            if sought <= {number for part in printed for number in part.numbers}:
                found.append(entry)
        found = [entry for entry in found if not entry.claim.document] or found  # the paper's own come first
    if found:
        return found
    if sought:
        raise AuditError(f"No claim prints {wanted}.")
    containing = [name for name in project.entries if wanted.casefold() in name.casefold()]
    hint = suggestion(wanted, project.entries) or (
        f" These ids contain it: {listed(containing, 6)}." if containing else ""
    )
    raise AuditError(f"There is no claim {wanted!r}.{hint or ' `audit run --all` lists them.'}")
