"""The grids of a table of results: its cells, and statistics over groups of its rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, zip_longest
from typing import NamedTuple

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import Floats, Grid, Integers, numbers_in
from auditor.draft.results.statistics import STATISTICS, Sample
from auditor.sources import cells
from auditor.sources.tables import ROW, Table
from auditor.support.errors import AuditError

_MOST_ROWS = 2_000  # a longer table holds observations, of which a paper prints only statistics
_MOST_SUMMARY_ROWS = 300
_RUNS = 0.1  # how often a paper prints a single run or observation, beside a row of a summary
_MOST_COLUMNS = 400
_MOST_LEVELS = 60  # of a column that groups rows
_MOST_NUMERIC_LEVELS = 16
_MOST_GROUPING_COLUMNS = 8
_MOST_GROUPS = 500
_LONGEST_LABEL = 100
_REPLICATE = re.compile(
    r"(?:.*[_. ])?(?:seed|fold|run|rep|repeat|replicate|trial|id|idx|index)|_row", re.IGNORECASE
)


class _Column(NamedTuple):
    name: str
    cells: Sequence[str]
    numbers: Floats | None  # None for a column of text
    levels: list[str]  # its different cells, if it may label rows
    codes: Integers  # each row's place among those

    @property
    def is_text(self) -> bool:
        return self.numbers is None


def grids_of(table: Table, head: Address) -> Iterator[Grid]:
    """The likeliest come first, so that a caller can stop when it has no more room."""
    if not table.size:
        return
    columns = list(_columns(table))
    measures = [column for column in columns if not column.is_text and not _REPLICATE.fullmatch(column.name)]
    values = np.array([column.numbers for column in measures], dtype=float).reshape(-1, table.size).T
    names = ["" if table.headless and len(table.names) == 1 else column.name for column in measures]
    if measures and table.size <= _MOST_ROWS:
        yield _cells(head, columns, names, values)
    if table.size > 1:
        yield from _summaries(head, columns, names, values)


def in_turns(of_tables: Iterable[Iterator[Grid]]) -> Iterator[Grid]:
    """The first grid of each table, then the second of each, and so on."""
    for turn in zip_longest(*of_tables):
        yield from filter(None, turn)


def _columns(table: Table) -> Iterator[_Column]:
    for name in table.usable_names[:_MOST_COLUMNS]:
        try:
            texts = list(table.column(name).plain)
        except AuditError:
            continue
        numbers = numbers_in(texts)
        others = [texts[row] for row in np.flatnonzero(np.isnan(numbers))]
        gaps = {cell for cell in set(others) if cells.is_gap(cell, among_numbers=True)}
        words = sum(cell not in gaps for cell in others)
        is_numeric = len(texts) - len(others) > words
        levels = list(dict.fromkeys(texts))
        if len(levels) > _MOST_ROWS or max(map(len, levels)) > _LONGEST_LABEL:
            levels = []
        places = {level: place for place, level in enumerate(levels)}
        codes = np.array([places[cell] for cell in texts] if levels else [], dtype=np.int64)
        yield _Column(name, texts, numbers if is_numeric else None, levels, codes)


def _grouped(keys: Sequence[_Column], size: int) -> tuple[Integers, Integers]:
    """The first row of each group that these columns make, and each row's group."""
    firsts, groups = np.zeros(1, dtype=np.int64), np.zeros(size, dtype=np.int64)
    for key in keys:
        _, firsts, groups = np.unique(groups * len(key.levels) + key.codes, True, True)
    return firsts, groups


def _identifying(columns: list[_Column], size: int) -> list[_Column]:
    """Few columns that tell the rows apart. Those that repeat come first, as model and dataset do."""

    def rank(column: _Column) -> int:
        repeats = len(column.levels) < size
        if column.is_text:
            return 0 if repeats else 1
        return 2 if 2 * len(column.levels) <= size or column is columns[0] else 3

    chosen: list[_Column] = []
    distinct = 1
    for column in sorted((column for column in columns if len(column.levels) > 1), key=rank):
        if distinct < size and (count := len(_grouped([*chosen, column], size)[0])) > distinct:
            chosen.append(column)
            distinct = count
    for column in chosen[::-1]:
        others = [other for other in chosen if other is not column]
        if len(_grouped(others, size)[0]) == distinct:
            chosen = others
    return chosen


