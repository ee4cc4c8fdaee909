"""Excel workbooks. A formula counts as the value that was saved with it, if it was ever calculated."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from io import BytesIO
from itertools import chain
from typing import Any, NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from auditor.schema.source import Source
from auditor.sources import cells, tables
from auditor.sources.cells import Doubt, text_of
from auditor.sources.readers import File, binary
from auditor.sources.readers.grid import Body
from auditor.sources.readers.headers import Head, Header, Row
from auditor.sources.tables import Table

_UNCALCULATED = Doubt(
    "(formula)", "a formula with no saved value. Open the workbook, recalculate and save it."
)
Position = tuple[int, int]  # the line, from 1, and the column, from 0


class _Sheet(NamedTuple):
    rows: list[Row]
    head: Head
    merged: dict[Position, int]  # for each cell below the top of a merged range, the line of that top


class Reader:
    """The sheets that hold anything."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._sheets: dict[str, _Sheet] = {}
        self._tables: dict[tuple[str, Header], Table] = {}
        with binary.reading(file.name, "a workbook"):
            binary.check_archive(file.path, file.name)
        with self._opened(data_only=False) as book:
            self._titles = [
                sheet.title for sheet in book.worksheets if any(map(any, _rows(sheet, values=True)))
            ]

    @contextmanager
    def _opened(self, *, data_only: bool) -> Iterator[Any]:
        with binary.reading(self._file.name, "a workbook"):
            data = BytesIO(self._file.path.read_bytes())
            with closing(load_workbook(data, read_only=True, data_only=data_only, keep_links=False)) as book:
                yield book

    def addresses(self) -> list[dict[str, Any]]:
        return [{"sheet": title} for title in self._titles]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        fitting = self._titles
        if source.sheet is None and len(fitting) > 1 and wanted:
            fitting = [title for title in fitting if self._sheet(title).head.has_columns(wanted)] or fitting
        title = binary.chosen(self._file.name, "sheet", source.sheet, fitting)
        sheet = self._sheet(title)
        header = sheet.head.header(source, wanted)
        if (title, header) not in self._tables:
            self._tables[title, header] = _table(sheet, header, source)
        return self._tables[title, header]

    def _sheet(self, title: str) -> _Sheet:
        if title not in self._sheets:
            with self._opened(data_only=False) as book:
                rows, formulas = self._cells(book[title])
                if formulas:
                    self._fill_formulas(rows, formulas, title)
                merged = self._fill_merged(rows, book[title])
            width = max(map(len, rows), default=0)
            margin = min((row.index(next(filter(None, row))) for row in rows if any(row)), default=0)
            rows = [(row + [""] * (width - len(row)))[margin:] for row in rows]
            head = Head(f"{self._file.name}[{title}]", (range(1, len(rows) + 1), rows))
            merged = {(line, column - margin): top for (line, column), top in merged.items()}
            self._sheets[title] = _Sheet(rows, head, merged)
        return self._sheets[title]

    def _cells(self, sheet: Any) -> tuple[list[Row], set[Position]]:
        rows: list[Row] = []
        formulas: set[Position] = set()
        width = 0
        for line, found in enumerate(_rows(sheet), 1):
            row = list(map(_text, found))
            while row and not row[-1]:
                row.pop()
            formulas.update((line, column) for column, cell in enumerate(found) if cell.data_type == "f")
            if row:  # a sheet may be formatted down to its millionth row
                width = max(width, len(row))
                binary.check_cells(self._file.name, line * max(width, 10))
                rows += [[] for _ in range(line - 1 - len(rows))]
                rows.append(row)
        return rows, formulas

    def _fill_formulas(self, rows: list[Row], formulas: set[Position], title: str) -> None:
        saved: dict[int, dict[int, str]] = defaultdict(dict)  # by column, and then by line
        with self._opened(data_only=True) as book:
            for line, found in enumerate(_rows(book[title]), 1):
                for column, cell in enumerate(found):
                    if (line, column) in formulas:
                        has_result = cell.value is not None or cell.data_type == "str"
                        saved[column][line] = _text(cell) if has_result else _UNCALCULATED
        # A library that writes a formula saves 0 or nothing with it, and asks Excel to calculate on opening.
        awaits_excel = re.search(rb'fullCalcOnLoad="(1|true)"', self._member("xl/workbook.xml"))
        for column, values in saved.items():
            are_stand_ins = awaits_excel and set(values.values()) <= {"0", "", _UNCALCULATED}
            for line, value in values.items():
                rows[line - 1][column] = _UNCALCULATED if are_stand_ins else value

    def _member(self, name: str) -> bytes:
        with ZipFile(self._file.path) as archive:
            return archive.read(name)

    def _fill_merged(self, rows: list[Row], sheet: Any) -> dict[Position, int]:
        """A cell that is merged over several rows belongs to each. A name does to each column below it."""
        merged: dict[Position, int] = {}
        count = 0
        # openpyxl passes over merges when it streams a sheet.
        for merge in re.findall(
            rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', self._member(sheet._worksheet_path)
        ):
            left, top, right, bottom = (bound or 0 for bound in range_boundaries(merge.decode()))
            first, *below = rows[top - 1 : bottom] or [[]]
            count += len(below) + right - left
            binary.check_cells(self._file.name, count)
            if left > len(first):
                continue
            text = first[left - 1]
            if left > 1 and right > left and not below and not any(map(cells.number, first)):
                first += [""] * (right - len(first))
                first[left:right] = [text] * (right - left)
            for line, row in enumerate(below, top + 1):
                if any(row):
                    row += [""] * (left - len(row))
                    row[left - 1] = text
                    merged[line, left - 1] = top
        return merged


def _text(cell: Any) -> str:
    text = text_of(cell.value)
    if cell.data_type == "e" and not cells.is_gap(text, among_numbers=True):
        return Doubt(text, f"{text}, the error of a formula. Mend it in the workbook.")
    return text


def _rows(sheet: Any, *, values: bool = False) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would hide rows
    rows: Iterator[tuple[Any, ...]] = sheet.iter_rows(values_only=values)
    return rows


def _table(sheet: _Sheet, header: Header, source: Source) -> Table:
    body = Body(sheet.head.name, header, source)
    rows = list(chain.from_iterable(body.sift([(range(1, len(sheet.rows) + 1), sheet.rows)])))

    def read(position: int) -> list[str]:
        return [row[position] for row in rows]

    table = body.table(read, tables.style_of(source, "", lambda: list(map(read, range(body.width)))))
    row_at = {body.line_of(row): row for row in range(body.size)} if sheet.merged else {}
    merged: dict[int, dict[int, int]] = defaultdict(dict)
    for (line, column), top in sheet.merged.items():
        if line in row_at and top in row_at:
            merged[column][row_at[line]] = row_at[top]
    table.merged = dict(merged)
    return table
