"""Links a whole paper: tables first, then each other number with the help of those that are linked."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from auditor.draft.linking import accusing, aliases, formulas, judging
from auditor.draft.linking.context import SPREAD_WORDS, Contexts, Words, merged
from auditor.draft.linking.evidence import Evidence, Surroundings
from auditor.draft.linking.links import NO_CANDIDATE, Link, LinkStatus, Reading
from auditor.draft.linking.neighbours import Nearness, Neighbour, Neighbourhoods, Twins
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.tables import TableLinker
from auditor.draft.linking.weighing import Favoured, Priors, Weighing
from auditor.draft.results.index import Index
from auditor.draft.terms import terms_of
from auditor.places.text import Text

_SAYS_NOTHING = re.compile(r"(?:(?:value|result|outcome|finding|estimate|note|number)s?)?", re.IGNORECASE)
_ROUNDS = 3
_TRIES = 5
_NAMED_OPERANDS, _LIKELY_OPERAND = 8, 0.01
_TOO_FEW_DIGITS = 0.1  # a number with a greater chance is weighed only beside a linked one


def link(text: Text, index: Index) -> list[Link]:
    """A link for each single number, in reading order."""
    numbers = list(map(PaperNumber, text.spots))
    results = [number for number in numbers if number.may_be_result]
    found = {number: Link(number, LinkStatus.NONE, NO_CANDIDATE) for number in results}
    if len(index.values):
        found |= _Linker(results, Contexts(index.labels.vocabulary, text.mentions), index).links()
    return [found.get(number) or Link(number, LinkStatus.NONE, "it is a label") for number in numbers]


class _Linker:
    def __init__(self, numbers: Sequence[PaperNumber], contexts: Contexts, index: Index) -> None:
        self._numbers = numbers
        self._contexts = contexts
        self._index = index
        self._priors = Priors(index)
        self._near = Neighbourhoods(numbers)
        self._links: dict[PaperNumber, Link] = {}
        self._printed: frozenset[int] = frozenset()
        self._said: set[int] = set()  # the facts that sentences print
        self._factors: dict[str, set[Fraction]] = defaultdict(set)
        self._repeats: list[Favoured] = []
        self._twins = Twins(numbers)

    def links(self) -> dict[PaperNumber, Link]:
        self._align_tables()
        pending = [number for number in self._numbers if number not in self._links]
        self._link_by_words(pending)
        for placed in self._near.tables.values():
            self._take(formulas.in_table(placed, self._links))
        self._learn(pending)
        conclusions = [self._last_word(number) for number in pending if not self._is_decided(number)]
        self._take(accusing.one_for_each_value(filter(None, conclusions)))
        self._unite_macros()
        return self._links

    def _take(self, links: Iterable[Link]) -> None:
        self._links |= {link.number: link for link in links}

    def _link_of(self, number: PaperNumber) -> Link:
        return self._links.get(number) or Link(number, LinkStatus.NONE, NO_CANDIDATE)

    def _is_decided(self, number: PaperNumber) -> bool:
        return number in self._links and self._links[number].is_decided

    def _align_tables(self) -> None:
        linker = TableLinker(self._priors, self._contexts)
        for placed in self._near.tables.values():
            if found := linker.links(placed):
                self._links |= found
                self._take(formulas.in_table(placed, found))
                aliases.teach(self._index.labels.vocabulary, found.values())
                self._learn(placed)
        self._contexts.forget()

    def _link_by_words(self, numbers: Sequence[PaperNumber]) -> None:
        """Each round weighs again what had a candidate, and what has gained a neighbour."""
        leaned_on: dict[PaperNumber, int] = {}
        for _ in range(_ROUNDS):
            self._learn(numbers)
            for number in numbers:
                if self._is_decided(number) or self._is_in_barren_lane(number):
                    continue
                neighbours = self._near.of(number, self._links)
                close = len(_close(neighbours))
                is_unsure = number in self._links and self._links[number].status is LinkStatus.UNSURE
                is_telling = close or _has_enough_digits(number)
                if is_telling and (is_unsure or leaned_on.get(number) != len(neighbours) + close):
                    leaned_on[number] = len(neighbours) + close
                    self._links[number] = judging.link(self._evidence(number, neighbours))

    def _is_in_barren_lane(self, number: PaperNumber) -> bool:
        """Whether it is far down a long column of which nothing is linked. Only the top is then tried."""
        lane = self._near.whole_lane(number)
        if len(lane) <= 2 * _TRIES or number in lane[:_TRIES]:
            return False
        return not any(map(self._is_decided, lane))

    def _learn(self, numbers: Iterable[PaperNumber]) -> None:
        """Favours the sources of those of the numbers that are decided."""
        printed = set(self._printed)
        for number in filter(self._is_decided, numbers):
            if reading := self._links[number].reading:
                self._factors[reading.address.measure].add(reading.factor)
                printed.add(reading.fact)
                if not number.block.cell:
                    self._said.add(reading.fact)
        self._printed = frozenset(printed)
        self._priors.learn(self._printed)
        # A sentence often repeats a cell, and more often another sentence.
        self._repeats = [
            Favoured(np.array(sorted(facts)), len(facts) / (len(facts) + 10))
            for facts in (self._printed, self._said)
            if facts
        ]

    def _evidence(self, number: PaperNumber, neighbours: Sequence[Neighbour]) -> Evidence:
        favoured, odds, words = list(self._repeats), 1.0, self._contexts.of(number)
        alike = Counter(neighbour.nearness for neighbour in neighbours)
        for nearness, reading, confidence, _ in neighbours:
            belief = nearness.belief * confidence / alike[nearness] ** 0.5
            row, column = self._index.row_of(reading.fact), self._index.column_of(reading.fact)
            down = belief / 5 if nearness is Nearness.PAIR and len(row) > 1 else belief
            for line, share in ((row, belief), (column, down)):
                if len(line) > 1:
                    favoured.append(Favoured(line[line != reading.fact], share))
            odds = max(odds, nearness.odds * confidence)
            if nearness is Nearness.PAIR:  # a spread belongs to the very measure that it follows
                terms = terms_of(" ".join(reading.address.labels))
                words = merged(words, dict.fromkeys(set(terms) - SPREAD_WORDS.keys(), 0.9 * confidence))
        beside = frozenset(neighbour.reading.fact for neighbour in _close(neighbours))
        if beside:  # one sentence or row seldom prints a value twice
            taken = self._index.values[list(beside)]
            favoured = [
                Favoured(facts[~np.isin(self._index.values[facts], taken)], belief)
                for facts, belief in favoured
            ]
        others, estimate = self._near.close_to(number), self._near.estimate_of(number)
        of_estimate = self._link_of(estimate) if estimate else None
        headers = self._headers(number, beside)
        around = Surroundings(
            favoured, odds, beside, self._printed, self._factors, of_estimate, others, headers
        )
        return Evidence(number, words, self._priors, around)

    def _headers(self, number: PaperNumber, beside: frozenset[int]) -> list[tuple[Words, set[int]]]:
        """The words of a cell's row and column, if they have any, each with the facts linked near it."""
        cell = number.block.cell
        if not cell:
            return []
        found = []
        in_cell = self._contexts.of_text(cell.text) if re.search(r"[^\W\d_]{3}", cell.text) else {}
        words = merged(self._contexts.of_row(number), in_cell), self._contexts.of_column(number)
        texts = cell.row_headers, cell.column_headers
        for text, own, line in zip(texts, words, self._near.in_lines(number), strict=True):
            links = (self._links[other] for other in line if self._is_decided(other))
            if not _SAYS_NOTHING.fullmatch(" ".join(text)):
                found.append((own, {link.reading.fact for link in links if link.reading} & beside))
        return found

    def _last_word(self, number: PaperNumber) -> Link | None:
        """A number without a source of its own may be calculated, or wrong."""
        if number.chance > _TOO_FEW_DIGITS or number.is_bound or self._is_in_barren_lane(number):
            return None
        neighbours = self._near.of(number, self._links)
        near = [neighbour.reading for neighbour in _close(neighbours)]
        if not number.block.cell:
            further = self._operands(number, neighbours) if number.is_calculated else []
            if (calculated := formulas.in_prose(number, near, further)) or number.is_calculated:
                return calculated
        # A column of which little is linked measures something else, whatever its header seems to say.
        lane = self._near.whole_lane(number)
        is_alone = sum(map(self._is_decided, lane)) < 0.4 * (len(lane) - 1)
        if (is_alone and len(number.digits) < 3) or (number.is_short_count and not (near and lane)):
            return None
        evidence = self._evidence(number, neighbours)
        twins = list(map(self._link_of, self._twins.of(number)))
        return self._swapped(evidence) or accusing.accusation(evidence, twins, needs_slip=is_alone)

    def _operands(self, number: PaperNumber, neighbours: Sequence[Neighbour]) -> list[Reading]:
        """The values that a sentence may compare: those printed near it, and those that it names best."""
        found = [neighbour.reading for neighbour in neighbours if neighbour.is_decided]
        weighing = Weighing(self._priors, self._contexts.of(number), (), self._repeats)
        facts = weighing.likeliest()[:_NAMED_OPERANDS]
        for fact, probability in zip(facts, weighing.probabilities(facts), strict=True):
            if probability > _LIKELY_OPERAND:
                found.append(Reading.of(self._index, fact, min(self._factors_of(fact))))
        return found

    def _factors_of(self, fact: int) -> set[Fraction]:
        return self._factors.get(self._index.address(fact).measure) or {Fraction(1)}

    def _swapped(self, evidence: Evidence) -> Link | None:
        """Two numbers that each have the value that the other's words name."""
        number = evidence.number
        own = self._links[number].reading if number in self._links else None
        if not own or not (rival := evidence.rival(own)):
            return None
        for _, others in self._near.around(number):
            for other in (other for other in others if other.agrees_with(rival.observed)):
                back = self._evidence(other, self._near.of(other, self._links)).rival(rival)
                if back and back.fact == own.fact:
                    said = f"the words name it, and it is swapped with {other.text}"
                    return Link.to(number, rival, LinkStatus.DISAGREES, said, others=[own])
        return None

    def _unite_macros(self) -> None:
        """A macro's number is typed once, so what one of its uses shows holds for all."""
        uses = defaultdict(list)
        for number in self._numbers:
            if number.mention.use:
                uses[number.part.place, number.text].append(number)
        for numbers in uses.values():
            decided = [self._links[number] for number in numbers if self._is_decided(number)]
            if best := min(decided, key=lambda link: link.status is not LinkStatus.LINKED, default=None):
                self._take(replace(best, number=number) for number in numbers)


def _has_enough_digits(number: PaperNumber) -> bool:
    """Whether words alone could confirm it."""
    if number.is_short_count and not number.block.cell:
        return number.chance < judging.MOST_CHANCE * 1.25
    return number.chance < _TOO_FEW_DIGITS


def _close(neighbours: Sequence[Neighbour]) -> list[Neighbour]:
    """The decided ones in the same sentence, row or column."""
    return [one for one in neighbours if one.is_decided and one.nearness is not Nearness.PARAGRAPH]
