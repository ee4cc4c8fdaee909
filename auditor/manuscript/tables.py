"""Tables whose cells know their headers."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property

from auditor.manuscript.document import Block, Style
from auditor.manuscript.outline import Float

# A cell that starts as a number does. "1st" and "5-shot" are words, and "10 mg" may be either.
_VALUE = re.compile(r"[^\w]{0,4}\d(?!\d*(?:st|nd|rd|th|D)\b|\d*-[^\W\d])")
_MOST_HEADER_ROWS = 5


@dataclass(eq=False)
class Cell:
    """A cell at `row` and `column` of the grid, from 0, that spans `rows` and `columns`."""

    table: PrintedTable = field(repr=False)
    row: int
    column: int
    rows: int = 1
    columns: int = 1
    block: Block | None = field(default=None, repr=False)  # none if the cell is empty

    @property
    def text(self) -> str:
        return self.block.text if self.block else ""

    @property
    def is_value(self) -> bool:
        """Whether it starts with a number."""
        return bool(_VALUE.match(self.text))

    @property
    def is_header(self) -> bool:
        """Whether it names a column, a row or a group of rows."""
        table = self.table
        return self.row < table.header_rows or self.column < table.header_columns or self.row in table.groups

    @property
    def bold(self) -> bool:
        """Whether its first digit is bold, or its first character if it has no digit."""
        if self.block is None:
            return False
        digit = re.search(r"\d", self.text)
        return self.block.has_style(Style.BOLD, digit.start() if digit else 0)

    @property
    def column_headers(self) -> tuple[str, ...]:
        return self.table.column_headers(self.column)

    @property
    def row_headers(self) -> tuple[str, ...]:
        return self.table.row_headers(self.row)


@dataclass(eq=False)
class PrintedTable:
    """A grid of cells. What the reader does not say about its headers is inferred."""

    float: Float | None = None
    rows: list[list[Cell]] = field(default_factory=list)  # each cell is in the row where it starts
    rules: set[int] = field(default_factory=set)  # the rows that have a full line above them
    labels: list[str] = field(default_factory=list)  # its own, if its float holds several tables
    declared_header_rows: int | None = None
    grid: dict[tuple[int, int], Cell] = field(default_factory=dict)  # with every position that a cell spans

    @property
    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row]

    @cached_property
    def width(self) -> int:
        return max((column + 1 for _, column in self.grid), default=0)

    def _filled(self, row: int) -> list[Cell]:
        return [cell for cell in self.rows[row] if cell.text]

    def _has_values(self, row: int) -> bool:
        return any(cell.is_value for cell in self._filled(row) if cell.column or self.width == 1)

    @cached_property
    def header_rows(self) -> int:
        """How many rows at the top name the columns."""
        if self.declared_header_rows is not None:
            return self.declared_header_rows
        count = len(self.rows)
        first_values = next((row for row in range(count) if self._has_values(row)), count)
        for row in sorted(self.rules):
            if 0 < row < min(count, _MOST_HEADER_ROWS + 1) and not self._awaits_subheaders(row):
                # Headers may be numbers, but only in the top row or below one that spans them.
                if row <= max(1, first_values) or (row == first_values + 1 and self._has_spans(row - 2)):
                    return self._without_groups(row)
                break
        if first_values == count:
            return min(1, count - 1)
        rows = self._without_groups(first_values)
        names_no_row = count > 1 and all(cell.column for cell in self._filled(rows))
        if names_no_row and (rows == 0 or self._has_spans(rows - 1)):
            return rows + 1
        return rows

    def _without_groups(self, rows: int) -> int:
        while rows > 1 and self._is_group(rows - 1):
            rows -= 1
        return rows

    def _has_spans(self, row: int) -> bool:
        return any(cell.columns > 1 for cell in self._filled(row) if cell.column)

    def _awaits_subheaders(self, row: int) -> bool:
        """Whether this row continues the header: the one above spans columns, and it names no row."""
        return self._has_spans(row - 1) and all(cell.column for cell in self._filled(row))

    def _is_group(self, row: int) -> bool:
        filled = self._filled(row)
        if len(filled) != 1 or self.width == 1:
            return False
        cell = filled[0]
        is_wide = cell.columns > 1 and cell.columns >= self.width - 1
        return is_wide or (cell.column == 0 and cell.rows == 1 and not cell.is_value)

    @cached_property
    def groups(self) -> dict[int, str]:
        """The rows that only name the group of rows below them, each with that name."""
        body = range(self.header_rows, len(self.rows))
        return {row: self._filled(row)[0].text for row in body if self._is_group(row)}

    @cached_property
    def body_rows(self) -> list[int]:
        """The rows that are neither headers nor the names of groups."""
        return [row for row in range(self.header_rows, len(self.rows)) if row not in self.groups]

    @cached_property
    def header_columns(self) -> int:
        """How many columns at the left name the rows: the first, and those of words that follow it."""
        for column in range(1, self.width):
            cells = [self.grid.get((row, column)) for row in self.body_rows]
            filled = [
                cell for cell in cells if cell and cell.column == column and re.search(r"\w", cell.text)
            ]
            if filled and 2 * sum(cell.is_value for cell in filled) >= len(filled):
                return column
        return min(1, self.width - 1)

    def _texts(self, positions: list[tuple[int, int]]) -> tuple[str, ...]:
        cells = dict.fromkeys(self.grid[position] for position in positions if position in self.grid)
        return tuple(cell.text for cell in cells if cell.text)

    def column_headers(self, column: int) -> tuple[str, ...]:
        """The headers above a column, from the top down."""
        return self._texts([(row, column) for row in range(self.header_rows)])

    def row_headers(self, row: int) -> tuple[str, ...]:
        """The row's group, if it has one, and then its headers from the left."""
        return self._row_headers.get(row, ())

    @cached_property
    def _row_headers(self) -> dict[int, tuple[str, ...]]:
        headers: dict[int, tuple[str, ...]] = {}
        group: tuple[str, ...] = ()
        above: list[tuple[int, int]] = []
        is_fully_ruled = self.rules.issuperset(self.body_rows[1:])
        for row in range(self.header_rows, len(self.rows)):
            if row in self.groups:
                group, above = (self.groups[row],), []
                continue
            if row in self.rules and row - 1 not in self.groups and not is_fully_ruled:
                group = ()
            positions = [(row, column) for column in range(self.header_columns)]
            # Blank headers at the left repeat those above, as for standard errors on a row of their own.
            for column, position in enumerate(above):
                if self._texts([positions[column]]):
                    break
                positions[column] = position
            headers[row], above = group + self._texts(positions), positions
        return headers

    def extend_down(self, column: int) -> bool:
        """Lets the cell above reach into the last row, if one starts in this column."""
        row = len(self.rows) - 1
        above = self.grid.get((row - 1, column))
        if not above or above.column != column:
            return False
        above.rows += 1
        self.grid.update({(row, column + across): above for across in range(above.columns)})
        return True

    @cached_property
    def lines(self) -> list[tuple[str, dict[Cell, int]]]:
        """Each row as one text, with where each cell starts in it."""
        lines = []
        for row in range(len(self.rows)):
            cells = dict.fromkeys(self.grid.get((row, column)) for column in range(self.width))
            starts, length = {}, 0
            for cell in filter(None, cells):
                starts[cell] = length
                length += len(cell.text) + len(" | ")
            lines.append((" | ".join(cell.text for cell in starts), starts))
        return lines

    def add(self, block: Block | None, columns: int = 1, rows: int = 1) -> None:
        """Appends a cell to the last row, past any cell that reaches down into it."""
        row = len(self.rows) - 1
        column = self.rows[row][-1].column + self.rows[row][-1].columns if self.rows[row] else 0
        while (row, column) in self.grid:
            column += 1
        cell = Cell(self, row, column, rows, columns, block)
        self.rows[row].append(cell)
        for down in range(rows):
            for across in range(columns):
                self.grid[row + down, column + across] = cell
        if block:
            block.cell = cell

    def clear_last_row(self) -> None:
        """Takes back the cells of the last row."""
        for cell in self.rows[-1]:
            for across in range(cell.columns):
                del self.grid[cell.row, cell.column + across]
        self.rows[-1].clear()

    def stretch(self, cell: Cell, rows: int) -> None:
        """Makes a cell span this many rows, upwards if negative, as far as the cells there are empty."""
        step, columns = (1 if rows > 0 else -1), range(cell.column, cell.column + cell.columns)
        for row in range(cell.row + step, cell.row + rows, step):
            covered = {self.grid[row, column] for column in columns if (row, column) in self.grid}
            if not cell.text or not 0 <= row < len(self.rows) or any(other.text for other in covered):
                return
            self.rows[row] = [other for other in self.rows[row] if other not in covered]
            self.grid.update({(row, column): cell for column in columns})
            cell.rows += 1
            if step < 0:
                self.rows[cell.row].remove(cell)
                self.rows[row] = sorted([*self.rows[row], cell], key=lambda other: other.column)
                cell.row = row

    def set_float(self, float_: Float | None) -> None:
        """Puts the table, with its cells, into a float."""
        self.float = float_
        for cell in self.cells:
            if cell.block:
                cell.block.float = float_
