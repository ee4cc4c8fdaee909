"""The numbers that a table's cells start with."""

from __future__ import annotations

from typing import NamedTuple

from auditor.lint.reading.figures import NUMBER, Figure, figure_in
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.sentences import Sentence, SentencePiece
from auditor.manuscript.tables import Cell, PrintedTable

_LEADING = deferred(rf"[$€£]? ?(?P<number>{NUMBER})(?P<rest>.*)")
_GROUPED_BY_SPACES = deferred(r"(?<=\d) (?=\d{3}(?![\d.]))")


class NumericCell(NamedTuple):
    """A cell that starts with a number."""

    cell: Cell
    sentence: Sentence
    figure: Figure
    rest: str  # what follows the number

    @property
    def span(self) -> tuple[int, int]:
        return 0, len(self.sentence.text)


def entries_of(paper: Paper, table: PrintedTable) -> dict[tuple[int, int], NumericCell]:
    """By row and column, without the headers."""
    entries = {}
    for cell in table.cells:
        if cell.block and not cell.is_header:
            text = _GROUPED_BY_SPACES.sub("\u202f", paper.text_of(cell.block))
            if found := _LEADING.match(text):
                sentence = Sentence(text, [SentencePiece(0, cell.block, 0)])
                entries[cell.row, cell.column] = NumericCell(
                    cell, sentence, figure_in(found, "number"), found["rest"]
                )
    return entries
