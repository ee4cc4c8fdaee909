"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from auditor.schema.source import Source
from auditor.sources.readers import grid
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import FileError

_DELIMITERS = ("\t", ";", "|", ",")  # a comma comes last, since it may also be a decimal mark
_BATCH_ROWS = 2000
_HEAD_CHARACTERS = 2**18


class Delimited:
    def __init__(self, name: str, text: str, source: Source) -> None:
        self._name = name
        stated = re.match(r'"?sep=(.)"?\n', text)  # Excel's way to name the delimiter
        text = "\n" + text[stated.end() :] if stated else text
        if text.startswith("#") or "\n#" in text:
            text = re.sub(
                r"(?m)^# +(?=[A-Za-z])", "#", text
            )  # or the # of a header would be a cell of its own
            # An unpaired quote in a comment would swallow the rows below it.
            text = re.sub(
                r"(?m)^#.*",
                lambda line: line[0].replace('"', "'") if line[0].count('"') % 2 else line[0],
                text,
            )
        self._data = text.encode(errors="replace")  # a StringIO would take four bytes for each character
        given = "\t" if source.delimiter == "tab" else source.delimiter or (stated and stated[1])
        present = [mark for mark in _DELIMITERS if mark == "," or mark in text[:_HEAD_CHARACTERS]]
        if name.lower().removesuffix(".gz").endswith((".txt", ".dat")):
            present.append(" ")
        heads = {delimiter: self._head(delimiter) for delimiter in ([given] if given else present)}
        self._delimiter = max(heads, key=lambda delimiter: heads[delimiter].agreeing)
        if not heads[self._delimiter].agreeing and not given:
            self._delimiter = ","
        self._top = heads[self._delimiter]
        self._tables: dict[tuple[int | None, bool], Table] = {}

    def _head(self, delimiter: str) -> grid.Head:
        return grid.Head(self._name, next(self._batches(delimiter, grid.HEAD_ROWS), ([], [])))

    def _batches(self, delimiter: str, size: int) -> Iterator[grid.Batch]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.ARTIFACT_BYTES))
        stream = io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8", newline="\n")
        reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
        while True:
            first = reader.line_num + 1
            rows = list(islice(reader, size))
            if not rows:
                return
            lines: Sequence[int] = range(first, reader.line_num + 1)
            if len(lines) != len(rows):
                lines = list(accumulate((1 + "".join(row).count("\n") for row in rows[:-1]), initial=first))
            yield lines, rows

    def _closed_batches(self) -> Iterator[grid.Batch]:
        """An open quote makes one cell of all that follows, which the csv module does not report."""
        for lines, rows in self._batches(self._delimiter, _BATCH_ROWS):
            if rows[-1] and "\n" in rows[-1][-1] and self._data.count(b'"') % 2:
                raise FileError(f"{self._name}:{lines[-1]}: a quote opens here and never closes.")
            yield lines, rows

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        header = self._top.header_line(source, wanted)
        key = (header, bool(source.header))  # a stated header also ends the table where another begins
        if key not in self._tables:
            batches = self._closed_batches()
            self._tables[key] = grid.table_of(
                self._name,
                batches,
                header,
                source,
                delimiter=self._delimiter,
                row_names=self._has_row_names(header),
            )
        return self._tables[key]

    def _has_row_names(self, header: int | None) -> bool:
        """R's write.table quotes its header, and gives the row names no cell in it."""
        if header is None or header not in self._top.rows:
            return False
        names, *body = (row for line, row in self._top.rows.items() if line >= header)
        written = islice(io.BytesIO(self._data), header - 1, header + 1)
        quoted = all(line.startswith(b'"') for line in written)
        return (
            bool(body)
            and quoted
            and all(len(row) == len(names) + 1 for row in body)
            and any(row[-1] for row in body)
        )
