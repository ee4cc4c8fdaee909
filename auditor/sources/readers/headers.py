"""Finds the header among the first rows of a sheet or a CSV file. It may take several rows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, pairwise, takewhile, zip_longest
from typing import NamedTuple

from auditor.schema.source import Source
from auditor.sources import cells
from auditor.sources.storage import filled
from auditor.sources.tables import ROW
from auditor.support.errors import FileError

Row = list[str]
Batch = tuple[Sequence[int], list[Row]]  # line numbers, and the row that starts on each
HEAD_ROWS = 100  # how far down a header is looked for
_MOST_LEVELS = 3
_MOST_TITLES = 10  # rows above a header of several levels


class Header(NamedTuple):
    """The lines that name the columns. With none, the columns are named 1, 2 and so on."""

    lines: tuple[int, ...]
    is_stated: bool = False


class Names(NamedTuple):
    """What a header calls the columns."""

    names: Row
    aliases: Mapping[str, Sequence[int]]  # the name on one level alone


def count_filled(row: Row) -> int:
    """How many cells are not empty."""
    return len(row) - row.count("")


def is_comment(row: Row) -> bool:
    """Whether a row starts with #."""
    return bool(row) and row[0].lstrip().startswith("#")


def holds_numbers(row: Row) -> bool:
    """Whether any cell is a number, however it is dressed."""
    return any(re.fullmatch(r"[-+−]?[\d.,]*\d([eE][-+]?\d+)?%?", cell.strip()) for cell in row)


def could_be_names(row: Row) -> bool:
    """Whether a row holds nothing that marks a run without results."""
    has_gaps = any(cell and cells.is_gap(cell, among_numbers=True) for cell in row)
    words = " ".join(row[1:])
    return not (has_gaps or re.search(cells.FAILURE, words) or re.search(r"(?i)\b(inf|true|false)\b", words))


def _stripped(row: Row) -> Row:
    names = [cell.strip() for cell in row]
    if names:
        names[0] = re.sub(r"^#\s+|^#(?=[A-Za-z])", "", names[0])  # as numpy.savetxt writes a header
    return names


def _index_width(row: Row) -> int:
    """For the row in which pandas names the index below a header of several levels. Otherwise 0."""
    width = len(list(takewhile(bool, row)))
    return width if width == count_filled(row) < len(row) and not holds_numbers(row) else 0


def names_in(rows: Sequence[Row]) -> Names:
    """The levels of a column are joined with a point, as in acc.mean."""
    levels = [list(level) for level in zip(*zip_longest(*map(_stripped, rows), fillvalue=""), strict=True)]
    if len(levels) < 2:
        return Names(levels[0] if levels else [], {})
    index: Row = []
    if width := _index_width(levels[-1]):
        index = levels.pop()[:width]
    *upper, lowest = [[re.sub(r"^Unnamed: \d+_level_\d+$", "", cell) for cell in level] for level in levels]
    if len(set(filter(None, lowest))) < count_filled(lowest):  # a name may then span the cells to its right
        upper = [list(filled(level)) for level in upper]
    names, aliases = list(index), defaultdict(list)
    for position, column in islice(enumerate(zip(*upper, lowest, strict=True)), len(index), None):
        parts = list(dict.fromkeys(filter(None, column)))
        names.append(".".join(parts))
        for part in parts:
            aliases[part].append(position)
    return Names(names, dict(aliases))


