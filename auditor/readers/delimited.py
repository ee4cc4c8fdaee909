"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from auditor import limits
from auditor.claims import Source
from auditor.errors import FileError
from auditor.readers import grid
from auditor.tables import Table

_DELIMITERS = ("\t", ";", "|", ",")  # a comma comes last, since it may also be a decimal mark
_BATCH_ROWS = 2000
_HEAD_CHARACTERS = 2**18


class Delimited:
    def __init__(self, name: str, text: str, source: Source) -> None:
        self._name = name
        stated = re.match(r'"?sep=(.)"?\n', text)  # Excel's way to name the delimiter
        text = "\n" + text[stated.end() :] if stated else text
        if text.startswith("#") or "\n#" in text:
            # An unpaired quote in a comment would swallow the rows below it.
            text = re.sub(
                r"(?m)^#.*",
                lambda line: line[0].replace('"', "'") if line[0].count('"') % 2 else line[0],
                text,
            )
        self._data = text.encode(errors="replace")  # a StringIO would take four bytes for each character
        given = "\t" if source.delimiter == "tab" else source.delimiter or (stated and stated[1])
        heads = {delimiter: self._head(delimiter) for delimiter in ([given] if given else _DELIMITERS)}
        self._delimiter = max(heads, key=lambda delimiter: grid.usual_width(heads[delimiter][1])[1])
        if not grid.usual_width(heads[self._delimiter][1])[1] and not given:
            self._delimiter = ","
        self._top = heads[self._delimiter]
        self._tables: dict[int | None, Table] = {}

    def _head(self, delimiter: str) -> grid.Batch:
        lines: list[int] = []
        rows: list[grid.Row] = []
        characters = 0
        try:
            for (line,), (row,) in islice(self._batches(delimiter, 1), grid.HEAD_ROWS):
                lines.append(line)
                rows.append(row)
                characters += sum(map(len, row))
                if characters > _HEAD_CHARACTERS and len(rows) > 20:
                    break
        except FileError:
            pass  # this may be the wrong delimiter; with the right one, reading the rows raises it again
        return lines, rows

    def _batches(self, delimiter: str, size: int) -> Iterator[grid.Batch]:
        csv.field_size_limit(max(csv.field_size_limit(), limits.ARTIFACT_BYTES))
        stream = io.TextIOWrapper(io.BytesIO(self._data), encoding="utf-8", newline="\n")
        reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
        while True:
            first = reader.line_num + 1
            try:
                rows = list(islice(reader, size))
            except csv.Error as error:
                raise FileError(f"{self._name}:{reader.line_num}: {error}.") from None
            if not rows:
                return
            lines: Sequence[int] = range(first, reader.line_num + 1)
            if len(lines) != len(rows):
                lines = list(accumulate((1 + "".join(row).count("\n") for row in rows[:-1]), initial=first))
            if (
                rows[-1]
                and rows[-1][-1].endswith("\n")
                and stream.buffer.tell() == len(self._data)
                and self._data.count(b'"') % 2
            ):
                raise FileError(f"{self._name}:{lines[-1]}: a quote opens here and never closes.")
            yield lines, rows

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        header = grid.header_line(self._name, self._top, source, wanted)
        if header not in self._tables:
            batches = self._batches(self._delimiter, _BATCH_ROWS)
            self._tables[header] = grid.table_of(
                self._name,
                batches,
                header,
                source,
                delimiter=self._delimiter,
                row_names=self._has_row_names(header),
            )
        return self._tables[header]

    def _has_row_names(self, header: int | None) -> bool:
        """R's write.table quotes its header, and gives the row names no cell in it."""
        lines, rows = self._top
        if header is None or header not in lines:
            return False
        names, *body = rows[lines.index(header) :]
        written = islice(io.BytesIO(self._data), header - 1, header + 1)
        quoted = all(line.startswith(b'"') for line in written)
        return (
            bool(body)
            and quoted
            and all(len(row) == len(names) + 1 for row in body if row)
            and any(row[-1] for row in body if row)
        )
