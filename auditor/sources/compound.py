"""Cells that hold several numbers, such as 0.85 ± 0.02, and truth values that are summed."""

from __future__ import annotations

import re
from functools import partial

from auditor.sources import cells, marks
from auditor.sources.cells import Doubt
from auditor.sources.columns import Column

_NUMBER = r"[-−]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,4})?(?: ?%)?"
_PLUS_MINUS = r"±|\+/?-|\$?\\pm\$?"
# A comma between digits may be a decimal mark, and a hyphen there may be a sign.
_BETWEEN = rf"{_PLUS_MINUS}|[\s()\[\];/*–]|,\s"


def numbers_in(cell: str) -> list[str]:
    """The numbers of a cell that holds nothing else but brackets and the like. Otherwise none."""
    if isinstance(cell, Doubt) or not cell.isprintable():
        return []
    found = [piece for piece in re.split(_BETWEEN, cell.replace(" %", "%")) if piece]
    if not all(re.fullmatch(_NUMBER, piece, re.ASCII) for piece in found):
        return []
    if len(found) == 2 and re.search(_PLUS_MINUS, cell) and cell.rstrip(")").endswith("%"):
        found[0] = found[0].removesuffix("%") + "%"  # in 85.1 ± 0.2%, the sign belongs to both
    return [marks.bare(piece, ".") or piece for piece in found]


def part_of(column: Column, part: int) -> Column:
    """The column of the first, second or later number in each cell."""
    return column.derived(("part", part), partial(_part, part=part))


def _part(cell: str, part: int) -> str:
    numbers = numbers_in(cell)
    if len(numbers) >= part:
        return numbers[part - 1]
    if isinstance(cell, Doubt) or cells.is_gap(cell, among_numbers=True):
        return cell
    return Doubt(f"{cell}?", f"{cell!r}, in which no number {part} can be told apart.")


def as_ones_and_zeros(column: Column) -> Column:
    """For a column of truth values, whose sum is a count and whose mean is a share. Any other as it is."""
    if not column.remembered("starts with a truth value", _starts_with_truth, column):
        return column
    return column.derived("ones and zeros", lambda cell: {"true": "1", "false": "0"}.get(cell.lower(), cell))


def _starts_with_truth(column: Column) -> bool:
    filled = (cell for cell in column.plain if not cells.is_gap(cell, among_numbers=True))
    return next(filled, "").lower() in cells.TRUTH
