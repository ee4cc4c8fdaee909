"""Lays a table of the paper over the index, by the pattern of its values.

Two rows of a table differ in the same way in every column, say by `ours` for `base`. So the key of a cell's
source is the sum of an offset for its row and one for its lane. A lane is a column, or one of the numbers
that each cell of a column holds. Two rows that differ alike in several lanes are a seed, and the other
lines are voted on.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import log
from statistics import fmean
from typing import NamedTuple

import numpy as np

from auditor.draft.linking.numbers import PaperNumber, Slip
from auditor.draft.results.grids import Floats, Integers
from auditor.draft.results.index import Index
from auditor.draft.results.labels import Scores

ROWS, LANES = 0, 1
# Evidence is counted in natural logarithms of odds.
_FOR_A_LINE = 2.0
_FOR_A_TABLE, _FOR_VALUES_ALONE = 5.0, 12.0
_NAMED = 2.0  # what a fact gains from a header that names it
_MISS = 1.2  # against a line, for each cell that it does not explain
_USED_GRID = 1.5  # for a fact in a grid that other lines come from
_SURE_VOTES = 3
_MOST_ROUNDS = 3
_SLIPS = 20  # about how many numbers are one slip away from another
_LEAST_SHARE = 0.34
_SEED_CANDIDATES, _SEED_PAIRS, _SEED_LANES, _SEEDS_GROWN = 50, 8, 12, 4


@dataclass(eq=False)
class TableNumber:
    """A number in a table, with the facts that round to it, likeliest first."""

    number: PaperNumber
    lines: tuple[int, int]  # its row and its lane
    facts: Integers
    weights: Floats  # the logarithm of each fact's prior and words
    named: tuple[Scores, Scores]  # what each fact gains from the row's header, and from the column's
    factors: Sequence[float]  # by which a value may be printed
    information: float = 0  # how surprising it is that a value of the right kind rounds to it

    def gain(self, side: int, fact: int) -> float:
        """What one of its facts gains from the header of its row, or of its lane."""
        return float(self.named[side][self.facts == fact][0])


class Placement(NamedTuple):
    """A row or a lane that has found its place."""

    offset: int
    matched: dict[TableNumber, int]  # each with its fact
    cost: float  # of having been chosen from so many
    evidence: float
    weight: float


@dataclass
class Alignment:
    """The rows and lanes that have found their place."""

    sides: tuple[dict[int, Placement], dict[int, Placement]] = field(default_factory=lambda: ({}, {}))

    def key(self, entry: TableNumber) -> int | None:
        """That of the entry's source, if its row and its lane have found their place."""
        row, lane = (side.get(line) for side, line in zip(self.sides, entry.lines, strict=True))
        return row.offset + lane.offset if row and lane else None

    @property
    def matched(self) -> dict[TableNumber, int]:
        return {entry: fact for line in self.sides[ROWS].values() for entry, fact in line.matched.items()}

    @property
    def is_named(self) -> bool:
        """Whether the headers of the rows, or those of the columns, name most of the sources."""
        matched = self.matched
        counts = (
            sum(entry.gain(side, fact) >= _NAMED for entry, fact in matched.items()) for side in (ROWS, LANES)
        )
        return max(counts) > 0.6 * len(matched)

    @property
    def evidence(self) -> float:
        rows, lanes = self.sides
        return sum(line.evidence for line in rows.values()) - sum(line.cost for line in lanes.values())


def inform(entries: Sequence[TableNumber]) -> None:
    """Sets each entry's information. Scores that all lie near 0.9 say less than their digits suggest."""
    spreads = {entry: 1 / entry.number.chance for entry in entries}
    repeats = dict.fromkeys(entries, 1)
    for side in (ROWS, LANES):
        for line in _by_line(entries, side).values():
            values = Counter(entry.number.value for entry in line)
            for entry in line:
                repeats[entry] = max(repeats[entry], values[entry.number.value])
                if len(line) > 2:
                    steps = (max(values) - min(values)) / entry.number.step
                    spreads[entry] = min(spreads[entry], max(2 * steps, 20, spreads[entry] ** 0.6))
    for entry in entries:
        entry.information = log(max(spreads[entry], 3)) / repeats[entry] ** 0.5


def _by_line(entries: Sequence[TableNumber], side: int) -> dict[int, list[TableNumber]]:
    lines = defaultdict(list)
    for entry in entries:
        lines[entry.lines[side]].append(entry)
    return lines


