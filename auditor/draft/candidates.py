"""Every cell and simple aggregate in a project's artifacts, searchable by value."""

from __future__ import annotations

import os
import posixpath
import statistics
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import fsum, isfinite
from operator import itemgetter
from typing import Any, NamedTuple

from auditor.project.model import Project
from auditor.sources import cells
from auditor.sources.artifacts import Artifacts
from auditor.sources.readers import format_of
from auditor.sources.tables import Table
from auditor.support.errors import AuditError
from auditor.support.layout import CLAIMS, CONFIG, RECORDS

LARGEST_FILE = 20 * 2**20  # larger files are raw data, in which any number can be found
_NO_RESULTS = (CLAIMS, RECORDS, "node_modules", "__pycache__", "site-packages", "build", "dist")
_SETTINGS = (CONFIG, "pyproject.toml", "package.json", "package-lock.json", "environment.yml", "action.yml")
_MOST_CELLS = 200_000
_MOST_KEYS = 8
_MOST_GROUPS = 50


def _std(values: Sequence[float]) -> float:
    mean = fsum(values) / len(values)
    return float((fsum((value - mean) ** 2 for value in values) / (len(values) - 1)) ** 0.5)


# Floats are quick, and only propose: the audit's own arithmetic confirms each proposal.
_AGGREGATES: dict[str, Callable[[Sequence[float]], float]] = {
    "mean": statistics.fmean,
    "std": _std,
    "median": statistics.median,
    "sum": fsum,
    "min": min,
    "max": max,
    "each": max,
}


class Sheet:
    """A table, with the columns that label its rows."""

    def __init__(self, address: dict[str, Any], table: Table) -> None:
        self.address = address  # the keys of a source that open it
        self.table = table
        self.names = table.usable_names
        self._groups: dict[tuple[str, ...], list[list[int]]] = {(): [list(range(table.size))]}

    @cached_property
    def keys(self) -> list[str]:
        """Text first, then the numbers that look like settings: whole, short or much repeated."""
        ranked = []
        for position, name in enumerate(self.names):
            column = self.table.column(name)
            spellings = column.spellings
            longest = max(map(len, spellings), default=0)
            is_setting = all(cell.lstrip("-").isdigit() for cell in spellings) or (
                longest <= 6 and len(spellings) * 2 <= self.table.size
            )
            if self.table.headless and name == self.table.names[-1]:
                continue
            if longest <= 80 and "" not in spellings and (column.holds_labels or is_setting or position == 0):
                ranked.append((not column.holds_labels, position, name))
        return [name for *_, name in sorted(ranked)[:_MOST_KEYS]]

    def groups(self, names: Sequence[str]) -> list[list[int]]:
        if tuple(names) not in self._groups:
            groups = defaultdict(list)
            for row, key in enumerate(zip(*(self.table.column(name).plain for name in names), strict=True)):
                groups[key].append(row)
            self._groups[tuple(names)] = list(groups.values())
        return self._groups[tuple(names)]

    def identifying(self, without: str) -> list[str]:
        """The labels that tell the rows apart, leaving out those that add nothing."""
        chosen: list[str] = []
        count = 1
        for name in self.keys:
            if name != without and (finer := len(self.groups([*chosen, name]))) > count:
                chosen, count = [*chosen, name], finer
        return chosen


class Candidate(NamedTuple):
    value: float
    sheet: Sheet
    column: str
    keys: Sequence[str]  # the labels that select its rows
    rows: Sequence[int]
    reduce: str | None

    @property
    def where(self) -> dict[str, str]:
        return {name: self.sheet.table.column(name).written[self.rows[0]] for name in self.keys}

    def source(self) -> dict[str, Any]:
        source = dict(self.sheet.address)
        if not self.sheet.table.headless:
            source["column"] = self.column
        if self.keys:
            source["where"] = self.where
        return source | ({"reduce": self.reduce, "rows": len(self.rows)} if self.reduce else {})


