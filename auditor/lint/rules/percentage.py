"""A percentage against its counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.lint.judgements import Judgement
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
_THAT_IS = r"(?:[,;:]| ?[=≈]|,? (?:or|i\.e\.,?|that is,)) ?"
_FORMS = [
    # 57 of 240 patients (23.8%)
    deferred(rf"{_FRACTION}(?P<words>{NOUN}{{0,5}}){_IN_BRACKETS}"),
    # 57/240, or 23.8%
    deferred(rf"{_FRACTION}{NOUN}{{0,2}}{_THAT_IS}{_SHARE}{_ENDS_HERE}"),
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
    # Of the 240 patients, 57 (23.8%)
    deferred(
        rf"\A(?:Of|Out of|Among) {_THE}{_WHOLE}(?P<words>{NOUN}{{0,5}}), "
        rf"(?:only )?{_PART}{NOUN}{{0,3}}{_IN_BRACKETS}[)\]](?! of)"
    ),
]
_IN_CELL = deferred(rf"{_FRACTION} ?\({_DIGITS}\)")  # where the header has the percent sign
_HAS_SHARE = deferred(r"%|per ?cent")
_HAS_FRACTION = deferred(r"\d ?/|[Oo]f |mong")
_OTHER_SUBJECT = deferred(r"\b(?:reduction|increase|decrease|more|less|loss|gain|power|CI)\b")
_INEXACT = deferred(r"(?i:\b(?:below|above|under|over|than|least|most|almost|nearly|about|approximately) )\Z")
_DOSE = deferred(r"[ -]?(?:[µμmk]?g|m[lLm]|IU|mmHg)\b")


def share_of(part: float, whole: float) -> Range:
    """In per cent."""
    return Range.of(100 * part / whole)


def judge(sentence: Sentence, share: Figure, part: Figure, whole: Figure, span: tuple[int, int]) -> Judgement:
    """Whether the share is the part of the whole."""
    if share.fits(share_of(part.value, whole.value)):
        return Judgement(sentence, share, span)
    exact = share.like(100 * part.value / whole.value, more_decimals=1)
    message = f"{part.value:,.0f} of {whole.value:,.0f} is {exact}%, not {share.text}%."
    return Judgement(sentence, share, span, message)


def _candidates(sentence: Sentence) -> Iterator[re.Match[str]]:
    if _HAS_SHARE.search(sentence.text) and _HAS_FRACTION.search(sentence.text):
        text = with_digits(sentence.text)
        for form in _FORMS:
            yield from form.finditer(text)
    if "%" in sentence.headers and "/" in sentence.text:
        yield from _IN_CELL.finditer(sentence.text)


def _is_no_fraction(text: str, share: Figure, part: Figure, whole: Figure) -> bool:
    """A slash also parts doses, as in 20/40 mg, and the counts of yes and no."""
    if _DOSE.match(text, whole.end):
        return True
    return any(share.fits(share_of(one.value, part.value + whole.value)) for one in (part, whole))


def _has_other_whole(found: re.Match[str], share: Figure, part: Figure, whole: Figure) -> bool:
    """Whether the percentage may be of something else than this fraction."""
    text, words = found.string, found.groupdict().get("words") or ""
    if _OTHER_SUBJECT.search(words) or _INEXACT.search(text, max(0, found.start() - 15), found.start()):
        return True
    joint = text[part.end : whole.start].strip()
    if part.value > whole.value:
        return joint not in ("of", "out of")
    if joint == "/" and _is_no_fraction(text, share, part, whole):
        return True
    # "Of the 13 who left, 6 (12%) had the drug" may count from all who had it.
    is_far = not 2 / 3 * part.value < share.value * whole.value / 100 < 1.5 * part.value
    return is_far and (whole.start < part.start or len(words.split()) > 2)


def check(paper: Paper) -> Iterator[Judgement]:
    for sentence in paper.sentences:
        by_share, by_part = defaultdict(list), defaultdict(list)
        for found in _candidates(sentence):
            share, part, whole = figure_in(found, "share"), count_in(found, "part"), count_in(found, "whole")
            if not whole.value:
                continue
            outcome = judge(sentence, share, part, whole, found.span())
            if not (outcome.slip and _has_other_whole(found, share, part, whole)):
                by_share[share.start].append((outcome, part.start))
                by_part[part.start].append(outcome)
        for readings in by_share.values():
            # In a list, a percentage stands between two fractions, and one of them is its own.
            fitting = [outcome for outcome, _ in readings if not outcome.slip]
            unexplained = [outcome for outcome, at in readings if all(one.slip for one in by_part[at])]
            yield from (fitting or unexplained)[:1]