def _cells(head: Address, columns: list[_Column], names: list[str], values: Floats) -> Grid:
    size = len(values)
    keys = _identifying(columns, size)
    key_names = [key.name for key in keys]
    described = [
        column for column in columns if column.is_text and column.levels and column.name not in key_names
    ]
    rows = [
        Address(where=_where(keys, row), notes=tuple(column.cells[row] for column in described[:6]))
        for row in range(size)
    ]
    groups = _grouped(keys, size)[1]
    values = values.copy()
    values[np.bincount(groups)[groups] > 1] = np.nan  # no filter selects just such a row
    values[:, [name in key_names for name in names]] = np.nan  # it would only be read back
    is_of_runs = size > _MOST_SUMMARY_ROWS or any(
        _REPLICATE.fullmatch(name) for name in key_names if name != ROW
    )
    return Grid(head, rows, [Address(column=name) for name in names], values, _RUNS if is_of_runs else 1.0)


def _where(keys: Sequence[_Column], row: int) -> tuple[tuple[str, str], ...]:
    return tuple((key.name, key.cells[row]) for key in keys)


def _grouping_columns(columns: list[_Column], size: int) -> list[_Column]:
    def may_group(column: _Column) -> bool:
        most = _MOST_LEVELS if column.is_text else _MOST_NUMERIC_LEVELS
        return 1 < len(column.levels) <= min(most, size / 1.5)

    def rank(column: _Column) -> tuple[bool, bool]:
        return bool(_REPLICATE.fullmatch(column.name)), not column.is_text

    return sorted(filter(may_group, columns), key=rank)


def _groupings(candidates: list[_Column]) -> Iterator[tuple[_Column, ...]]:
    best = [column for column in candidates[:_MOST_GROUPING_COLUMNS] if not _REPLICATE.fullmatch(column.name)]
    yield ()
    yield from combinations(candidates, 1)
    yield from chain.from_iterable(combinations(best, count) for count in range(2, 6))


def _summaries(head: Address, columns: list[_Column], names: list[str], values: Floats) -> Iterator[Grid]:
    size, sample = len(values), Sample(values)
    measured = [
        Address(column=name, statistic=statistic, options=(("missing", "drop"),) if has_gaps else ())
        for name, has_gaps in zip(names, np.isnan(values).sum(axis=0), strict=True)
        for statistic in STATISTICS
    ]
    seen = set()
    for keys in _groupings(_grouping_columns(columns, size)):
        firsts, groups = _grouped(keys, size)
        partition = hash(firsts[groups].tobytes())
        if partition in seen or len(firsts) > min(_MOST_GROUPS, size - 1):
            continue
        seen.add(partition)
        key_names = [key.name for key in keys]
        statistics = sample.statistics(groups)
        statistics[:, [address.column in key_names for address in measured]] = np.nan
        counted, counts = _counts(keys, firsts, groups)
        found = np.hstack([statistics, counts])
        kept = [
            group
            for group, row in enumerate(firsts)
            if not any(cells.is_gap(key.cells[row], among_numbers=not key.is_text) for key in keys)
        ]
        rows = [Address(where=_where(keys, firsts[group])) for group in kept]
        weight = 0.5 ** len(keys) * 0.3 ** sum(not key.is_text for key in keys[1:])
        yield Grid(head, rows, measured + counted, found[kept], weight, values.size)


def _counts(keys: Sequence[_Column], firsts: Integers, groups: Integers) -> tuple[list[Address], Floats]:
    """How many rows each group has, and what share that is of each next larger group."""
    sizes = np.bincount(groups)
    addresses, counts = [Address(statistic="count")], [sizes.astype(float)]
    for others in combinations(keys, len(keys) - 1) if 0 < len(keys) <= 2 else ():
        wholes = _grouped(others, len(groups))[1]
        addresses.append(Address(statistic="share", among=tuple(key.name for key in others)))
        counts.append(sizes / np.bincount(wholes)[wholes[firsts]])
    return addresses, np.column_stack(counts)
