"""`by`: the rows under each key."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from auditor.sources.columns import Column
from auditor.sources.storage import Rows


def grouped(rows: Rows, keys: Sequence[tuple[Column, Mapping[str, Any]]]) -> dict[tuple[Any, ...], Rows]:
    """For columns that each come with the label of every cell. The keys are in order of appearance."""
    groups: dict[tuple[Any, ...], Rows] = {(): rows}
    for column, labels in keys:
        groups = {
            (*key, label): part
            for key, group in groups.items()
            for label, part in column.plain.grouped(group, labels).items()
        }
    if len(keys) < 2:
        return groups
    by_first_row = {group[0]: key for key, group in groups.items()}
    in_order = map(by_first_row.__getitem__, filter(by_first_row.__contains__, rows))
    return {key: groups[key] for key in in_order}


def labelled(column: Column, rows: Rows) -> tuple[Column, Mapping[str, Any]]:
    """A column as a key of `grouped`, in which spellings of one value are one label."""
    return column, column.labels(column.plain.distinct(rows))
