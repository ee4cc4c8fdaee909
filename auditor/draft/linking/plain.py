"""Sentences that say nothing but the labels of one value, and so need no telling digits."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from auditor.draft.linking import accusing
from auditor.draft.linking.context import Contexts
from auditor.draft.linking.evidence import CLOSE, Evidence
from auditor.draft.linking.knowledge import Knowledge
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.results.folder import is_set_aside
from auditor.draft.terms import is_filler, pieces, term_of, terms_of
from auditor.numbers.units import unit_named

# Words that report a value, and add no condition to it.
_REPORTING = frozenset(
    terms_of(
        """achieves reaches attains obtains yields gives gets scores shows takes took uses used contains
        method model system approach algorithm classifier set overall mean value % whereas against"""
    )
)
_LONGEST = 250  # characters
_LEAST_PROBABILITY, _LEAD = 0.3, 1.5  # of the value, and over the next
_FARTHEST = 2  # the greatest ratio between a wrong number and its value
_SAID = "the sentence names this value and nothing else"


def statements(numbers: Sequence[PaperNumber], known: Knowledge) -> Iterator[Link]:
    """For those of the numbers that are still open."""
    left = (number for number in numbers if not known.is_decided(number) and _may_be_stated(number))
    found = [_statement(number, known) for number in left]
    return accusing.one_for_each_value(filter(None, found))


def _may_be_stated(number: PaperNumber) -> bool:
    if number.block.cell or number.position or number.mention.printed.form == "range":
        return False
    is_loose = number.is_hedged or number.is_bound or number.may_be_year
    return not (is_loose or number.is_calculated or number.is_beside_citation)


def _statement(number: PaperNumber, known: Knowledge) -> Link | None:
    words = _telling_words(number, known.contexts)
    if not words or not all(words):
        return None
    evidence = known.evidence(number, known.neighbours_of(number))
    reading = _named(evidence)
    if not reading:
        return None
    addresses = [reading.address, *map(known.index.address, evidence.around.beside)]
    labels = {term for one in addresses for label in (*one.labels, *one.hints) for term in terms_of(label)}
    if any(labels.isdisjoint(meanings) for meanings in words):
        return None
    if number.agrees_with(reading.observed):
        return Link.to(number, reading, LinkStatus.LINKED, _SAID)
    if _may_be_wrong(evidence, reading):
        return Link.to(number, reading, LinkStatus.DISAGREES, _SAID)
    return None


def _telling_words(number: PaperNumber, contexts: Contexts) -> list[set[str]]:
    """What each word may stand for. An earlier sentence without digits counts too: it may set the scene."""
    block = number.block
    start, end = block.sentence_at(number.mention.start)
    if start:
        before = block.sentence_at(start - 1)[0]
        if not any(map(str.isdigit, block.text[before:start])):
            start = before
    if end - start > _LONGEST:
        return []
    words = (piece[0] for piece in pieces(block.text[start:end]))
    return [set(contexts.of_text(word)) for word in words if _is_telling(word)]


def _is_telling(word: str) -> bool:
    return not (word[0].isdigit() or is_filler(word) or unit_named(word) or term_of(word) in _REPORTING)


def _named(evidence: Evidence) -> Reading | None:
    """The value whose labels are all named, if it is the only likely one."""
    named = [
        option
        for option in evidence.likeliest
        if all(evidence.share_named(label, CLOSE) == 1 for label in option.reading.address.labels)
    ]
    if not named or named[0].probability < _LEAST_PROBABILITY:
        return None
    (best, probability), *others = named
    if not best.address.measure or is_set_aside(best.address.artifact):
        return None
    return None if others and _LEAD * others[0].probability > probability else best


def _may_be_wrong(evidence: Evidence, reading: Reading) -> bool:
    """Not under a heading of its own, which may name a condition, nor if a neighbour has the value."""
    number = evidence.number
    if number.block.section.title and not number.is_under_findings:
        return False
    if number.things and "count" not in terms_of(reading.address.measure):  # 50 seeds, and a seed of 42
        return False
    if any(other.agrees_with(reading.observed) for other in evidence.around.others):
        return False
    return number.ratio_to(reading.observed) < _FARTHEST and accusing.is_of_its_kind(evidence, reading)
