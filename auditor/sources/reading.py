"""The cells of the selected rows, read as the values that a claim needs."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal

from auditor.numbers.printed import Printed
from auditor.numbers.values import Scalar
from auditor.schema.source import Source
from auditor.sources import cells, compound, filters, quantities, wrappers
from auditor.sources.columns import Column
from auditor.sources.storage import Rows
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError

Kind = Literal["numbers", "text", "any"]  # what the claim needs the cells to be; an expression takes any


def one_compound_cell(source: Source, column: Column, rows: Rows) -> list[Decimal]:
    """The numbers of a cell such as 0.85 ± 0.02, for a claim that prints several."""
    if len(rows) != 1 or source.reduce is not None or source.by or source.unit:
        return []
    numbers = compound.numbers_in(column.plain[rows[0]])
    return list(map(Decimal, numbers)) if len(numbers) > 1 else []


def is_one_bound(source: Source, column: Column, rows: Rows) -> bool:
    """Whether the source selects just a cell such as <0.001."""
    is_plain = len(rows) == 1 and not (source.reduce or source.scale or source.unit)
    return is_plain and cells.bound(column.written[rows[0]]) is not None


def without_gaps(
    table: Table, column: Column, rows: Rows, kind: Kind | Literal["key"], *, drop: bool
) -> Rows:
    """Raises SelectionError at a gap, unless such rows are to be dropped."""
    gaps = {cell for cell in column.gaps if cells.is_gap(cell, among_numbers=False)}
    if gaps != column.gaps and kind != "key" and (kind == "numbers" or not column.holds_labels):
        gaps = column.gaps
    kept = filters.without(column.plain, rows, gaps)
    if len(kept) < len(rows) and not drop:
        raise filters.unusable(table, column, column.plain.among(rows, gaps)[0])
    return kept


def as_numbers(
    source: Source,
    table: Table,
    column: Column,
    rows: Rows,
    kind: Kind,
    printed: Printed | None,
    in_expression: bool,
) -> tuple[Column, str]:
    """The column in the claim's unit. If the claim needs numbers, every row then has one."""
    if column.has_percentages:
        _require_all_percentages(table, column, rows)
    if not source.unit and next(column.plain.others_than_numbers(rows), None) is None:
        return column, ""
    if kind == "numbers":
        column = column.remembered("without wrappers", wrappers.unwrapped, column)
    column, unit = quantities.resolved(source, column, rows, printed, in_expression=in_expression)
    if kind == "numbers" and (other := next(column.plain.others_than_numbers(rows), None)) is not None:
        raise filters.unusable(table, column, column.plain.among(rows, [other])[0])
    return column, unit


def _require_all_percentages(table: Table, column: Column, rows: Rows) -> None:
    """Among percentages, a bare 88.0 is more likely one without its sign than 8800%."""
    others, _ = column.written.passing(rows, lambda cell: not cell.endswith("%"))
    bare, _ = column.plain.passing(others, lambda cell: bool(cells.number(cell)))
    if bare and len(others) < len(rows):
        raise SelectionError(
            f"{table.place(bare[0])}: {column.name} is {column.written[bare[0]]}, "
            "while other selected cells are percentages. Give them all a % sign, or none."
        )


def refuse_doubts(table: Table, column: Column, rows: Rows, kind: Kind) -> None:
    """Raises SelectionError at a cell whose value cannot be told."""
    if kind == "numbers":
        return  # no doubt is a number
    texts = column.written if kind == "text" else column.plain
    if texts.doubts and (doubtful := texts.among(rows, texts.doubts)):
        raise filters.unusable(table, column, doubtful[0])


def scalars(column: Column, rows: Rows, kind: Kind) -> Sequence[Scalar]:
    """One value for each row. An expression gets numbers, truth values or text, as each cell has it."""
    if kind == "numbers":
        return list(map(Decimal, column.plain.at(rows)))
    if kind == "text":
        return column.written.at(rows)
    return list(map(_scalar, column.plain.at(rows), column.written.at(rows)))


def _scalar(plain: str, written: str) -> Scalar:
    number = cells.label_number(plain)
    return cells.TRUTH.get(plain.lower(), written) if number is None else number
