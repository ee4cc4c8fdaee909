"""The statistics of `numbers.statistics`, with the same exact results, for more values than a list holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from itertools import chain
from typing import Protocol

import numpy as np

from auditor.numbers.statistics import statistic
from auditor.sources import chunks
from auditor.sources.chunks import Array
from auditor.sources.storage import Rows, concatenated

_SHARES = {"min": Decimal(0), "median": Decimal("0.5"), "max": Decimal(1)}
_MANY_ROWS = 1_000  # a group of fewer is quicker in Python
_GATHERED_ROWS = 500_000  # groups are fetched together up to this size, since each may touch every chunk

Arrays = Callable[[], Iterable[Array]]  # gives the same values each time that it is called


class _Column(Protocol):
    def gathered(self, rows: Rows) -> Array: ...

    def arrays(self, rows: Rows) -> Iterator[Array]: ...


def of_groups(how: str | Decimal, column: _Column, groups: Iterable[Rows]) -> Iterator[Decimal]:
    """A statistic of each group of rows."""
    waiting: list[Rows] = []
    size = 0
    for rows in groups:
        if waiting and size + len(rows) > _GATHERED_ROWS:
            yield from _of_gathered(how, column, waiting)
            waiting, size = [], 0
        waiting.append(rows)
        size += len(rows)
    yield from _of_gathered(how, column, waiting)


def _of_gathered(how: str | Decimal, column: _Column, groups: list[Rows]) -> Iterator[Decimal]:
    if len(groups) == 1 and len(groups[0]) >= _MANY_ROWS:
        yield in_bulk(how, partial(column.arrays, groups[0]), len(groups[0]))
        return
    together, start = column.gathered(concatenated(groups)), 0
    for size in map(len, groups):
        values = together.slice(start, size)
        start += size
        if size < _MANY_ROWS:
            yield statistic(how, chunks.decimals(values))
        else:
            yield in_bulk(how, [values].copy, size)


def in_bulk(how: str | Decimal, arrays: Arrays, size: int) -> Decimal:
    """A statistic of `size` values, without a list of them."""
    if isinstance(how, Decimal):
        return _quantile(arrays, size, how)
    if how in _SHARES:
        return _quantile(arrays, size, _SHARES[how])
    total = statistic("sum", list(map(chunks.total, arrays())))
    if how == "sum":
        return total
    mean = total / size
    if how == "mean":
        return mean
    assert how == "std"
    values = chain.from_iterable(map(chunks.decimals, arrays()))
    squares = sum((distance * distance for distance in map(mean.__sub__, values)), Decimal(0))
    return (squares / (size - 1)).sqrt()


def _quantile(arrays: Arrays, size: int, share: Decimal) -> Decimal:
    position = share * (size - 1)
    ranks = [int(position), min(int(position) + 1, size - 1)]
    return statistic(position - ranks[0], _ranked(arrays, size, ranks))


def _ranked(arrays: Arrays, size: int, ranks: list[int]) -> list[Decimal]:
    """The values at two neighbouring ranks. Floats find the candidates, and decimals order those."""
    values, start = np.empty(size), 0
    for array in arrays():
        values[start : start + len(array)] = chunks.floats(array)
        start += len(array)
    values.partition(ranks)
    low, high = values[ranks]
    passed = int(np.count_nonzero(values < low))
    candidates: Counter[Decimal] = Counter()
    for array in arrays():
        floats = chunks.floats(array)
        counts = chunks.taken(array, np.flatnonzero((low <= floats) & (floats <= high))).value_counts()
        for value, count in zip(chunks.decimals(counts.field(0)), counts.field(1).to_pylist(), strict=True):
            candidates[value] += count
    found: list[Decimal] = []
    for value, count in sorted(candidates.items()):
        found += [value for rank in ranks if passed <= rank < passed + count]
        passed += count
    return found
