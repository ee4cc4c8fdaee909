"""The grids of a table of results: its cells, and statistics over groups of its rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, zip_longest

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.columns import MOST_ROWS, LabelColumn, Quantity, sorted_out
from auditor.draft.results.grids import Floats, Integers, ValueGrid
from auditor.draft.results.statistics import STATISTICS, Sample
from auditor.sources import cells
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import FileError

_MOST_SUMMARY_ROWS = 300
_RUNS = 0.1  # how often a paper prints a single run or observation, beside a row of a summary
_MOST_LEVELS = 60  # of a column that groups rows
_MOST_CODES, _MOST_SETTINGS = 6, 20
_MOST_GROUPING_COLUMNS = 8
_MOST_GROUPS = 500
_SAMPLE_SIZE = 10.0  # how often a paper prints the number of rows, beside another statistic
_FEWEST_COUNTED, _FEWEST_DISTINCT = 30, 12
_FEWEST_REPEATS = 10  # of each level of a setting
_THINGS_COUNTED = ("samples", "observations", "participants", "patients", "cases", "examples", "records")
_MOST_NOTES = 6
_LONGEST_SETTING = 8  # characters


def grids_of(table: Table, head: Address) -> Iterator[ValueGrid]:
    """The likeliest come first, so that a caller can stop when it has no more room."""
    if table.size * len(table.names) > limits.DRAFT_TABLE_CELLS:  # a packed file's size says little
        raise FileError(
            f"{table.name} has more than the {limits.DRAFT_TABLE_CELLS:,} cells that are searched."
        )
    if not table.size:
        return
    labels, quantities = sorted_out(table)
    printable = [quantity for quantity in quantities if not quantity.is_truth]
    if printable and table.size <= MOST_ROWS:
        yield _cells(head, labels, printable, table.size)
    if table.size > _FEWEST_COUNTED:
        count = Address(statistic="count", notes=_THINGS_COUNTED)
        yield ValueGrid(head, [Address()], [count], np.array([[float(table.size)]]), _SAMPLE_SIZE)
        yield from _distinct(head, labels, table.size)
    if table.size > 1:
        settings = {column.name for column in labels if _is_setting(column)}
        measured = [quantity for quantity in quantities if quantity.address.column not in settings]
        yield from _summaries(head, labels, measured, table.size)


def in_turns(of_tables: Iterable[Iterator[ValueGrid]]) -> Iterator[ValueGrid]:
    """The first grid of each table, then the second of each, and so on."""
    for turn in zip_longest(*of_tables):
        yield from filter(None, turn)


def _side_by_side(quantities: Sequence[Quantity], size: int) -> Floats:
    return np.array([quantity.numbers for quantity in quantities], dtype=float).reshape(-1, size).T


def _grouped(keys: Sequence[LabelColumn], size: int) -> tuple[Integers, Integers]:
    """The first row of each group that these columns make, and each row's group."""
    firsts, groups = np.zeros(1, dtype=np.int64), np.zeros(size, dtype=np.int64)
    for key in keys:
        codes = groups * len(key.levels) + key.codes
        _, firsts, groups = np.unique(codes, return_index=True, return_inverse=True)
    return firsts, groups


def _where(keys: Sequence[LabelColumn], row: int) -> tuple[tuple[str, str], ...]:
    return tuple((key.name, key.at(row)) for key in keys)


def _identifying(labels: list[LabelColumn], size: int) -> list[LabelColumn]:
    """Few columns that tell the rows apart. Those that repeat come first, as model and dataset do."""

    def rank(column: LabelColumn) -> int:
        if column.is_text and len(column.levels) < size:
            return 0
        if column.is_text and not column.counts_runs:
            return 1
        repeats = 2 * len(column.levels) <= size
        if column is labels[0] or (repeats and _is_factor(column)):
            return 2
        if column.counts_runs:
            return 3
        return 4 if repeats else 5

    chosen: list[LabelColumn] = []
    distinct = 1
    for column in sorted(labels, key=rank):
        if distinct < size and (count := len(_grouped([*chosen, column], size)[0])) > distinct:
            chosen.append(column)
            distinct = count
    for column in chosen[::-1]:
        others = [other for other in chosen if other is not column]
        if len(_grouped(others, size)[0]) == distinct:
            chosen = others
    return chosen


def _cells(head: Address, labels: list[LabelColumn], quantities: list[Quantity], size: int) -> ValueGrid:
    keys = _identifying(labels, size)
    key_names = [key.name for key in keys]
    described = [column for column in labels if column.is_text and column.name not in key_names][:_MOST_NOTES]
    rows = [
        Address(where=_where(keys, row), notes=tuple(column.at(row) for column in described))
        for row in range(size)
    ]
    columns = [quantity.address for quantity in quantities]
    values, groups = _side_by_side(quantities, size), _grouped(keys, size)[1]
    values[np.bincount(groups)[groups] > 1] = np.nan  # no filter selects just such a row
    values[:, [column.column in key_names for column in columns]] = np.nan  # it would only be read back
    numeric = [key for key in keys if not key.is_text]
    is_of_runs = size > _MOST_SUMMARY_ROWS or any(key.counts_runs or len(keys) > 2 for key in numeric)
    weight = _RUNS if is_of_runs else 1.0
    if any(len(key.at(0)) > _LONGEST_SETTING for key in numeric):  # only a measurement tells the rows apart
        weight = _RUNS**2
    return ValueGrid(head, rows, columns, values, weight)


