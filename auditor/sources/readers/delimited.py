"""CSV and TSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib import import_module
from itertools import accumulate, chain, islice
from operator import itemgetter
from typing import Any

from auditor.schema.source import Source
from auditor.sources import cells, tables
from auditor.sources.readers import File, ending_of, headers, streaming
from auditor.sources.readers.grid import Body
from auditor.sources.readers.headers import Batch, Header, Row
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import FileError

_DELIMITERS = ("\t", ";", "|", ",")  # a comma comes last, since it may also be a decimal mark
_SEPARATOR_LINE = r'"?sep=(.)"?(?=\n)'  # Excel's way to name the delimiter
_NAME_OF_LABELS = r"(?i)(.*[ _.])?(name|label|model|method|algorithm|system|dataset|task|metric|variable)"
_PLAIN_TEXT = (".txt", ".dat")
_RULE = r"(?m)^[ |+:]*+[-=]{2}[-=+|: ]*$"  # as tabulate, Markdown and psql draw one
_BATCH_ROWS = 2000
_TOP_CHARACTERS = 2**20  # in which the header is looked for


class Reader:
    """Finds the delimiter and the header. A small file is then read whole, and a large one in blocks."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._is_large = streaming.is_large(file)
        text = _top(file) if self._is_large else file.text()
        given = "\t" if file.source.delimiter == "tab" else file.source.delimiter
        if stated := re.match(_SEPARATOR_LINE, text):
            given = given or stated[1]
        self._text = prepared(text, file.name, is_first=True)
        top = self._text[:_TOP_CHARACTERS]
        present = [mark for mark in _DELIMITERS if mark == "," or mark in top]
        if ending_of(file.name) in _PLAIN_TEXT:
            present.append(" ")
        candidates = [given] if given else present
        heads = {delimiter: self._head(top, delimiter) for delimiter in candidates}
        self._delimiter = max(heads, key=lambda delimiter: heads[delimiter].agreeing)
        if not heads[self._delimiter].agreeing and not given:
            self._delimiter = ","
        self._head_rows = heads[self._delimiter]
        self._tables: dict[Header, Table] = {}

    def _head(self, text: str, delimiter: str) -> headers.Head:
        return headers.Head(self._file.name, next(batches(text, delimiter, size=headers.HEAD_ROWS), ([], [])))

    def addresses(self) -> list[dict[str, Any]]:
        return [{}]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        header = self._head_rows.header(source, wanted)
        if header not in self._tables:
            row_names = self._has_row_names(header)

            def new_body() -> Body:
                return Body(self._file.name, header, source, row_names=row_names)

            if self._is_large:
                large = import_module(f"{__name__}_large")
                self._tables[header] = large.Passes(self._file, self._delimiter, new_body).table()
            else:
                self._tables[header] = self._whole(new_body())
        return self._tables[header]

    def _whole(self, body: Body) -> Table:
        parsed, unclosed = closed_batches(self._text, self._delimiter)
        if unclosed:
            raise unclosed_quote(self._file.name, unclosed)
        rows = list(chain.from_iterable(body.sift(parsed)))
        style = tables.style_of(
            self._file.source, self._delimiter, lambda: [column_of(rows, at) for at in range(body.width)]
        )
        return body.table(lambda position: column_of(rows, position), style)

    def _has_row_names(self, header: Header) -> bool:
        """R's write.table gives the row names no cell in the header. A last delimiter looks much the same."""
        if self._file.source.row_names is not None:
            return self._file.source.row_names
        rows = self._head_rows.rows
        if len(header.lines) != 1 or header.lines[0] not in rows:
            return False
        line = header.lines[0]
        body = [row for number, row in rows.items() if number > line and not headers.is_comment(row)]
        if not body or any(len(row) != len(rows[line]) + 1 for row in body):
            return False
        labels = [row[0] for row in body]
        if len(set(labels)) < len(labels) or any("." in label and cells.number(label) for label in labels):
            return False
        is_quoted = all(text.startswith('"') for text in islice(io.StringIO(self._text), line - 1, line + 1))
        is_like_r = is_quoted or self._delimiter == "\t"
        if any(row[-1] for row in body):
            return is_like_r
        if not is_like_r and _heads_the_labels(rows[line][0], body):
            return False
        raise FileError(
            f"{self._file.name}:{line}: each row has one cell more than the header. Either the first "
            "is a row name, as R writes it, or the rows end with a delimiter. "
            "Say which with row_names: true or row_names: false."
        )


