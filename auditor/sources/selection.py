"""Turns a source into values, keeping the rows that they came from."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from auditor.numbers import units
from auditor.numbers.printed import Printed
from auditor.numbers.values import Key, Values, in_order
from auditor.schema.source import Source
from auditor.sources import completeness, compound, filters, grouping, near_misses, reading, summaries
from auditor.sources.columns import Column
from auditor.sources.reading import Kind
from auditor.sources.stacks import FILE, Stack
from auditor.sources.storage import Rows, concatenated
from auditor.sources.tables import VALUE, Table
from auditor.support.errors import SelectionError
from auditor.support.wording import counted, listed

_COUNTS = ("count", "distinct")
_ENDS = ("first", "last")
_AS_THEY_ARE = (None, "each", *_ENDS)  # the reductions that calculate nothing
_BLIND_TO_REPEATS = ("min", "max", "each", *_COUNTS, *_ENDS)


class Opened(NamedTuple):
    """The table that a source addresses, and where its files come from."""

    table: Table
    stages: tuple[str, ...]  # that made the artifact
    given: tuple[str, ...]  # its files that no stage makes


class Selection(NamedTuple):
    """What a source selected."""

    source: Source
    values: Values
    table: Table
    rows: Rows
    dropped: int  # gaps left out because the source says so
    stages: tuple[str, ...]
    given: tuple[str, ...]
    unit: str = ""  # of the values, if the cells or the source give one


def select(source: Source, opened: Opened, kind: Kind, several: bool, printed: Printed | None) -> Selection:
    """Without `several`, one row must match. Cells with a unit are converted to that of `printed`."""
    table, stages, given = opened
    how, in_expression = source.reduce, kind == "any"
    if source.fill_down:
        table = table.filled_down(source.fill_down)
    column = _value_column(source, table)
    rows, dropped = _rows(source, table, several or how is not None or bool(source.by))
    prints_several = kind == "numbers" and several
    if prints_several and column and (parts := reading.one_compound_cell(source, column, rows)):
        return Selection(source, _scaled(source, in_order(parts)), table, rows, dropped, stages, given)
    if how in _COUNTS:
        kind = "any"
    elif how not in _AS_THEY_ARE or source.scale:
        kind = "numbers"
    elif kind == "numbers" and column and reading.is_one_bound(source, column, rows):
        kind = "text"
    matched = len(rows)
    rows = _usable_rows(source, table, column, rows, kind)
    dropped += matched - len(rows)
    groups = _groups(source, table, column, rows)
    if how in _ENDS or source.merged:
        rows = concatenated(list(groups.values()))
    unit = ""
    if column and how != "count":
        if how in _ENDS:
            reading.without_gaps(table, column, rows, kind, drop=False)
        if how != "distinct" and kind != "text":
            column, unit = reading.as_numbers(source, table, column, rows, kind, printed, in_expression)
        reading.refuse_doubts(table, column, rows, "text" if how == "distinct" else kind)
    values = _scaled(source, _values(source, table, column, rows, groups, kind))
    return Selection(source, values, table, rows, dropped, stages, given, unit)


def _scaled(source: Source, values: Values) -> Values:
    if not source.scale:
        return values
    numerator, denominator = source.scale.as_integer_ratio()
    return values._replace(items=[item * numerator / denominator for item in values.items])


def require_one_unit(selections: Mapping[str, Selection]) -> None:
    """Sizes or times that meet in one expression must be in one unit, unless each source states its own."""
    if len(selections) < 2:
        return
    known = {name: unit for name, found in selections.items() if (unit := units.unit_named(found.unit))}
    for (name, unit), (other, other_unit) in combinations(known.items(), 2):
        are_stated = selections[name].source.unit and selections[other].source.unit
        if unit.measure == other_unit.measure and unit != other_unit and not are_stated:
            raise SelectionError(
                f"{name} is in {unit.symbol}, and {other} is in {other_unit.symbol}. "
                f"Give both the same unit, as with unit: {unit.symbol}."
            )


def _value_column(source: Source, table: Table) -> Column | None:
    if source.column is None and not table.headless:
        if source.reduce == "count":
            return None
        raise SelectionError(
            f"{table.name} is a table, so the source needs a `column`: {listed(table.names, 20)}."
        )
    column = table.column(VALUE if source.column is None else source.column)
    if source.part:
        return compound.part_of(column, source.part)
    if source.reduce in ("sum", "mean"):
        return compound.as_ones_and_zeros(column)
    return column


def _rows(source: Source, table: Table, several: bool) -> tuple[Rows, int]:
    """The rows that `where` matches, if nothing suggests that they are the wrong ones."""
    where, drop = source.where or {}, source.missing == "drop"
    rows, dropped = filters.matching_rows(table, where, several=several, drop=drop)
    if source.fill_down is None and (sparse := table.group_labels((*where, *source.by))):
        completeness.refuse_unfilled_labels(source, table, rows, sparse)
    if source.rows is not None and len(rows) != source.rows:
        if not rows:
            raise filters.no_match(table, where)
        raise SelectionError(f"{_matches(table, source, rows)}, but the source says rows: {source.rows}.")
    if not rows and (source.reduce != "count" or source.by):
        raise filters.no_match(table, where)
    if len(rows) > 1 and not several:
        raise SelectionError(
            f"{_matches(table, source, rows)}, and the claim needs one. {_narrowing(table, source, rows)}"
        )
    if several and source.rows is None:
        near_misses.refuse(source, table, rows)
        completeness.refuse_possible_notes(table, rows)
        if len(rows) > 1:
            completeness.require_every_combination(source, table, rows)
            summaries.refuse(source, table, rows)
    return rows, dropped


def _matches(table: Table, source: Source, rows: Rows) -> str:
    tests = f" with {filters.describe(source.where)}" if source.where else ""
    places = [table.place(row).rpartition("/")[2] for row in rows[:4]]
    if len(rows) > 4:
        places.append("...")
    noun = "value" if table.headless else "row"
    return f"{table.name} has {counted(len(rows), noun)}{tests} ({listed(places)})"


def _narrowing(table: Table, source: Source, rows: Rows) -> str:
    others = [name for name in table.names_at_hand[:30] if name != (source.column or VALUE)]
    differing = [name for name in others if len(table.column(name).plain.distinct(rows[:50])) > 1]
    advice = "Narrow `where`, or add `reduce`."
    return f"They differ in {listed(differing, 6)}. {advice}" if differing else advice


def _usable_rows(source: Source, table: Table, column: Column | None, rows: Rows, kind: Kind) -> Rows:
    """Without the rows that lack a key or a value, if the source drops those."""
    drop, matched = source.missing == "drop", len(rows)
    for name in source.by:
        rows = reading.without_gaps(table, table.column(name), rows, "key", drop=drop)
        reading.refuse_doubts(table, table.column(name), rows, "text")
    # A gap among numbers shows when they are read, and only one row of each group is read for an end.
    if column and (drop or (kind != "numbers" and source.reduce not in _ENDS)):
        rows = reading.without_gaps(table, column, rows, kind, drop=drop)
    if matched and not rows and (source.reduce != "count" or source.by):
        raise SelectionError(f"all {counted(matched, 'selected value')} of {table.name} are missing.")
    return rows


def _groups(source: Source, table: Table, column: Column | None, rows: Rows) -> Mapping[Key, Rows]:
    """The rows that give each value."""
    groups: dict[Key, Rows] = {(): rows}
    if source.by:
        groups = grouping.grouped(rows, [grouping.labelled(table.column(name), rows) for name in source.by])
    if source.reduce in _ENDS:
        return {key: _end(source, table, group) for key, group in groups.items()}
    if column and column.merged and (source.merged or source.reduce not in _BLIND_TO_REPEATS):
        settled = completeness.with_merged_cells_settled
        return {key: settled(source, table, column, group) for key, group in groups.items()}
    return groups


def _end(source: Source, table: Table, rows: Rows) -> Rows:
    is_scattered = isinstance(table, Stack) and table.part_of(rows[0]) != table.part_of(rows[-1])
    if is_scattered and source.rows is None:
        raise SelectionError(
            f"the {source.reduce} row of {table.name} depends on the order of its files. Add by: {FILE}, "
            f"narrow `where`, or take the files in the order of their names with rows: {len(rows)}."
        )
    return [rows[0] if source.reduce == "first" else rows[-1]]


def _values(
    source: Source, table: Table, column: Column | None, rows: Rows, groups: Mapping[Key, Rows], kind: Kind
) -> Values:
    how = source.reduce
    if how == "count":
        return Values([Decimal(len(group)) for group in groups.values()], source.by, list(groups))
    assert column
    if how is not None and how not in _AS_THEY_ARE:
        return Values(_reduced(how, table, column, groups), source.by, list(groups))
    crowded = next((group for group in groups.values() if len(group) > 1), None)
    if crowded is None:
        return Values(
            reading.scalars(column, [group[0] for group in groups.values()], kind), source.by, list(groups)
        )
    if source.by and how is None:
        raise SelectionError(
            f"{_matches(table, source, crowded)} for one key of `by`. Add `reduce`, or another column."
        )
    return Values(reading.scalars(column, rows, kind), (table.row_dimension,), list(zip(rows)))


def _reduced(how: str | Decimal, table: Table, column: Column, groups: Mapping[Key, Rows]) -> list[Decimal]:
    if how == "distinct":
        labels = (column.labels(column.plain.distinct(rows)) for rows in groups.values())
        return [Decimal(len(set(found.values()))) for found in labels]
    if how == "std" and (lone := next((rows for rows in groups.values() if len(rows) < 2), None)):
        raise SelectionError(f"{table.place(lone[0])}: std needs at least two values, and has one.")
    return list(column.plain.statistics(how, groups.values()))
