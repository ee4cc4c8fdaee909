"""A large CSV file, read in blocks for the columns that claims name.

Arrow parses each block in which every line is plainly a row of data. Any other block goes through the
csv module and `grid.Body`, as a small file does, so the size of a file does not change how it is read.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from auditor.sources import chunks, tables
from auditor.sources.collecting import Collector
from auditor.sources.readers import File, delimited, grid, streaming
from auditor.sources.readers.grid import Body
from auditor.sources.readers.headers import Row, holds_numbers
from auditor.sources.storage import Cells
from auditor.sources.tables import LABEL_COLUMNS, TEXT_COLUMNS, Table
from auditor.support import limits


class Passes:
    """One pass reads the expected columns. Another is made only for those that are announced later."""

    def __init__(self, file: File, delimiter: str, new_body: Callable[[], Body]) -> None:
        self._file = file
        self._delimiter = delimiter
        self._new_body = new_body
        self._columns: dict[int, Cells] = {}

    def table(self) -> Table:
        """Makes the first pass."""
        first = _Pass(self._file, self._delimiter, self._new_body(), self._expected)
        self._columns = first.run()
        sample = [delimited.column_of(first.sample, position) for position in range(first.body.width)]
        table = first.body.table(
            self._read, tables.style_of(self._file.source, self._delimiter, lambda: sample)
        )
        table.costly = {name for position, name in enumerate(table.names) if position not in self._columns}
        return table

    def _expected(self, body: Body, sample: list[Row]) -> set[int]:
        """The columns still unread that claims name, or that may label a row as a total."""
        names, aliases = body.names
        expected = self._file.expected([*names, *aliases])
        positions = {at for at, name in enumerate(names) if name in expected or at < LABEL_COLUMNS}
        positions.update(at for name in expected.intersection(aliases) for at in aliases[name])
        first_row = sample[0][: min(body.width, TEXT_COLUMNS)] if sample else []
        positions.update([at for at, cell in enumerate(first_row) if not holds_numbers([cell])][:1])
        return positions - self._columns.keys()

    def _read(self, position: int) -> Cells:
        def choose(body: Body, sample: list[Row]) -> set[int]:
            return {position, *self._expected(body, sample)}

        if position not in self._columns:
            self._columns |= _Pass(self._file, self._delimiter, self._new_body(), choose).run()
        return self._columns[position]


class _Pass:
    def __init__(
        self, file: File, delimiter: str, body: Body, choose: Callable[[Body, list[Row]], set[int]]
    ) -> None:
        self.body = body
        self.sample: list[Row] = []
        self._file = file
        self._delimiter = delimiter
        self._choose = choose
        self._collectors: dict[int, Collector] = {}
        self._line = 1  # on which the next text starts

    def run(self) -> dict[int, Cells]:
        waiting = ""
        for number, block in enumerate(streaming.blocks(self._file)):
            text = waiting + delimited.prepared(block, self._file.name, is_first=number == 0)
            # The last lines wait for the next block, so that those of the file are sifted for a note.
            cut = _start_of_last_lines(text)
            ready, waiting = text[:cut], text[cut:]
            if ready and not self._add_with_arrow(ready):
                waiting = self._add_sifted(ready) + waiting
            if len(waiting) > grid.LAST_ROWS * limits.LINE_BYTES // 4 and '"' in waiting:
                raise delimited.unclosed_quote(self._file.name, self._line)
            if self.body.ended:
                waiting = ""
                break
        if waiting and self._add_sifted(waiting):
            raise delimited.unclosed_quote(self._file.name, self._line)
        self._start_collecting()
        return {position: collector.finish() for position, collector in self._collectors.items()}

    def _start_collecting(self) -> None:
        if not self._collectors:
            positions = self._choose(self.body, self.sample)
            self._collectors = {position: Collector(self._file.spool) for position in positions}

    def _add_sifted(self, text: str) -> str:
        """Returns the text of a last row that has not ended yet."""
        batches, unclosed = delimited.closed_batches(text, self._delimiter, self._line)
        for rows in self.body.sift(batches):
            self.sample = self.sample or rows
            self._start_collecting()
            for position, collector in self._collectors.items():
                collector.add(delimited.column_of(rows, position))
        whole_lines = unclosed - self._line if unclosed else text.count("\n")
        self._line += whole_lines
        return text.split("\n", whole_lines)[-1] if unclosed else ""

    def _add_with_arrow(self, text: str) -> bool:
        """Returns False, having added nothing, unless every line is plainly a row of data."""
        columns = self._parsed(text) if self.sample and self.body.is_settled else None
        if columns is None:
            return False
        labels = columns[0]
        telling = pc.is_in(labels, chunks.of_texts(list(self.body.telling_labels)))
        together = chunks.characters(labels).decode()
        if pc.any(telling).as_py() or "#" in together or "\ufeff" in together:
            return False
        for position, collector in self._collectors.items():
            collector.add_array(columns[position])
        self.body.accept(range(self._line, self._line + len(labels)), labels[-1].as_py())
        self._line += len(labels)
        return True

    def _parsed(self, text: str) -> dict[int, Any] | None:
        delimiter, has_quotes = self._delimiter, '"' in text
        if not delimiter.isascii() or text.startswith("\ufeff"):
            return None
        if delimiter == " " and ("  " in text or "\n " in text):
            return None
        if has_quotes and (
            _may_quote_otherwise(text, delimiter) or text[text.rfind("\n", 0, -1) + 1 :].count('"') % 2
        ):
            return None
        names = {position: str(position) for position in sorted({0, *self._collectors})}
        data = text.encode(errors="replace")
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(data),
                arrow_csv.ReadOptions(
                    use_threads=False,
                    block_size=len(data) + 1,
                    column_names=list(map(str, range(self.body.width))),
                ),
                arrow_csv.ParseOptions(
                    delimiter=delimiter, newlines_in_values=has_quotes, ignore_empty_lines=False
                ),
                arrow_csv.ConvertOptions(
                    include_columns=list(names.values()),
                    column_types=dict.fromkeys(names.values(), pa.string()),
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:  # a row of another width
            return None
        if has_quotes and table.num_rows != text.count("\n"):  # a cell of several lines
            return None
        columns = {position: pa.concat_arrays(table[name].chunks) for position, name in names.items()}
        if " " in text or not text.isascii() or (delimiter != "\t" and "\t" in text) or has_quotes:
            return {position: pc.utf8_trim_whitespace(column) for position, column in columns.items()}
        return columns


def _may_quote_otherwise(text: str, delimiter: str) -> bool:
    """The csv module takes a quote after spaces as the start of a quoted cell, and Arrow does not."""
    return (
        delimiter != " " and " " in text and any(start in text for start in (f'{delimiter} "', '\n "', '  "'))
    )


def _start_of_last_lines(text: str) -> int:
    end = len(text)
    for _ in range(grid.LAST_ROWS + 1):
        end = max(0, text.rfind("\n", 0, end))
    return end + 1 if end else 0
