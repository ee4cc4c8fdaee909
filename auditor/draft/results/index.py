"""All grids in flat arrays, to be searched by value, by words and by analogy.

A fact is one value, known by its place in `Index.values`. A line is a grid's head, one of its rows or one of
its columns, known by its place in `Index.lines`. Each fact lies on one line of each sort.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import chain, compress

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.folder import Candidate
from auditor.draft.results.grids import Floats, Integers, ValueGrid
from auditor.draft.results.labels import LabelIndex, Scores

_ALIKE = 3  # the greatest ratio between values of about the same size


class Index:
    """The values of a folder."""

    def __init__(self, found: Mapping[Candidate, Sequence[ValueGrid]]) -> None:
        grids = [grid for grids in found.values() for grid in grids]
        self.artifacts = [grid.head.artifact for grid in grids]
        self.lines: list[Address] = []
        starts = []
        for grid in grids:
            for side in ([grid.head], grid.rows, grid.columns):
                starts.append(len(self.lines))
                self.lines += side
        self.starts = np.array(starts, dtype=np.int64).reshape(-1, 3)  # of each grid's head, rows and columns
        self._heads = self.starts[:, 0].astype(np.int32)
        self.sizes = np.array([np.isfinite(grid.values).sum() for grid in grids], dtype=np.int64)
        self.priors = np.array([prior for file, own in found.items() for prior in _priors(file, own)])
        self.priors /= self.priors.sum()  # for each grid, of the paper printing from it
        self._lay_out(grids)
        self._measure_columns(grids)
        self.labels = LabelIndex(grids)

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

    def lines_of(self, facts: Integers) -> Integers:
        """The three lines of each fact, as three rows."""
        return np.array(
            [self._heads.take(self.grid.take(facts)), self.row.take(facts), self.column.take(facts)]
        )

    def total(self, scores: Scores, facts: Integers) -> Floats:
        """For each fact, the sum of its three lines' scores."""
        total: Floats = scores.take(self.lines_of(facts)).sum(axis=0, dtype=float)
        return total

    def count_in(self, artifact: str) -> int:
        """How many facts one file has given."""
        return sum(
            int(size) for name, size in zip(self.artifacts, self.sizes, strict=True) if name == artifact
        )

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