def _heads_the_labels(name: str, body: list[Row]) -> bool:
    """Whether the header's first name fits the first cells, and cannot fit the numbers beside them."""
    fits = all(cells.number(row[0]) is None and cells.number(row[1]) is not None for row in body)
    return fits and bool(re.fullmatch(_NAME_OF_LABELS, name.strip()))


def _top(file: File) -> str:
    """Enough of a large file to find the header in."""
    text = ""
    with closing(streaming.blocks(file)) as blocks:
        for block in blocks:
            text += block
            if text.count("\n") > headers.HEAD_ROWS or len(text) > _TOP_CHARACTERS:
                break
    return text


def prepared(text: str, name: str, *, is_first: bool) -> str:
    """Whole lines, without what would mislead the csv module. Each line keeps its number."""
    if is_first and (stated := re.match(_SEPARATOR_LINE, text)):
        text = text[stated.end() :]
    if ending_of(name) in _PLAIN_TEXT and ("--" in text or "==" in text):
        text = re.sub(_RULE, "", text)
    if "#" not in text:
        return text
    text = re.sub(r"(?m)^# +(?=[A-Za-z])", "#", text)  # or the # of a header would be a cell of its own
    return re.sub(r"(?m)^#.*", _with_quotes_paired, text)


def _with_quotes_paired(comment: re.Match[str]) -> str:
    """An unpaired quote in a comment would swallow the rows below it."""
    return comment[0].replace('"', "'") if comment[0].count('"') % 2 else comment[0]


@contextmanager
def _long_cells_allowed() -> Iterator[None]:
    """The limit belongs to the whole process, so it is put back."""
    before = csv.field_size_limit(limits.ARTIFACT_BYTES)
    try:
        yield
    finally:
        csv.field_size_limit(before)


def batches(text: str, delimiter: str, first_line: int = 1, size: int = _BATCH_ROWS) -> Iterator[Batch]:
    """The rows of some text, with the line that each starts on."""
    data = io.BytesIO(text.encode(errors="replace"))  # a StringIO would take four bytes for each character
    stream = io.TextIOWrapper(data, encoding="utf-8", newline="\n")
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    while True:
        first = first_line + reader.line_num
        with _long_cells_allowed():
            rows = list(islice(reader, size))
        if not rows:
            return
        lines: Sequence[int] = range(first, first_line + reader.line_num)
        if len(lines) != len(rows):
            lines = list(accumulate((1 + "".join(row).count("\n") for row in rows[:-1]), initial=first))
        yield lines, rows


def closed_batches(text: str, delimiter: str, first_line: int = 1) -> tuple[list[Batch], int | None]:
    """The rows that end within the text, and the line of a last one whose quote is still open."""
    # The csv module does not report an open quote. It shows in that an added blank line joins the cell.
    *whole, (lines, rows) = batches(text.removesuffix("\n") + "\n\n", delimiter, first_line)
    return [*whole, (lines[:-1], rows[:-1])], lines[-1] if rows[-1] else None


def unclosed_quote(name: str, line: int) -> FileError:
    """The error for a cell that would take in the rest of the file."""
    return FileError(f"{name}:{line}: a quote opens here and never closes.")


def column_of(rows: list[Row], position: int) -> list[str]:
    """The cells at one position, without the spaces around them."""
    return list(map(str.strip, map(itemgetter(position), rows)))
