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


def choose(project: Project, only: Collection[str] = (), sections: Collection[str] = ()) -> list[Entry]:
    """The claims that a run is about. Each pattern and section must select some."""
    entries = list(project.entries.values())
    if not entries:
        raise AuditError(
            f"There are no claims in {CLAIMS}/, so nothing was checked. `audit draft` writes skeletons."
        )
    for patterns, selects, option in ((only, _has_id, "--only"), (sections, _is_in_section, "--section")):
        for pattern in patterns:
            if not any(selects(entry, pattern) for entry in project.entries.values()):
                known = (
                    project.entries
                    if option == "--only"
                    else {entry.claim.section or "" for entry in entries}
                )
                raise AuditError(f"{option} {pattern} selects no claim.{suggestion(pattern, known)}")
        if patterns:
            entries = [entry for entry in entries if any(selects(entry, pattern) for pattern in patterns)]
    if not entries:
        raise AuditError("--only and --section together select no claim.")
    return entries


def _has_id(entry: Entry, pattern: str) -> bool:
    return fnmatchcase(entry.claim.id, pattern) or entry.claim.id.startswith(pattern + ".")


def _is_in_section(entry: Entry, section: str) -> bool:
    prefix = section.casefold() + "."
    return any(
        f"{place.section}.".casefold().startswith(prefix) for place in entry.printings if place.section
    )


def look_up(project: Project, wanted: str) -> list[Entry]:
    """The claim with this id, or its cases, or the claims that print this number."""
    if wanted in project.entries:
        return [project.entries[wanted]]
    entries = choose(project)
    found = [entry for entry in entries if entry.claim.id.startswith(wanted + ".")]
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
