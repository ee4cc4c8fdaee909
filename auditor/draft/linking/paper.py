"""Links a whole paper: tables first, then each other number with the help of those that are linked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from auditor.draft.linking import aliases, by_headers, formulas, judging, leftovers, plain, together
from auditor.draft.linking.context import Contexts
from auditor.draft.linking.knowledge import Knowledge
from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.linking.neighbours import Twins, closest
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.tables import TableLinker
from auditor.draft.results.index import Index
from auditor.places.text import Text

_ROUNDS = 3


def link(text: Text, index: Index) -> list[Link]:
    """A link for each single number, in reading order."""
    numbers = list(map(PaperNumber, text.spots))
    results = [number for number in numbers if number.may_be_result]
    known = Knowledge(results, Contexts(index.labels.vocabulary, text.mentions), index)
    if len(index.values):
        _link_all(results, known)
    found = {number: known.link_of(number) for number in results}
    return [found.get(number) or Link(number, LinkStatus.NONE, "it is a label") for number in numbers]


def _link_all(numbers: Sequence[PaperNumber], known: Knowledge) -> None:
    _align_tables(known)
    pending = [number for number in numbers if number not in known.links]
    _link_by_words(pending, known)
    known.take(together.in_step(pending, known))
    known.take(together.counted_again(pending, known))
    for placed in known.near.tables.values():
        known.take(formulas.in_table(placed, known.links))
    known.take(by_headers.tables(known))
    known.learn(pending)
    known.take(leftovers.conclusions(pending, known, Twins(numbers)))
    known.take(plain.statements(pending, known))
    _unite_macros(numbers, known)


def _align_tables(known: Knowledge) -> None:
    linker = TableLinker(known.priors, known.contexts)
    for placed in known.near.tables.values():
        if found := linker.links(placed):
            known.take(found.values())
            known.take(formulas.in_table(placed, found))
            aliases.teach(known.index.labels.vocabulary, found.values())
            known.learn(placed)
    known.contexts.forget()


def _link_by_words(numbers: Sequence[PaperNumber], known: Knowledge) -> None:
    """Each round weighs again what had a candidate, and what has gained a neighbour."""
    leaned_on: dict[PaperNumber, int] = {}
    for _ in range(_ROUNDS):
        known.learn(numbers)
        for number in numbers:
            if known.is_decided(number) or known.is_in_barren_lane(number):
                continue
            neighbours = known.neighbours_of(number)
            close = len(closest(neighbours))
            is_unsure = known.link_of(number).status is LinkStatus.UNSURE
            is_telling = close or _has_enough_digits(number)
            if is_telling and (is_unsure or leaned_on.get(number) != len(neighbours) + close):
                leaned_on[number] = len(neighbours) + close
                known.take([judging.link(known.evidence(number, neighbours))])


def _has_enough_digits(number: PaperNumber) -> bool:
    """Whether words alone could confirm it."""
    if number.is_short_count and not number.block.cell:
        return number.chance < judging.MOST_CHANCE * 1.25
    return number.chance < judging.TOO_FEW_DIGITS


def _unite_macros(numbers: Sequence[PaperNumber], known: Knowledge) -> None:
    """A macro's number is typed once, so what one of its uses shows holds for all."""
    uses = defaultdict(list)
    for number in numbers:
        if number.mention.use:
            uses[number.part.place, number.text].append(number)
    for alike in uses.values():
        decided = [known.links[number] for number in filter(known.is_decided, alike)]
        if best := min(decided, key=lambda link: link.status is not LinkStatus.LINKED, default=None):
            known.take(replace(best, number=number) for number in alike)
