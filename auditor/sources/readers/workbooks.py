"""Excel workbooks. A formula counts as the value that was saved with it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from auditor.schema.source import Source
from auditor.sources.readers import binary, grid
from auditor.sources.tables import Table, text_of

_UNCALCULATED = "(a formula with no saved value: open the workbook and save it)"


class Workbook:
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path
        self._rows: dict[str, tuple[grid.Batch, grid.Head]] = {}
        self._tables: dict[tuple[str, int | None, bool], Table] = {}
        with self._reading():
            binary.check_archive(path, name)
            with self._opened(data_only=True) as book:
                self.sheets = [sheet.title for sheet in book.worksheets if any(map(any, _values(sheet)))]

    def _reading(self) -> AbstractContextManager[None]:
        return binary.reading(self._name, "a workbook", "openpyxl", "xlsx")

    def _opened(self, *, data_only: bool) -> AbstractContextManager[Any]:
        from openpyxl import load_workbook

        return closing(load_workbook(BytesIO(self._path.read_bytes()), read_only=True, data_only=data_only))

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        fitting = self.sheets
        if source.sheet is None and len(fitting) > 1 and wanted:
            fitting = [sheet for sheet in fitting if self._sheet(sheet)[1].naming(wanted)] or fitting
        sheet = binary.chosen(self._name, "sheet", source.sheet, fitting)
        rows, head = self._sheet(sheet)
        header = head.header_line(source, wanted)
        key = (sheet, header, bool(source.header))
        if key not in self._tables:
            # Nothing in a workbook hints at a decimal mark for numbers saved as text, as with tabs.
            self._tables[key] = grid.table_of(head.name, [rows], header, source, delimiter="\t")
        return self._tables[key]

    def _sheet(self, sheet: str) -> tuple[grid.Batch, grid.Head]:
        if sheet not in self._rows:
            rows = self._read(sheet)
            self._rows[sheet] = rows, grid.Head(f"{self._name}[{sheet}]", rows)
        return self._rows[sheet]

    def _read(self, sheet: str) -> grid.Batch:
        rows: list[grid.Row] = []
        width = 0
        with self._reading(), self._opened(data_only=False) as book:
            formulas = []
            for values in _values(book[sheet]):
                row = list(map(text_of, values))
                while row and not row[-1]:
                    row.pop()
                formulas += [
                    (len(rows), i) for i, cell in enumerate(row) if cell.startswith(("=", "<openpyxl"))
                ]
                rows.append(row)
                width = max(width, len(row))
                binary.check_cells(self._name, len(rows) * max(width, 10))
            if formulas:
                with self._opened(data_only=True) as calculated:
                    saved = list(_values(calculated[sheet]))
                for at, position in formulas:
                    value = saved[at][position]
                    rows[at][position] = _UNCALCULATED if value is None else text_of(value)
            self._fill_merged(rows, book[sheet])
        margin = min((next(i for i, cell in enumerate(row) if cell) for row in rows if any(row)), default=0)
        return range(1, len(rows) + 1), [(row + [""] * (width - len(row)))[margin:] for row in rows]

    def _fill_merged(self, rows: list[grid.Row], sheet: Any) -> None:
        """A label that is merged over several rows, as pandas writes an index, belongs to each."""
        from openpyxl.utils import range_boundaries

        with ZipFile(self._path) as archive:  # openpyxl passes over merges when it streams a sheet
            merges = re.findall(
                rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', archive.read(sheet._worksheet_path)
            )
        filled = 0
        for merge in merges:
            column, top, _, bottom = (bound or 0 for bound in range_boundaries(merge.decode()))
            first, *below = rows[top - 1 : bottom] or [[]]
            filled += len(below)
            binary.check_cells(self._name, filled)
            for row in below if column <= len(first) else ():
                if any(row):
                    row += [""] * (column - len(row))
                    row[column - 1] = first[column - 1]


def _values(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would hide rows
    rows: Iterator[tuple[Any, ...]] = sheet.iter_rows(values_only=True)
    return rows
