"""Makes sure that a number which is found by its digits is the claim's own, and is found again."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from auditor.places import likeness
from auditor.places.coverage import Coverage
from auditor.places.matching import Need
from auditor.places.scopes import scope_of
from auditor.places.shortages import places_of
from auditor.places.spots import Spot
from auditor.places.ties import Tied
from auditor.project.model import Entry


def objections(spot: Spot, changes: Mapping[Spot, Decimal], tied: Tied) -> Iterator[str]:
    """Each reason not to rewrite this spot. It goes on from "It"."""
    if spot.block.cell and spot not in tied.needs:
        return
    for coverage in tied.coverages.values():
        if spot not in coverage.owners:
            continue
        twins = [twin for twin in _twins(spot, coverage, tied) if changes.get(twin) != changes[spot]]
        if twins:
            yield f"may as well be the {twins[0].text} at {places_of(twins)}. Give it a `quote`, or `times`"
        for other in coverage.text.by_block[spot.block]:
            need = tied.needs.get(other)
            if need and isinstance(need.owner, Entry) and _names(need.place.context, spot):
                yield f"is part of the `context` of {need.owner.claim.id}. Take the number out of that"


def _twins(spot: Spot, coverage: Coverage, tied: Tied) -> Iterator[Spot]:
    """The equal numbers that the claim could have been given instead."""
    need = tied.needs.get(spot)
    if need is None or need.place.context or len(need.printed.numbers) != 1:
        return
    for twin in coverage.whereabouts.alike(spot.printed):
        if twin.place == spot.place or not _could_take(need, twin, coverage):
            continue
        if need.printed.percent == spot.printed.percent != twin.printed.percent:
            continue
        holder = tied.needs.get(twin)
        if twin not in coverage.owners or (holder and _could_take(holder, spot, coverage)):
            yield twin


def _could_take(need: Need, spot: Spot, coverage: Coverage) -> bool:
    if need.place.context or len(need.printed.numbers) != 1:
        return False
    is_within = scope_of(need.place) in coverage.scopes.around(spot.block)
    return is_within and not likeness.difference(need.printed, spot, may_be_limit=need.may_be_limit)


def _names(context: str | None, spot: Spot) -> bool:
    digits = spot.block.text[slice(*spot.part.digits)]
    return bool(context and re.search(rf"(?<![\w.]){re.escape(digits)}(?!\.?\d)", context))
