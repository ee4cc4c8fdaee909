"""Bounds that a sentence states in words, such as "exceeds 90%"."""

from __future__ import annotations

import re
from typing import NamedTuple

from auditor.numbers.decimals import last_place
from auditor.places.spots import Spot

_BOUND = re.compile(
    r"""\b(?:(?P<negation>no|not|never|cannot)\s+(?:\w+\s+)?)?
    (?:(?P<below>(?:less|fewer|lower|smaller|shorter)\s+than|below|under|at\s+most)
      |(?:more|greater|higher|larger|longer)\s+than|above|over|exceed(?:s|ed|ing)?|in\s+excess\s+of|at\s+least)
    (?=\s+[$€£]?$)""",
    re.VERBOSE | re.IGNORECASE,
)
_PREPOSITIONS = ("over", "under")  # as in "over 5 seeds" and "under 3 conditions"
_TAKES_A_PREPOSITION = re.compile(
    r"\b(?:averag|mean|median|sum|aggregat|pool|deviation|comput|calculat|evaluat|train|measur|observ|follow"
    r"|collect|record|taken|spread|distribut|integrat|test)\w*(?:\s+up)?\s+$",
    re.IGNORECASE,
)
_REACH = 40


class Bound(NamedTuple):
    words: str
    comparator: str  # <= or >=. The words may state a threshold, so the number itself is on the right side
    is_certain: bool  # that the words are a bound, and the number not the value itself


def worded_bound(spot: Spot) -> Bound | None:
    """The bound that the words before a number make of it. "Up to 3.2" names a maximum, and is none."""
    mention = spot.mention
    if mention.printed.form != "number":
        return None
    before = mention.block.text[max(0, mention.start - _REACH) : mention.start]
    said = _BOUND.search(before)
    if said is None:
        return None
    is_certain = True
    if said[0].lower() in _PREPOSITIONS:
        if _TAKES_A_PREPOSITION.search(before, 0, said.start()):
            return None
        is_certain = mention.printed.percent or last_place(mention.printed.numbers[0]) != 0
    is_upper = bool(said["below"]) != bool(said["negation"])
    return Bound(said[0], "<=" if is_upper else ">=", is_certain)
