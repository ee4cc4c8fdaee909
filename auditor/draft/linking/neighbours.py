"""The numbers that stand near each other, and so tend to come from one row or column of the data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from auditor.draft.linking.links import Link, Reading
from auditor.draft.linking.numbers import PaperNumber
from auditor.manuscript.mentions import Mention
from auditor.manuscript.tables import PrintedTable

Position = tuple[int, int]  # a row of a table, and a lane: a column, or one of the numbers in its cells

_NEAREST = 5  # of each kind, that a number leans on
_REACH = 20
_ALIKE_BY_CHANCE = 0.01
_GAP = 30  # the most characters between an estimate and its interval


class Nearness(Enum):
    """Each with the belief that goes to a neighbour's row and column, and the odds that it lends."""

    PAIR = (20.0, 8.0)  # such as a mean and its spread
    LINE = (4.0, 4.0)
    SENTENCE = (2.0, 2.0)
    PARAGRAPH = (0.3, 1.0)

    def __init__(self, belief: float, odds: float) -> None:
        self.belief = belief
        self.odds = odds


class Neighbour(NamedTuple):
    """A nearby number that has a source, or a good guess at one."""

    nearness: Nearness
    reading: Reading
    confidence: float
    is_decided: bool


def closest(neighbours: Sequence[Neighbour]) -> list[Neighbour]:
    """The decided ones in the same sentence, row or column."""
    return [one for one in neighbours if one.is_decided and one.nearness is not Nearness.PARAGRAPH]


class Neighbourhoods:
    """Of a paper's numbers, which are given in reading order."""

    def __init__(self, numbers: Sequence[PaperNumber]) -> None:
        self.tables: dict[PrintedTable, dict[PaperNumber, Position]] = defaultdict(dict)
        lanes: dict[tuple[int, int], int] = {}
        for cell, in_cell in groupby(numbers, lambda number: number.block.cell):
            for order, number in enumerate(in_cell):
                if cell:
                    self.tables[cell.table][number] = (
                        cell.row,
                        lanes.setdefault((cell.column, order), len(lanes)),
                    )
        self._estimates = _estimates(numbers)
        self._with_intervals = set(self._estimates.values())
        groups: dict[Hashable, list[PaperNumber]] = defaultdict(list)
        self._places: dict[PaperNumber, list[tuple[Nearness, list[PaperNumber], int]]] = defaultdict(list)
        for number in numbers:
            for nearness, group in self._groups_of(number):
                members = groups[nearness, group]
                self._places[number].append((nearness, members, len(members)))
                members.append(number)

    def _groups_of(self, number: PaperNumber) -> Iterator[tuple[Nearness, Hashable]]:
        """The closest come first."""
        block = number.block
        if cell := block.cell:
            row, lane = self.tables[cell.table][number]
            yield Nearness.PAIR, block
            yield Nearness.LINE, (cell.table, "lane", lane)
            yield Nearness.LINE, (cell.table, "row", row)
            return
        if estimate := self.estimate_of(number):
            yield Nearness.PAIR, estimate.mention
        elif number.mention.printed.form == "pair" or number in self._with_intervals:
            yield Nearness.PAIR, number.mention
        yield Nearness.SENTENCE, (block, block.sentence_at(number.mention.start))
        yield Nearness.PARAGRAPH, block

    def around(self, number: PaperNumber) -> Iterator[tuple[Nearness, list[PaperNumber]]]:
        """The others of each group that a number is in, from the nearest outwards."""
        for nearness, members, place in self._places[number]:
            places = range(max(0, place - _REACH), min(len(members), place + _REACH))
            yield nearness, [members[other] for other in sorted(places, key=lambda at: abs(at - place))[1:]]

    def estimate_of(self, number: PaperNumber) -> PaperNumber | None:
        """For a limit of an interval, the number that it is about: 0.85 in 0.85 [0.81, 0.88]."""
        return self._estimates.get(number.mention)

    def close_to(self, number: PaperNumber) -> list[PaperNumber]:
        """The others in its sentence, or near it in its row and its column."""
        groups = (others for nearness, others in self.around(number) if nearness is not Nearness.PARAGRAPH)
        return list(chain.from_iterable(groups))

    def in_lines(self, number: PaperNumber) -> list[list[PaperNumber]]:
        """The numbers along a cell's row, and down its column."""
        _, (_, lane, _), (_, row, _) = self._places[number]
        return [row, lane]

    def whole_lane(self, number: PaperNumber) -> list[PaperNumber]:
        """The numbers down a cell's column. There are none for a number in a sentence."""
        return self._places[number][1][1] if number.block.cell else []

    def of(self, number: PaperNumber, links: Mapping[PaperNumber, Link]) -> list[Neighbour]:
        """The neighbours that a number can lean on."""
        found: dict[PaperNumber, Neighbour] = {}
        for nearness, others in self.around(number):
            usable = [link for link in map(links.get, others) if link and link.confidence > 0.1]
            for link in usable[:_NEAREST]:
                if link.reading and link.number not in found:
                    found[link.number] = Neighbour(nearness, link.reading, link.confidence, link.is_decided)
        return list(found.values())


class Twins:
    """The numbers that a paper prints more than once."""

    def __init__(self, numbers: Sequence[PaperNumber]) -> None:
        self._alike: dict[tuple[int, float], list[PaperNumber]] = defaultdict(list)
        for number in numbers:
            self._alike[int(number.digits), number.step].append(number)

    def of(self, number: PaperNumber) -> list[PaperNumber]:
        """The others with its digits. There are none if so many lie near it that some would by accident."""
        digits, step = int(number.digits), number.step
        crowd = sum((near, step) in self._alike for near in range(digits - _REACH, digits + _REACH))
        if number.chance > _ALIKE_BY_CHANCE or crowd > _REACH:
            return []
        return [twin for twin in self._alike[digits, step] if twin.part.place != number.part.place]


def _estimates(numbers: Sequence[PaperNumber]) -> dict[Mention, PaperNumber]:
    """For each interval that follows an estimate, the estimate."""
    found = {}
    for before, number in pairwise(numbers):
        is_next = before.block is number.block and 0 <= number.mention.start - before.mention.end <= _GAP
        if is_next and number.is_interval_end and before.mention.printed.form == "number":
            found[number.mention] = before
    return found
