"""Links numbers that could each be an accident, but not together."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product

from auditor.draft.linking import judging
from auditor.draft.linking.evidence import Evidence
from auditor.draft.linking.knowledge import Knowledge
from auditor.draft.linking.links import Link, LinkStatus, Reading
from auditor.draft.linking.numbers import PaperNumber, Slip
from auditor.draft.results.folder import is_set_aside

_TRIED = 4  # matches of each number
_MOST_COUNTS = 3  # of one kind of thing, if another count of it is to be taken for a slip
_PRINTED_TOGETHER = {
    "range": (("min", "max"),),
    "pair": (("mean", "std"), ("mean", "population std"), ("mean", "se")),
}


def in_step(numbers: Sequence[PaperNumber], known: Knowledge) -> Iterator[Link]:
    """Two numbers that follow each other in a sentence, and match two values of one row or column."""
    left = [number for number in numbers if not (number.block.cell or known.is_decided(number))]
    for _, group in groupby(left, lambda one: (one.block, one.block.sentence_at(one.mention.start))):
        telling = [number for number in group if number.chance < 0.5 and not number.is_bound]
        if len(telling) > 1 and any(_is_hopeful(number, known) for number in telling):
            evidences = (known.evidence(number, known.neighbours_of(number)) for number in telling)
            for first, second in pairwise(evidence for evidence in evidences if evidence.matches):
                yield from _both(first, second)


def _is_hopeful(number: PaperNumber, known: Knowledge) -> bool:
    return number.mention.printed.form == "range" or known.link_of(number).status is LinkStatus.UNSURE


def _both(first: Evidence, second: Evidence) -> list[Link]:
    for one, other in product(first.matches[:_TRIED], second.matches[:_TRIED]):
        if not _belong_together(first, second, one.reading, other.reading):
            continue
        chance = judging.chance_of(first, one) * judging.chance_of(second, other)
        if _are_ends(first, second, one.reading, other.reading):  # the one leaves no choice for the other
            chance = min(chance, judging.chance_of(second, other) * first.number.chance)
        if (
            chance < judging.MOST_CHANCE
            and _is_named(first, one.reading)
            and _is_named(second, other.reading)
        ):
            said = f"it is in step with {{}}; {judging.one_in(chance)}"
            return [
                Link.to(first.number, one.reading, LinkStatus.LINKED, said.format(second.number.text)),
                Link.to(second.number, other.reading, LinkStatus.LINKED, said.format(first.number.text)),
            ]
    return []


def _belong_together(first: Evidence, second: Evidence, one: Reading, other: Reading) -> bool:
    index = first.index
    if first.number.value == second.number.value:
        return False
    if index.column[one.fact] == index.column[other.fact]:
        return one.factor == other.factor
    if index.row[one.fact] != index.row[other.fact]:
        return False
    if one.address.statistic or other.address.statistic:
        return _are_ends(first, second, one, other)
    return bool(index.lines[index.row[one.fact]].labels)


def _are_ends(first: Evidence, second: Evidence, one: Reading, other: Reading) -> bool:
    """Whether they are the two statistics of one measure that a range, or a ±, usually prints."""
    mention = first.number.mention
    usual = _PRINTED_TOGETHER.get(mention.printed.form, ())
    is_usual = mention is second.number.mention and (one.address.statistic, other.address.statistic) in usual
    return is_usual and one.address.measure == other.address.measure


def _is_named(evidence: Evidence, reading: Reading) -> bool:
    """Whether the words name both the row and the column of a value, and no other value better."""
    index, fact = evidence.index, reading.fact
    if evidence.number.may_be_year or is_set_aside(reading.address.artifact) or evidence.strays(reading):
        return False
    is_fixed = evidence.fixes(fact, index.row) and evidence.fixes(fact, index.column)
    return is_fixed and bool(evidence.summary(reading)) and not evidence.rival(reading)


def counted_again(numbers: Sequence[PaperNumber], known: Knowledge) -> Iterator[Link]:
    """If "1,202 samples" is linked in one sentence, it is in the others, and "1,232 samples" is a slip."""
    counts = [number for number in numbers if number.things and number.value >= 10]
    sources: dict[str, dict[float, Reading]] = defaultdict(dict)
    for link in map(known.link_of, counts):
        if link.status is LinkStatus.LINKED and link.reading and not _is_of_one_row(link.reading):
            sources[link.number.things][link.number.value] = link.reading
    uses = Counter(number.value for number in numbers)
    for number in counts:
        if known.is_decided(number) or number.is_bound or number.is_beside_citation:
            continue
        own, said = sources[number.things], f"the paper counts these {number.things} elsewhere"
        if number.value in own:
            yield Link.to(number, own[number.value], LinkStatus.LINKED, said)
        elif len(own) <= _MOST_COUNTS and uses[number.value] == 1 and _may_be_miscounted(number, known):
            for reading in own.values():
                if (slip := number.slip_from(reading.observed)) in (Slip.DIGIT, Slip.SWAP):
                    yield Link.to(number, reading, LinkStatus.DISAGREES, f"{said}; {slip}")


def _is_of_one_row(reading: Reading) -> bool:
    return bool(reading.address.where) and not reading.address.statistic


def _may_be_miscounted(number: PaperNumber, known: Knowledge) -> bool:
    """Shorter counts are often a digit away from each other, as a subset is from its whole."""
    is_telling = len(number.digits) > 3 and not (number.is_round or number.is_hedged or number.is_calculated)
    return is_telling and known.link_of(number).status is LinkStatus.NONE
