"""A short cut for the commonest source by far: one bare number, found by the labels of its row.

It decides nothing. Whenever there is more to a source than that, `selection` takes it.
"""

from __future__ import annotations

from decimal import Decimal

from auditor.numbers.values import Values
from auditor.schema.source import Source
from auditor.sources import cells, equality
from auditor.sources.columns import Column
from auditor.sources.selection import Opened, Selection
from auditor.sources.storage import ListedCells
from auditor.sources.tables import Table

KEYS = {"artifact", "column", "where"}  # a source with exactly these may be looked up
_Index = dict[tuple[str | None, ...], int]  # the row that has some labels


class Lookup:
    """For the sources that name the same columns of one table."""

    def __init__(self, opened: Opened, name: str, *label_names: str) -> None:
        self._opened = opened
        table = opened.table
        self._values = table.column(name).plain
        self._labels = list(map(table.column, label_names))
        self._spellings: list[dict[str, str | None]] = [{} for _ in label_names]
        self._rows: _Index = {}
        if self._labels:
            self._rows = self._labels[0].remembered(("rows by", label_names), _index, table, label_names)

    def select(self, source: Source) -> Selection | None:
        """None unless each value of `where` means one cell, and the row holds a bare number."""
        if not self._rows or not source.where:
            return None
        key = []
        for wanted, column, known in zip(source.where.values(), self._labels, self._spellings, strict=True):
            if type(wanted) is not str:  # a list, a test, or a value in quotes
                return None
            if wanted not in known:
                known[wanted] = _only_spelling(wanted, column)
            key.append(known[wanted])
        row = self._rows.get(tuple(key))
        if row is None or not cells.NUMBER.fullmatch(cell := self._values[row]):
            return None
        table, stages, given = self._opened
        return Selection(source, Values([Decimal(cell)]), table, (row,), 0, stages, given)


def _index(table: Table, names: tuple[str, ...]) -> _Index:
    """Empty unless the labels tell every row apart."""
    columns = [table.column(name).plain for name in names]
    if table.group_labels(names) or not all(isinstance(column, ListedCells) for column in columns):
        return {}
    rows: _Index = dict(zip(zip(*columns, strict=True), range(table.size), strict=True))
    return rows if len(rows) == table.size else {}


def _only_spelling(wanted: str, column: Column) -> str | None:
    spellings, doubts = equality.meaning(wanted, column, several=False)
    return spellings[0] if len(spellings) == 1 and not doubts else None
