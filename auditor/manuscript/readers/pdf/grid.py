"""Sorts the lines of a table into rows, columns and cells."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from statistics import median_low

from auditor.manuscript.readers.pdf.lines import CELL_GAP, PdfLine
from auditor.manuscript.readers.pdf.sheet import Box, around

_VALUE = re.compile(r"\W{0,3}\d")


@dataclass
class GridCell:
    """The pieces of text that share a cell, which spans the columns from `first` to `last`."""

    pieces: list[PdfLine]
    first: int
    last: int
    rows: int = 1

    @property
    def is_value(self) -> bool:
        return bool(_VALUE.match(self.pieces[0].text))


@dataclass(eq=False)
class GridRow:
    """The filled cells of a row, from the left."""

    cells: list[GridCell]
    box: Box
    rules_above: list[Box] = field(default_factory=list)
    is_ruled: bool = False  # whether one of them runs above the whole row

    @property
    def text(self) -> str:
        return " ".join(piece.text for cell in self.cells for piece in cell.pieces)


@dataclass(eq=False)
class Grid:
    """A table, and the lines that it was made of."""

    rows: list[GridRow]
    columns: list[Box]
    lines: list[PdfLine]

    def continue_with(self, other: Grid) -> bool:
        """Takes the rows of a table that goes on at the top of the next page, without a repeated header."""
        if other.lines[0].page != self.lines[-1].page + 1 or len(other.columns) != len(self.columns):
            return False
        repeated = len(
            list(
                takewhile(lambda pair: pair[0].text == pair[1].text, zip(self.rows, other.rows, strict=False))
            )
        )
        if not repeated and not any(cell.is_value for cell in other.rows[0].cells):
            return False
        self.rows += other.rows[repeated:]
        self.lines += other.lines
        return True


def rows_of(lines: list[PdfLine]) -> list[list[PdfLine]]:
    """The pieces of the lines, cut at the gaps between cells, in rows from the top and from the left."""
    rows: list[list[PdfLine]] = []
    pieces = [piece for line in lines for piece in line.pieces(CELL_GAP)]
    for piece in sorted(pieces, key=lambda piece: piece.main.baseline):
        if rows and piece.main.baseline - rows[-1][0].main.baseline < 0.45 * piece.main.size:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.box.left) for row in rows]


def grid_of(lines: list[PdfLine], rules: list[Box]) -> Grid | None:
    """The table that these lines make, unless they have no clear columns."""
    pieces = rows_of(lines)
    if sum(len(row) > 1 for row in pieces) < 2 or pieces[0][0].text.startswith("Algorithm "):
        return None
    columns = _columns(pieces)
    rows = [GridRow(_cells(row, columns), around(piece.box for piece in row)) for row in pieces]
    crowded = sum(len(cell.pieces) > 1 and _has_two_values(cell) for row in rows for cell in row.cells)
    if sum(len(row.cells) > 1 for row in rows) < 2 or crowded > len(rows) // 2:
        return None
    extent = around(columns)
    for above, row in pairwise(rows):
        between = Box(extent.left, above.box.bottom - 2, extent.right, row.box.top + 2)
        row.rules_above = [rule for rule in rules if between.holds(rule)]
        row.is_ruled = any(len(_under(rule, columns)) == len(columns) for rule in row.rules_above)
    grid = Grid(_without_wrapping(rows), columns, lines)
    _widen_headers(grid)
    _lift_group_names(grid)
    return grid


def _has_two_values(cell: GridCell) -> bool:
    return sum(bool(re.match(r"[-−+]?\.?\d", piece.text)) for piece in cell.pieces) > 1


def _under(box: Box, columns: list[Box]) -> list[int]:
    return [index for index, column in enumerate(columns) if column.is_in_line_with(box)]


def _columns(rows: list[list[PdfLine]]) -> list[Box]:
    """The fullest rows set the columns. A piece that bridges two columns spans them."""
    usual = Counter(len(row) for row in rows if len(row) > 1).most_common(1)[0][0]
    columns: list[Box] = []
    for row in sorted(rows, key=lambda row: (len(row) != usual, -len(row), -row[0].main.baseline)):
        for piece in row:
            under = _under(piece.box, columns)
            if len(under) == 1 and len(row) >= usual:
                columns[under[0]] = around([columns[under[0]], piece.box])
            elif not under and not (len(row) < usual and _is_between(piece.box, columns)):
                is_stretched_word = len(row) > usual and piece.text[0].islower()
                if not is_stretched_word:
                    columns.append(piece.box)
    return sorted(columns)


def _is_between(box: Box, columns: list[Box]) -> bool:
    return any(column.left > box.left for column in columns) and any(c.left < box.left for c in columns)


def _cells(row: list[PdfLine], columns: list[Box]) -> list[GridCell]:
    cells: list[GridCell] = []
    for piece in row:
        under = _under(piece.box, columns) or [_nearest(piece.box, columns)]
        if cells and under[-1] <= cells[-1].last:
            cells[-1].pieces.append(piece)
        else:
            first = max(under[0], cells[-1].last + 1) if cells else under[0]
            cells.append(GridCell([piece], first, under[-1]))
    return cells


def _middle(box: Box) -> float:
    return (box.left + box.right) / 2


def _nearest(box: Box, others: list[Box]) -> int:
    return min(range(len(others)), key=lambda index: abs(_middle(others[index]) - _middle(box)))


def _without_wrapping(rows: list[GridRow]) -> list[GridRow]:
    """Joins a line that only goes on with the cells above it to their row."""
    joined = rows[:1]
    pitch = median_low(
        below.box.top - above.box.top for above, below in pairwise(r for r in rows if len(r.cells) > 1)
    )
    for before, row in pairwise(rows):
        above = {cell.first: cell for cell in joined[-1].cells}
        overlaps = row.box.top < joined[-1].box.bottom - 0.1 * row.box.height
        is_between_rows = overlaps or (len(row.cells) == 1 and row.box.top - before.box.top < 0.55 * pitch)
        if row.rules_above:
            joined.append(row)
        elif is_between_rows and all(_is_free(cell, joined[-1]) for cell in row.cells):
            joined[-1].cells = sorted(joined[-1].cells + row.cells, key=lambda cell: cell.first)
        elif all(cell.first in above and _wraps(above[cell.first], cell) for cell in row.cells) and (
            len(row.cells) < len(above) or not any(cell.is_value for cell in above.values())
        ):
            for cell in row.cells:
                above[cell.first].pieces += cell.pieces
            joined[-1].box = around([joined[-1].box, row.box])
        else:
            joined.append(row)
    return joined


def _is_free(cell: GridCell, row: GridRow) -> bool:
    return all(other.last < cell.first or cell.last < other.first for other in row.cells)


def _wraps(above: GridCell, cell: GridCell) -> bool:
    text = cell.pieces[0].text
    is_words = not above.is_value and not cell.is_value and above.last == cell.last
    return is_words and (text[0].islower() or text[0] == "(" or above.pieces[-1].text[-1] in "-,/")


def _widen_headers(grid: Grid) -> None:
    """A header above other headers spans the short rule under it, or the columns that it is centred on."""
    for row, below in pairwise(grid.rows[:4]):
        if row.is_ruled or len(row.cells) >= len(grid.columns) or len(row.cells) > len(below.cells):
            break
        names_rows = below.cells[0].first == 0 and any(cell.is_value for cell in below.cells[1:])
        boxes = [around(piece.box for piece in cell.pieces) for cell in row.cells]
        for index, cell in enumerate(row.cells):
            if cell.last == 0:
                continue
            rules = [rule for rule in below.rules_above if len(_under(rule, boxes)) == 1]
            spans = [_under(rule, grid.columns) for rule in rules if rule.is_in_line_with(boxes[index])]
            lowest = row.cells[index - 1].last + 1 if index else 1
            highest = row.cells[index + 1].first - 1 if index + 1 < len(boxes) else len(grid.columns) - 1
            if spans and spans[0] and spans[0][0] > 0:
                cell.first, cell.last = max(spans[0][0], lowest), max(min(spans[0][-1], highest), cell.last)
            elif not names_rows:
                _centre(cell, boxes[index], range(lowest, highest + 1), grid.columns)


def _centre(cell: GridCell, box: Box, free: range, columns: list[Box]) -> None:
    spans = [
        (first, last)
        for first in range(free.start, cell.first + 1)
        for last in range(cell.last, free.stop)
        if abs(_middle(around([columns[first], columns[last]])) - _middle(box)) < 0.8 * box.height
    ]
    cell.first, cell.last = max(spans, key=lambda span: span[1] - span[0], default=(cell.first, cell.last))


def _lift_group_names(grid: Grid) -> None:
    """A name that stands alone in the first column between two rules names all the rows between them."""
    starts = [index for index, row in enumerate(grid.rows) if not index or row.rules_above]
    for start, end in pairwise([*starts, len(grid.rows)]):
        named = [row for row in grid.rows[start:end] if row.cells[0].first == 0]
        middle = grid.rows[(start + end - 1) // 2 : (start + end) // 2 + 1]
        is_centred = len(named) == 1 and named[0] in middle
        if is_centred and len(named[0].cells) > 1 and named[0].cells[0].last == 0:
            cell = named[0].cells.pop(0)
            cell.rows = end - start
            grid.rows[start].cells.insert(0, cell)
