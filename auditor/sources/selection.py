"""Turns a source into values, keeping the rows that they came from."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.numbers.statistics import statistic
from auditor.numbers.values import Key, Scalar, Values
from auditor.schema.source import Source
from auditor.sources import cells, completeness, filters
from auditor.sources.tables import VALUE, Column, Table
from auditor.support.errors import ExpressionError, SelectionError
from auditor.support.wording import counted, listed

Kind = Literal["numbers", "text", "any"]  # what the claim needs the cells to be


class Selection(NamedTuple):
    source: Source
    values: Values
    table: Table
    rows: Sequence[int]
    dropped: int  # gaps left out because the source says so
    stages: tuple[str, ...]  # that made the artifact
    given: tuple[str, ...]  # its files that no stage makes


def select(source: Source, table: Table, kind: Kind, *, several: bool) -> tuple[Values, Sequence[int], int]:
    """The values, their rows and the number of gaps dropped. Without `several`, one row must match."""
    where, how, drop = source.where or {}, source.reduce, source.missing == "drop"
    several = several or how is not None or bool(source.by)
    column = _value_column(source, table)
    rows, dropped = filters.matching_rows(table, where, several=several, drop=drop)
    if source.rows is not None and len(rows) != source.rows:
        if not rows:
            raise filters.no_match(table, where)
        raise SelectionError(f"{_matches(table, source, rows)}, but the source says rows: {source.rows}.")
    if not rows and (how != "count" or source.by):
        raise filters.no_match(table, where)
    if len(rows) > 1 and not several:
        raise SelectionError(
            f"{_matches(table, source, rows)}, and the claim needs one. {_narrowing(table, source, rows)}"
        )
    if len(rows) > 1 and source.rows is None:
        completeness.require_every_combination(source, table, rows)
        completeness.refuse_summary_rows(source, table, rows)
    if how not in (None, "each", "count", "distinct") or source.scale:
        kind = "numbers"
    keyed = [table.column(name) for name in source.by]
    if how in ("count", "distinct"):
        kind = "any"
    if drop or keyed or kind != "numbers":
        matched = len(rows)
        for checked in keyed:
            rows = _without_gaps(table, checked, rows, drop, among_numbers=False)
        if column:
            rows = _without_gaps(
                table, column, rows, drop, among_numbers=kind == "numbers" or not column.holds_labels
            )
        dropped += matched - len(rows)
        if matched and not rows and (how != "count" or keyed):
            raise SelectionError(f"all {counted(matched, 'selected value')} of {table.name} are missing.")
    values = _values(source, table, column, keyed, rows, kind)
    if source.scale:
        numerator, denominator = source.scale.as_integer_ratio()
        values = values._replace(items=[item * numerator / denominator for item in values.items])
    return values, rows, dropped


def _value_column(source: Source, table: Table) -> Column | None:
    if source.column is not None:
        return table.column(source.column)
    if table.headless:
        return table.column(VALUE)
    if source.reduce != "count":
        raise SelectionError(
            f"{table.name} is a table, so the source needs a `column`: {listed(table.names, 20)}."
        )
    return None


def _matches(table: Table, source: Source, rows: Sequence[int]) -> str:
    tests = f" with {filters.describe(source.where)}" if source.where else ""
    places = listed([table.place(row).rpartition("/")[2] for row in rows[:4]]) + (
        ", ..." if len(rows) > 4 else ""
    )
    return f"{table.name} has {counted(len(rows), 'value' if table.headless else 'row')}{tests} ({places})"


def _narrowing(table: Table, source: Source, rows: Sequence[int]) -> str:
    differing = [
        name
        for name in table.usable_names[:30]
        if name != (source.column or VALUE) and len({table.column(name).plain[row] for row in rows[:50]}) > 1
    ]
    return (
        f"They differ in {listed(differing, 6)}. " if differing else ""
    ) + "Narrow `where`, or add `reduce`."


def _without_gaps(
    table: Table, column: Column, rows: Sequence[int], drop: bool, *, among_numbers: bool
) -> Sequence[int]:
    plain = column.plain
    gaps = {cell for cell in {plain[row] for row in rows} if cells.is_gap(cell, among_numbers=among_numbers)}
    if gaps and not drop:
        raise filters.unusable(table, column, next(row for row in rows if plain[row] in gaps))
    return [row for row in rows if plain[row] not in gaps] if gaps else rows


def _numbers(table: Table, column: Column, rows: Sequence[int]) -> list[Decimal]:
    texts = list(map(column.plain.__getitem__, rows))
    if not all(map(cells.NUMBER.fullmatch, texts)):
        raise filters.unusable(
            table, column, next(row for row in rows if cells.number(column.plain[row]) is None)
        )
    _require_one_unit(table, column, rows)
    return list(map(Decimal, texts))


def _require_one_unit(table: Table, column: Column, rows: Sequence[int]) -> None:
    """Among percentages, a bare 88.0 is more likely one without its sign than 8800%."""
    if column.written is not column.plain and any(column.written[row].endswith("%") for row in rows):
        for row in rows:
            if not column.written[row].endswith("%") and cells.number(column.plain[row]):
                raise SelectionError(
                    f"{table.place(row)}: {column.name} is {column.written[row]}, "
                    "while other selected cells are percentages. Give them all a % sign, or none."
                )


def _scalars(table: Table, column: Column, rows: Sequence[int], kind: Kind) -> Sequence[Scalar]:
    if kind == "numbers":
        return _numbers(table, column, rows)
    if kind == "text":
        return [column.written[row] for row in rows]
    _require_one_unit(table, column, rows)
    items: list[Scalar] = []
    for row in rows:
        cell = column.plain[row]
        if cell.startswith(cells.UNDECIDED) or cell in ("{...}", "[...]"):
            raise filters.unusable(table, column, row)
        number = cells.label_number(cell)
        items.append(cells.TRUTH.get(cell.lower(), column.written[row]) if number is None else number)
    return items


def _values(
    source: Source, table: Table, column: Column | None, keyed: list[Column], rows: Sequence[int], kind: Kind
) -> Values:
    how = source.reduce
    if column and len(rows) == 1 and not keyed and how in (None, "each"):
        return Values(_scalars(table, column, rows, kind))
    groups: dict[Key, Sequence[int]] = _grouped(keyed, rows) if keyed else {(): rows}
    if how is not None and how != "each":
        reduced = [_reduced(how, table, column, group) for group in groups.values()]
        return Values(reduced, source.by, list(groups))
    assert column
    crowded = next((group for group in groups.values() if len(group) > 1), None)
    if crowded is None:
        return Values(
            _scalars(table, column, [group[0] for group in groups.values()], kind), source.by, list(groups)
        )
    if keyed and how is None:
        raise SelectionError(
            f"{_matches(table, source, crowded)} for one key of `by`. Add `reduce`, or another column."
        )
    return Values(_scalars(table, column, rows, kind), (table.row_dimension,), list(zip(rows)))


def _grouped(keyed: list[Column], rows: Sequence[int]) -> dict[Key, Sequence[int]]:
    parts = []
    for column in keyed:
        spellings = list(map(column.plain.__getitem__, rows))
        parts.append(map(column.labels(spellings).__getitem__, spellings))
    groups: dict[Key, list[int]] = {}
    for key, row in zip(zip(*parts, strict=True), rows, strict=True):
        groups.setdefault(key, []).append(row)
    return dict(groups)


def _reduced(how: str | Decimal, table: Table, column: Column | None, rows: Sequence[int]) -> Decimal:
    if how == "count":
        return Decimal(len(rows))
    assert column
    if how == "distinct":
        return Decimal(len(set(column.labels(column.plain[row] for row in rows).values())))
    try:
        return statistic(how, _numbers(table, column, rows))
    except ExpressionError as error:
        raise SelectionError(f"{table.place(rows[0])}: {error}") from None