class Aligner:
    """Finds the alignment that explains the most of some entries."""

    def __init__(self, index: Index, entries: Sequence[TableNumber]) -> None:
        self._index = index
        self._entries = entries
        self._lines = _by_line(entries, ROWS), _by_line(entries, LANES)

    def best(self) -> Alignment | None:
        """None if the best could be an accident."""
        found: list[Alignment] = []
        for _, first, second, difference in sorted(self._seeds(), reverse=True):
            if any(_has_seed(alignment, first, second, difference) for alignment in found):
                continue
            found.append(self._grown({first: 0, second: difference}))
            if len(found) == _SEEDS_GROWN or len(found[-1].matched) >= 0.8 * len(self._entries):
                break
        best = max(found, key=_merit, default=None)
        if best is None or min(map(len, best.sides)) < 2:
            return None
        needed = _FOR_A_TABLE if best.is_named else _FOR_VALUES_ALONE
        return best if best.evidence - log(len(self._index.artifacts)) >= needed else None

    def _seeds(self) -> Iterator[tuple[float, int, int, int]]:
        """Pairs of rows with a difference that recurs in their lanes, each with a score."""
        rows = {row: [entry for entry in line if len(entry.facts)] for row, line in self._lines[ROWS].items()}
        usable = [row for row, line in rows.items() if len(line) > 1]
        pairs = list(pairwise(usable))
        pairs = pairs[:: max(1, len(pairs) // _SEED_PAIRS)] + list(
            zip(usable[:3], usable[:1:-1], strict=False)
        )
        for first, second in pairs:
            below = {entry.lines[LANES]: entry for entry in rows[second]}
            lanes = [
                (entry, below[entry.lines[LANES]]) for entry in rows[first] if entry.lines[LANES] in below
            ]
            lanes.sort(key=lambda pair: -pair[0].information - pair[1].information)
            if len(lanes) > 1 and first != second:
                for score, difference in self._differences(lanes[:_SEED_LANES]):
                    yield score, first, second, difference

    def _differences(self, lanes: list[tuple[TableNumber, TableNumber]]) -> Iterator[tuple[float, int]]:
        differences, scores = [], []
        for upper, lower in lanes:
            keys = [self._index.keys[entry.facts[:_SEED_CANDIDATES]] for entry in (upper, lower)]
            weights = [entry.weights[:_SEED_CANDIDATES] - entry.weights[0] for entry in (upper, lower)]
            distinct, firsts = np.unique((keys[1] - keys[0][:, None]).ravel(), return_index=True)
            differences.append(distinct)
            scores.append(
                upper.information
                + lower.information
                + 0.2 * (weights[1] + weights[0][:, None]).ravel()[firsts]
            )
        distinct, places, counts = np.unique(
            np.concatenate(differences), return_inverse=True, return_counts=True
        )
        totals = np.where((counts > 1) & (distinct != 0), np.bincount(places, np.concatenate(scores)), 0)
        for place in np.argsort(-totals, kind="stable")[:2]:
            if totals[place] > 0:
                yield float(totals[place]), int(distinct[place])

    def _grown(self, rows: dict[int, int]) -> Alignment:
        """Lanes and rows take turns. A line that two rows could not place may find its place with all."""
        alignment = Alignment()
        offsets, grids = rows, None
        for turn, side in enumerate((LANES, ROWS) * _MOST_ROUNDS):
            voted = {
                line: self._vote(entries, side, offsets, grids) for line, entries in self._lines[side].items()
            }
            needed = _FOR_A_LINE if turn else 0
            placed = {line: vote for line, vote in voted.items() if vote and vote.evidence >= needed}
            is_settled = side == ROWS and placed.keys() <= alignment.sides[ROWS].keys()
            alignment.sides[side].clear()
            alignment.sides[side].update(placed)
            if len(placed) < 2 or is_settled:
                break
            offsets = {line: vote.offset for line, vote in placed.items()}
            grids = self._shared_grids(placed.values(), 1 - side)
        return alignment

    def _shared_grids(self, placed: Iterable[Placement], side: int) -> set[int]:
        """The grids that several lines of one side come from."""
        matches = (match for line in placed for match in line.matched.items())
        lines = {(int(self._index.grid[fact]), entry.lines[side]) for entry, fact in matches}
        return {grid for grid, count in Counter(grid for grid, _ in lines).items() if count > 1}

    def _vote(
        self, line: list[TableNumber], side: int, across: dict[int, int], grids: set[int] | None
    ) -> Placement | None:
        """The offset under which most of a line agrees, given those of the lines across it."""
        voters = [entry for entry in line if entry.lines[1 - side] in across]
        sizes = [len(entry.facts) for entry in voters]
        if not any(sizes):
            return None
        facts = np.concatenate([entry.facts for entry in voters])
        owners = np.repeat(np.arange(len(voters)), sizes)
        offsets = (
            self._index.keys[facts] - np.array([across[entry.lines[1 - side]] for entry in voters])[owners]
        )
        order = np.argsort(offsets, kind="stable")
        facts, owners, offsets = facts[order], owners[order], offsets[order]
        is_new = np.diff(offsets, prepend=offsets[0] - 1) != 0
        counts = is_new | (np.diff(owners, prepend=-1) != 0)  # an entry votes once for an offset
        starts = np.flatnonzero(is_new)
        votes = np.add.reduceat(counts, starts, dtype=np.int64)
        information = np.array([entry.information + _MISS for entry in voters])[owners]
        weights = np.concatenate([entry.weights for entry in voters])[order]
        is_used = np.zeros(len(self._index.artifacts), dtype=bool)
        is_used[list(grids or ())] = True
        weights = weights + _USED_GRID * is_used[self._index.grid[facts]]
        fits = 0.5 * np.add.reduceat(weights * counts, starts) / votes
        winner = int((np.add.reduceat(information * counts, starts) + fits).argmax())
        if votes[winner] >= _SURE_VOTES and votes.max() == len(voters) > votes[winner]:
            # A near copy of the line that the header names explains every cell, so none is wrong.
            winner = int(np.where(votes == len(voters), fits, -np.inf).argmax())
        won = np.flatnonzero((offsets == offsets[starts[winner]]) & counts)
        matched = {voters[owner]: int(fact) for owner, fact in zip(owners[won], facts[won], strict=True)}
        if len(matched) < _LEAST_SHARE * len(voters) / 2:
            return None
        offset = int(offsets[starts[winner]])
        missed = [entry for entry in voters if entry not in matched]
        doubts = [self._doubt(entry, offset + across[entry.lines[1 - side]]) for entry in missed]
        if len(voters) - doubts.count(_MISS) < _LEAST_SHARE * len(voters):
            return None
        cost = self._cost(matched, side, grids)
        if grids is not None:
            # Where many values that fit as well match one cell by accident, some will match two.
            is_outvoted = np.repeat(votes < votes[winner], np.diff(starts, append=len(offsets)))
            accidents = np.exp(np.minimum(weights[is_outvoted] - weights[won].mean(), 0)).sum() / len(voters)
            if accidents > 1:
                cost = max(cost, log(accidents) + fmean(entry.information for entry in matched))
        evidence = sum(entry.information for entry in matched) - sum(doubts) - cost
        return Placement(offset, matched, cost, evidence, float(weights[won].mean()))

    def _doubt(self, entry: TableNumber, key: int) -> float:
        """What a cell that does not match counts against its line. One that is a slip away speaks for it."""
        number = entry.number
        values = self._index.values[self._index.with_key(key)]
        slips = {number.slip_from(value * factor) for value in values for factor in entry.factors}
        if slips - {None, Slip.LAST_DIGIT}:
            return min(0.0, log(_SLIPS) - entry.information) / 2
        return _MISS

    def _cost(self, matched: dict[TableNumber, int], side: int, grids: set[int] | None) -> float:
        """The more lines could have been chosen, the less a match says. A header that fits narrows them."""
        index = self._index
        entry, fact = next(iter(matched.items()))
        options = max(index.facts[index.grid[fact]].shape)
        if grids is not None and index.grid[fact] not in grids:
            options *= len(index.artifacts) ** 0.7
        named = entry.gain(side, fact)
        return max(log(options) - 0.75 * named, -1.5 if named >= 3.3 else 0.0)


def _has_seed(alignment: Alignment, first: int, second: int, difference: int) -> bool:
    rows = alignment.sides[ROWS]
    return first in rows and second in rows and rows[second].offset - rows[first].offset == difference


def _merit(alignment: Alignment) -> float:
    weights = [line.weight for line in alignment.sides[ROWS].values()]
    return alignment.evidence + sum(weights) / max(len(weights), 1)
