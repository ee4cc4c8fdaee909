"""One column of a table: its cells as written, and as they are compared."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from functools import cached_property
from typing import Any, TypeVar

from auditor.sources import cells, dates
from auditor.sources.storage import Cells

T = TypeVar("T")


class Column:
    """`written` is as in the file. In `plain`, numbers and dates are respelled, so that 0,5 is 0.5."""

    def __init__(
        self, name: str, written: Cells, plain: Cells, merged: Mapping[int, int] | None = None
    ) -> None:
        self.name = name
        self.written = written
        self.plain = plain
        self.merged = merged or {}  # for each row of a merged cell, the first of them
        self._remembered: dict[object, Any] = {}

    def remembered(self, key: object, work_out: Callable[..., T], *arguments: Any) -> T:
        """Something about the column that is worked out once for all claims."""
        found: T | None = self._remembered.get(key)
        if found is None:
            found = self._remembered[key] = work_out(*arguments)
        return found

    def derived(self, key: object, respell: Callable[[str], str]) -> Column:
        """The column with its cells read in another way, which `key` names."""
        return self.remembered(
            key, lambda: Column(self.name, self.written, self.plain.respelled(respell), self.merged)
        )

    @property
    def spellings(self) -> Collection[str]:
        """Each different cell."""
        return self.plain.spellings

    def plain_of(self, text: str) -> str:
        """What the column makes of a cell that is written like this."""
        if self.written is self.plain or not self.written.holds(text):
            return text
        return self.plain[self.written.among(range(len(self.written)), [text])[0]]

    @cached_property
    def holds_labels(self) -> bool:
        """Whether any cell is neither a number nor a gap."""
        others = self.plain.others_than_numbers(range(len(self.plain)))
        if not all(cells.is_gap(cell, among_numbers=True) for cell in others):
            return True
        return any(self.plain.matching(cells.PADDED.pattern, numbers=True))

    @cached_property
    def gaps(self) -> set[str]:
        """The cells that are missing values if the column holds numbers."""
        words = "|".join(map(re.escape, sorted(cells.GAP_WORDS)))
        return set(self.plain.matching(f"(?i)(?:{words})", numbers=False))

    @cached_property
    def has_percentages(self) -> bool:
        """Whether any number is written with a % sign."""
        return self.written is not self.plain and any(self.written.matching(".*[0-9].?%", numbers=False))

    @cached_property
    def by_letters(self) -> dict[str, list[str]]:
        """The spellings that differ only in letter case, spacing or a last full stop."""
        groups = defaultdict(list)
        for cell in self.spellings:
            groups[cells.letters(cell)].append(cell)
        return dict(groups)

    def keeps_apart(self, spellings: Collection[str]) -> bool:
        """Whether these spellings of one number are different labels in this column."""
        if len(set(map(cells.without_point_zero, spellings))) < 2:
            return False
        # Among labels, 1e5 may be a code. Nothing is named 1e-2.
        may_be_codes = any(cell.isdigit() for cell in spellings) and self.holds_labels
        return may_be_codes or cells.differ_as_labels(spellings)

    def labels(self, spellings: Iterable[str]) -> dict[str, Decimal | str]:
        """What each spelling counts as when rows are grouped: 42.0 is 42, and TRUE is true."""
        labels: dict[str, Decimal | str] = {}
        for cell in spellings:
            value = cells.label_number(cell)
            if value is not None and not self.keeps_apart(self.plain.look_up(value)):
                labels[cell] = value
            elif cell.lower() in cells.TRUTH:
                labels[cell] = cell.lower()
            else:
                labels[cell] = cells.as_seen(cell)
        return labels | dates.one_spelling_each(labels)
