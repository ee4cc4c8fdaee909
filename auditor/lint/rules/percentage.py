"""A percentage against its counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from auditor.lint.checks import Check
from auditor.lint.reading.counts import COUNT, NOUNS, count_in
from auditor.lint.reading.figures import PERCENT, START, Figure, Range, figure_in
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.statements import Statement

_PART = rf"(?P<part>{COUNT})"
_WHOLE = rf"(?P<whole>{COUNT})"
_SHARE = rf"(?<![-–<>≤≥±~∼≈])(?<![<>≤≥±~∼≈] ){START}(?P<share>\d{{1,3}}(?:\.\d{{1,6}})?){PERCENT}"
_OF = r" (?:out )?(?:of|among) (?:(?:the|these|those|all|our|a total of) ){0,2}"
_SLASHED = r"(?<![\d/])(?P<part>\d[\d,]{0,12}) ?/ ?(?P<whole>\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?![\d/%]|\.\d)"
_FRACTIONS = (rf"{_PART}{NOUNS}{{0,2}}?{_OF}{_WHOLE}", rf"(?<![\w.,^-]){_SLASHED}")
_ENDS_HERE = r"(?= ?[)\],;]|\.(?!\d)|\Z)"
_IN_BRACKETS = rf" ?[(\[](?:i\.e\.,? |or )?{_SHARE}{_ENDS_HERE}"
_FORMS = [
    re.compile(form)
    for fraction in _FRACTIONS
    for form in (
        rf"{fraction}(?P<words>{NOUNS}{{0,5}}){_IN_BRACKETS}",  # 57 of 240 patients (23.8%)
        rf"{fraction}{NOUNS}{{0,2}}(?:[,;:]| ?[=≈]|,? (?:or|i\.e\.,?|that is,)) ?{_SHARE}(?= ?[)\],]"
        rf"|\.(?!\d)|\Z)",
        rf"{_SHARE}(?P<words>{NOUNS}{{0,2}}| of{NOUNS}{{1,3}}) ?[(\[](?:(?:n"
        rf"|n/N) ?= ?)?{fraction}{NOUNS}{{0,3}}{_ENDS_HERE}",
        rf"(?<=[(\[]){_SHARE}[,;] (?:n ?= ?)?{fraction}{NOUNS}{{0,2}} ?[)\]]",  # (23.8%; 57/240)
    )
] + [
    re.compile(rf"{_PART}{NOUNS}{{0,2}}{_IN_BRACKETS}[)\]]{_OF}{_WHOLE}(?!-)"),  # 57 (23.8%) of 240
    re.compile(rf"{_SHARE} ?\((?:[nN] ?= ?)?{_PART}\){_OF}{_WHOLE}(?!-)"),  # 23.8% (n = 57) of the 240
    re.compile(  # Of the 240 patients, 57 (23.8%)
        rf"\A(?:Of|Out of|Among) (?:(?:the|these|those|all|a total of) )?{_WHOLE}(?P<words>{NOUNS}{{0,5}}), "
        rf"(?:only )?{_PART}{NOUNS}{{0,1}}{_IN_BRACKETS}[)\]](?! of)"
    ),
]
_OTHER_SUBJECT = re.compile(r"\b(?:reduction|increase|decrease|more|less|loss|gain|power|CI)\b")
_IN_CELL = re.compile(rf"{_SLASHED} ?\((?P<share>\d{{1,3}}(?:\.\d{{1,6}})?)\)")
_HAS_SHARE = re.compile(PERCENT)


def share_of(part: float, whole: float) -> Range:
    """In per cent."""
    return Range.of(100 * part / whole)


def judge(statement: Statement, share: Figure, part: Figure, whole: Figure, span: tuple[int, int]) -> Check:
    """Whether the share is the part of the whole."""
    if share.fits(share_of(part.value, whole.value)):
        return Check(statement, share, span)
    exact = share.like(100 * part.value / whole.value, more_decimals=1)
    return Check(statement, share, span, f"{part.text} of {whole.text} is {exact}%, not {share.text}%.")


def _candidates(statement: Statement) -> Iterator[re.Match[str]]:
    if _HAS_SHARE.search(statement.text) and re.search(r"/|[Oo]f |mong", statement.text):
        for form in _FORMS:
            yield from form.finditer(statement.text)
    if "%" in statement.headers:
        yield from _IN_CELL.finditer(statement.text)


def _has_other_whole(found: re.Match[str], share: Figure, part: Figure, whole: Figure) -> bool:
    """Whether the percentage may be of something else than this fraction."""
    words = found.groupdict().get("words") or ""
    if _OTHER_SUBJECT.search(words):
        return True
    joint = found.string[part.end : whole.start].strip()
    if part.value > whole.value:
        return joint not in ("of", "out of")
    if joint == "/" and any(
        share.fits(share_of(one.value, part.value + whole.value)) for one in (part, whole)
    ):
        return True  # such as yes/no, or men/women
    # "Of the 13 who left, 6 (12%) had the drug" may count from all who had it.
    is_far = not 2 / 3 * part.value < share.value * whole.value / 100 < 1.5 * part.value
    return is_far and (whole.start < part.start or len(words.split()) > 2)


def check(paper: Paper) -> Iterator[Check]:
    for statement in paper.statements:
        by_share, by_part = defaultdict(list), defaultdict(list)
        for found in _candidates(statement):
            share, part, whole = figure_in(found, "share"), count_in(found, "part"), count_in(found, "whole")
            if not whole.value:
                continue
            outcome = judge(statement, share, part, whole, found.span())
            if outcome.slip and _has_other_whole(found, share, part, whole):
                continue
            by_share[share.start].append((outcome, part.start))
            by_part[part.start].append(outcome)
        for readings in by_share.values():
            # In a list, a percentage stands between two fractions, and one of them is its own.
            fitting = [outcome for outcome, _ in readings if not outcome.slip]
            unexplained = [outcome for outcome, at in readings if all(one.slip for one in by_part[at])]
            yield from (fitting or unexplained)[:1]
