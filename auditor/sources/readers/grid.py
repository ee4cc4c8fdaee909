"""The rows below a header, as people save them: passes over what is not data."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter

from auditor.schema.source import Source
from auditor.sources import cells
from auditor.sources.marks import CellStyle
from auditor.sources.readers import headers, streaming
from auditor.sources.readers.headers import Batch, Header, Row, count_filled, holds_numbers, is_comment
from auditor.sources.tables import ROW, VALUE, Table
from auditor.support.errors import FileError
from auditor.support.wording import counted, listed, shortened

_NOTE_WORD = r"(?i)(notes?|sources?|generated|exported|created|data source)\b"
_NOTE = rf"{_NOTE_WORD}(\.|.*:|( \S+){{3}})|[*†]|\(\d+ rows?\)"
LAST_ROWS = 5  # among which a note is looked for, unless a blank row sets it apart


class Body:
    """Sifts the rows of one table, and remembers the line of each that it keeps."""

    def __init__(self, name: str, header: Header, source: Source, *, row_names: bool = False) -> None:
        """`row_names` says that the rows have one cell more than the header, as R leaves them."""
        self.name = name
        self.names = headers.Names([], {})
        self.ended = False  # at the header of another table
        self._header = header
        self._header_rows: list[Row] = []
        self._comments = source.comments
        self._row_names = row_names
        self._has_numbers = False
        self._lines: list[Sequence[int]] = []  # of each batch
        self._starts = [0]
        self._last_label: str | None = None  # the first cell of the last row of data
        self._held_back: list[tuple[int, Row]] = []  # notes, if no data follows them
        self._possible_notes: list[int] = []  # lines
        self._blank_lines: list[int] = []
        self._hashed: list[int] = []

    @property
    def width(self) -> int:
        """The number of columns, or 0 until the header has been passed."""
        return len(self.names.names)

    @property
    def size(self) -> int:
        """The number of rows of data so far."""
        return self._starts[-1]

    def sift(self, batches: Iterable[Batch]) -> Iterator[list[Row]]:
        """The rows of data in each batch."""
        for lines, rows in batches:
            if not self.width:
                lines, rows = self._below_header(lines, rows)
            if rows and not self._is_clean(rows):
                kept = [pair for line, row in zip(lines, rows, strict=True) for pair in self._data(line, row)]
                lines, rows = array("q", [line for line, _ in kept]), [row for _, row in kept]
            if rows:
                self._has_numbers = self._has_numbers or holds_numbers(rows[0])
                self.accept(lines, rows[-1][0])
                yield rows

    def accept(self, lines: Sequence[int], last_label: str) -> None:
        """Counts rows as data."""
        self._lines.append(lines)
        self._starts.append(self.size + len(lines))
        self._last_label = last_label.strip()
        streaming.check_rows(self.name, self.size)

    def _below_header(self, lines: Sequence[int], rows: list[Row]) -> Batch:
        if not self._header.lines:
            first = next((row for row in rows if count_filled(row) and not is_comment(row)), [])
            self.names = headers.Names([str(number + 1) for number in range(len(first))], {})
            return lines, rows
        for position, line in enumerate(lines):
            if line in self._header.lines:
                row = [cell.strip() for cell in rows[position]]
                self._header_rows.append(["", *row] if self._row_names else row)
            if line == max(self._header.lines):
                self.names = headers.names_in(self._header_rows)
                return (lines[position + 1 :], rows[position + 1 :]) if self.width else ([], [])
        return [], []

    @property
    def is_settled(self) -> bool:
        """Whether nothing that came before can change how the next rows are read."""
        return bool(self.width) and not (self._held_back or self._blank_lines or self.ended)

    @property
    def telling_labels(self) -> set[str]:
        """The first cells that may mark a row as no data. Any with a # or a byte-order mark may too."""
        return {"", *(row[0] for row in self._header_rows)}

    def _is_clean(self, rows: list[Row]) -> bool:
        """A row that is no data has the wrong width, stands last, or shows it in its first cell."""
        if not self.is_settled or set(map(len, rows)) != {self.width}:
            return False
        if self.width > 1 and any(count_filled(row) == 1 for row in rows[-LAST_ROWS:]):
            return False
        firsts = set(map(itemgetter(0), rows))
        joined = "".join(firsts)
        return (
            "#" not in joined
            and "\ufeff" not in joined
            and self.telling_labels.isdisjoint(map(str.strip, firsts))
        )

    def _data(self, line: int, row: Row) -> list[tuple[int, Row]]:
        """The rows that this one shows to be data: itself, and any that were waiting for it."""
        if self.ended:
            return []
        texts = [cell.strip().removeprefix("\ufeff") for cell in row]
        if not count_filled(texts):
            self._blank_lines.append(line)
            return []
        if texts in self._header_rows:
            self._held_back, self._blank_lines = [], []
            return []
        if self._is_comment(line, row) or self._starts_another_table(line, texts):
            return []
        if self._is_note(line, texts):
            self._held_back.append((line, row))
            return []
        if count_filled(texts) > 1:
            self._possible_notes = []
        kept = [*self._held_back, (line, row)]
        for each in kept:
            self._require_width(*each)
        if self.width == 1 and self._last_label is not None:  # a blank row between two values is a gap
            kept = [*((blank, [""]) for blank in self._blank_lines), *kept]
        self._held_back, self._blank_lines, self._last_label = [], [], texts[0]
        self._has_numbers = self._has_numbers or holds_numbers(row)
        return kept

    def _is_comment(self, line: int, row: Row) -> bool:
        if not is_comment(row) or re.match(r"#[A-Z/0]+[!?]?$", row[0]):  # but not a spreadsheet's #REF!
            return False
        if self._comments is not None:
            return self._comments
        if len(row) != self.width or (count_filled(row) == 1 and not re.match(r"#\d", row[0])):
            return True
        self._hashed.append(line)
        return False

    def _starts_another_table(self, line: int, row: Row) -> bool:
        if self.width == 1 or not self._has_numbers or count_filled(row) < 2 or holds_numbers(row):
            return False
        shared = set(filter(None, row)).intersection(chain(*self._header_rows))
        is_names = "" not in row[1:] and len(set(row)) == len(row) and headers.could_be_names(row)
        if len(shared) < 2 and not (self._blank_lines and is_names):
            return False
        if not self._header.is_stated:
            raise FileError(
                f"{self.name}:{line}: a second table seems to start here. Choose one with `header`."
            )
        self.ended = True
        return True

    def _is_note(self, line: int, row: Row) -> bool:
        """A sentence alone in the first cell, unless it reads like the label of one more run."""
        text = row[0]
        if self.width == 1 or count_filled(row) > 1 or " " not in text:
            return False
        if self._held_back:
            return True
        above = self._last_label or ""
        if _first_word(text) == _first_word(above) or (self._comments is False and len(row) == self.width):
            return False
        is_failed_run = len(row) == self.width and re.fullmatch(cells.FAILURE, text.rpartition(": ")[2])
        if is_failed_run:
            return False
        if re.match(_NOTE, text) or (self._blank_lines and (len(row) == 1 or ": " in text)):
            return True
        is_sentence = text.count(" ") > above.count(" ") + 2
        has_new_colon = ": " in text and ": " not in above
        has_note_word = re.match(_NOTE_WORD, text)
        if not (is_sentence or has_new_colon or has_note_word):
            return False
        if self._comments or (len(row) == 1 and (has_new_colon or has_note_word)):
            return True
        if not re.search(cells.FAILURE, text):
            self._possible_notes.append(line)
        return False

    def _require_width(self, line: int, row: Row) -> None:
        if len(row) >= self.width and not count_filled(row[self.width :]):
            return
        header = f"the header on line {self._header.lines[0]}" if self._header.lines else "the first row"
        keys = (
            "`delimiter`, `header` or `row_names`"
            if len(row) == self.width + 1
            else "`delimiter` or `header`"
        )
        raise FileError(
            f"{self.name}:{line}: {counted(len(row), 'cell')}, but {header} has {self.width}: "
            f"{shortened(' | '.join(row))!r}. Mend the row, or set {keys}."
        )

    def line_of(self, row: int) -> int:
        """Where a row of data starts."""
        batch = bisect_right(self._starts, row) - 1
        return self._lines[batch][row - self._starts[batch]]

    def table(self, read: Callable[[int], Sequence[str]], style: CellStyle) -> Table:
        """Once all rows have been sifted."""
        lines = self._header.lines
        if not self.width:
            raise FileError(
                f"{self.name} has no header on line {max(lines)}." if lines else f"{self.name} is empty."
            )
        if 0 < len(self._hashed) < self.size:
            raise FileError(
                f"{self.name}:{self._hashed[0]}: this row starts with #, and may be data or a comment. "
                "Say which with comments: true or comments: false."
            )
        headless = not lines and self.width == 1
        names = [VALUE] if headless else list(self.names.names)
        if names[0] in ("", "Unnamed: 0"):
            names[0] = ROW
        advice = f" Line {listed(lines)} was taken as the header; `header` and `delimiter` choose another."
        if cells.number(names[0]) is not None or cells.number(names[-1]) is not None:
            advice += " With header: 0 the columns are named 1, 2 and so on."
        last = range(max(0, self.size - LAST_ROWS), self.size)
        return Table(
            self.name,
            names,
            self.size,
            read,
            lambda row: f"{self.name}:{self.line_of(row)}",
            style,
            headless=headless,
            advice=advice if lines else "",
            aliases=self.names.aliases,
            is_laid_out=True,
            possible_notes=[row for row in last if self.line_of(row) in self._possible_notes],
        )


def _first_word(text: str) -> str:
    return re.split(r"[\s\d:]", text, maxsplit=1)[0] or text[:1]
