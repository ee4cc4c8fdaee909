"""The rows and columns of a table in the paper, each with its headers and the measure that it prints."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from auditor.manuscript.tables import Cell, PrintedTable
from auditor.places.headers import Nameables, PrintedHeader
from auditor.schema.table import Measure, Side, TableClaim
from auditor.support.errors import PlaceError
from auditor.support.wording import listed, suggestion

_MOST_LEVELS = 6  # of headers that a measure's name may run through


@dataclass(eq=False)
class Line:
    """A row or a column."""

    index: int  # in the table's grid
    headers: list[PrintedHeader]
    value_headers: list[PrintedHeader]  # those that do not name its measure, and so may be values in the data
    measure_name: str | None = None
    measure: Measure | None = None
    is_claimed: bool = True
    below: int | None = None  # the row without headers that continues this one

    @property
    def name(self) -> str:
        return ", ".join(header.text for header in self.headers)

    @property
    def slug(self) -> str:
        return "-".join(filter(None, (header.slug for header in self.headers))) or str(self.index + 1)


def lines_of(table: PrintedTable, claim: TableClaim) -> tuple[list[Line], list[Line]]:
    """The rows and the columns that hold values. Raises PlaceError if a listed measure is not there."""
    skipped = Nameables(claim.skip)
    headers = {column: _headers(table, _above(table, column)) for column in range(table.width)}
    columns = _lines(headers, claim.columns, skipped)
    first = _first_value_column(table, claim, columns)
    row_headers, continued = _row_headers(table, first)
    rows = _lines(row_headers, claim.rows, skipped)
    for row in rows:
        row.below = continued.get(row.index)
    _require_measures(claim.columns, columns, "column")
    _require_measures(claim.rows, rows, "row")
    return rows, columns[first:]


def _above(table: PrintedTable, column: int) -> list[tuple[int, int]]:
    return [(row, column) for row in range(table.header_rows)]


def _filled(table: PrintedTable, positions: Iterable[tuple[int, int]]) -> list[Cell]:
    cells = dict.fromkeys(table.grid[position] for position in positions if position in table.grid)
    return [cell for cell in cells if cell.text]


def _headers(table: PrintedTable, positions: Iterable[tuple[int, int]]) -> list[PrintedHeader]:
    return [PrintedHeader.of(cell) for cell in _filled(table, positions)]


def _first_value_column(table: PrintedTable, claim: TableClaim, columns: Sequence[Line]) -> int:
    """Row headers may be numbers, such as a size, which only the claim tells from values."""
    levels = len(claim.rows.names) + (1 if claim.rows.measures else 0)
    if table.groups:
        levels -= 1
    first = max(table.header_columns, levels)
    return min([first, *(column.index for column in columns if column.measure)])


def _row_headers(table: PrintedTable, width: int) -> tuple[dict[int, list[PrintedHeader]], dict[int, int]]:
    """Each row's headers, and for a row that goes on below without any, the row where it does."""
    headers: dict[int, list[PrintedHeader]] = {}
    continued: dict[int, int] = {}
    group: list[PrintedHeader] = []
    above: list[tuple[int, int]] = []
    for row in range(table.header_rows, len(table.rows)):
        if row in table.groups:
            group, above = _headers(table, ((row, column) for column in range(table.width))), []
            continue
        positions = [(row, column) for column in range(width)]
        own = [cell.column for cell in _filled(table, positions) if cell.row == row]
        if width and not own and row - 1 in headers:
            continued[row - 1] = row
            continue
        blanks = min(own, default=0)  # blank headers at the left repeat those above
        above = above[:blanks] + positions[len(above[:blanks]) :]
        headers[row] = group + _headers(table, above)
    return headers, continued


def _lines(headers: dict[int, list[PrintedHeader]], side: Side, skipped: Nameables) -> list[Line]:
    measures = Nameables(side.measures)
    lines = []
    for index, own in headers.items():
        line = Line(index, own, own)
        if side.measures:
            _name_measure(line, side, measures)
        if any(skipped.meant_by(header) for header in own):
            line.is_claimed = False
        lines.append(line)
    return lines


def _name_measure(line: Line, side: Side, measures: Nameables) -> None:
    """The listed name that takes in the most headers wins, and then the innermost."""
    inner_first = line.headers[::-1][:_MOST_LEVELS]
    for count in range(len(inner_first), 0, -1):
        for chosen in combinations(inner_first, count):
            if name := _measure_named(chosen[::-1], measures):
                line.measure_name, line.measure = name, side.measures[name]
                line.value_headers = [header for header in line.headers if header not in chosen]
                return
    line.is_claimed = False


def _measure_named(headers: Sequence[PrintedHeader], measures: Nameables) -> str | None:
    *outer, inner = headers
    start = " ".join(header.text for header in outer)
    for reading in inner.readings:
        if name := measures.spelled(f"{start} {reading}".strip()):
            return name
    return None


def _require_measures(side: Side, lines: Sequence[Line], noun: str) -> None:
    found = {line.measure_name for line in lines}
    names = [line.name for line in lines if line.headers]
    for name in side.measures:
        if name not in found:
            hint = suggestion(name, names) or f" Its {noun}s: {listed(names)}."
            raise PlaceError(f"The table has no {noun} {name!r}.{hint}")