def _distinct(head: Address, labels: list[LabelColumn], size: int) -> Iterator[ValueGrid]:
    """How many subjects, sites or models there are, where each has several rows."""
    named = [
        column
        for column in labels
        if (column.is_text or column.counts_runs) and _FEWEST_DISTINCT <= len(column.levels) < size
    ]
    if named:
        columns = [Address(column=column.name, statistic="distinct") for column in named]
        yield ValueGrid(head, [Address()], columns, np.array([[float(len(one.levels)) for one in named]]))


def _is_setting(column: LabelColumn) -> bool:
    """Whether numbers are the levels of a design, such as batch sizes, whose statistics mean nothing."""
    counts = np.bincount(column.codes)
    is_balanced = len(counts) <= _MOST_SETTINGS and counts.max() <= 1.2 * counts.min()
    return bool(is_balanced and len(counts) > 2 and counts.min() >= _FEWEST_REPEATS)


def _is_factor(column: LabelColumn) -> bool:
    """Whether numbers look like codes, or like the settings of an experiment, which are run about equally."""
    counts = np.bincount(column.codes)
    are_codes = len(counts) <= _MOST_CODES and all(
        len(level.removesuffix(".0")) <= 2 for level in column.levels
    )
    return are_codes or (len(counts) <= _MOST_SETTINGS and 5 * counts.min() >= counts.max())


def _groupings(labels: list[LabelColumn], size: int) -> Iterator[tuple[LabelColumn, ...]]:
    def may_group(column: LabelColumn) -> bool:
        if not 1 < len(column.levels) <= min(_MOST_LEVELS, size / 1.5):
            return False
        return column.is_text or _is_factor(column)

    candidates = sorted(filter(may_group, labels), key=lambda column: not column.is_text)
    best = [column for column in candidates if column.is_text or not column.counts_runs]
    yield ()
    yield from combinations(candidates, 1)
    yield from chain.from_iterable(
        combinations(best[:_MOST_GROUPING_COLUMNS], count) for count in range(2, 6)
    )


def _measured(quantities: list[Quantity]) -> Iterator[tuple[Address, bool]]:
    """Each statistic of each column, and whether it means anything."""
    for address, numbers, is_truth in quantities:
        dropped = (("missing", "drop"),) if np.isnan(numbers).any() else ()
        for statistic in STATISTICS:
            column = address.then(Address(statistic=statistic, options=dropped))
            yield column, not is_truth or statistic in ("mean", "sum")


def _summaries(
    head: Address, labels: list[LabelColumn], quantities: list[Quantity], size: int
) -> Iterator[ValueGrid]:
    sample, measured = Sample(_side_by_side(quantities, size)), dict(_measured(quantities))
    seen = set()
    for keys in _groupings(labels, size):
        firsts, groups = _grouped(keys, size)
        partition = hash(firsts[groups].tobytes())
        if partition in seen or len(firsts) > min(_MOST_GROUPS, size - 1):
            continue
        seen.add(partition)
        key_names = [key.name for key in keys]
        statistics = sample.statistics(groups)
        statistics[:, [column.column in key_names or not means for column, means in measured.items()]] = (
            np.nan
        )
        counted, counts = _counts(keys, firsts, groups)
        kept = [
            group
            for group, row in enumerate(firsts)
            if not any(cells.is_gap(key.at(row), among_numbers=not key.is_text) for key in keys)
        ]
        rows = [Address(where=_where(keys, firsts[group])) for group in kept]
        weight = 0.5 ** len(keys) * 0.3 ** sum(not key.is_text for key in keys[1:])
        weight *= _RUNS if any(key.counts_runs for key in keys) else 1
        values = np.hstack([statistics, counts])[kept]
        yield ValueGrid(head, rows, [*measured, *counted], values, weight, size * len(quantities))


def _counts(keys: Sequence[LabelColumn], firsts: Integers, groups: Integers) -> tuple[list[Address], Floats]:
    """How many rows each group has, and what share that is of each next larger group."""
    sizes = np.bincount(groups)
    addresses, counts = [Address(statistic="count")], [sizes.astype(float)]
    if len(keys) in (1, 2):
        for others in combinations(keys, len(keys) - 1):
            wholes = _grouped(others, len(groups))[1]
            addresses.append(Address(statistic="share", among=tuple(key.name for key in others)))
            counts.append(sizes / np.bincount(wholes)[wholes[firsts]])
    return addresses, np.column_stack(counts)