class Head:
    """The first rows of a file, among which is the header."""

    def __init__(self, name: str, batch: Batch) -> None:
        self.name = name
        numbered = islice(zip(*batch, strict=True), HEAD_ROWS)
        self.rows = {line: row for line, row in numbered if count_filled(row)}
        plain = [row for row in self.rows.values() if not is_comment(row)]
        widths = Counter(map(len, plain))
        count, width = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 1))
        # The most common number of cells, and how many rows have it. One comma does not make a table.
        self.width, self.agreeing = (width, count) if count > 1 or count >= widths[1] else (1, 0)
        self._fullest = max((count_filled(row) for row in plain if len(row) <= self.width), default=0)
        self._names: dict[int, set[str]] = {}

    def header(self, source: Source, wanted: Sequence[str]) -> Header:
        """As stated, or the first line that names the wanted columns, or else the first full row."""
        if isinstance(source.header, tuple):
            return Header(source.header, is_stated=True)
        if source.header is not None:
            return Header((source.header,), is_stated=True) if source.header else Header(())
        if (
            not wanted
            and self.width == 1
            and all(is_comment(row) or holds_numbers(row) for row in self.rows.values())
        ):
            return Header(())
        line = self._naming(wanted)
        if self._levels and (line is None or line in self._levels):
            return Header(self._levels)
        # A wrong guess shows itself through a missing column, unless the source only counts rows.
        only_counts = source.reduce == "count" and set(wanted) <= {ROW}
        return Header((line or self._guess(must_be_sure=only_counts),))

    def has_columns(self, wanted: Sequence[str]) -> bool:
        """Whether some header here names them all."""
        names, aliases = names_in([self.rows[line] for line in self._levels])
        stacked = {name.casefold() for name in (*names, *aliases)}
        return bool(self._naming(wanted)) or stacked.issuperset(map(str.casefold, wanted))

    def _is_full(self, line: int) -> bool:
        return len(self.rows[line]) >= self.width and self._filled[line] > self._fullest / 2

    @cached_property
    def _filled(self) -> dict[int, int]:
        """The filled cells of each row. The first always counts, since a header may leave it empty."""
        return {line: count_filled(row[1:]) + 1 for line, row in self.rows.items()}

    def _naming(self, wanted: Sequence[str]) -> int | None:
        folded = {column.casefold() for column in wanted if column != ROW}
        if not folded:
            return None
        found = None
        for line, row in self.rows.items():
            if line not in self._names:
                self._names[line] = set(map(str.casefold, _stripped(row)))
            if folded <= self._names[line]:
                if self._is_full(line):
                    return line
                found = found or line
        return found

    def _guess(self, *, must_be_sure: bool) -> int:
        rows = self.rows
        full = [line for line in rows if self._is_full(line) and not is_comment(rows[line])]
        if not full:
            raise FileError(f"{self.name} is empty.")
        first, *others = full
        above = [line for line in rows if line < first][-1:]
        if holds_numbers(rows[first]):
            if above and len(rows[above[0]]) >= self.width - 1 and count_filled(rows[above[0]]) > 1:
                return above[0]
            in_doubt = True
        else:
            in_doubt = bool(others) and not holds_numbers(rows[others[0]]) and holds_numbers(rows[others[-1]])
        if in_doubt and must_be_sure:
            raise FileError(
                f"{self.name}:{first}: this line may or may not be the header, which decides the count. "
                "Name a `column` to count, or give the `header` line."
            )
        return first

    @cached_property
    def _levels(self) -> tuple[int, ...]:
        """The lines of a header with several levels, or none."""
        lines = [line for line, row in self.rows.items() if len(row) == self.width and not is_comment(row)]
        rows = [_stripped(self.rows[line]) for line in lines[: _MOST_TITLES + _MOST_LEVELS + 5]]
        for start, top in enumerate(rows[:_MOST_TITLES]):
            if count := _count_header_rows(rows[start:]):
                return tuple(lines[start : start + count])
            if count_filled(top) > 1 and len(set(top)) > 1 and self._is_full(lines[start]):
                break  # an ordinary header
        return ()


def _has_repeats(row: Row) -> bool:
    return any(left and left == right for left, right in pairwise(row))


def _count_header_rows(rows: list[Row]) -> int:
    """How many of these rows make a header of several levels, or 0."""
    top = rows[0]
    if len(rows) < 3 or (top[0] and len(set(filter(None, top))) == 1):  # a title
        return 0
    for count in range(2, min(_MOST_LEVELS + 1, len(rows) - 1)):
        width = _index_width(rows[count])
        if width and all(top[width:]) and not any(top[: width - 1]):
            is_unlabelled = not any(level[0] for level in rows[:count])
            if (is_unlabelled or _has_repeats(top)) and _are_different(rows[: count + 1]):
                return count + 1
    for count in range(2, min(_MOST_LEVELS + 1, len(rows))):
        lowest = rows[count - 1]
        if holds_numbers(lowest) or not could_be_names(lowest):
            break
        below = [
            cell for row in rows[count : count + 3] for cell, name in zip(row, lowest, strict=True) if name
        ]
        spans = len(set(filter(None, lowest))) < count_filled(lowest) and count_filled(top) > 1 and "" in top
        is_level = _has_repeats(top) or spans or (not lowest[0] and rows[count][0] and count_filled(top) > 1)
        if is_level and holds_numbers(below) and holds_numbers(rows[count]) and _are_different(rows[:count]):
            return count
    return 0


def _are_different(rows: list[Row]) -> bool:
    names = list(filter(None, names_in(rows).names))
    return len(set(names)) == len(names)
