"""Faults in how claims refer to each other and to their sources."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from auditor.project.inheritance import Layered
from auditor.project.model import Entry
from auditor.support.wording import listed, suggestion


class BadReference(NamedTuple):
    entry: Entry
    keys: tuple[str, ...]  # that lead to the fault in the claim
    cause: str


def faults(entries: Mapping[str, Entry], written: Mapping[str, Layered]) -> Iterator[BadReference]:
    """`written` also holds the invalid claims, so that a reference to one adds no second problem."""
    referring = [entry for entry in entries.values() if entry.expression or entry.claim.known]
    for entry in referring:
        yield from _unknown_claims(entry, entries, written)
    yield from _circle(referring)
    if len(entries) == len(written):  # an invalid claim may be the one that uses a shared source
        yield from _unused_sources(referring, written)


def _expression_key(entry: Entry) -> str:
    return "value" if entry.claim.value else "holds"


def _unknown_claims(
    entry: Entry, entries: Mapping[str, Entry], ids: Collection[str]
) -> Iterator[BadReference]:
    claim = entry.claim
    references = [(_expression_key(entry), other) for other in entry.references]
    if claim.known:
        references += [("known", other) for other in claim.known.shown_by]
    for key, other in references:
        if other == claim.id:
            yield BadReference(entry, (key,), "a claim cannot rest on itself.")
        elif other not in ids and not _may_be_a_cell(other, entries):
            yield BadReference(entry, (key,), f"there is no claim {other!r}.{suggestion(other, ids)}")
        elif key != "known" and other in entries and not entries[other].claim.has_number:
            yield BadReference(entry, (key,), f"the claim {other!r} prints no number.")


def _may_be_a_cell(claim_id: str, entries: Mapping[str, Entry]) -> bool:
    """Which cells a table has is known only once the manuscript is read."""
    prefixes = (claim_id[:position] for position, letter in enumerate(claim_id) if letter == ".")
    return any(prefix in entries and entries[prefix].claim.table for prefix in prefixes)


def _circle(entries: list[Entry]) -> Iterator[BadReference]:
    by_id = {entry.claim.id: entry for entry in entries if entry.references}
    rests_on = {name: [other for other in by_id[name].references if other != name] for name in by_id}
    try:
        TopologicalSorter(rests_on).prepare()
    except CycleError as error:
        circle = error.args[1][:-1]
        cause = f"the claims {listed(circle, 6)} rest on each other in a circle. Give one of them a source."
        yield BadReference(by_id[circle[0]], (_expression_key(by_id[circle[0]]),), cause)


def _unused_sources(entries: list[Entry], written: Mapping[str, Layered]) -> Iterator[BadReference]:
    """Cases, defaults and anchors share sources, so one that any claim uses is not unused."""
    used: set[int] = set()
    unused: dict[int, BadReference] = {}
    for entry in entries:
        expression, sources = entry.expression, entry.claim.sources or {}
        if expression is None:
            continue
        if sources and not expression.names and not expression.references:
            cause = f"the expression uses none of its sources ({listed(sources)}), so it checks nothing."
            yield BadReference(entry, (_expression_key(entry),), cause)
            continue
        for name in sources:
            origin = id(_as_written(written[entry.claim.id], name))
            if name in expression.names:
                used.add(origin)
            else:
                cause = f"no expression uses the source {name!r}. Use it, or remove it."
                unused.setdefault(origin, BadReference(entry, ("sources", name), cause))
    yield from (fault for origin, fault in unused.items() if origin not in used)


def _as_written(layered: Layered, name: str) -> Any:
    """The mapping that first gives this source, before any layer overrides it."""
    for layer in reversed(layered.layers):
        sources = layer.get("sources")
        if isinstance(sources, dict) and name in sources:
            return sources[name]
    return None
