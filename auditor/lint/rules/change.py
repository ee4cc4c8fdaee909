"""A stated difference, ratio or percentage change against the two numbers that it compares."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from auditor.lint.checks import Check
from auditor.lint.reading.figures import NUMBER, PERCENT, UNSIGNED, Figure, Range, figure_in, figures_between
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.statements import Statement

_HERE = r"(?<![\w.,/^{±#-])[$€£]?"
_UNIT = (
    rf"{PERCENT}|(?: ?(?!(?:to|vs|versus|and|in|at|for|with|on|an?|by|or|compared"
    rf"|against)\b)[^\W\d][\w/]{{0,11}})?"
)
_SPREAD = rf"(?: ?± ?{UNSIGNED}%?)?"
_ASIDE = r"(?: ?\((?:SD|SE|n ?=|\d+/\d)[^()]{0,14}\))?"
_WHOSE = r"(?: (?:in|at|for|with|on|under|among|before|after)(?: [^\W\d][\w+-]*){0,5})?"
_FIRST = rf"{_HERE}(?P<first>{NUMBER}){_SPREAD}(?P<first_unit>{_UNIT}){_SPREAD}{_ASIDE}{_WHOSE}"
_SECOND = rf"{_HERE}(?P<second>{NUMBER}){_SPREAD}(?P<second_unit>{_UNIT}){_SPREAD}{_ASIDE}"
_PAIRS = [
    re.compile(rf"\b[Ff]rom {_FIRST} (?:up |down )?to {_SECOND}"),
    re.compile(rf"{_FIRST},? \(?(?:vs\.?|versus|against|compared (?:with|to)|→|->) {_SECOND}"),
    re.compile(rf"{_FIRST},? \(?(?:up|down) from {_SECOND}"),
    re.compile(rf"\b(?:were|was|of) {_FIRST} and {_SECOND}(?:,? respectively)?"),
]
_NOUN = (
    r"(?:gain|improvement|increase|rise|growth|boost|jump|decrease|reduction|drop|fall|decline|saving"
    r"|difference|gap|margin|change|speed-?up)s?"
)
_COMPARATIVE = (
    r"(?:higher|lower|more|less|fewer|better|worse|faster|slower|larger|smaller|greater|shorter|longer)"
)
_AMOUNT = (
    rf"{_HERE}(?P<amount>{NUMBER})(?:(?P<points>%?[ -]?(?:(?:percentage|absolute|%)[ -])?(?:points?|pp"
    rf"|p\.p\.|pts?)\b)"
    rf"|(?P<percent>{PERCENT})|(?P<times> ?[×xX](?!\w)|[ -]?fold| times)|(?P<unit> ?[^\W\d][\w/]{{0,11}})??)"
)
_QUALITY = r"(?:(?:relative|absolute|net|total|overall|mean|risk|substantial|significant) ){0,2}"
_STATED = [
    re.compile(rf"\b{_QUALITY}{_NOUN}(?: of| was| is|[,:]| ?=)? (?:only |just )?{_AMOUNT}(?!\w)"),
    re.compile(rf"{_AMOUNT} {_QUALITY}(?:{_NOUN}|{_COMPARATIVE})\b"),
    re.compile(rf"\b(?:by|up|down) {_AMOUNT}(?!\w)"),
    re.compile(rf"(?P<factor>(?:by )?a (?:factor|ratio|speed-?up) of) {_AMOUNT}(?!\w)"),
    re.compile(rf"(?<=\()(?:Δ ?= ?|(?=[-+]\d)|(?=[\d.]+ ?[×x]\))){_AMOUNT}(?=\))"),
]
# What may stand between the two numbers and what is said of them.
_AFTER_PAIR = re.compile(
    rf"{_WHOSE}[ ,;:()—–-]*(?:(?:which|that|this) (?:is|was),? |i\.e\.,? |or |for |(?:represent|giv"
    rf"|yield)ing "
    r"|(?:corresponding|amounting|equivalent) to |with )?(?:an? )?"
)
_BEFORE_PAIR = re.compile(r"(?: (?:in|on|over|than|of)(?: [^\W\d][\w+-]*){1,5}| [^\W\d]\w{0,11})?[ ,:(]*")
_ESTIMATED = re.compile(
    r"(?i:adjust|estimat|least.squares|\bLS\b|\bmodel+ed|median difference|on average|\bper\b|annual)"
)
_OF_SPEED = re.compile(r"(?i:faster|slower|speed)")
_FARTHEST = 80


class _Reading(NamedTuple):
    """One thing that the stated amount may be."""

    value: Range
    arithmetic: str


def _readings(
    stated: re.Match[str], first: Figure, second: Figure, *, is_directed: bool, are_shares: bool
) -> list[_Reading]:
    """The likeliest comes first."""
    amount = figure_in(stated, "amount")
    small, large = sorted((first, second), key=lambda one: one.value)
    gap, exact = large.range.minus(small.range).magnitude, large.value - small.value
    subtraction = f"{large.text} − {small.text}"
    finest = max(first, second, key=lambda one: one.decimals)
    absolute = [_Reading(gap, f"{subtraction} = {finest.like(exact)}")]
    if large.value <= 1 and (stated["points"] or stated["percent"]):
        absolute.insert(0, _Reading(gap.times(100), f"{subtraction} = {amount.like(100 * exact)} points"))
    if stated["times"] or stated.groupdict().get("factor"):
        ratio = _Reading(
            large.range.over(small.range),
            f"{large.text} / {small.text} = {amount.like(large.value / small.value, 1)}",
        )
        return [
            ratio,
            ratio._replace(value=small.range.over(large.range)),
            ratio._replace(value=gap.over(small.range)),
        ]
    if not stated["percent"] or "absolute" in stated[0]:
        return absolute
    bases = [first] if is_directed and not _OF_SPEED.search(stated.string) else [second, first]
    relative = [
        _Reading(
            (second if base is first else first)
            .range.over(base.range)
            .minus(Range(1, 1))
            .magnitude.times(100),
            f"({subtraction}) / {base.text} = {amount.like(100 * exact / base.value, 1)}%",
        )
        for base in bases
    ]
    if "relative" in stated[0]:
        return relative
    if are_shares:
        return [absolute[0], *relative]
    return [*relative, *absolute]


def _is_said_of(stated: re.Match[str], pair: re.Match[str]) -> bool:
    text = pair.string
    if pair.re is _PAIRS[-1] and not (
        stated.start() > pair.start() and re.search("difference|gap", stated[0])
    ):
        return False
    if 0 <= stated.start() - pair.end("second") <= _FARTHEST:
        if stated[0].startswith("by") and not (stated["points"] or stated["percent"]):  # the size of a step
            return False
        return bool(_AFTER_PAIR.fullmatch(text, min(pair.end(), stated.start()), stated.start()))
    if 0 <= pair.start() - stated.end() <= _FARTHEST:
        return bool(_BEFORE_PAIR.fullmatch(text, stated.end(), pair.start()))
    return False


def _units_agree(stated: re.Match[str], pair: re.Match[str]) -> bool:
    units = {unit.strip().rstrip("s") for unit in (pair["first_unit"], pair["second_unit"]) if unit}
    if stated["unit"] and units:
        units.add(stated["unit"].strip().rstrip("s"))
    return len(units) <= 1


def _fits_others(sentence: Statement, stated: re.Match[str], pair: re.Match[str]) -> bool:
    """Whether the amount is the difference of two other numbers nearby."""
    amount = figure_in(stated, "amount")
    nearby = figures_between(sentence.text, max(0, amount.start - 200), amount.end + 200)
    others = [one for one in nearby if one.start != amount.start and one.decimals == amount.decimals > 0]
    return any(amount.fits(Range.of(abs(a.value - b.value))) for a, b in combinations(others, 2))


def _check(sentence: Statement, stated: re.Match[str], pair: re.Match[str]) -> Check | None:
    first, second, amount = figure_in(pair, "first"), figure_in(pair, "second"), figure_in(stated, "amount")
    if min(first.value, second.value) <= 0 or not _units_agree(stated, pair):
        return None
    span = (min(stated.start(), pair.start()), max(stated.end(), pair.end()))
    are_shares = "%" in pair["first_unit"] + pair["second_unit"]
    readings = _readings(stated, first, second, is_directed=pair.re is _PAIRS[0], are_shares=are_shares)
    size = amount._replace(value=abs(amount.value))
    if any(size.fits(reading.value) for reading in readings):
        return Check(sentence, amount, span)
    are_years = all(
        not one.decimals and 1900 <= one.value <= 2100 and "," not in one.text for one in (first, second)
    )
    if (
        are_years
        or _ESTIMATED.search(sentence.text, max(0, span[0] - 100), span[1] + 30)
        or _fits_others(sentence, stated, pair)
    ):
        return None
    if _NOT_A_PAIR.search(sentence.text, max(0, pair.start() - 30), pair.start()) or _GOES_ON.match(
        sentence.text, amount.end
    ):
        return None
    return Check(sentence, amount, span, f"{readings[0].arithmetic}, but the paper says {stated[0].strip()}.")


_NOT_A_PAIR = re.compile(r"(?:rang|var[yi]|aged?|scale|\bgo)\w* \Z|\d%? (?:and|to) \Z")
_GOES_ON = re.compile(r"%? ?(?:[-–]|to|and) ?\d|,? ?% CI")
_MAY_COMPARE = re.compile(r"rom |vs|versus|against|compared|→|->|differen|gap")


def check(paper: Paper) -> Iterator[Check]:
    for sentence in paper.sentences:
        text = sentence.text
        pairs = [pair for form in _PAIRS for pair in form.finditer(text)] if _MAY_COMPARE.search(text) else []
        if not 0 < len(pairs) <= 20:
            continue
        amounts = {stated.start("amount"): stated for form in _STATED for stated in form.finditer(text)}
        for stated in amounts.values():
            outcomes = [_check(sentence, stated, pair) for pair in pairs if _is_said_of(stated, pair)]
            checks = sorted(filter(None, outcomes), key=lambda outcome: outcome.slip is not None)
            yield from checks[:1]
