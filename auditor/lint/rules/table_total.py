"""A table's row or column of totals against the cells that it adds up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from auditor.lint.judgements import Judgement
from auditor.lint.reading.figures import Range
from auditor.lint.reading.grids import NumericCell, entries_of
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.manuscript.tables import PrintedTable

_TOTAL = deferred(
    r"(?i:(?:grand |sub-? ?)?(?:totals?|sum)|Σ|∑)(?:,? ?\(?(?:[nN%]|[nN] ?= ?[\d,]+|[nN] ?\(%\))\)?)?[:*]?"
)
_NOT_ADDED = deferred(
    r"(?i:\b(?:mean|average|avg|median|rates?|ratio|per|sd|se|std|max\w*|min|minimum|unique|distinct|age|year"
    r"|score|acc\w*|precision|recall|f1|auc|p|p-value|d|r|effect|change)\b)"
)
_AFTER_ADDEND = deferred(r" ?%?(?: ?\([\d.]+ ?%?\))?[*†‡]*(?:\^\{\w\})?")
_MEASURED = deferred(r"[%$€£]|\((?![nN]\))[^\d()]{1,9}\)|(?i:\b(?:percent|share|cost|time|thousand|million))")
_NOTHING = deferred(r"[-–—]*")
_MAY_OVERLAP = deferred(r"(?i:event|complication|side.effect|more than one|multiple|overlap|least one)")
_LARGEST_EXACT = 10_000  # larger counts are often estimates, each rounded on its own
_MOST_SUBSETS = 12  # parts, among which any choice is tried


class _Sum(NamedTuple):
    """A total, and the cells before it."""

    total: NumericCell
    parts: list[NumericCell]
    header: str

    def _reach(self, parts: list[NumericCell] | tuple[NumericCell, ...]) -> Range:
        """Counts are exact. Anything else has been rounded."""
        is_rounded = "(" not in self.total.rest and bool(_MEASURED.search(self.header + self.total.rest))
        if self.total.figure.value > _LARGEST_EXACT:
            is_rounded = True
        slack = sum(part.figure.half_unit for part in parts if part.figure.decimals or is_rounded)
        total = sum(part.figure.value for part in parts)
        return Range(total - slack, total + slack)

    @property
    def holds(self) -> bool:
        return self.total.figure.fits(self._reach(self.parts))

    @property
    def has_other_reading(self) -> bool:
        """It may be an average, or some of the cells may be parts of others."""
        values = [part.figure.value for part in self.parts]
        total = self.total.figure
        if total.value <= max(values) or not 0.7 < sum(values) / total.value < 1.4:
            return True
        if len({part.figure.decimals for part in self.parts} | {total.decimals}) > 2:  # of several kinds
            return True
        table = self.total.cell.table
        described = " ".join([table.float.caption if table.float else "", *table.column_headers(0)])
        if sum(values) > total.value and _MAY_OVERLAP.search(described):  # a patient may be in several rows
            return True
        count = len(self.parts)
        if count > _MOST_SUBSETS:
            return any(
                total.fits(self._reach(self.parts[first:])) for first in range(max(1, count - 200), count - 1)
            )
        choices = (some for size in range(2, count) for some in combinations(self.parts, size))
        return any(total.fits(self._reach(some)) for some in choices)


def _sum_of(
    table: PrintedTable, entries: dict[tuple[int, int], NumericCell], line: list[tuple[int, int]], header: str
) -> _Sum | None:
    """`line` has the position of the total, and then those of its parts."""
    cells = [table.grid[position] for position in line if position in table.grid]
    filled = [(cell.row, cell.column) for cell in dict.fromkeys(cells) if not _NOTHING.fullmatch(cell.text)]
    if len(filled) < 3 or filled[0] != line[0] or any(position not in entries for position in filled):
        return None
    total, *parts = (entries[position] for position in filled)
    if total.figure.value <= 0 or not all(_AFTER_ADDEND.fullmatch(one.rest) for one in (total, *parts)):
        return None
    return _Sum(total, parts, header)


def _addends(lines: list[int], totals: list[int], total: int) -> list[int]:
    """Those since the last total, or else all the others if the total comes first."""
    if total == lines[0]:
        return lines[1:] if len(totals) == 1 else []
    earlier = max((other for other in totals if other < total), default=-1)
    return [line for line in lines if earlier < line < total]


def _sums(paper: Paper, table: PrintedTable) -> Iterator[list[_Sum | None]]:
    """The sums of each row of totals, and of each column of totals."""
    rows, columns = table.body_rows, list(range(table.header_columns, table.width))
    total_rows = [row for row in rows if any(map(_TOTAL.fullmatch, table.row_headers(row)[-1:]))]
    total_columns = [
        column for column in columns if any(map(_TOTAL.fullmatch, table.column_headers(column)[-1:]))
    ]
    entries = entries_of(paper, table) if total_rows or total_columns else {}
    for total in total_rows:
        line = [total, *_addends(rows, total_rows, total)]
        yield [
            _sum_of(table, entries, [(row, column) for row in line], " ".join(table.column_headers(column)))
            for column in columns
        ]
    for total in total_columns:
        line = [total, *_addends(columns, total_columns, total)]
        yield [
            _sum_of(table, entries, [(row, column) for column in line], " ".join(table.row_headers(row)))
            for row in rows
        ]


def _slip(wrong: _Sum) -> Judgement:
    total, figures = wrong.total, [part.figure for part in wrong.parts]
    addition = " + ".join(one.text for one in figures)
    if len(figures) > _MOST_SUBSETS:
        addition = f"{figures[0].text} + ... + {figures[-1].text}"
    finest = max(figures, key=lambda one: one.decimals)
    added = finest.like(sum(one.value for one in figures))
    message = f"The cells add up to {addition} = {added}, not {total.figure.text}."
    return Judgement(total.sentence, total.figure, total.span, message)


def check(paper: Paper) -> Iterator[Judgement]:
    for table in paper.document.tables:
        for line in _sums(paper, table):
            sums = [one for one in line if one]
            right = [one for one in sums if one.holds]
            others = [one for one in sums if not one.holds and not _NOT_ADDED.search(one.header)]
            yield from (Judgement(one.total.sentence, one.total.figure, one.total.span) for one in right)
            if len(others) <= max(1, len(right)):  # where most differ, the line is no plain sum
                yield from (_slip(one) for one in others if not one.has_other_reading)
