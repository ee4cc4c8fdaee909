"""Bounds that a sentence states in words, such as "exceeds 90%"."""

from __future__ import annotations

import re
from typing import NamedTuple

from auditor.numbers.decimals import last_place
from auditor.places.spots import Spot

_FLAGS = re.VERBOSE | re.IGNORECASE
_LESS = "(?:less|fewer|lower|smaller|shorter)"
_MORE = "(?:more|greater|higher|larger|longer|bigger)"
_THAN = r"\s+than(?:\s+or\s+equal\s+to)?"
_BEFORE = re.compile(
    rf"""\b(?:(?P<below>{_LESS}{_THAN}|below|beneath|under|within|short\s+of|at\s+most)
      |{_MORE}{_THAN}|above|over|beyond|exceed(?:s|ed|ing)?|surpass(?:es|ed|ing)?|top(?:s|ped|ping)
      |(?:in\s+excess|upwards?)\s+of|at\s+least)
    (?=\s+[$€£]?$)""",
    _FLAGS,
)
_AFTER = re.compile(
    rf"""(?:\s?[^\W\d]+)?\s+(?P<words>
      (?:or\s+(?:(?P<below>{_LESS}|below|under)|{_MORE}|above|over)(?!\s+than)
        |at\s+(?:(?P<most>most)|least)(?=\s*(?:[.,;)]|$)))\b)""",
    _FLAGS,
)
_NEGATION = re.compile(
    r"""(?:(?:^|[,;:]|\b(?:and|but|that))\s*(?:no|none|neither|nothing)\b(?:(?!\b(?:and|but)\b)[^,;:])*
      |(?:\b(?:not(?!\s+only)|never|cannot)|\w+n['’]t)\s+(?:(?!and\b|but\b)\w+\s+){0,2}
      |\b(?:no|without|fail\w*\s+to)\s+)$""",
    _FLAGS,
)

# These are plain prepositions too, as in "over 5 seeds" and "under 10% noise". The word before tells.
_PREPOSITIONS = ("over", "under", "within", "beyond")
_BEFORE_A_PREPOSITION = re.compile(
    r"""\b(?:averag|mean|median|sum|aggregat|pool|deviation|comput|calculat|evaluat|train|measur|observ|follow
    |collect|record|taken|spread|distribut|integrat|test|improvement|advantage|point)\w*(?:\s+up)?\s+$""",
    _FLAGS,
)
_BEFORE_A_BOUND = re.compile(
    r"""\b(?:in|by|of|to|with|from|for|on|at|just|well|slightly|has|have|had|takes?|took
    |(?:achiev|reach|attain|yield|contain|compris|includ)(?:e?[sd]?|ing))\s+$""",
    _FLAGS,
)
_LINKING_VERB = re.compile(r"\b(?:is|are|was|were|be|been|(?:remain|stay)(?:s|ed)?)\s+$", re.IGNORECASE)
_INCLUSIVE = re.compile(r"within|at\s|equal", re.IGNORECASE)
_FINITE_VERB = re.compile(r"(?:exceed|surpass|top)(?:e?s|p?ed)?", re.IGNORECASE)
_CONDITION = re.compile(
    r"\b(?:if|when\w*|where|unless|until|once|whether|that|which|who|whose|must|should)\b", re.IGNORECASE
)
_REACH = 120


class Bound(NamedTuple):
    text: str  # the words, with the number
    comparator: str  # <= or >=, since the claim may read the very threshold that the words state
    is_certain: bool  # that the words are a bound, and the number not the value itself
    is_strict: bool = False  # as "more than" is, and "at least" is not
    is_asserted: bool = False  # as in "the gain exceeds 5", and not in "reads shorter than 50 were dropped"


def worded_bound(spot: Spot) -> Bound | None:
    """The bound that the words around a number make of it. "Up to 3.2" names a maximum, and is none."""
    mention, text = spot.mention, spot.block.text
    if mention.printed.form != "number":
        return None
    sentence_start, sentence_end = spot.block.sentence_at(mention.start)
    before = text[max(sentence_start, mention.start - _REACH) : mention.start]
    if said := _BEFORE.search(before):
        return _bound_before(spot, said)
    if said := _AFTER.match(text, mention.end, sentence_end):
        is_upper = said["below"] or said["most"]
        return Bound(f"{spot.text} {said['words']}", "<=" if is_upper else ">=", is_certain=True)
    return None


def _bound_before(spot: Spot, said: re.Match[str]) -> Bound | None:
    earlier, is_certain = said.string[: said.start()], True
    if said[0].lower() in _PREPOSITIONS:
        if _BEFORE_A_PREPOSITION.search(earlier):
            return None
        is_count = not spot.printed.percent and last_place(spot.printed.numbers[0]) == 0
        is_linked = _LINKING_VERB.search(earlier) and not is_count  # but not "results are over 5 seeds"
        opens_with_a_share = said[0] == "Over" and spot.printed.percent
        is_certain = bool(is_linked or opens_with_a_share or _BEFORE_A_BOUND.search(earlier))
    words, is_upper = said[0], bool(said["below"])
    if negation := _NEGATION.search(earlier):
        words, is_upper = negation[0].lstrip(",;: ") + words, not is_upper
    is_strict = is_certain and not negation and not _INCLUSIVE.search(said[0])
    is_predicate = _FINITE_VERB.fullmatch(said[0]) or _LINKING_VERB.search(earlier)
    is_asserted = bool(is_predicate) and not _CONDITION.search(earlier)
    return Bound(f"{words} {spot.text}", "<=" if is_upper else ">=", is_certain, is_strict, is_asserted)
