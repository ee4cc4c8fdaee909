"""The cells of one column, and the few bulk operations that all selecting is built from.

What a cell means is decided elsewhere, once for each spelling. `ListedCells` does the bulk work in Python,
and `packed.PackedCells` with Arrow.
"""

from __future__ import annotations

import operator
import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain, compress, filterfalse, takewhile
from typing import TypeVar

from auditor.numbers.statistics import statistic
from auditor.sources import cells
from auditor.sources.cells import Doubt

Rows = Sequence[int]  # a memoryview of 32-bit numbers where there are many
Test = Callable[[str], bool | None]  # None for a cell that it cannot judge
Label = TypeVar("Label", bound=Hashable)

ORDERINGS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}
_FEW_ROWS = 64  # fewer than this are quicker to test than to look up


class NumberRange:
    """A test of numbers. Its ends let a store pass over the cells that lie far from them."""

    def __init__(self, limits: Mapping[str, Decimal]) -> None:
        self._limits = limits
        self.low = max((limits[name] for name in ("gt", "ge") if name in limits), default=Decimal("-inf"))
        self.high = min((limits[name] for name in ("lt", "le") if name in limits), default=Decimal("inf"))

    def __call__(self, cell: str) -> bool | None:
        value = cells.number(cell)
        if value is None:
            return None
        return all(ORDERINGS[name](value, limit) for name, limit in self._limits.items())


def concatenated(parts: Sequence[Rows]) -> Rows:
    """The rows of each part in turn."""
    if not any(isinstance(part, memoryview) for part in parts):
        return list(chain(*parts))
    rows = array("i")
    for part in parts:
        if isinstance(part, memoryview):
            rows.frombytes(part.tobytes())
        else:
            rows.extend(part)
    return memoryview(rows)


class Cells(Sequence[str]):
    """The text of each row of a column. Methods that take rows keep their order."""

    @cached_property
    def spellings(self) -> Collection[str]:
        """Each different cell."""
        return self.distinct(range(len(self)))

    @cached_property
    def doubts(self) -> Collection[Doubt]:
        """Each different cell that is in doubt."""
        return [cell for cell in self.spellings if isinstance(cell, Doubt)]

    def holds(self, cell: str) -> bool:
        """Whether any row has this cell."""
        return cell in self.spellings

    def at(self, rows: Rows) -> list[str]:
        """The cells of some rows."""
        return list(map(self.__getitem__, rows))

    def distinct(self, rows: Rows) -> set[str]:
        """Each different cell of some rows."""
        return set(self.at(rows))

    def others_than_numbers(self, rows: Rows) -> Iterator[str]:
        """The cells of some rows that are not bare numbers, each at least once."""
        return filterfalse(cells.NUMBER.fullmatch, self.at(rows))

    def run_together(self) -> Iterable[str]:
        """All text with nothing between the cells, to see quickly whether a character occurs."""
        return ["".join(self)]

    @cached_property
    def _words(self) -> list[str]:
        return sorted(filterfalse(cells.NUMBER.fullmatch, self.spellings))

    def matching(self, pattern: str, *, numbers: bool) -> Iterator[str]:
        """The cells that a pattern matches whole, each at least once. The pattern must suit RE2 too.

        `numbers` says whether it could match a bare number.
        """
        return filter(re.compile(pattern).fullmatch, self.spellings if numbers else self._words)

    def beginning_with(self, prefix: str) -> set[str]:
        """The different cells, other than numbers, that have this start."""
        following = map(self._words.__getitem__, range(bisect_left(self._words, prefix), len(self._words)))
        return set(takewhile(lambda cell: cell.startswith(prefix), following))

    @cached_property
    def _by_value(self) -> dict[Decimal, list[str]]:
        """Without the bare whole numbers, which `look_up` can spell for itself."""
        groups = defaultdict(list)
        for cell in filter(cells.NUMBER.fullmatch, filterfalse(str.isdigit, self.spellings)):
            if (value := cells.label_number(cell)) is not None:
                groups[value].append(cell)
        return dict(groups)

    def spellings_of(self, value: Decimal) -> list[str]:
        """The different cells that stand for a number."""
        return self.look_up(value)

    def look_up(self, value: Decimal) -> list[str]:
        """`spellings_of` through an index of all cells, for a caller that will ask about most of them."""
        found = self._by_value.get(value, [])
        if value >= 0 and value == value.to_integral_value():
            whole = f"{value.copy_abs():.0f}"
            if whole in self.spellings:
                return [whole, *found]
        return found

    def among(self, rows: Rows, spellings: Collection[str]) -> Rows:
        """The rows that have one of these cells."""
        allowed = set(spellings)
        return list(compress(rows, map(allowed.__contains__, self.at(rows))))

    def passing(self, rows: Rows, test: Test) -> tuple[Rows, set[str]]:
        """The rows that do not fail a test, and the cells among them that it cannot judge."""
        texts = self.at(rows)
        answers = {cell: test(cell) for cell in set(texts)}
        kept = [row for row, cell in zip(rows, texts, strict=True) if answers[cell] is not False]
        return kept, {cell for cell, answer in answers.items() if answer is None}

    def grouped(self, rows: Rows, labels: Mapping[str, Label]) -> Mapping[Label, Rows]:
        """The rows under the label of their cell, in the order in which the labels appear."""
        groups = defaultdict(list)
        for row, cell in zip(rows, self.at(rows), strict=True):
            groups[labels[cell]].append(row)
        return dict(groups)

    def statistics(self, how: str | Decimal, groups: Iterable[Rows]) -> Iterator[Decimal]:
        """A statistic of each group of rows, whose cells are all numbers."""
        for rows in groups:
            yield statistic(how, list(map(Decimal, self.at(rows))))

    def respelled(self, respell: Callable[[str], str]) -> Cells:
        """With each cell replaced by a function of it."""
        replacements = {cell: respell(cell) for cell in self.spellings}
        return ListedCells(map(replacements.__getitem__, self))

    def filled_down(self) -> Cells:
        """With each empty cell replaced by the one above it."""
        return ListedCells(filled(self))


