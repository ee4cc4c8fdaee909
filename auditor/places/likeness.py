"""Whether a number in the text is the one that a claim prints: in digits, relation and unit."""

from __future__ import annotations

import re
from collections.abc import Hashable

from auditor.numbers.printed import Printed
from auditor.numbers.unit_names import unit_symbol
from auditor.numbers.units import suffix_of
from auditor.places.spots import Spot

_IN_BRACKETS = re.compile(r"[(\[]\s*(?:in\s+)?([^\s()\[\]]+)\s*[)\]]")
_REST_OF_A_LIST = re.compile(
    r"(?:,?\s+(?:and|or|vs\.?|versus)\s+[-−]?[\d.]+|,\s*[-−]?[\d.]+)+\s*([^\s,.;)]+)"
)


def digits_of(part: Printed) -> Hashable:
    """Equal for numbers that agree in value and in the place of the last digit."""
    return part.numbers[0].as_tuple() if part.numbers else part.text.removeprefix("v")


def difference(part: Printed, spot: Spot, *, may_be_limit: bool) -> str | None:
    """Why a spot with the same digits is not this part. A setting `may_be_limit`, as in k ≤ 32."""
    mention = spot.mention
    if part.percent and not spot.printed.percent:
        return "without a percent sign"
    if not _is_same_relation(part, spot, may_be_limit):
        return "as another bound"
    if mention.optional and not mention.incidental and re.search(r"\d", part.text):
        return "as a word"  # a stray "one" must not stand in for a result that was edited away
    claimed = unit_symbol(suffix_of(part.text)) if part.numbers and not part.text[-1].isdigit() else None
    if claimed and (stated := _unit_of(spot)) and not _is_same_unit(claimed, stated):
        return f"in {stated}"
    return None


def _is_same_relation(part: Printed, spot: Spot, may_be_limit: bool) -> bool:
    """Whether p < 0.05 in the text is what the claim prints, and not p = 0.05 or p > 0.05."""
    if spot.printed.comparator and not part.comparator:
        return may_be_limit
    if part.comparator and not spot.printed.comparator:
        return spot.mention.relation[:1] in ("", part.comparator[0])
    return part.comparator == spot.printed.comparator


def _unit_of(spot: Spot) -> str | None:
    """The unit after the number, after the list that it starts, or in its cell's headers."""
    mention, cell = spot.mention, spot.block.cell
    if mention.printed.percent:
        return "%"
    words = [mention.unit]
    if rest := _REST_OF_A_LIST.match(mention.block.text, mention.end):
        words.append(rest[1])
    if cell:
        words += _IN_BRACKETS.findall(" ".join([*reversed(cell.column_headers), *cell.row_headers]))
    return next(filter(None, map(unit_symbol, words)), None)


def _is_same_unit(claimed: str, stated: str) -> bool:
    """One may leave out the divisor that the other gives, as in "5 ms" and "5 ms/step"."""
    pairs = zip(claimed.split("/"), stated.split("/"), strict=False)
    return all(ours == theirs or {ours, theirs} == {"k", "K"} for ours, theirs in pairs)
