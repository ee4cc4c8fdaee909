"""All grids in flat arrays, to be searched by value, by words and by analogy.

A fact is one value, known by its place in `Index.values`. A line is a grid's head, one of its rows or one of
its columns, known by its place in `Index.lines`. Each fact lies on one line of each sort.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, compress
from math import log

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.folder import Candidate
from auditor.draft.results.grids import Floats, Integers, ValueGrid
from auditor.draft.results.statistics import STATISTICS
from auditor.draft.terms import Vocabulary, terms_of

# Natural logarithms of odds: for a term that the paper names, and against one that it would have to name.
NAMED, UNNAMED = 4.0, 1.0
_MOST_UNNAMED = 3.0
_LOG_ODDS = {
    name: log(share * len(STATISTICS) / sum(STATISTICS.values())) for name, share in STATISTICS.items()
}
_HINT = 0.5  # what a file's name or a note counts for, beside a label
_ALIKE = 3  # the greatest ratio between values of about the same size
_MOST_TERMS = 10  # a longer label is a sentence, which would fit any paper


def _share(terms: Sequence[str]) -> float:
    """What each term of a label counts for. A longer label that is named in full counts for more."""
    return float(len(terms) ** -0.35)


class Index:
    """The values of a folder."""

    def __init__(self, found: Mapping[Candidate, Sequence[ValueGrid]]) -> None:
        grids = [grid for grids in found.values() for grid in grids]
        self.artifacts = [grid.head.artifact for grid in grids]
        self.lines: list[Address] = []
        starts, sides = [], []
        for grid in grids:
            for side in ([grid.head], grid.rows, grid.columns):
                starts.append(len(self.lines))
                sides.append(side)
                self.lines += side
        self.starts = np.array(starts, dtype=np.int64).reshape(-1, 3)  # of each grid's head, rows and columns
        self.sizes = np.array([np.isfinite(grid.values).sum() for grid in grids], dtype=np.int64)
        self.priors = np.array([prior for file, own in found.items() for prior in _priors(file, own)])
        self.priors /= self.priors.sum()  # for each grid, of the paper printing from it
        self._lay_out(grids)
        self._measure_columns(grids)
        self._read_labels(sides)

    def _lay_out(self, grids: list[ValueGrid]) -> None:
        cells = np.concatenate([grid.values.ravel() for grid in grids] or [np.empty(0)])
        finite = np.flatnonzero(np.isfinite(cells))
        order = finite[np.argsort(cells[finite], kind="stable")]
        self.values: Floats = cells[order]
        offsets = np.cumsum([0, *(grid.values.size for grid in grids)])
        widths = np.array([len(grid.columns) for grid in grids], dtype=np.int64)
        self.grid = (np.searchsorted(offsets, order, "right") - 1).astype(np.int32)
        row, column = np.divmod(order - offsets[self.grid], widths[self.grid])
        self.row = (self.starts[self.grid, 1] + row).astype(np.int32)
        self.column = (self.starts[self.grid, 2] + column).astype(np.int32)
        facts = np.full(len(cells), -1, dtype=np.int32)
        facts[order] = np.arange(len(order))
        self.facts = [  # of each grid, with -1 for a gap
            facts[start : start + grid.values.size].reshape(grid.values.shape)
            for start, grid in zip(offsets, grids, strict=False)
        ]
        key_of = cache(lambda line: line.key)
        keys = np.array([key_of(line) for line in self.lines], dtype=np.int64)
        self.keys: Integers = keys[self.starts[self.grid, 0]] + keys[self.row] + keys[self.column]
        self._by_key = np.argsort(self.keys, kind="stable").astype(np.int32)
        self._sorted_keys = self.keys[self._by_key]

    def _measure_columns(self, grids: list[ValueGrid]) -> None:
        sizes = [np.abs(grid.values) for grid in grids] or [np.empty((1, 0))]
        spans = (
            range(start, start + len(grid.columns))
            for start, grid in zip(self.starts[:, 2], grids, strict=True)
        )
        self._columns = np.fromiter(chain.from_iterable(spans), dtype=np.int64)
        self._least = np.concatenate([np.fmin.reduce(own) for own in sizes])
        self._greatest = np.concatenate([np.fmax.reduce(own) for own in sizes])

    def columns_unlike(self, values: Sequence[float]) -> Integers:
        """The columns that hold nothing of about the size of any of these values."""
        alike = np.zeros(len(self._columns), dtype=bool)
        for value in map(abs, values):
            alike |= (self._least <= _ALIKE * value) & (self._greatest >= value / _ALIKE)
        return self._columns[~alike]

    def _read_labels(self, sides: list[Sequence[Address]]) -> None:
        self._holders: dict[tuple[str, float], list[int]] = defaultdict(
            list
        )  # each label's lines, by its gain
        self.unnamed = np.zeros(len(self.lines))  # the score of each line if the paper names none of it
        line = 0
        for side in sides:
            labels = [address.labels for address in side]
            shared = set(labels[0]).intersection(*labels) if len(side) > 1 or side[0].artifact else set()
            for address, own in zip(side, labels, strict=True):
                self._read_line(line, own, shared, address.hints)
                line += 1
        self._labels_with: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for label, gain in self._holders:
            for term in terms_of(label):
                self._labels_with[term].append((label, gain))
        self.vocabulary = Vocabulary(self._labels_with)
        self._gains: dict[str, tuple[Integers, Floats]] = {}

    def _read_line(self, line: int, labels: list[str], shared: set[str], hints: list[str]) -> None:
        """A label that all rows share tells none apart, so a paper need not name it."""
        needed = [
            label for label in labels if label not in shared and 0 < len(terms_of(label)) <= _MOST_TERMS
        ]
        owed = sum(len(terms_of(label)) * _share(terms_of(label)) for label in needed) * UNNAMED
        penalty = min(owed, _MOST_UNNAMED)
        self.unnamed[line] = _LOG_ODDS.get(self.lines[line].statistic, 0.0) - penalty
        gains = dict.fromkeys(hints, _HINT * NAMED) | dict.fromkeys(labels, NAMED)
        if needed:
            gains |= dict.fromkeys(needed, NAMED + round(UNNAMED * penalty / owed, 1))
        for label, gain in gains.items():
            if len(terms_of(label)) <= _MOST_TERMS:
                self._holders[label, gain].append(line)

    def gains(self, term: str) -> tuple[Integers, Floats]:
        """The lines that have a term, and what each gains if the paper names it."""
        if term not in self._gains:
            labels = sorted(
                self._labels_with.get(term, ()), key=lambda held: -held[1] * _share(terms_of(held[0]))
            )
            lines = np.array([line for held in labels for line in self._holders[held]], dtype=np.int64)
            each = [gain * _share(terms_of(label)) for label, gain in labels]
            gains = np.repeat(each, [len(self._holders[held]) for held in labels]) if labels else np.empty(0)
            lines, firsts = np.unique(lines, return_index=True)
            self._gains[term] = lines, gains[firsts]
        return self._gains[term]

    def scores(self, words: Mapping[str, float]) -> Floats:
        """What each line gains from some terms, each named with a strength of up to 1."""
        scores = np.zeros(len(self.lines))
        for term, strength in words.items():
            lines, gains = self.gains(term)
            scores[lines] += strength * gains
        return scores

    def total(self, scores: Floats, facts: Integers) -> Floats:
        """For each fact, the sum of its three lines' scores."""
        total: Floats = (
            scores[self.starts[self.grid[facts], 0]] + scores[self.row[facts]] + scores[self.column[facts]]
        )
        return total

    def between(self, low: float, high: float) -> Integers:
        """The facts with a value in a closed interval."""
        return np.arange(np.searchsorted(self.values, low), np.searchsorted(self.values, high, "right"))

    def with_key(self, key: int) -> list[int]:
        """The facts whose address has this key. There is seldom more than one."""
        start, end = np.searchsorted(self._sorted_keys, (key, key + 1))
        facts: list[int] = self._by_key[start:end].tolist()
        return facts

    def address(self, fact: int) -> Address:
        """The whole way to a fact."""
        head: Address = self.lines[self.starts[self.grid[fact], 0]]
        return head.then(self.lines[self.row[fact]]).then(self.lines[self.column[fact]])

    def row_of(self, fact: int) -> Integers:
        """The facts in the same row of the same grid."""
        grid = self.grid[fact]
        facts = self.facts[grid][self.row[fact] - self.starts[grid, 1]]
        return np.array(facts[facts >= 0], dtype=np.int64)

    def column_of(self, fact: int) -> Integers:
        """The facts in the same column of the same grid."""
        grid = self.grid[fact]
        facts = self.facts[grid][:, self.column[fact] - self.starts[grid, 2]]
        return np.array(facts[facts >= 0], dtype=np.int64)


def _priors(file: Candidate, grids: Sequence[ValueGrid]) -> list[float]:
    """Shares a file's weight among its grids. A larger one gets more, but not in proportion."""
    plain = [not grid.columns[0].statistic for grid in grids]
    weights = [grid.weight * min(grid.values.size, 400) ** 0.5 for grid in grids]
    totals = {kind: sum(w for w, own in zip(weights, plain, strict=True) if own is kind) for kind in plain}
    shares = {True: max((grid.weight for grid in compress(grids, plain)), default=0), False: 0.5}
    return [
        file.weight * shares[kind] * weight / totals[kind]
        for weight, kind in zip(weights, plain, strict=True)
    ]
