"""Rows of cells as people save them: finds the header, and passes over what is not data."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from operator import itemgetter

from auditor.schema.source import Source
from auditor.sources import cells
from auditor.sources.tables import VALUE, Table
from auditor.support.errors import FileError
from auditor.support.wording import counted, shortened

Row = list[str]
Batch = tuple[Sequence[int], list[Row]]  # line numbers, and the row that starts on each
HEAD_ROWS = 100  # how far down a header is looked for
NO_HEADER = 0  # the columns are then named 1, 2, ...
ROW_NAMES = "_row"  # the column that R and pandas write without a name
_NOTE = r"(?i)^(notes?|sources?)\b|^[*†]|: "
_FAILED_RUN = r"(?i)\b(fail\w*|oom|timeout|timed out|crash\w*|diverged|pending|inf|true|false)\b"
_SEPARATOR = "\0"  # no text file holds it


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].lstrip().startswith("#")


def _names(row: Row) -> Row:
    names = [cell.strip() for cell in row]
    if names:
        names[0] = re.sub(r"^#\s+|^#(?=[A-Za-z])", "", names[0])  # as numpy.savetxt writes a header
    return names


def _holds_numbers(row: Row) -> bool:
    return any(re.fullmatch(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?%?", cell.strip()) for cell in row)


class Head:
    """The first rows of a file, among which is the header."""

    def __init__(self, name: str, batch: Batch) -> None:
        self.name = name
        self.rows = {line: row for line, row in islice(zip(*batch, strict=True), HEAD_ROWS) if _filled(row)}
        plain = [row for row in self.rows.values() if not is_comment(row)]
        widths = Counter(map(len, plain))
        count, width = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 1))
        # The most common number of cells, and how many rows have it. One comma does not make a table.
        self.width, self.agreeing = (width, count) if count > 1 or count >= widths[1] else (1, 0)
        self._fullest = max((_filled(row) for row in plain if len(row) <= self.width), default=0)
        self._names: dict[int, set[str]] = {}
        self._full: dict[int, bool] = {}

    def _is_full(self, line: int) -> bool:
        if line not in self._full:
            row = self.rows[line]  # a header may leave its first cell empty
            self._full[line] = len(row) >= self.width and _filled(row) + (not row[0]) > self._fullest / 2
        return self._full[line]

    def header_line(self, source: Source, wanted: Sequence[str]) -> int | None:
        """The first line that names the wanted columns, or else the first full row."""
        # A wrong guess shows itself through a missing column, unless the source only counts rows.
        only_counts = source.reduce == "count" and set(wanted) <= {ROW_NAMES}
        if source.header is not None:
            return source.header
        if (
            not wanted
            and self.width == 1
            and all(is_comment(row) or _holds_numbers(row) for row in self.rows.values())
        ):
            return NO_HEADER if self.rows else None
        return self.naming(wanted) or self._guess(must_be_sure=only_counts)

    def naming(self, wanted: Sequence[str]) -> int | None:
        folded = {column.casefold() for column in wanted if column != ROW_NAMES}
        found = None
        for line, row in self.rows.items() if folded else ():
            if line not in self._names:
                self._names[line] = set(map(str.casefold, _names(row)))
            if folded <= self._names[line]:
                if self._is_full(line):
                    return line
                found = found or line
        return found

    def _guess(self, *, must_be_sure: bool) -> int | None:
        rows = self.rows
        full = [line for line in rows if self._is_full(line) and not is_comment(rows[line])]
        if not full:
            return None
        first, *others = full
        above = [line for line in rows if line < first][-1:]
        if _holds_numbers(rows[first]):
            if above and len(rows[above[0]]) >= self.width - 1 and _filled(rows[above[0]]) > 1:
                return above[0]
            in_doubt = True
        else:
            in_doubt = (
                bool(others) and not _holds_numbers(rows[others[0]]) and _holds_numbers(rows[others[-1]])
            )
        if in_doubt and must_be_sure:
            raise FileError(
                f"{self.name}:{first}: this line may or may not be the header, which decides the count. "
                "Name a `column` to count, or give the `header` line."
            )
        return first


class _Body:
    """Keeps each batch of a column as one string, so that unread columns take little memory."""

    def __init__(self, name: str, header: Row, header_line: int, source: Source) -> None:
        self.name = name
        self.header = [cell.strip() for cell in header]
        self.header_line = header_line
        self.source = source
        self.has_data = self.has_numbers = self.ended = False
        self.width = len(header)
        self.lines: list[Sequence[int]] = []  # of each batch
        self.starts = [0]
        self.columns: list[list[str]] = [[] for _ in header]
        self.held_back: tuple[int, Row] | None = None  # a note, if no data follows it
        self.blank_lines: list[int] = []
        self.hashed: list[int] = []

    def add(self, lines: Sequence[int], rows: list[Row]) -> None:
        if self._needs_sifting(rows):
            kept = [pair for line, row in zip(lines, rows, strict=True) for pair in self._data(line, row)]
            lines, rows = [line for line, _ in kept], [row for _, row in kept]
        if rows:
            self.has_data, self.has_numbers = True, self.has_numbers or _holds_numbers(rows[0])
            self.lines.append(lines)
            self.starts.append(self.size + len(rows))
            for position, column in enumerate(self.columns):
                column.append(_SEPARATOR.join(map(itemgetter(position), rows)))

    def _needs_sifting(self, rows: list[Row]) -> bool:
        """A row that is no data has the wrong width, stands last, or shows it in its first cell."""
        if self.held_back or self.blank_lines or self.ended or set(map(len, rows)) != {self.width}:
            return True
        if self.width > 1 and any(_filled(row) == 1 for row in rows[-5:]):  # a note below the table
            return True
        firsts = set(map(itemgetter(0), rows))
        joined = "".join(firsts)
        return "" in firsts or "#" in joined or "\ufeff" in joined or self.header[0] in map(str.strip, firsts)

    @property
    def size(self) -> int:
        return self.starts[-1]

    def line_of(self, row: int) -> int:
        batch = bisect_right(self.starts, row) - 1
        return self.lines[batch][row - self.starts[batch]]

    def _data(self, line: int, row: Row) -> list[tuple[int, Row]]:
        filled = _filled(row)
        if self.ended:
            return []
        if not filled:
            self.blank_lines.append(line)
            return []
        texts = [cell.strip().removeprefix("\ufeff") for cell in row]
        if texts == self.header and self.header_line:
            self.held_back, self.blank_lines = None, []
            return []
        if is_comment(row) and not re.match(r"#[A-Z/0]+[!?]?$", row[0]):
            if self.source.comments or (
                self.source.comments is None and (len(row) != self.width or filled == 1)
            ):
                return []
            self.hashed.append(line)
        if self.width > 1 and self._is_another_header(texts):
            self.ended = bool(self.source.header)
            if self.ended:
                return []
            raise FileError(
                f"{self.name}:{line}: a second table seems to start here. Choose one with `header`."
            )
        is_note = filled == 1 and self.width > 1 and " " in texts[0]
        stands_apart = len(row) == 1 and self.blank_lines
        if is_note and (stands_apart or self.held_back or re.search(_NOTE, texts[0])):
            self.held_back = self.held_back or (line, row)
            return []
        if len(row) < self.width or _filled(row[self.width :]) or self.held_back:
            line, row = self.held_back or (line, row)
            size = counted(1 if self.held_back else len(row), "cell")
            raise FileError(
                f"{self.name}:{line}: {size}, but the "
                f"header on line {self.header_line} has {self.width}: {shortened(' | '.join(row))!r}. "
                "Mend the row, or set `delimiter` or `header`."
            )
        # In a single column, a blank row between two values is a missing value.
        gaps = [(blank, [""]) for blank in self.blank_lines if self.width == 1 and self.has_data]
        self.blank_lines, self.has_data = [], True
        self.has_numbers = self.has_numbers or _holds_numbers(row)
        return [*gaps, (line, row)]

    def _is_another_header(self, row: Row) -> bool:
        if not self.has_numbers or _holds_numbers(row) or _filled(row) < 2:
            return False
        has_gaps = any(cell and cells.is_gap(cell, among_numbers=True) for cell in row) or "" in row[1:]
        could_be_names = (
            not has_gaps and len(set(row)) == len(row) and not re.search(_FAILED_RUN, " ".join(row[1:]))
        )
        return len(set(filter(None, row)) & set(self.header)) > 1 or bool(self.blank_lines and could_be_names)

    def column(self, position: int) -> list[str]:
        text = _SEPARATOR.join(self.columns[position])
        column = text.split(_SEPARATOR) if self.lines else []
        return (
            list(map(str.strip, column)) if not text.isascii() or any(s in text for s in " \t\n") else column
        )


def table_of(
    name: str,
    batches: Iterable[Batch],
    header_at: int | None,
    source: Source,
    *,
    delimiter: str = ",",
    row_names: bool = False,
) -> Table:
    """`row_names` says that the rows have one cell more than the header, as R's write.table leaves them."""
    body, names = None, []
    for lines, rows in batches:
        if body is None:
            if header_at == NO_HEADER:
                first = next((row for row in rows if _filled(row) and not is_comment(row)), [])
                at, header = -1, [str(number + 1) for number in range(len(first))]
            elif header_at in lines:
                at = lines.index(header_at)
                header = [""] * row_names + rows[at]
            else:
                continue
            names = _names(header)
            body = _Body(name, header, header_at or 0, source) if header else None
            lines, rows = lines[at + 1 :], rows[at + 1 :]
        if body:
            body.add(lines, rows)
    if body is None:
        raise FileError(f"{name} has no header on line {header_at}." if header_at else f"{name} is empty.")
    if source.comments is None and 0 < len(body.hashed) < body.size:
        raise FileError(
            f"{name}:{body.hashed[0]}: this row starts with #, and may be data or a comment. "
            "Say which with comments: true or comments: false."
        )
    if header_at == NO_HEADER and len(names) == 1:
        names = [VALUE]
    if not names[0] or names[0] == "Unnamed: 0":
        names[0] = ROW_NAMES
    is_data = any(cells.number(cell) is not None for cell in chain(names[:1], names[-1:]))
    advice = f" Line {header_at} was taken as the header; `header` and `delimiter` choose another."
    return Table(
        name,
        names,
        body.size,
        body.column,
        lambda row: f"{name}:{body.line_of(row)}",
        decimal=source.decimal,
        delimiter=delimiter,
        headless=header_at == NO_HEADER and len(names) == 1,
        advice=advice + (" With header: 0 the columns are named 1, 2 and so on." if is_data else ""),
    )
