"""What is known so far of a paper's numbers, and the evidence that this gives about each of the others."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from auditor.draft.linking.context import SPREAD_WORDS, Contexts, Words, merged
from auditor.draft.linking.evidence import Evidence, Surroundings
from auditor.draft.linking.links import NO_CANDIDATE, Link, LinkStatus, Reading
from auditor.draft.linking.neighbours import Nearness, Neighbour, Neighbourhoods, closest
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.scales import ONE
from auditor.draft.linking.weighing import Favoured, Priors, Weighing
from auditor.draft.results.index import Index
from auditor.draft.terms import terms_of

_SAYS_NOTHING = re.compile(
    r"(?:(?:value|result|outcome|finding|estimate|score|note|number)s?)?", re.IGNORECASE
)
_HAS_WORDS = re.compile(r"[^\W\d_]{3}")
_MOST_NAMED, _LIKELY = 8, 0.01  # how many values a sentence may speak of, and how surely
_TRIES = 5  # cells at the top of a column


class Knowledge:
    """The links so far, and what they have shown of the sources that the paper prints from."""

    def __init__(self, numbers: Sequence[PaperNumber], contexts: Contexts, index: Index) -> None:
        self.contexts = contexts
        self.index = index
        self.priors = Priors(index)
        self.near = Neighbourhoods(numbers)
        self.links: dict[PaperNumber, Link] = {}
        self._printed: frozenset[int] = frozenset()
        self._said: set[int] = set()  # the facts that sentences print
        self._factors: dict[str, set[Fraction]] = defaultdict(set)
        self._repeats: list[Favoured] = []

    def take(self, links: Iterable[Link]) -> None:
        self.links |= {link.number: link for link in links}

    def link_of(self, number: PaperNumber) -> Link:
        return self.links.get(number) or Link(number, LinkStatus.NONE, NO_CANDIDATE)

    def is_decided(self, number: PaperNumber) -> bool:
        return number in self.links and self.links[number].is_decided

    def is_in_barren_lane(self, number: PaperNumber) -> bool:
        """Whether it is far down a long column of which nothing is linked. Only the top is then tried."""
        lane = self.near.whole_lane(number)
        if len(lane) <= 2 * _TRIES or number in lane[:_TRIES]:
            return False
        return not any(map(self.is_decided, lane))

    def neighbours_of(self, number: PaperNumber) -> list[Neighbour]:
        return self.near.of(number, self.links)

    def learn(self, numbers: Iterable[PaperNumber]) -> None:
        """Favours the sources of those of the numbers that are decided."""
        printed = set(self._printed)
        for number in filter(self.is_decided, numbers):
            if reading := self.links[number].reading:
                self._factors[reading.address.measure].add(reading.factor)
                printed.add(reading.fact)
                if not number.block.cell:
                    self._said.add(reading.fact)
        self._printed = frozenset(printed)
        self.priors.learn(self._printed)
        # A sentence often repeats a cell, and more often another sentence.
        self._repeats = [
            Favoured(np.array(sorted(facts)), len(facts) / (len(facts) + 10))
            for facts in (self._printed, self._said)
            if facts
        ]

    def evidence(self, number: PaperNumber, neighbours: Sequence[Neighbour]) -> Evidence:
        words = self.contexts.of(number)
        for nearness, reading, confidence, _ in neighbours:
            if nearness is Nearness.PAIR:  # a spread belongs to the very measure that it follows
                terms = terms_of(" ".join(reading.address.labels))
                words = merged(words, dict.fromkeys(set(terms) - SPREAD_WORDS.keys(), 0.9 * confidence))
        beside = frozenset(neighbour.reading.fact for neighbour in closest(neighbours))
        estimate = self.near.estimate_of(number)
        around = Surroundings(
            favoured=self._without(beside, [*self._repeats, *self._lines_of(neighbours)]),
            odds=max([1.0, *(one.nearness.odds * one.confidence for one in neighbours)]),
            beside=beside,
            printed=self._printed,
            factors=self._factors,
            estimate=self.link_of(estimate) if estimate else None,
            others=self.near.close_to(number),
            headers=list(self._headers(number, beside)),
        )
        return Evidence(number, words, self.priors, around)

    def named_by(self, number: PaperNumber) -> Iterator[Reading]:
        """The values that a number's words fit best, whatever their size."""
        weighing = Weighing(self.priors, self.contexts.of(number), (), self._repeats)
        facts = weighing.likeliest()[:_MOST_NAMED]
        for fact in facts[weighing.probabilities(facts) > _LIKELY]:
            factors = self._factors.get(self.index.address(fact).measure) or {ONE}
            yield Reading.of(self.index, fact, min(factors))

    def _lines_of(self, neighbours: Sequence[Neighbour]) -> Iterator[Favoured]:
        """The rest of each neighbour's row and column."""
        alike = Counter(neighbour.nearness for neighbour in neighbours)
        for nearness, reading, confidence, _ in neighbours:
            belief = nearness.belief * confidence / alike[nearness] ** 0.5
            row, column = self.index.row_of(reading.fact), self.index.column_of(reading.fact)
            down = belief / 5 if nearness is Nearness.PAIR and len(row) > 1 else belief
            for line, share in ((row, belief), (column, down)):
                if len(line) > 1:
                    yield Favoured(line[line != reading.fact], share)

    def _without(self, beside: frozenset[int], favoured: list[Favoured]) -> list[Favoured]:
        """One sentence or row seldom prints a value twice."""
        if not beside:
            return favoured
        values = self.index.values
        taken = values[list(beside)]
        return [Favoured(facts[~np.isin(values[facts], taken)], belief) for facts, belief in favoured]

    def _headers(self, number: PaperNumber, beside: frozenset[int]) -> Iterator[tuple[Words, set[int]]]:
        """The words of a cell's row and column, if they say anything, each with the facts linked near it."""
        cell = number.block.cell
        if not cell:
            return
        in_cell = self.contexts.of_text(cell.text) if _HAS_WORDS.search(cell.text) else {}
        words = merged(self.contexts.of_row(number), in_cell), self.contexts.of_column(number)
        texts = cell.row_headers, cell.column_headers
        for text, own, line in zip(texts, words, self.near.in_lines(number), strict=True):
            if not _SAYS_NOTHING.fullmatch(" ".join(text)):
                links = (self.links[other] for other in filter(self.is_decided, line))
                yield own, {link.reading.fact for link in links if link.reading} & beside
