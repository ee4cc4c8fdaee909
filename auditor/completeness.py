"""Signs that a selection has lost a row or gained one. Stating `rows` makes both checks needless."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import product

from auditor import filters
from auditor.claims import Source
from auditor.errors import SelectionError
from auditor.tables import Table

_SUMMARY = r"(?i)((grand )?totals?|sum|all|overall|mean|average|avg):?"
_SCATTER = r"(?i)(median|sd|std|stdev|sem?):?"  # only beside a summary, since SE is also Sweden
_LAST_ROWS = 3
_FIRST_COLUMNS = 2


def require_every_combination(source: Source, table: Table, rows: Sequence[int]) -> None:
    """With seeds listed, each model needs each seed. A count may well find none for some."""
    listed = {name: test for name, test in (source.where or {}).items() if isinstance(test, list)}
    grouping = [name for name in source.by if name not in listed]
    if not listed or len(listed) + bool(grouping) < 2 or source.reduce in ("count", "distinct"):
        return
    parts = []
    for name, values in listed.items():
        column = table.column(name)
        meant = {
            cell: value for value in values for cell in filters.spellings_of(value, column, several=True)
        }
        parts.append([meant[column.plain[row]] for row in rows])
    keys = [table.column(name).plain for name in grouping]
    groups: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for row, combination in zip(rows, zip(*parts, strict=True), strict=True):
        groups.setdefault(tuple(key[row] for key in keys), set()).add(combination)
    if all(len(present) == 1 for present in groups.values()):  # `by` names the rows, and groups nothing
        return
    for key, present in groups.items():
        wanted = product(*(dict.fromkeys(part) for part in parts))
        if absent := next((combination for combination in wanted if combination not in present), None):
            where = filters.describe(dict(zip([*grouping, *listed], (*key, *absent), strict=True)))
            raise SelectionError(
                f"no row of {table.name} has {where}. If that is as it should be, say rows: {len(rows)}."
            )


def refuse_summary_rows(source: Source, table: Table, rows: Sequence[int]) -> None:
    """A spreadsheet's last rows of totals or means would be counted as data."""
    last = [row for row in rows[-_LAST_ROWS:] if row >= table.size - _LAST_ROWS]
    for name in table.names[:_FIRST_COLUMNS] if last and not table.headless else ():
        is_chosen = name in (source.where or ()) and not isinstance((source.where or {})[name], dict)
        if is_chosen or name in source.by or table.names.count(name) > 1:
            continue
        labels = table.column(name).written
        has_summary = any(re.fullmatch(_SUMMARY, label) for label in labels[-_LAST_ROWS:])
        for row in last:
            label = labels[row]
            is_named = has_summary and (re.fullmatch(_SUMMARY, label) or re.fullmatch(_SCATTER, label))
            is_unnamed = not label and name == table.names[0] != source.column and row == table.size - 1
            if (is_named or is_unnamed) and labels.count(label) == 1:
                raise SelectionError(
                    f"{table.place(row)}: the row {label!r} may sum up the others. Leave it out with "
                    f"where: {{{name}: {{ne: {label!r}}}}}, or keep it with rows: {len(rows)}."
                )
