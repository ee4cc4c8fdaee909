"""A mean that no whole numbers could give: the GRIM test of Brown and Heathers (2017)."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from auditor.lint.checks import Check
from auditor.lint.reading.counts import COUNT, count_in
from auditor.lint.reading.figures import Figure, Range, figure_in
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.statements import Statement

_ONE_ITEM = r"\b(?:single|one)[- ](?:(?:[\w–-]+ ){0,3})(?:item|question)\b(?!s)"
_POINTS = (
    r"likert|\b(?:\d\d?|four|five|six|seven|nine|ten|eleven)[- ]point|\b[01] ?(?:to|[-–]) ?(?:[4-79]|10)\b"
)
_SAID_WHOLE = re.compile(r"whole[- ]numbers?|\bintegers?\b|\b(?:mean|average) (?:number|count) of\b")
_RATED = re.compile(rf"{_ONE_ITEM}|likert(?:[- ]type)? (?:item|question)\b(?!s)")
_NOT_WHOLE = re.compile(
    r"\bitems\b|\b(?!single|one)\w+-item|averaged|composite|subscale|\bindex|slider|analog"
    r"|half[- ]point|continuous"
    r"|adjusted|marginal|weighted|imputed|estimated|\bper (?!participant|person|patient)|\btrials\b"
    r"|\beach\b|\bacross\b"
)
_MEAN = re.compile(
    r"(?:\bM(?:_\{\w+\})? ?= ?|\b(?:[Mm]ean|[Aa]verage)(?: [^\W\d][\w-]*){0,7}?(?: was| of| is| ?=|[:,])? )"
    r"(?P<mean>\d{1,3}\.\d{1,3})(?![\d%]| ?%)"
)
_SIZE = re.compile(
    rf"\b[nN] ?= ?(?P<size>{COUNT})|(?P<people>{COUNT}) (?:participants|respondents|students|patients|people"
    r"|subjects|raters|children|adults|volunteers)\b"
)


def _are_whole(text: str) -> bool:
    text = text.lower()
    is_said = _SAID_WHOLE.search(text) or (_RATED.search(text) and re.search(_POINTS, text))
    return bool(is_said) and not _NOT_WHOLE.search(text)


def _with_sentence_before(paper: Paper, sentence: Statement) -> str:
    block, start = sentence.locate(0)
    earlier = block.sentence_at(max(0, start - 1))[0]
    return paper.text_of(block)[earlier : start + len(sentence.text)]


def _sizes(text: str) -> list[Figure]:
    """Those given as n, or else the counts of people."""
    found = list(_SIZE.finditer(text))
    given = [count_in(one, "size") for one in found if one["size"]]
    return given or [count_in(one, "people") for one in found]


def _check(sentence: Statement, mean: Figure, size: Figure, span: tuple[int, int]) -> Check:
    below = math.floor(mean.value * size.value)
    if any(mean.fits(Range.of(total / size.value)) for total in (below, below + 1)):
        return Check(sentence, mean, span)
    nearest = " and ".join(
        f"{total}/{size.value:.0f} = {mean.like(total / size.value)}" for total in (below, below + 1)
    )
    return Check(
        sentence,
        mean,
        span,
        f"No {size.text} whole numbers have a mean of {mean.text}. The nearest are {nearest}.",
    )


def check(paper: Paper) -> Iterator[Check]:
    for sentence in paper.sentences:
        means = list(_MEAN.finditer(sentence.text))
        if not means:
            continue
        context = _with_sentence_before(paper, sentence)
        sizes = _sizes(sentence.text)
        is_about_earlier = len(means) == 1 and not re.search(r"\bage|years", sentence.text)
        if not (_are_whole(sentence.text) or (is_about_earlier and _are_whole(context))):
            continue
        if not sizes and is_about_earlier:
            sizes = _sizes(context)
        if len(sizes) != len(means):  # one size for several means is that of all the groups together
            continue
        for found, size in zip(means, sizes, strict=True):
            mean = figure_in(found, "mean")
            if 0 < size.value < 10**mean.decimals and not re.search(r"\bage\b|_\{age", found[0]):
                yield _check(sentence, mean, size, found.span())
