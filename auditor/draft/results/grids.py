"""The one shape that the index takes: a grid of values, with an address for each row and column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from auditor.draft.results.addresses import Address
from auditor.sources import cells

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

_COST_OF_A_LINE = 20  # an address takes as much memory and time as this many values
_LINES_OF_OVERHEAD = 8  # for each grid


class ValueGrid(NamedTuple):
    """Values of one file, or of one glob. A gap is NaN."""

    head: Address
    rows: Sequence[Address]
    columns: Sequence[Address]
    values: Floats
    weight: float = 1.0  # how likely a paper is to print from it, beside the plain cells of the same file
    work: int = 0  # how many cells were gone through to make it

    @property
    def cost(self) -> int:
        """What it takes of the index's room, counted in values."""
        lines = _LINES_OF_OVERHEAD + len(self.rows) + len(self.columns)
        return self.values.size + _COST_OF_A_LINE * lines + self.work // 40


def number_in(cell: object) -> float:
    """The number that a cell or a leaf of a document holds, or else NaN."""
    if isinstance(cell, str):
        return float(cell) if cells.NUMBER.fullmatch(cell) else np.nan
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(str(cell))  # a whole number may be too large for float() itself
    return np.nan


def numbers_in(column: Sequence[str]) -> Floats:
    """The numbers of a column, with NaN for each cell that is none."""
    if not re.search(r"[^-+.\deE]", "".join(column)):
        try:
            return np.array(column, dtype=float)
        except ValueError:
            pass  # such as an empty cell, or a date
    by_spelling = {cell: number_in(cell) for cell in set(column)}
    return np.array([by_spelling[cell] for cell in column], dtype=float)