class Index:
    def __init__(self, project: Project, artifacts: Artifacts) -> None:
        self.unread: list[str] = []
        found: list[Candidate] = []
        for name in _files(project):
            try:
                if (project.root / name).stat().st_size > LARGEST_FILE:
                    self.unread.append(name)
                    continue
                for address, table in artifacts.tables(name):
                    if table.size * len(table.names) > _MOST_CELLS:
                        self.unread.append(name)
                        break
                    found += _candidates(Sheet(address, table))
            except (AuditError, OSError, ValueError, RecursionError):
                self.unread.append(name)
        self._found = sorted(found, key=itemgetter(0))

    def between(self, low: float, high: float) -> list[Candidate]:
        found, key = self._found, itemgetter(0)
        return found[bisect_left(found, low, key=key) : bisect_right(found, high, key=key)]


def _files(project: Project) -> Iterator[str]:
    for folder, subfolders, names in os.walk(project.root):
        relative = os.path.relpath(folder, project.root).replace(os.sep, "/")
        skipped = (
            "pyvenv.cfg" in names or CONFIG in names
        ) and relative != "."  # an environment, or another project
        subfolders[:] = (
            [] if skipped else sorted(s for s in subfolders if s[0] != "." and s not in _NO_RESULTS)
        )
        for name in [] if skipped else sorted(names):
            if (
                (format_of(name) or _is_log(name, names))
                and name[0] != "."
                and name not in _SETTINGS
                and not name.endswith(".txt")
            ):
                yield posixpath.normpath(f"{relative}/{name}")


def _is_log(name: str, siblings: list[str]) -> bool:
    """Not the log that LaTeX leaves beside a manuscript."""
    stem, _, extension = name.rpartition(".")
    return extension == "log" and f"{stem}.tex" not in siblings


def _candidates(sheet: Sheet) -> Iterator[Candidate]:
    identifying = sheet.identifying("")
    for name in sheet.names:
        column = sheet.table.column(name)
        values = {
            row: value
            for row, cell in enumerate(column.plain)
            if cells.NUMBER.fullmatch(cell) and isfinite(value := float(cell))
        }
        keys = sheet.identifying(name) if name in identifying else identifying
        if name in sheet.keys and len(column.spellings) > 1:
            yield Candidate(len(column.spellings), sheet, name, (), range(sheet.table.size), "distinct")
        for names in _groupings(sheet, name, keys) if values else ():
            groups = sheet.groups(names)
            for rows in groups:
                if len(rows) == 1:
                    if rows[0] in values and list(names) == keys:
                        yield Candidate(values[rows[0]], sheet, name, names, rows, None)
                elif all(row in values for row in rows):
                    yield from _aggregated(
                        sheet, name, names, rows, [values[row] for row in rows], len(groups)
                    )


def _groupings(sheet: Sheet, column: str, keys: list[str]) -> Iterable[tuple[str, ...]]:
    """One row; all rows; the rows of one label; and those that differ in one label, such as a seed."""
    if len(sheet.table.column(column).spellings) == 1 < sheet.table.size:
        return [()]  # a constant is stated once, for the whole column
    is_label = (
        column in sheet.identifying("") and len(sheet.table.column(column).spellings) * 4 < sheet.table.size
    )
    choices = [[]] if is_label else [keys, []]
    if column not in keys and (column not in sheet.keys or sheet.table.size <= _MOST_GROUPS):
        choices += [
            [key] for key in sheet.keys if key != column and len(sheet.table.column(key).spellings) > 1
        ]
        choices += [[other for other in keys if other != key] for key in keys]
    return dict.fromkeys(map(tuple, choices))


def _aggregated(
    sheet: Sheet, column: str, keys: Sequence[str], rows: list[int], values: list[float], groups: int
) -> Iterator[Candidate]:
    hows = ["each", "sum"] if min(values) == max(values) else ["mean", "std", "median", "sum", "min", "max"]
    # Among many groups, the rarer aggregates would match nearly any number by chance.
    for how in hows if groups <= _MOST_GROUPS else hows[:1]:
        with suppress(OverflowError):
            yield Candidate(_AGGREGATES[how](values), sheet, column, keys, rows, how)
