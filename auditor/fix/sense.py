"""Finds the new numbers that would make the words around them untrue."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from auditor.numbers.decimals import last_place
from auditor.numbers.unit_names import unit_symbol
from auditor.places.spots import Spot
from auditor.places.ties import Tied

_SIGNIFICANT = Decimal("0.05")
_P_NAME = r"\b(?:[pq](?:[- ]values?|[_^]\{?\w+\}?|\.?adj)?|FDR)"
_P_VALUE = re.compile(rf"{_P_NAME}\s*(?:[=≈]|of|was|is)\s*$", re.IGNORECASE)
_P_HEADER = re.compile(rf"(?:adj\w*\.? )?{_P_NAME}", re.IGNORECASE)
_COMPARES = re.compile(
    r"""\b(?:than|better|worse|higher|lower|faster|slower|(?:up|down)\s+from|rose|fell|grew|shrank
    |(?:beat|outperform|surpass|trail|lag|ris|fall|drop|improv|increas|decreas|reduc|rais|declin)
    (?:e?[sd]?|p?ing|ped))\b""",
    re.VERBOSE | re.IGNORECASE,
)


def threshold_crossed(spot: Spot, new: Decimal) -> Decimal | None:
    """The level of significance for a p-value, or 1 for a ratio, if the new number is on its other side."""
    before = spot.block.text[max(0, spot.mention.start - 20) : spot.mention.start]
    cell, old = spot.block.cell, spot.printed.numbers[0]
    is_in_p_column = cell is not None and any(map(_P_HEADER.fullmatch, cell.column_headers))
    if _P_VALUE.search(before) or (is_in_p_column and old <= 1):
        threshold = _SIGNIFICANT
    elif unit_symbol(spot.mention.unit) == "×" and not cell:
        threshold = Decimal(1)
    else:
        return None
    return threshold if (new < threshold) != (old < threshold) else None


def reversing_a_comparison(tied: Tied, changes: Mapping[Spot, Decimal]) -> Iterator[Spot]:
    """The numbers of each sentence that makes a comparison, if two of them would change their order."""
    for coverage in tied.coverages.values():
        for spot in changes:
            block = spot.block
            start, end = block.sentence_at(spot.mention.start)
            if block.cell or not _COMPARES.search(block.text, start, end):
                continue
            spots = coverage.text.by_block.get(block, ())
            sentence = [other for other in spots if start <= other.mention.start < end]
            rivals = [other for other in sentence if _are_alike(spot, other)]
            if any(_order(spot, other, {}) * _order(spot, other, changes) < 0 for other in rivals):
                yield from sentence


def _are_alike(first: Spot, second: Spot) -> bool:
    if not second.printed.numbers or second.mention.optional:
        return False
    return _shape(first) == _shape(second)


def _shape(spot: Spot) -> object:
    is_spread = spot.position > 0 and spot.mention.printed.form == "pair"
    return (
        last_place(spot.printed.numbers[0]) < 0,
        unit_symbol(spot.mention.unit),
        spot.printed.percent,
        is_spread,
    )


def _order(first: Spot, second: Spot, changes: Mapping[Spot, Decimal]) -> Decimal:
    return changes.get(first, first.printed.numbers[0]) - changes.get(second, second.printed.numbers[0])