def filled(texts: Iterable[str]) -> Iterator[str]:
    """Each text, or the last one before it if it is empty or a ditto mark."""
    last = ""
    for text in texts:
        if text not in cells.AS_ABOVE:
            last = text
        yield last


class ListedCells(list[str], Cells):
    """Cells in a list. Rows that many claims start from are indexed: all rows, and an index's own tuples."""

    @cached_property
    def spellings(self) -> Collection[str]:
        return set(self)

    @cached_property
    def _indexes(self) -> dict[Hashable, tuple[Rows, dict[str, Rows]]]:
        return {}

    @cached_property
    def _orders(self) -> dict[Hashable, tuple[Rows, list[tuple[Decimal, int]], list[int]]]:
        return {}

    def at(self, rows: Rows) -> list[str]:
        if len(rows) < 2:
            return [self[rows[0]]] if rows else []
        return list(operator.itemgetter(*rows)(self))

    def among(self, rows: Rows, spellings: Collection[str]) -> Rows:
        key = _shared(rows)
        if key is None:
            return super().among(rows, spellings)
        if key not in self._indexes:
            self._indexes[key] = rows, self._index(rows)
        _, index = self._indexes[key]
        if len(spellings) == 1:
            [cell] = spellings
            return index.get(cell, ())
        return sorted(chain.from_iterable(index.get(cell, ()) for cell in set(spellings)))

    def _index(self, rows: Rows) -> dict[str, Rows]:
        texts = self if rows == range(len(self)) else self.at(rows)
        groups = defaultdict(list)
        for row, cell in zip(rows, texts, strict=True):
            groups[cell].append(row)
        return {cell: tuple(group) for cell, group in groups.items()}

    def passing(self, rows: Rows, test: Test) -> tuple[Rows, set[str]]:
        key = _shared(rows)
        if key is None or not isinstance(test, NumberRange):
            return super().passing(rows, test)
        if key not in self._orders:
            values = {cell: cells.number(cell) for cell in self.distinct(rows)}
            numbered = [(value, row) for row in rows if (value := values[self[row]]) is not None]
            numbered.sort(key=operator.itemgetter(0))
            self._orders[key] = rows, numbered, [row for row in rows if values[self[row]] is None]
        _, numbered, others = self._orders[key]
        start = bisect_left(numbered, test.low, key=operator.itemgetter(0))
        stop = bisect_right(numbered, test.high, key=operator.itemgetter(0))
        return super().passing(sorted([row for _, row in numbered[start:stop]] + others), test)


def _shared(rows: Rows) -> Hashable | None:
    """A key for rows that are worth an index. The index holds on to them, which keeps their id theirs."""
    if type(rows) is tuple and len(rows) > _FEW_ROWS:
        return id(rows)
    return rows if type(rows) is range else None
