"""Counts in a sentence against the whole that they are said to make up."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations

from auditor.lint.assessments import Assessment
from auditor.lint.reading.counts import COUNT, NOUN, count_in, with_digits
from auditor.lint.reading.figures import Figure, figures_between
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.sentences import Sentence

_WHOLE = rf"(?P<whole>{COUNT})(?P<nouns>{NOUN}{{0,4}}?)"
_LIST = r"(?P<list>(?:[^();:]|\([^()]{1,40}\)){5,300}?)"
_TWO_OR_MORE = rf"(?P<list>(?:{COUNT}{NOUN}{{1,4}}, ){{0,6}}{COUNT}{NOUN}{{1,4}},? and {COUNT}{NOUN}{{1,4}})"
_END = r"(?=;|\.(?!\d)|\Z)"
_DIVIDED = (
    r"(?:were |was )?(?:then |randomly |equally )?"
    r"(?:randomi[sz]ed|assigned|allocated|divided|split|partitioned)|underwent randomi[sz]ation"
)
_FORMS = [
    deferred(rf"{_WHOLE} ?\({_LIST}(?=[;)])"),  # 240 people (110 men and 130 women)
    deferred(rf"\([nN] ?= ?{_WHOLE}[;,:] {_LIST}(?=[;)])"),
    deferred(
        rf"{_WHOLE}(?P<all>:|,? (?:compris(?:ing|e[sd]?)|consist(?:ing|s|ed)? of|composed of"
        rf"|made up of|namely)) {_LIST}{_END}"
    ),
    deferred(rf"{_WHOLE}(?:,? (?:of whom|of which|includ(?:ing|e[sd]))|(?<=[a-z]),) {_LIST}{_END}"),
    deferred(rf"{_WHOLE} (?P<all>{_DIVIDED}) \({_LIST}(?=[;)])"),
    deferred(rf"{_WHOLE},? (?P<all>{_DIVIDED})(?: (?:in)?to (?:\w+ )?\w+s)?[,:;]? {_LIST}{_END}"),
    deferred(
        rf"\b(?P<all>assigned|allocated|randomi[sz]ed|split|divided) (?:the )?{_WHOLE} (?="
        rf"(?:in)?to ){_LIST}{_END}"
    ),
    deferred(rf"{_WHOLE} (?P<all>(?:came|were recruited) from \d+ \w+:) {_LIST}{_END}"),
    # 110 men and 130 women, for a total of 240
    deferred(rf"{_TWO_OR_MORE}(?P<all>,? (?:(?:for|giving|making|yielding) )?a total of ){_WHOLE}{_END}"),
    deferred(rf"{_TWO_OR_MORE}, {_WHOLE}(?P<all> in (?:total|all)){_END}"),
    deferred(rf"{_TWO_OR_MORE} \((?:total )?N ?= ?{_WHOLE}\)"),
    deferred(rf"\A(?:Of|Among) (?:the |these )?(?:remaining )?{_WHOLE}, {_LIST}{_END}"),
]
_ITEM = deferred(
    rf"(?:(?:in)?to |the (?:remaining|other) )?(?P<count>{COUNT})(?: ?\([\d.]+ ?%\))?(?P<label>"
    rf"(?: [^\W\d][\w'-]*){{1,7}})"
    rf"(?: ?\([\d.]+ ?%\))?"
)
_SIZED_ITEM = deferred(rf"(?P<label>[^()]{{2,70}})\([nN] ?= ?(?P<count>{COUNT})\)[^\d()]{{0,30}}")
_BETWEEN_ITEMS = deferred(r",? (?:and|or|&) |, ")
_FEMALE = deferred(r"\b(?:females?|wom[ae]n|girls?)\b")
_MALE = deferred(r"\b(?:males?|m[ae]n|boys?)\b")
_SPLIT = deferred(r"\btrain\w*\b.*\b(?:test|valid)")
_OPPOSITES = deferred(r"\bpositives?\b.*\bnegatives?\b|\bcases\b.*\bcontrols\b|\breceived?\b.*\bplacebo\b")
_THE_REST = deferred(r"and the (?:remaining|other) \d")
_EXCLUDED = deferred(r"\bexcluded\b")
_GROUP = deferred(r"\b(?:group|arm|condition|control|placebo)s?\b")
_NOT_ADDED = deferred(
    r"\b(?:each|per|both|times|pairs?|dyads?|couples?|twins|families|about|approximately|least|than"
    r"|years?|months?|weeks?|days?|hours?|mg)\b"
)
_REMAINDER = deferred(
    r"(?i:\b(?:remain|rest\b|other|missing|unknown|declin|unreport|did not|exclu|non-?binary))"
)
_NOT_A_WHOLE = deferred(
    r"(?i:\b(?:study|experiment|sample|wave|phase|group|and|about|approximately|over) |[\d)] (?:out )?of "
    r"(?:the )?)\Z"
)
_MAY_LIST = deferred(r"(?<![\d.])\d+(?: \([\d.]+ ?%\))? [^\W\d].*\d|\([nN] ?= ?\d+\).*\([nN] ?=")
_LONGEST_SENTENCE = 2000


def _parts(found: re.Match[str]) -> tuple[list[Figure], list[str], bool]:
    """The counts at the start of the list, their labels, and whether the list holds nothing else."""
    start, end = found.span("list")
    joints = list(_BETWEEN_ITEMS.finditer(found.string, start, end))
    starts, ends = [start, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), end]
    counts: list[Figure] = []
    labels: list[str] = []
    for stretch in zip(starts, ends, strict=True):
        item = _ITEM.fullmatch(found.string, *stretch) or _SIZED_ITEM.fullmatch(found.string, *stretch)
        if not item:
            return counts, labels, False
        counts.append(count_in(item, "count"))
        labels.append(item["label"].lower())
    return counts, labels, True


def _is_exhaustive(found: re.Match[str], labels: list[str], is_whole_list: bool, excess: float) -> bool:
    """Whether the words show that the parts leave nothing out and do not overlap."""
    text, words = found.string, " ".join(labels)
    if _NOT_ADDED.search(f"{found['nouns']} {words}") or _GROUP.search(found["nouns"]):
        return False
    if _FEMALE.search(" ".join(labels[:2])) and _MALE.search(" ".join(labels[:2])):
        return True
    if not is_whole_list:
        return False
    if _EXCLUDED.search(text, max(0, found.start() - 12), found.end("nouns")):
        return all(label.startswith((" for ", " due ", " because ")) for label in labels)
    if found.groupdict().get("all") or _SPLIT.search(words) or _THE_REST.search(found["list"]):
        return True
    if all(map(_GROUP.search, labels)) or (len(labels) == 2 and _OPPOSITES.search(words)):
        return True
    # A list in brackets that ends with "and" is complete, but one person may be in two of its parts.
    is_complete = text.endswith("(", 0, found.start("list")) and " and " in found["list"]
    cannot_overlap = all(label.startswith((" from ", " in ", " at ")) for label in labels)
    return is_complete and (cannot_overlap or -0.25 < excess < 0)


def _check(sentence: Sentence, found: re.Match[str]) -> Assessment | None:
    whole = count_in(found, "whole")
    counts, labels, is_whole_list = _parts(found)
    values = [count.value for count in counts]
    if not 2 <= len(values) <= 8 or max(values) >= whole.value:
        return None
    total = sum(values)
    if total == whole.value:
        return Assessment(sentence, whole, found.span())
    excess = total / whole.value - 1
    if abs(excess) >= 0.5 or not _is_exhaustive(found, labels, is_whole_list, excess):
        return None
    if _NOT_A_WHOLE.search(sentence.text, max(0, whole.start - 15), whole.start):
        return None
    if any(sum(some) == whole.value for size in range(2, len(values)) for some in combinations(values, size)):
        return None
    if total < whole.value and _REMAINDER.search(sentence.text, counts[-1].end + len(labels[-1])):
        return None
    if any(one.value == total for one in figures_between(found.string, 0, len(found.string))):
        return None  # they are the parts of that number
    addition = " + ".join(f"{value:,.0f}" for value in values)
    message = f"The parts add up to {addition} = {total:,.0f}, not {whole.value:,.0f}."
    return Assessment(sentence, whole, found.span(), message)


def check(paper: Paper) -> Iterator[Assessment]:
    for sentence in paper.prose:
        if len(sentence.text) > _LONGEST_SENTENCE or not _MAY_LIST.search(sentence.text):
            continue
        text = with_digits(sentence.text)
        outcomes = [_check(sentence, found) for form in _FORMS for found in form.finditer(text)]
        yield from {outcome.figure.start: outcome for outcome in outcomes if outcome}.values()
