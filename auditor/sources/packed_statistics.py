"""The statistics of `numbers.statistics`, with the same exact results, for more values than a list holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice
from typing import Protocol

import numpy as np

from auditor.numbers.statistics import statistic
from auditor.sources import chunks
from auditor.sources.chunks import Array
from auditor.sources.storage import Rows, concatenated

_SHARES = {"min": Decimal(0), "median": Decimal("0.5"), "max": Decimal(1)}
_MANY_ROWS = 5_000  # a group of fewer is quicker in Python
_LISTED_ROWS = 250_000  # of small groups, which are fetched together


class _Column(Protocol):
    def at(self, rows: Rows) -> list[str]: ...

    def arrays(self, rows: Rows) -> Iterator[Array]: ...


def of_groups(how: str | Decimal, column: _Column, groups: Iterable[Rows]) -> Iterator[Decimal]:
    """A statistic of each group of rows."""
    small: list[Rows] = []
    waiting = 0
    for rows in groups:
        is_large = len(rows) >= _MANY_ROWS
        if is_large or waiting > _LISTED_ROWS:
            yield from _of_small(how, column, small)
            small, waiting = [], 0
        if is_large:
            yield _of_large(how, column, rows)
        else:
            small.append(rows)
            waiting += len(rows)
    yield from _of_small(how, column, small)


def _of_small(how: str | Decimal, column: _Column, groups: list[Rows]) -> Iterator[Decimal]:
    values = map(Decimal, column.at(concatenated(groups)))
    for rows in groups:
        yield statistic(how, list(islice(values, len(rows))))


def _of_large(how: str | Decimal, column: _Column, rows: Rows) -> Decimal:
    if isinstance(how, Decimal):
        return _quantile(column, rows, how)
    if how in _SHARES:
        return _quantile(column, rows, _SHARES[how])
    total = statistic("sum", list(map(chunks.total, column.arrays(rows))))
    if how == "sum":
        return total
    mean = total / len(rows)
    if how == "mean":
        return mean
    assert how == "std"
    values = chain.from_iterable(map(chunks.decimals, column.arrays(rows)))
    squares = sum((value * value for value in map(mean.__sub__, values)), Decimal(0))
    return (squares / (len(rows) - 1)).sqrt()


def _quantile(column: _Column, rows: Rows, share: Decimal) -> Decimal:
    position = share * (len(rows) - 1)
    ranks = [int(position), min(int(position) + 1, len(rows) - 1)]
    return statistic(position - ranks[0], _ranked(column, rows, ranks))


def _ranked(column: _Column, rows: Rows, ranks: list[int]) -> list[Decimal]:
    """The values at two neighbouring ranks. Floats find the candidates, and decimals order those."""
    values = np.concatenate(list(map(chunks.floats, column.arrays(rows))))
    values.partition(ranks)
    low, high = values[ranks]
    passed = int(np.count_nonzero(values < low))
    candidates: Counter[Decimal] = Counter()
    for array in column.arrays(rows):
        floats = chunks.floats(array)
        counts = chunks.taken(array, np.flatnonzero((low <= floats) & (floats <= high))).value_counts()
        for value, count in zip(chunks.decimals(counts.field(0)), counts.field(1).to_pylist(), strict=True):
            candidates[value] += count
    found: list[Decimal] = []
    for value, count in sorted(candidates.items()):
        found += [value for rank in ranks if passed <= rank < passed + count]
        passed += count
    return found
