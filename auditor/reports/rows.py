"""The rows of an artifact behind a claim, a line each, with those that fail first."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from auditor.checking.comparison import MISSES_KEPT
from auditor.checking.results import Result
from auditor.numbers.values import POSITION, Key
from auditor.sources import grouping
from auditor.sources.selection import Selection
from auditor.sources.tables import VALUE
from auditor.support.wording import counted, shortened

_MOST_NAMED = 6  # of the rows that there is no room to show


def described(result: Result, selection: Selection, most: int) -> Iterator[str]:
    """At most this many lines. The last sums up any rows that are left."""
    failing = _failing(result, selection, most + _MOST_NAMED)
    in_order = chain(failing, (row for row in selection.rows if row not in failing))
    size = len(selection.rows)
    shown = size if size <= most else most - 1
    names = _telling_columns(selection)
    for row in islice(in_order, shown):
        yield _line(selection, row, names) + failing.get(row, "")
    if shown == size:
        return
    rest = _summed_up(selection, list(islice(in_order, _MOST_NAMED)), size - shown)
    yield f"and {rest}" if shown else rest


def _failing_keys(result: Result) -> list[Key]:
    observed, expression = result.observed, result.entry.expression
    if observed is None or not observed.dimensions:
        return []
    if expression and expression.is_list and observed.dimensions == (POSITION,):
        return []  # its positions are those of the list, and no rows
    if result.comparison:
        return [observed.keys[position] for position in result.comparison.first_misses]
    false = (key for key, holds in zip(observed.keys, observed.items, strict=True) if not holds)
    return list(islice(false, MISSES_KEPT))


def _failing(result: Result, selection: Selection, most: int) -> dict[int, str]:
    """The first rows behind the values that fail, each with the words that say so."""
    keys, table, rows = _failing_keys(result), selection.table, selection.rows
    if not keys or result.observed is None or result.observed.dimensions != selection.values.dimensions:
        return {}
    if selection.values.dimensions == (table.row_dimension,):
        return {row: " (fails)" for (row,) in keys if isinstance(row, int)}
    columns = [grouping.labelled(table.column(name), rows) for name in selection.source.by]
    groups = grouping.grouped(rows, columns)
    failing: dict[int, str] = {}
    for key in keys:
        group = groups.get(key, ())
        failing |= dict.fromkeys(group[:most], " (fails)" if len(group) == 1 else " (its group fails)")
    return failing


def _telling_columns(selection: Selection) -> list[str]:
    """Those in which the rows may differ, and then the one that holds the value."""
    source = selection.source
    names = list(source.by)
    names += [name for name, test in (source.where or {}).items() if isinstance(test, list | dict)]
    if source.column:
        names.append(source.column)
    elif selection.table.headless:
        names.append(VALUE)
    return list(dict.fromkeys(names))


def _line(selection: Selection, row: int, names: list[str]) -> str:
    place = _short_place(selection, row)
    cells = [f"{name} = {shortened(selection.table.column(name).written[row])}" for name in names]
    if cells and place == selection.table.name:  # a pointer to one value, which the source has named
        return ", ".join(cells)
    return f"{place}: {', '.join(cells)}" if cells else place


def _summed_up(selection: Selection, first: list[int], count: int) -> str:
    """Such as "40 rows: lines 7, 8, ..."."""
    places = [_short_place(selection, row) for row in first]
    text = ", ".join(shortened(place.removeprefix("line "), 100) for place in places)
    if places[0].startswith("line "):
        text = f"lines {text}"
    if count > len(first):
        text += ", ..."
    return f"{counted(count, 'row')}: {text}"


def _short_place(selection: Selection, row: int) -> str:
    place, prefix = selection.table.place(row), selection.table.name + ":"
    return "line " + place.removeprefix(prefix) if place.startswith(prefix) else place
