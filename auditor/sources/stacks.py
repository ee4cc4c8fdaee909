"""The files of a glob or a folder as one table."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from auditor.sources.collecting import Spool, collected, spans
from auditor.sources.columns import Column
from auditor.sources.tables import Table

FILE = "_file"  # the column that says which file a row is from


class Stack(Table):
    """Each file keeps its own header and its own way of writing numbers."""

    def __init__(self, pattern: str, parts: dict[str, Table], spool: Spool) -> None:
        self._parts = parts
        self._spool = spool
        self._tables = tables = list(parts.values())
        self._starts = [0, *accumulate(table.size for table in tables)]
        names = [FILE, *dict.fromkeys(name for table in tables for name in table.names)]
        notes = [
            start + row
            for start, table in zip(self._starts, tables, strict=False)
            for row in table.possible_notes
        ]
        super().__init__(
            pattern,
            names,
            self._starts[-1],
            lambda position: self.column(names[position]),
            self._place,
            headless=all(table.headless for table in tables),
            costly={name for table in tables for name in table.costly},
            is_laid_out=any(table.is_laid_out for table in tables),
            possible_notes=notes,
        )

    def part_of(self, row: int) -> int:
        """The number of the file that a row is from."""
        return bisect_right(self._starts, row) - 1

    def _place(self, row: int) -> str:
        part = self.part_of(row)
        return self._tables[part].place(row - self._starts[part])

    @cached_property
    def usable_names(self) -> list[str]:
        """Only those that every file has."""
        shared = set.intersection(*(set(table.usable_names) for table in self._tables))
        return [FILE, *(name for name in self.names[1:] if name in shared and name != FILE)]

    @cached_property
    def label_names(self) -> list[str]:
        shared = set(self.names_at_hand)
        return [name for name in self._tables[0].label_names if name in shared]

    def _column(self, name: str) -> Column:
        if name == FILE:
            batches = (
                [file] * len(rows) for file, table in self._parts.items() for rows in spans(table.size)
            )
            files = collected(self._spool, batches)
            return Column(name, files, files)
        parts = [table.column(name) for table in self._tables]
        written = plain = collected(self._spool, (part.written for part in parts))
        if any(part.plain is not part.written for part in parts):
            plain = collected(self._spool, (part.plain for part in parts))
        merged = {
            start + row: start + first
            for start, part in zip(self._starts, parts, strict=False)
            for row, first in part.merged.items()
        }
        return Column(name, written, plain, merged)

    def _labels_groups(self, name: str) -> bool:
        return name != FILE and any(table.group_labels((name,)) for table in self._tables)

    def _filled_down(self, names: tuple[str, ...]) -> Table:
        parts = {file: table.filled_down(names) for file, table in self._parts.items()}
        return Stack(self.name, parts, self._spool)
