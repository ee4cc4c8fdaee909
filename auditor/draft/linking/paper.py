"""Links a whole paper: tables first, then each other number with the help of those that are linked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from auditor.draft.linking import formulas, tables
from auditor.draft.linking.context import Contexts, merged
from auditor.draft.linking.judging import Judgement, Setting, is_calculated
from auditor.draft.linking.links import Link, Reading, Status
from auditor.draft.linking.numbers import PaperNumber, singles
from auditor.draft.linking.weighing import Favoured, Priors
from auditor.draft.results.index import Index
from auditor.draft.terms import terms_of
from auditor.manuscript.mentions import Mention
from auditor.manuscript.tables import Table

_ROUNDS = 3
_NEAREST = 6  # how many neighbours a number leans on
# For each kind of neighbour: the belief that goes to its row and column, and the odds that it lends.
_LEANING = {"mention": (20.0, 8.0), "line": (4.0, 4.0), "sentence": (2.0, 2.0), "paragraph": (0.4, 1.0)}
_REPEATS = 1.0  # the belief that a number repeats one which is linked elsewhere


def link(mentions: Sequence[Mention], index: Index) -> list[Link]:
    """A link for each single number, in reading order."""
    numbers = list(singles(mentions))
    found = _Linker(mentions, numbers, index).links() if len(index.values) else {}
    return [found.get(number) or _without_candidate(number) for number in numbers]


def _without_candidate(number: PaperNumber) -> Link:
    why = "no value that fits its words rounds to it" if _may_be_result(number) else "it is a label, not a result"
    return Link(number, Status.NONE, why)


def _may_be_result(number: PaperNumber) -> bool:
    cell = number.block.cell
    return number.is_quantity and not (cell and cell.is_header and not (cell.is_value and "." in cell.text and cell.column))


class _Linker:
    def __init__(self, mentions: Sequence[Mention], numbers: list[PaperNumber], index: Index) -> None:
        self._index = index
        self._priors = Priors(index)
        self._contexts = Contexts(index.vocabulary, mentions)
        self._numbers = list(filter(_may_be_result, numbers))
        self._order = {number: place for place, number in enumerate(self._numbers)}
        self._links: dict[PaperNumber, Link] = {}
        self._printed: frozenset[int] = frozenset()
        self._repeats: list[Favoured] = []
        self._groups: dict[Hashable, list[PaperNumber]] = defaultdict(list)
        self._tables: dict[Table, list[PaperNumber]] = defaultdict(list)
        for number in self._numbers:
            if number.block.cell:
                self._tables[number.block.cell.table].append(number)
        self._positions = {table: tables.positions(own) for table, own in self._tables.items()}
        for number in self._numbers:
            for group in self._groups_of(number):
                self._groups[group].append(number)

    def links(self) -> dict[PaperNumber, Link]:
        self._align_tables()
        settled = set(self._links)
        pending = [number for number in self._numbers if number not in settled]
        leaned_on: dict[PaperNumber, object] = {}
        for turn in range(_ROUNDS):
            self._learn()
            for number in pending:
                neighbours = [(link.reading, link.status) for _, link in self._neighbours(number)]
                if turn == 0 or neighbours != leaned_on[number] or (turn == 1 and self._has_candidate(number)):
                    leaned_on[number] = neighbours
                    if self._could_link(number):
                        self._links[number] = self._judgement(number).link()
            pending = [number for number in pending if not self._is_decided(number)]
        self._learn()
        for table, placed in self._positions.items():
            self._links |= {link.number: link for link in formulas.in_table(placed, self._links)}
        conclusions = [self._last_word(number) for number in pending if not self._is_decided(number)]
        self._links |= {link.number: link for link in conclusions if link}
        self._unite_macros()
        return self._links

    def _is_decided(self, number: PaperNumber) -> bool:
        return number in self._links and self._links[number].is_decided

    def _has_candidate(self, number: PaperNumber) -> bool:
        return number.chance < 0.02 or (number in self._links and self._links[number].status is Status.UNSURE)

    def _could_link(self, number: PaperNumber) -> bool:
        """Spares the weighing of a digit or two that stand alone, which nothing could confirm."""
        return number.chance < 0.1 or any(kind != "paragraph" and link.is_decided for kind, link in self._neighbours(number))

    def _align_tables(self) -> None:
        linker = tables.TableLinker(self._priors, self._contexts)
        for table, numbers in self._tables.items():
            found = linker.links(numbers)
            self._links |= found
            self._links |= {link.number: link for link in formulas.in_table(self._positions[table], found)}
            tables.teach(self._index.vocabulary, list(found.values()))
            if found:
                self._learn()
        self._contexts.forget()

    def _learn(self) -> None:
        facts = [link.reading.fact for link in self._links.values() if link.is_decided and link.reading]
        self._printed = frozenset(facts)
        self._priors.learn(facts)
        belief = _REPEATS * len(self._printed) / (len(self._printed) + 10)
        self._repeats = [Favoured(np.array(sorted(self._printed)), belief)] if facts else []

    def _groups_of(self, number: PaperNumber) -> Iterator[tuple[str, Hashable]]:
        """The kinds of neighbourhood that a number is in, closest first."""
        block = number.block
        if cell := block.cell:
            row, lane = self._positions[cell.table][number]
            yield "mention", block
            yield "line", (cell.table, "lane", lane)
            yield "line", (cell.table, "row", row)
            return
        if number.mention.printed.form == "pair":
            yield "mention", number.mention
        yield "sentence", (block, block.sentence_at(number.mention.start))
        yield "paragraph", block

    def _neighbours(self, number: PaperNumber) -> list[tuple[str, Link]]:
        found: dict[PaperNumber, tuple[str, Link]] = {}
        for group in self._groups_of(number):
            members = self._groups[group]
            place = int(np.searchsorted([self._order[member] for member in members], self._order[number]))
            around = members[max(0, place - 4 * _NEAREST) : place + 4 * _NEAREST]
            links = [self._links[other] for other in around if other is not number and other in self._links]
            links = [link for link in links if link.reading and link.confidence > 0.1]
            links.sort(key=lambda link: abs(self._order[link.number] - self._order[number]))
            for link in links[:_NEAREST]:
                found.setdefault(link.number, (group[0], link))
        return list(found.values())

    def _judgement(self, number: PaperNumber) -> Judgement:
        index, neighbours = self._index, self._neighbours(number)
        favoured, beside, odds = list(self._repeats), set[int](), 1.0
        words = self._contexts.of(number)
        for kind, link in neighbours:
            assert link.reading
            belief, lent = _LEANING[kind]
            belief *= link.confidence / sum(other == kind for other, _ in neighbours) ** 0.5
            for facts in self._in_step(number, link, kind):
                facts = facts[facts != link.reading.fact]
                if len(facts):
                    favoured.append(Favoured(facts, belief))
                    beside.update(facts.tolist() if link.is_decided and kind != "paragraph" else ())
            odds = max(odds, lent * link.confidence)
            if kind == "mention":  # a spread belongs to the very measure that it follows
                words = merged(words, {term: 0.9 * link.confidence for label in link.reading.address.labels for term in terms_of(label)})
        return Judgement(number, words, self._priors, Setting(favoured, odds, frozenset(beside), self._printed))

    def _in_step(self, number: PaperNumber, link: Link, kind: str) -> Iterator[np.ndarray]:
        assert link.reading
        yield self._index.row_of(link.reading.fact)
        yield self._index.column_of(link.reading.fact)

    def _last_word(self, number: PaperNumber) -> Link | None:
        """A number without a source of its own may be calculated, or wrong."""
        if number.chance > 0.1:
            return None
        judgement = self._judgement(number)
        if not number.block.cell and not number.is_bound:
            neighbours = [(kind, link.reading) for kind, link in self._neighbours(number) if link.is_decided and link.reading]
            near = [reading for kind, reading in neighbours if kind != "paragraph"]
            further = [reading for kind, reading in neighbours if kind == "paragraph"]
            further += [option.reading for option in judgement.likeliest[:3] if option.probability > 0.1]
            if is_calculated(number) and (calculated := formulas.in_prose(number, near, further)):
                return calculated
        return self._swapped(judgement) or judgement.accusation()

    def _swapped(self, judgement: Judgement) -> Link | None:
        """Two numbers that each have the value that the other's words name."""
        number = judgement.number
        own = self._links.get(number)
        if not own or not own.reading or not (rival := judgement.rival(own.reading)):
            return None
        for group in self._groups_of(number):
            for other in self._groups[group] if group[0] != "paragraph" else ():
                if other is not number and other.agrees_with(rival.observed):
                    back = self._judgement(other).rival(rival)
                    if back and back.fact == own.reading.fact:
                        return Link.to(number, rival, Status.DISAGREES, f"the words name it, and it is swapped with {other.text}")
        return None

    def _unite_macros(self) -> None:
        """A macro's number is typed once, so what one of its uses shows holds for all."""
        uses = defaultdict(list)
        for number in self._numbers:
            if number.mention.use:
                uses[number.part.place, number.text].append(number)
        for numbers in uses.values():
            decided = [self._links[number] for number in numbers if self._is_decided(number)]
            if best := min(decided, key=lambda link: link.status is not Status.LINKED, default=None):
                for number in numbers:
                    if not self._is_decided(number) or self._links[number].status is not best.status:
                        self._links[number] = replace(best, number=number)
