"""A percentage against its counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from auditor.lint.assessments import Assessment
from auditor.lint.reading.counts import COUNT, NOUN, count_in, with_digits
from auditor.lint.reading.figures import PERCENT, START, Figure, Range, figure_in
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.sentences import Sentence

_PART = rf"(?P<part>{COUNT})"
_WHOLE = rf"(?P<whole>{COUNT})"
_DIGITS = r"(?P<share>\d{1,3}(?:\.\d{1,6})?)"
_SHARE = rf"(?<![-–<>≤≥±~∼≈])(?<![<>≤≥±~∼≈] ){START}{_DIGITS}{PERCENT}"
_THE = r"(?:(?:the|these|those|all|our|a total of) ){0,2}"
_OF = rf" (?:out )?(?:of|among) {_THE}"
_FRACTION = (
    rf"{_PART}(?:{NOUN}{{0,2}}?{_OF}| ?/ ?)(?P<whole>\d{{1,3}}(?:[, \u202f]\d{{3}}){{1,3}}|\d{{1,15}})"
)
_FRACTION += r"(?![\d/%]|[.,]\d)"
_ENDS_HERE = r"(?= ?[)\],;]|\.(?!\d)|\Z)"
_IN_BRACKETS = rf" ?[(\[](?:i\.e\.,? |or )?{_SHARE}{_ENDS_HERE}"
_A_RATE_OF = r"(?:(?:giving|yielding|for) )?an? (?:[a-z]+ ){0,2}(?:rate|accuracy|proportion|prevalence) of"
_THAT_IS = rf"(?:[,;:]| ?[=≈]|,? \(?(?:or|i\.e\.,?|that is,|{_A_RATE_OF})) ?"
_FORMS = [
    # 57 of 240 patients (23.8%)
    deferred(rf"{_FRACTION}(?P<words>{NOUN}{{0,5}}){_IN_BRACKETS}"),
    # 57/240, or 23.8%
    deferred(rf"{_FRACTION}{NOUN}{{0,2}}{_THAT_IS}{_SHARE}{_ENDS_HERE}"),
    deferred(rf"{_FRACTION} ?= ?{_SHARE}"),
    # 23.8% of patients (57/240), and (23.8%; 57/240)
    deferred(
        rf"{_SHARE}(?:(?P<words>{NOUN}{{0,2}}| of{NOUN}{{1,3}}) ?[(\[]|[,;] )(?:n(?:/N)? ?= ?)?"
        rf"{_FRACTION}{NOUN}{{0,3}}{_ENDS_HERE}"
    ),
    # 57 (23.8%) of 240
    deferred(rf"{_PART}{NOUN}{{0,2}}{_IN_BRACKETS}[)\]]{_OF}{_WHOLE}(?!-)"),
    # 57 patients (23.8% of the 240)
    deferred(rf"{_PART}{NOUN}{{0,2}} \({_SHARE}{_OF}{_WHOLE}{NOUN}{{0,3}}\)"),
    # 23.8% (n = 57) of the 240
    deferred(rf"{_SHARE} ?\((?:[nN] ?= ?)?{_PART}\){_OF}{_WHOLE}(?!-)"),
    # 23.8% of the 240 patients (n = 57)
    deferred(rf"{_SHARE}{_OF}{_WHOLE}{NOUN}{{0,3}} \(n ?= ?{_PART}\)"),
    # 23.8% (57 replies from 240 letters)
    deferred(rf"{_SHARE} \({_PART}{NOUN} from {_WHOLE}{NOUN}{{1,2}}\)"),
    # 240 students (57 women, 23.8%)
    deferred(rf"{_WHOLE}{NOUN}{{1,2}} \({_PART} (?:wom[ae]n|m[ae]n|(?:fe)?males?)[,;] {_SHARE}[;)]"),
]
# A whole before a list of its parts: "Of the 240 patients, 57 (23.8%) smoked and 24 (10%) drank."
_OPENINGS = [
    deferred(rf"\A(?:Of|Out of|Among) {_THE}{_WHOLE}{NOUN}{{0,5}}, (?:only )?"),
    deferred(rf"(?<!of ){_WHOLE}{NOUN}{{1,4}}(?:,? of (?:whom|which) |, including |; )"),
    deferred(rf"\b[Ss]ample \(N ?= ?{_WHOLE}\) (?:included|had|comprised) "),
]
_LISTED = [
    deferred(rf"{_PART}{NOUN}{{0,3}}{_IN_BRACKETS}[)\]](?! of)"),
    deferred(rf"{_SHARE} \([nN] ?= ?{_PART}\)(?! of)"),
]
_NEXT_IN_LIST = deferred(rf"{NOUN}{{0,6}}(?:,? and|,) ")
_IN_CELL = deferred(rf"{_FRACTION} ?\({_DIGITS}\)")  # where the header has the percent sign
_HAS_SHARE = deferred(r"%|per ?cent")
_HAS_FRACTION = deferred(r"\d ?/|[Oo]f |mong|\d ?[(\[;]| \(\d")
_OTHER_SUBJECT = deferred(r"\b(?:reduction|increase|decrease|more|less|loss|gain|power|CI)\b")
_INEXACT = deferred(r"(?i:\b(?:below|above|under|over|than|least|most|almost|nearly|about|approximately) )\Z")
_DOSE = deferred(r"[ -]?(?:[µμmk]?g|m[lLm]|IU|mmHg)\b")


def is_share(share: Figure, part: float, whole: float) -> bool:
    """Whether the percentage is the part of the whole."""
    return whole > 0 and share.fits(Range.of(100 * part / whole))


def judge(
    sentence: Sentence, share: Figure, part: Figure, whole: Figure, span: tuple[int, int]
) -> Assessment:
    """The percentage against its counts, with the arithmetic if it is wrong."""
    if is_share(share, part.value, whole.value):
        return Assessment(sentence, share, span)
    exact = share.like(100 * part.value / whole.value, more_decimals=1)
    message = f"{part.value:,.0f} of {whole.value:,.0f} is {exact}%, not {share.text}%."
    return Assessment(sentence, share, span, message)


class _Stated(NamedTuple):
    """A percentage with the counts that it is given for."""

    share: Figure
    part: Figure
    whole: Figure
    span: tuple[int, int]
    words: str = ""  # between the counts and the percentage


def _stated(found: re.Match[str], with_whole: re.Match[str]) -> _Stated:
    return _Stated(
        figure_in(found, "share"),
        count_in(found, "part"),
        count_in(with_whole, "whole"),
        (with_whole.start(), found.end()),
        found.groupdict().get("words") or "",
    )


def _listed_after(opening: re.Match[str]) -> Iterator[_Stated]:
    text, at = opening.string, opening.end()
    while item := next(filter(None, (form.match(text, at) for form in _LISTED)), None):
        yield _stated(item, opening)
        joint = _NEXT_IN_LIST.match(text, item.end())
        if joint is None:
            return
        at = joint.end()


def _in_lists(text: str) -> Iterator[_Stated]:
    """Where several parts fail, they are those of another whole. A part may also be of the one before it."""
    for opening in (found for form in _OPENINGS for found in form.finditer(text)):
        items = list(_listed_after(opening))
        failing = [one for one in items if not _fits(one, one.whole)]
        if len(failing) > 1 or any(_fits(one, other.part) for one in failing for other in items):
            items = [one for one in items if _fits(one, one.whole)]
        yield from items


def _fits(stated: _Stated, whole: Figure) -> bool:
    return is_share(stated.share, stated.part.value, whole.value)


def _candidates(sentence: Sentence) -> Iterator[_Stated]:
    if _HAS_SHARE.search(sentence.text) and _HAS_FRACTION.search(sentence.text):
        text = with_digits(sentence.text)
        yield from (_stated(found, found) for form in _FORMS for found in form.finditer(text))
        yield from _in_lists(text)
    if "%" in sentence.headers and "/" in sentence.text:
        yield from (_stated(found, found) for found in _IN_CELL.finditer(sentence.text))


def _is_no_fraction(text: str, share: Figure, part: Figure, whole: Figure) -> bool:
    """A slash also parts doses, as in 20/40 mg, and the counts of yes and no."""
    if _DOSE.match(text, whole.end):
        return True
    return any(is_share(share, one.value, part.value + whole.value) for one in (part, whole))


def _has_other_whole(text: str, stated: _Stated) -> bool:
    """Whether the percentage may be of something else than this fraction."""
    share, part, whole, (start, _), words = stated
    if _OTHER_SUBJECT.search(words) or _INEXACT.search(text, max(0, start - 15), start):
        return True
    if text.endswith("= ", 0, part.start) and not text.endswith(("n = ", "N = "), 0, part.start):
        return True  # a score of 0/1
    joint = text[part.end : whole.start].strip()
    if part.value > whole.value:
        return joint not in ("of", "out of")
    if joint == "/" and _is_no_fraction(text, share, part, whole):
        return True
    # "Of the 13 who left, 6 (12%) had the drug" may count from all who had it.
    is_far = not 2 / 3 * part.value < share.value * whole.value / 100 < 1.5 * part.value
    return is_far and (whole.start < part.start or len(words.split()) > 2)


def check(paper: Paper) -> Iterator[Assessment]:
    for sentence in paper.sentences:
        by_share, by_part = defaultdict(list), defaultdict(list)
        for stated in _candidates(sentence):
            share, part, whole, span, _ = stated
            if not whole.value:
                continue
            outcome = judge(sentence, share, part, whole, span)
            if not (outcome.slip and _has_other_whole(sentence.text, stated)):
                by_share[share.start].append((outcome, part.start))
                by_part[part.start].append(outcome)
        for readings in by_share.values():
            # In a list, a percentage stands between two fractions, and one of them is its own.
            fitting = [outcome for outcome, _ in readings if not outcome.slip]
            unexplained = [outcome for outcome, at in readings if all(one.slip for one in by_part[at])]
            yield from (fitting or unexplained)[:1]
