"""The one shape that every reader produces: named columns of text, indexed on first use."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import accumulate, chain, filterfalse
from typing import Any

from auditor.numbers.values import POSITION
from auditor.sources import cells, dates
from auditor.support.errors import SelectionError
from auditor.support.wording import listed, suggestion

VALUE = "value"  # the name of the column of a table that has no header
FILE = "_file"


class Column:
    def __init__(self, name: str, written: list[str], plain: list[str]) -> None:
        self.name = name
        self.written = written  # as in the file
        self.plain = plain  # with numbers respelled, so that 0,5 is 0.5
        self.meanings: dict[Any, list[str]] = {}  # for the filters to keep what each value matched

    @cached_property
    def spellings(self) -> set[str]:
        return set(self.plain)

    @cached_property
    def respelled(self) -> dict[str, str]:
        return {} if self.written is self.plain else dict(zip(self.written, self.plain, strict=True))

    @cached_property
    def holds_labels(self) -> bool:
        return not all(
            cells.label_number(cell) is not None or cells.is_gap(cell, among_numbers=True)
            for cell in self.spellings
        )

    @cached_property
    def _by_value(self) -> dict[Decimal, list[str]]:
        """Without the bare whole numbers, which `equal_to` can spell for itself."""
        groups = defaultdict(list)
        for cell in filter(cells.NUMBER.fullmatch, filterfalse(str.isdigit, self.spellings)):
            if (value := cells.label_number(cell)) is not None:
                groups[value].append(cell)
        return dict(groups)

    def equal_to(self, value: Decimal) -> list[str]:
        whole = [f"{abs(value):.0f}"] if value >= 0 and value == value.to_integral_value() else []
        return [cell for cell in whole if cell in self.spellings] + self._by_value.get(value, [])

    @cached_property
    def by_letters(self) -> dict[str, list[str]]:
        groups = defaultdict(list)
        for cell in self.spellings:
            groups[cells.letters(cell)].append(cell)
        return dict(groups)

    def keeps_apart(self, spellings: Collection[str]) -> bool:
        """Whether these spellings of one number are different labels in this column."""
        if len(set(map(cells.without_point_zero, spellings))) < 2:
            return False
        # Among labels, 1e5 may be a code. Nothing is named 1e-2.
        may_be_codes = self.holds_labels and any(cell.isdigit() for cell in spellings)
        return cells.differ_as_labels(spellings) or may_be_codes

    def labels(self, spellings: Iterable[str]) -> dict[str, Decimal | str]:
        """What each spelling counts as when rows are grouped: 42.0 is 42, and TRUE is true."""
        labels: dict[str, Decimal | str] = {}
        for cell in set(spellings):
            value = cells.label_number(cell)
            if value is not None and not self.keeps_apart(self.equal_to(value)):
                labels[cell] = value
            else:
                labels[cell] = cell.lower() if cell.lower() in cells.TRUTH else cells.as_seen(cell)
        return labels


class Table:
    def __init__(
        self,
        name: str,
        names: Sequence[str],
        size: int,
        read: Callable[[int], list[str]],
        place: Callable[[int], str],
        *,
        decimal: str | None = None,
        delimiter: str = ",",
        headless: bool = False,
        advice: str = "",
    ) -> None:
        self.name = name
        self.names = names
        self.size = size
        self.place = place  # where a row is: file:line, or a pointer
        self.headless = headless  # bare values, which need no `column`
        self._read = read
        self._decimal = decimal
        self._delimiter = delimiter
        self._advice = advice
        self._columns: dict[str, Column] = {}
        self.indexes: dict[Any, Any] = {}  # for the filters to keep what they build

    @property
    def row_dimension(self) -> str:
        """What keys unreduced values: bare lists pair by position, and other rows only with themselves."""
        return POSITION if self.headless and len(self.names) == 1 else f"rows of {self.name}"

    def column(self, name: str) -> Column:
        if name not in self._columns:
            self._columns[name] = self._column(name)
        return self._columns[name]

    @cached_property
    def usable_names(self) -> list[str]:
        """The columns that can be read: those whose name is not repeated."""
        return [name for name, count in Counter(self.names).items() if count == 1]

    def cell(self, name: str, row: int) -> str:
        return self.column(name).plain[row]

    def _column(self, name: str) -> Column:
        written = self._read(self._position(name))
        return Column(
            name,
            written,
            dates.respelled(written)
            or cells.respelled(written, self._decimal, self._delimiter, lambda: self._marks),
        )

    @cached_property
    def _marks(self) -> set[str]:
        columns = (self._read(position) for position in range(len(self.names)))
        with_marks = [column for column in columns if "," in (joined := "".join(column)) or "." in joined]
        return cells.marks_shown(chain.from_iterable(column[:5000] for column in with_marks))

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, name in enumerate(self.names):
            positions[name.casefold()].append(position)
        return dict(positions)

    def _position(self, name: str) -> int:
        alike = self._positions.get(name.casefold(), [])
        found = [position for position in alike if self.names[position] == name] or alike
        if len(found) == 1:
            return found[0]
        if found:
            raise SelectionError(
                f"{self.name} has {len(found)} columns named {name!r} "
                f"(columns {listed([i + 1 for i in found])}). Rename all but one."
            )
        hint = suggestion(name, self.names)
        raise SelectionError(
            f"{self.name} has no column {name!r}.{hint} Its columns: {listed(self.names, 20)}.{self._advice}"
        )


class Stack(Table):
    """The files of a glob as one table, with a `_file` column."""

    def __init__(self, pattern: str, parts: dict[str, Table]) -> None:
        self._parts = parts
        tables = list(parts.values())
        starts = [0, *accumulate(table.size for table in tables)]

        def place(row: int) -> str:
            part = bisect_right(starts, row) - 1
            return tables[part].place(row - starts[part])

        names = [FILE, *dict.fromkeys(name for table in tables for name in table.names)]
        super().__init__(
            pattern, names, starts[-1], lambda _: [], place, headless=all(t.headless for t in tables)
        )

    @cached_property
    def usable_names(self) -> list[str]:
        """Only those that every file has."""
        shared = set.intersection(*(set(table.usable_names) for table in self._parts.values()))
        return [FILE, *(name for name in self.names[1:] if name in shared and name != FILE)]

    def _column(self, name: str) -> Column:
        if name == FILE:
            files = [file for file, table in self._parts.items() for _ in range(table.size)]
            return Column(name, files, files)
        parts = [table.column(name) for table in self._parts.values()]
        written = [cell for part in parts for cell in part.written]
        same = all(part.plain is part.written for part in parts)
        return Column(name, written, written if same else [cell for part in parts for cell in part.plain])


def of_values(name: str, values: list[str], place: Callable[[int], str], decimal: str | None = None) -> Table:
    return Table(name, [VALUE], len(values), lambda _: values, place, decimal=decimal, headless=True)


def text_of(value: object) -> str:
    """A value from a typed format, as the cell that a CSV export would hold."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict | list):
        return "{...}" if isinstance(value, dict) else "[...]"
    return str(value).removesuffix(" 00:00:00")  # a date that the format stores with a time
