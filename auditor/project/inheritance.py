"""Expands a claim file: `defaults` under each claim, and each of its `cases` over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from auditor.schema.claims import Claim
from auditor.support.errors import Problem
from auditor.support.wording import suggestion
from auditor.support.yaml_text import Mapping

FORMAT = "1"
_FILE_KEYS = ("format", "defaults", "claims")
_SHARED = ("artifact", "where")  # a claim may give these once for all of its sources
_ADDRESSES = frozenset(("column", "pointer", "pattern", "array", "index"))
# What a claim gives, and the defaults that this makes irrelevant.
_DISPLACES = {
    "source": ("sources", "value", "holds", "unverifiable"),
    "sources": ("source", "unverifiable"),
    "value": ("source", "holds", "unverifiable"),
    "holds": ("source", "value", "unverifiable"),
    "unverifiable": ("source", "sources", "value", "holds", "table"),
    "table": ("sources", "value", "holds", "unverifiable", "printed", "quote"),
}


class Layered(NamedTuple):
    merged: dict[str, Any]
    layers: list[Mapping]  # what was written, the overriding one first
    file: str
    line: int


def claims_in(document: Any, file: str, problems: list[Problem]) -> Iterator[Layered]:
    if document is None:
        return
    if not isinstance(document, Mapping):
        problems.append(Problem(file, 1, "a claim file is a mapping. Put the list under a `claims:` key."))
        return

    def complain(key: str, cause: str, mapping: Mapping = document) -> None:
        problems.append(Problem(file, mapping.lines.get(key, mapping.line), cause))

    for key in document:
        if key not in _FILE_KEYS and not key.startswith("x-"):
            hint = (
                suggestion(key, _FILE_KEYS)
                or " Claims go under `claims:`, and anchors under a key such as x-shared."
            )
            complain(key, f"unknown key {key!r}.{hint}")
    if document.get("format", FORMAT) != FORMAT:
        complain("format", f"this release reads format {FORMAT}. Upgrade claims-audit.")
    defaults, claims = document.get("defaults"), document.get("claims") or []
    if defaults is not None and not isinstance(defaults, Mapping):
        complain("defaults", "`defaults` takes claim keys with their values.")
        defaults = None
    if not isinstance(claims, list):
        complain("claims", "`claims` takes a list. Start each claim with `- id:`.")
        return
    for claim in claims:
        if not isinstance(claim, Mapping):
            complain("claims", f"{claim!r} is not a claim. Each has at least an `id` and `says`.")
            continue
        merged, layers = (_over(defaults, claim), [claim, defaults]) if defaults else (claim, [claim])
        if "cases" not in merged:
            yield Layered(_distributed(merged), layers, file, claim.line)
            continue
        merged = dict(merged)
        cases = merged.pop("cases")
        if not cases or not isinstance(cases, Mapping):
            complain(
                "cases", "`cases` maps a name to the keys that it overrides, as in n5: {printed: 32}.", claim
            )
            continue
        for name, case in cases.items():
            if not isinstance(case, Mapping) or "id" in case or "cases" in case:
                allowed = "any claim key but `id` and `cases`"
                complain(name, f"the case {name!r} takes {allowed}, as in {{printed: 32}}.", cases)
                continue
            expanded = _over(merged, case)
            if isinstance(expanded.get("id"), str):
                expanded["id"] = f"{expanded['id']}.{name}"
            yield Layered(_distributed(expanded), [case, *layers], file, cases.lines[name])


def _over(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """The keys of `base`, with those of `top` laid over them."""
    if removed := _removed_filters(base, top):
        without = partial(_without_filters, columns=removed)
        base, top = _with_sources(without(base), without), without(top)
    base = _with_shared_keys_of(top, base)
    merged = base | top
    for key, value in top.items():
        if value is None:
            if key in base and key in Claim.model_fields:
                del merged[key]
            continue
        for displaced in _DISPLACES.get(key, ()):
            if displaced not in top:
                merged.pop(displaced, None)
        below = base.get(key, {})
        if not isinstance(below, dict) or not isinstance(value, dict):
            continue
        if key in ("where", "table"):
            merged[key] = below | value
        elif key == "source" and below:
            merged[key] = _source_over(below, value)
        elif key == "sources":
            merged[key] = below | {name: _source_over(below.get(name), value[name]) for name in value}
    return merged


def _named_sources(claim: dict[str, Any]) -> list[dict[str, Any]]:
    sources = claim.get("sources")
    if not isinstance(sources, dict):
        return []
    return [source for source in sources.values() if isinstance(source, dict)]


def _filters(holder: Any) -> dict[str, Any]:
    """The `where` of a claim or a source, which is not validated yet."""
    where = holder.get("where") if isinstance(holder, dict) else None
    return where if isinstance(where, dict) else {}


def _removed_filters(base: dict[str, Any], top: dict[str, Any]) -> set[str]:
    """The columns that `base` or any of its sources tests, and that `top` sets to null."""
    nulls = [column for column, test in _filters(top).items() if test is None]
    if not nulls:
        return set()
    inherited = [_filters(holder) for holder in (base, base.get("source"), *_named_sources(base))]
    return {column for column in nulls for where in inherited if where.get(column) is not None}


def _without_filters(holder: dict[str, Any], columns: set[str]) -> dict[str, Any]:
    if not (where := _filters(holder)):
        return holder
    return holder | {"where": {column: test for column, test in where.items() if column not in columns}}


def _with_shared_keys_of(top: dict[str, Any], base: dict[str, Any]) -> dict[str, Any]:
    """An overriding `artifact` or `where` reaches into the inherited sources."""
    shared = {key: top[key] for key in _SHARED if top.get(key) is not None}
    if any("artifact" not in source for source in _named_sources(base)):
        shared.pop("artifact", None)  # it is meant for the sources that name none
    if not shared:
        return base
    return _with_sources(base, lambda source: _merged_source(source, shared))


def _source_over(base: Any, top: Any) -> Any:
    if not isinstance(base, dict) or not isinstance(top, dict):
        return top
    if top.get("artifact", base.get("artifact")) != base.get("artifact") and not _ADDRESSES.isdisjoint(top):
        return top  # another file and what to read there: nothing of the old source applies
    return _merged_source(base, top)


def _merged_source(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    merged = base | top
    if isinstance(base.get("where"), dict) and isinstance(top.get("where"), dict):
        merged["where"] = _merged_filters(base["where"], top["where"])
    return {key: value for key, value in merged.items() if value is not None}


def _merged_filters(base: dict[str, Any], top: dict[str, Any]) -> dict[str, Any]:
    """`null` removes an inherited test. Where there is none to remove, it selects the empty cells."""
    merged = base | top
    for column, test in top.items():
        if test is None and base.get(column) is not None:
            del merged[column]
    return merged


def _with_sources(claim: dict[str, Any], change: Callable[[dict[str, Any]], Any]) -> dict[str, Any]:
    claim = dict(claim)
    if isinstance(claim.get("source"), dict):
        claim["source"] = change(claim["source"])
    if isinstance(sources := claim.get("sources"), dict):
        claim["sources"] = {
            name: change(one) if isinstance(one, dict) else one for name, one in sources.items()
        }
    return claim


def _distributed(claim: dict[str, Any]) -> dict[str, Any]:
    """Gives a claim's `artifact` and `where` to its sources, where they do not say otherwise."""
    if "table" not in claim and claim.keys().isdisjoint(_SHARED):
        return claim
    shared = {key: claim[key] for key in _SHARED if key in claim}
    if isinstance(claim.get("table"), dict) and isinstance(claim.get("source", {}), dict):
        return _with_source_in_table(claim, shared)
    claim = _with_sources(claim, lambda source: _merged_source(shared, source))
    tolerance = claim.get("tolerance")
    if "artifact" in shared and isinstance(tolerance, dict) and isinstance(tolerance.get("spread"), dict):
        claim["tolerance"] = tolerance | {"spread": {"artifact": shared["artifact"]} | tolerance["spread"]}
    for key in shared:
        del claim[key]
    return claim


def _with_source_in_table(claim: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    """What a table claim says of its source is where every cell's source starts."""
    source = _source_over(_merged_source(shared, claim.get("source", {})), claim["table"].get("source", {}))
    rest = {key: value for key, value in claim.items() if key not in (*_SHARED, "source")}
    return rest | {"table": claim["table"] | {"source": source}}
