"""Signs that a selection has lost rows or gained some. A source that states `rows` has settled most."""

from __future__ import annotations

from itertools import product
from typing import Any

from auditor.schema.source import Source
from auditor.sources import cells, equality, filters, grouping
from auditor.sources.columns import Column
from auditor.sources.storage import Rows
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError
from auditor.support.wording import listed


def require_every_combination(source: Source, table: Table, rows: Rows) -> None:
    """With seeds listed, each model needs each seed. A count may well find none for some."""
    lists = {name: test for name, test in (source.where or {}).items() if isinstance(test, list)}
    others = [name for name in source.by if name not in lists]
    is_crossed = len(lists) > 1 or bool(lists and others)
    if not is_crossed or source.reduce in ("count", "distinct"):
        return
    keys = [grouping.labelled(table.column(name), rows) for name in others]
    for name, values in lists.items():
        column = table.column(name)
        meanings = {value: equality.meaning(value, column, several=True) for value in values}
        keys.append((column, {cell: value for value in values for cell in meanings[value].spellings}))
    found = grouping.grouped(rows, keys)
    groups: dict[tuple[Any, ...], set[tuple[Any, ...]]] = {}
    for key in found:
        groups.setdefault(key[: len(others)], set()).add(key[len(others) :])
    if source.reduce in (None, "each") and all(len(present) == 1 for present in groups.values()):
        return  # `by` names the rows, and groups nothing
    choices = [dict.fromkeys(part) for part in zip(*found, strict=True)][len(others) :]
    for key, present in groups.items():
        if absent := next((wanted for wanted in product(*choices) if wanted not in present), None):
            where = filters.describe(dict(zip([*others, *lists], (*key, *absent), strict=True)))
            raise SelectionError(
                f"no row of {table.name} has {where}. If that is as it should be, say rows: {len(rows)}."
            )


def refuse_possible_notes(table: Table, rows: Rows) -> None:
    """A last row with only its first cell filled may be a run without results, or a note."""
    for row in table.possible_notes:
        if row in rows:
            raise SelectionError(
                f"{table.place(row)}: this row may be data or a note below the table. "
                "Say which with comments: true for a note, or comments: false."
            )


def refuse_unfilled_labels(source: Source, table: Table, rows: Rows, sparse: tuple[str, ...]) -> None:
    """Where a label stands only on the first row of its group, the other rows would be missed."""
    where = source.where or {}
    missed: list[int] = []
    for name in set(sparse).intersection(source.by):
        missed += table.column(name).plain.among(rows, cells.AS_ABOVE)[:1]
    asks_for_empty = any(_names_empty(where[name]) for name in sparse if name in where)
    if not missed and not asks_for_empty:
        drop = source.missing == "drop"
        filled, _ = filters.matching_rows(table.filled_down(sparse), where, several=True, drop=drop)
        missed = sorted(set(filled).symmetric_difference(rows))
        if missed == [table.size - 1] and rows and source.reduce is None:
            return  # one unlabelled last row is more likely a total
        if source.column and source.column not in sparse and source.reduce != "count":
            # A value that is itself given once for each group loses nothing.
            missed = list(filters.without(table.column(source.column).plain, missed, [""]))
    if missed:
        raise SelectionError(
            f"{table.place(missed[0])}: {listed(sparse)} is empty, which may mean the label above it. "
            f"Say so with fill_down: [{listed(sparse)}], or keep it empty with fill_down: []."
        )


def _names_empty(test: Any) -> bool:
    values = filters.values_of(test.get("ne", []) if isinstance(test, dict) else test)
    return None in values or "" in values


def with_merged_cells_settled(source: Source, table: Table, column: Column, rows: Rows) -> Rows:
    """A number that is merged over several rows may count once, or for each of them."""
    firsts: dict[int, int] = {}
    for row in rows:
        firsts.setdefault(column.merged.get(row, row), row)
    if len(firsts) == len(rows) or source.merged == "each":
        return rows
    if source.merged == "once":
        return list(firsts.values())
    repeat = min(set(rows) - set(firsts.values()))
    raise SelectionError(
        f"{table.place(repeat)}: {column.name} is merged with the row above, so it may count once or for "
        "each row. Say which with merged: once or merged: each."
    )
