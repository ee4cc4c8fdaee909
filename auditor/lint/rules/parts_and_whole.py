"""Counts in a sentence against the whole that they are said to make up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from auditor.lint.assessments import Assessment
from auditor.lint.reading.breakdowns import Breakdown, breakdowns_in
from auditor.lint.reading.counts import with_digits
from auditor.lint.reading.figures import figures_between
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.sentences import Sentence

_FEMALE = deferred(r"\b(?:females?|wom[ae]n|girls?)\b")
_MALE = deferred(r"\b(?:males?|m[ae]n|boys?)\b")
_SPLIT = deferred(r"\btrain\w*\b.*\b(?:test|valid)")
_OPPOSITES = deferred(
    r"\bpositives?\b.*\bnegatives?\b|\bnegatives?\b.*\bpositives?\b"
    r"|\bcases\b.*\bcontrols\b|\bcontrols\b.*\bcases\b|\breceived?\b.*\bplacebo\b"
)
_THE_REST = deferred(r"and the (?:remaining|other) \d")
_THOSE_LEFT = deferred(r"\b(?:evaluated|evaluable|analy[sz]ed|assessed|assessable|completed|available)\b")
_EXCLUDED = deferred(r"\bexcluded\b")
_GROUP = deferred(r"\b(?:group|arm|condition|control|placebo|assigned|allocated)s?\b")
_NOT_ADDED = deferred(
    r"\b(?:each|per|both|times|pairs?|dyads?|couples?|twins|families|about|approximately|least|than"
    r"|years?|months?|weeks?|days?|hours?|mg|blocks|sessions|screened|invited|approached)\b"
)
_REMAINDER = deferred(
    r"(?i:\b(?:remain|rest\b|other|missing|unknown|declin|unreport|did not|exclu|non-?binary))"
)
_NOT_A_WHOLE = deferred(
    r"(?i:\b(?:study|experiment|sample|wave|phase|group|and|about|approximately|over) |[\d)] (?:out )?of "
    r"(?:the )?)\Z"
)
_MOST_PARTS = 8
_UNLISTED = 0.025  # the share that a list may leave out, such as those who are neither men nor women


def _is_exhaustive(text: str, breakdown: Breakdown, excess: float) -> bool:
    """Whether the words show that the parts leave nothing out and do not overlap."""
    labels, listing = breakdown.labels, text[slice(*breakdown.listing)]
    words = " ".join(labels)
    if _NOT_ADDED.search(f"{breakdown.nouns} {words}") or _GROUP.search(breakdown.nouns):
        return False
    if excess < 0 and (breakdown.has_unread_count or _THOSE_LEFT.search(words)):
        return False
    if _FEMALE.search(" ".join(labels[:2])) and _MALE.search(" ".join(labels[:2])):
        return not -_UNLISTED <= excess < 0
    if not breakdown.is_all_read:
        return False
    if _EXCLUDED.search(text, max(0, breakdown.span[0] - 12), breakdown.listing[0]):
        return all(label.startswith((" for ", " due ", " because ")) for label in labels)
    if breakdown.is_said_complete or _SPLIT.search(words) or _THE_REST.search(listing):
        return True
    if all(map(_GROUP.search, labels)) or (len(labels) == 2 and _OPPOSITES.search(words)):
        return True
    # A list in brackets that is long or has an "and" is complete, but one person may be in two of its parts.
    is_in_brackets = text.endswith("(", 0, breakdown.listing[0])
    if -_UNLISTED <= excess < 0:
        return False
    is_complete = is_in_brackets and (" and " in listing or len(labels) > 2)
    cannot_overlap = all(label.startswith((" from ", " in ", " at ")) for label in labels)
    return is_complete and (cannot_overlap or -0.25 < excess < 0)


def _has_other_reading(text: str, breakdown: Breakdown) -> bool:
    whole, values = breakdown.whole, [part.value for part in breakdown.parts]
    if _NOT_A_WHOLE.search(text, max(0, whole.start - 15), whole.start):
        return True
    if any(sum(some) == whole.value for size in range(2, len(values)) for some in combinations(values, size)):
        return True
    after_list = breakdown.parts[-1].end + len(breakdown.labels[-1])
    if sum(values) < whole.value and _REMAINDER.search(text, after_list):
        return True
    # They may be the parts of another number.
    return any(one.value == sum(values) for one in figures_between(with_digits(text), 0, len(text)))


def _check(sentence: Sentence, breakdown: Breakdown) -> Assessment | None:
    whole, values = breakdown.whole, [part.value for part in breakdown.parts]
    if not 2 <= len(values) <= _MOST_PARTS or max(values) >= whole.value:
        return None
    total = sum(values)
    if total == whole.value:
        return Assessment(sentence, whole, breakdown.span)
    excess = total / whole.value - 1
    if abs(excess) >= 0.5 or not _is_exhaustive(sentence.text, breakdown, excess):
        return None
    if _has_other_reading(sentence.text, breakdown):
        return None
    addition = " + ".join(f"{value:,.0f}" for value in values)
    message = f"The parts add up to {addition} = {total:,.0f}, not {whole.value:,.0f}."
    return Assessment(sentence, whole, breakdown.span, message)


def check(paper: Paper) -> Iterator[Assessment]:
    for sentence in paper.prose:
        outcomes = [_check(sentence, breakdown) for breakdown in breakdowns_in(sentence.text)]
        yield from {outcome.figure.start: outcome for outcome in outcomes if outcome}.values()
