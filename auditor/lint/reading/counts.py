"""Counts, in digits or in words."""

from __future__ import annotations

import re

from auditor.lint.reading.figures import START, Figure, figure_in

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(_UNITS.split())}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_IN_WORDS = (
    rf"(?i:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{'|'.join(_UNITS.split()[1:10])}))?"
    rf"|{_UNITS.replace(' ', '|')})"
)
_IN_DIGITS = r"(?:[1-9]\d{0,2}(?:(?:[,\u202f]\d{3}){1,4}|(?: \d{3}){1,4}(?= ?[(\[]| [a-z]))|\d{1,12})"
COUNT = (
    rf"(?<![-–−#$£€])(?<!\d )(?:{START}{_IN_DIGITS}(?![\d%]|[.,]\d| ?%)"
    rf"|\b(?<!hundred )(?<!hundred and )(?<!thousand ){_IN_WORDS}\b(?!-| hundred| thousand))"
)
# The words for what is counted, as in "240 eligible patients".
NOUNS = r"(?: (?!(?:and|or|of|to|vs|versus|than|but)\b)[^\W\d][\w'+-]*)"


def count_in(match: re.Match[str], group: str) -> Figure:
    """The count that a group of a match holds."""
    text = match[group]
    if text[0].isdigit():
        return figure_in(match, group)._replace(value=float(re.sub(r"\D", "", text)), decimals=0)
    return Figure(
        text, match.start(group), sum(_VALUES[word] for word in re.split("[- ]", text.casefold())), 0
    )
