"""Rows of cells as people save them: finds the header, and passes over what is not data."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from operator import itemgetter

from auditor import cells
from auditor.claims import Source
from auditor.errors import FileError
from auditor.tables import Table
from auditor.wording import counted, shortened

Row = list[str]
Batch = tuple[Sequence[int], list[Row]]  # line numbers, and the row that starts on each
HEAD_ROWS = 200  # how far down a header is looked for
ROW_NAMES = "_row"  # the column that R and pandas write without a name
_SEPARATOR = "\0"  # no text file holds it


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def is_comment(row: Row) -> bool:
    return bool(row) and row[0].lstrip().startswith("#")


def usual_width(rows: Iterable[Row]) -> tuple[int, int]:
    """The most common number of cells in a row, and how many rows have it."""
    widths = Counter(len(row) for row in rows if _filled(row) and not is_comment(row))
    several = [(count, width) for width, count in widths.items() if width > 1]
    count, width = max(several, default=(0, 1))
    return (width, count) if count > 1 or count >= widths[1] else (1, 0)


def _names(row: Row) -> Row:
    names = [cell.strip() for cell in row]
    if names:
        names[0] = re.sub(r"^#\s+|^#(?=[A-Za-z])", "", names[0])  # as numpy.savetxt writes a header
    return names


def _holds_numbers(row: Row) -> bool:
    return any(re.fullmatch(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?%?", cell.strip()) for cell in row)


def header_line(name: str, head: Batch, source: Source, wanted: Sequence[str]) -> int | None:
    """The line of the header: the first that names the wanted columns, or else the first full row."""
    if source.header:
        return source.header
    rows = {line: row for line, row in islice(zip(*head, strict=True), HEAD_ROWS) if _filled(row)}
    width = usual_width(rows.values())[0]
    fullest = max(
        (_filled(row) for row in rows.values() if len(row) <= width and not is_comment(row)), default=0
    )
    # A header may leave its first cell empty.
    full = [
        line
        for line, row in rows.items()
        if len(row) >= width and _filled(row) + (not row[0].strip()) > fullest / 2
    ]
    folded = {column.casefold() for column in wanted if column != ROW_NAMES}
    if folded:
        naming = [line for line, row in rows.items() if folded <= set(map(str.casefold, _names(row)))]
        if naming:
            return next((line for line in naming if line in full), naming[0])
    full = [line for line in full if not is_comment(rows[line])]
    if not full:
        return None
    first, *others = full
    above = [line for line in rows if line < first][-1:]
    if _holds_numbers(rows[first]):
        if above and len(rows[above[0]]) >= width - 1 and _filled(rows[above[0]]) > 1:
            return above[0]
        in_doubt = True
    else:
        in_doubt = bool(others) and not _holds_numbers(rows[others[0]]) and _holds_numbers(rows[others[-1]])
    # A wrong header shows itself through a missing column, unless the source names none.
    if in_doubt and not folded and source.reduce == "count":
        raise FileError(
            f"{name}:{first}: this line may or may not be the header, which decides the count. "
            "Name a `column` to count, or give the `header` line."
        )
    return first


class _Body:
    """Keeps each batch of a column as one string: a fraction of the memory, for the columns that no claim reads."""

    def __init__(self, name: str, header: Row, header_line: int, comments: bool | None) -> None:
        self.name = name
        self.header = [cell.strip() for cell in header]
        self.header_line = header_line
        self.comments = comments
        self.width = len(header)
        self.lines = array("q")
        self.columns: list[list[str]] = [[] for _ in header]
        self.held_back: tuple[int, Row] | None = None  # a note, if no data follows it
        self.blank_lines: list[int] = []
        self.hashed: list[int] = []

    def add(self, lines: Sequence[int], rows: list[Row]) -> None:
        firsts = f"\0{_SEPARATOR.join([row[0] if row else '' for row in rows])}\0"
        suspects = ("\0\0", "\0#", "\0 ", f"\0{self.header[0]}", "\ufeff")
        if (
            set(map(len, rows)) != {self.width}
            or self.held_back
            or self.blank_lines
            or any(s in firsts for s in suspects)
        ):
            kept = [pair for line, row in zip(lines, rows, strict=True) for pair in self._data(line, row)]
            lines, rows = [line for line, _ in kept], [row for _, row in kept]
        if rows:
            self.lines.extend(lines)
            for position, column in enumerate(self.columns):
                column.append(_SEPARATOR.join(map(itemgetter(position), rows)))

    def _data(self, line: int, row: Row) -> list[tuple[int, Row]]:
        filled = _filled(row)
        if not filled:
            if self.width == 1:  # in a single column, a blank row between two values is a missing value
                self.blank_lines.append(line)
            return []
        if [cell.strip().removeprefix("\ufeff") for cell in row] == self.header:
            return []
        if is_comment(row) and not re.match(r"#[A-Z/0]+[!?]?$", row[0]):
            if self.comments or (self.comments is None and (len(row) != self.width or filled == 1)):
                return []
            self.hashed.append(line)
        if filled == 1 and self.width > 1 and len(row) == 1 and " " in row[0].strip():
            self.held_back = self.held_back or (line, row)
            return []
        if len(row) < self.width or _filled(row[self.width :]) or self.held_back:
            line, row = self.held_back or (line, row)
            raise FileError(
                f"{self.name}:{line}: {counted(len(row), 'cell')}, but the header on line {self.header_line} has "
                f"{self.width}: {shortened(' | '.join(row))!r}. Mend the row, or set `delimiter` or `header`."
            )
        gaps, self.blank_lines = [(blank, [""]) for blank in self.blank_lines], []
        return [*(gaps if self.width == 1 else []), (line, row)]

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
            if header_at not in lines:
                continue
            at = lines.index(header_at)
            header = [""] * row_names + rows[at]
            names = _names(header)
            body = _Body(name, header, lines[at], source.comments) if header else None
            lines, rows = lines[at + 1 :], rows[at + 1 :]
        if body:
            body.add(lines, rows)
    if body is None:
        raise FileError(f"{name} has no header on line {header_at}." if header_at else f"{name} is empty.")
    if source.comments is None and 0 < len(body.hashed) < len(body.lines):
        raise FileError(
            f"{name}:{body.hashed[0]}: this row starts with #, and may be data or a comment. "
            "Say which with comments: true or comments: false."
        )
    if not names[0] or names[0] == "Unnamed: 0":
        names[0] = ROW_NAMES
    is_data = any(cells.number(cell) is not None for cell in chain(names[:1], names[-1:]))
    advice = f" Line {header_at} was taken as the header; `header` and `delimiter` choose another."
    return Table(
        name,
        names,
        len(body.lines),
        body.column,
        lambda row: f"{name}:{body.lines[row]}",
        decimal=source.decimal,
        delimiter=delimiter,
        advice=advice + (" The file may have no header." if is_data else ""),
    )
