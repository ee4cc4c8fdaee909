"""Whether a number in the text is the one that a claim prints: in digits, relation and unit."""

from __future__ import annotations

import re
from collections.abc import Hashable

from auditor.numbers.printed import Printed
from auditor.numbers.unit_names import unit_symbol
from auditor.numbers.units import suffix_of
from auditor.places.bounds import worded_bound
from auditor.places.spots import Spot

_IN_A_HEADER = re.compile(r"(?:[(\[]\s*|,\s*|\s/\s*|\bin\s+)([^\s()\[\],]+)\s*(?:[)\]]|$)")
_UNIT_OR_WORD = re.compile(r"(?:[°×℃℉]|[^\W\d_])+(?:\^\{?\d\}?)?(?:/[^\W\d_]+)*")
_NEGATIVE_POWER = re.compile(r"\^\{?[-−]\d\}?(?=\W*$)|⁻[¹²³]$")
_RAISED_DEGREE = re.compile(r"\^\{?°\}?\s?|°\s(?=[CF]\b)")
_SPELLED_DEGREE = re.compile(r"\bdeg(?:rees?)?\s+([CF])(?:elsius|ahrenheit)?\b")
_REST_OF_A_LIST = re.compile(
    r"(?:,?\s+(?:and|or|vs\.?|versus)\s+[-−]?[\d.]+|,\s*[-−]?[\d.]+)+\s*([^\s,.;)]+)"
)
_ALIKE = ({"k", "K"}, {"°", "°C"}, {"°", "°F"})


def digits_of(part: Printed) -> Hashable:
    """Equal for numbers that agree in value and in the place of the last digit."""
    return part.numbers[0].as_tuple() if part.numbers else part.text.removeprefix("v")


def is_respelled(first: Printed, second: Printed) -> bool:
    """Whether both print the same digits, in the same form, relation and unit."""
    return bool(first.numbers and second.numbers) and _meaning(first) == _meaning(second)


def _meaning(printed: Printed) -> object:
    digits = [number.as_tuple() for number in printed.numbers]
    unit = _claimed_unit(printed)
    if unit is None and not printed.percent and re.search(r"\d", printed.text):
        unit = suffix_of(printed.text) or None
    return printed.form, digits, printed.comparator, printed.percent, unit


def difference(part: Printed, spot: Spot, *, may_be_limit: bool) -> str | None:
    """Why a spot with the same digits is not this part. A setting `may_be_limit`, as in k ≤ 32."""
    mention = spot.mention
    if part.percent and not spot.printed.percent:
        return "without a percent sign"
    if not _is_same_relation(part, spot, may_be_limit):
        return "as another bound"
    if mention.optional and not mention.incidental and re.search(r"\d", part.text):
        return "as a word"  # a stray "one" must not stand in for a result that was edited away
    claimed = _claimed_unit(part) if part.numbers else None
    return _other_unit(claimed, spot) if claimed else None


def _claimed_unit(part: Printed) -> str | None:
    suffix = suffix_of(_NEGATIVE_POWER.sub("", part.text))
    if "\\" in part.text:  # siunitx's \kilo\gram\per\litre is left as four words
        joined = "".join(suffix.replace(" per ", "/").split())
        return unit_symbol(joined) or _leading_unit(suffix)
    return _leading_unit(suffix)


def _is_same_relation(part: Printed, spot: Spot, may_be_limit: bool) -> bool:
    """Whether p < 0.05 in the text is what the claim prints, and not p = 0.05 or p > 0.05."""
    if spot.printed.comparator and not part.comparator:
        return may_be_limit
    if part.comparator and not spot.printed.comparator:
        bound = worded_bound(spot)
        relation = bound.comparator if bound else spot.mention.relation
        return relation[:1] in ("", part.comparator[0])
    return part.comparator == spot.printed.comparator


def _other_unit(claimed: str, spot: Spot) -> str | None:
    """A unit that does not follow its number may be given once for the paragraph, or in a caption."""
    if stated := _unit_of(spot):
        return None if _is_same_unit(claimed, stated) else f"in {stated}"
    if spot.block.cell or claimed == "×":  # which is often said as "a factor of"
        return None
    for word in _UNIT_OR_WORD.findall(_with_plain_degrees(spot.block.text)):
        if _is_same_unit(claimed, unit_symbol(word) or word):
            return None
    return "without that unit"


def _with_plain_degrees(text: str) -> str:
    return _SPELLED_DEGREE.sub(r"°\1", _RAISED_DEGREE.sub("°", text))


def _leading_unit(text: str) -> str | None:
    """The unit that a text starts with, such as km for "km s^{-1}"."""
    word = _UNIT_OR_WORD.match(_with_plain_degrees(text).lstrip(" -"))
    return unit_symbol(word[0]) if word else None


def _unit_of(spot: Spot) -> str | None:
    """The unit after the number, after the list that it starts, or in its cell's headers."""
    mention, cell = spot.mention, spot.block.cell
    if mention.printed.percent:
        return "%"
    words = [spot.block.text[mention.end : mention.end + 40], mention.unit]
    if rest := _REST_OF_A_LIST.match(mention.block.text, mention.end):
        words.append(rest[1])
    if cell:
        for header in reversed(cell.column_headers):
            words += _IN_A_HEADER.findall(header)
        for header in cell.row_headers:  # where a lone capital is a variant, as in "ViT (L)"
            words += [word for word in _IN_A_HEADER.findall(header) if len(word) > 1 or word.islower()]
    return next(filter(None, map(_leading_unit, words)), None)


def _is_same_unit(claimed: str, stated: str) -> bool:
    """One may leave out the divisor that the other gives, as in "5 ms" and "5 ms/step"."""
    pairs = zip(claimed.split("/"), stated.split("/"), strict=False)
    return all(ours == theirs or {ours, theirs} in _ALIKE for ours, theirs in pairs)
