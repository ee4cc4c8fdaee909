"""Statistics over files whose names differ only in a number, as with one file for each seed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from auditor.draft.results import statistics
from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import ValueGrid
from auditor.draft.results.statistics import STATISTICS
from auditor.support import paths

_RUN_NUMBER = re.compile(r"(?:seed|fold|run|rep|repeat|trial|split|(?<![a-z])[sr])[-_=]?(\d+)", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?<![\d.])(\d+)(?=\.\w+$|/[^/\d]+$)")
_MOST_VALUES = 2_000  # of one file's grid


def families(names: Sequence[str]) -> dict[str, list[str]]:
    """Each glob that names the runs of one experiment and no other file, with those files."""
    found = defaultdict(list)
    for name in names:
        marker = _RUN_NUMBER if _RUN_NUMBER.search(name) else _LAST_NUMBER
        glob = marker.sub(lambda number: number[0].removesuffix(number[1]) + "*", name)
        if glob != name and not paths.is_glob(name):
            found[glob].append(name)
    return {glob: runs for glob, runs in found.items() if len(runs) > 1 and _names_only(glob, runs, names)}


def _names_only(glob: str, runs: list[str], names: Sequence[str]) -> bool:
    stem = paths.stem(glob)
    return sum(name.startswith(stem) and paths.matches(name, glob) for name in names) == len(runs)


def grids_of(glob: str, runs: Sequence[Sequence[ValueGrid]]) -> Iterator[ValueGrid]:
    """The statistics of each plain value that all of the runs hold."""
    held = [dict(_plain_values(grids)) for grids in runs]
    shared: dict[Address, list[tuple[Address, Address]]] = defaultdict(list)
    for head, row, column in held[0]:
        if all((head, row, column) in values for values in held):
            shared[head].append((row, column))
    for head, places in shared.items():
        values = np.array([[run[head, row, column] for row, column in places] for run in held])
        yield _laid_out(
            head._replace(artifact=glob), dict(zip(places, statistics.of_all(values), strict=True))
        )


def _plain_values(grids: Sequence[ValueGrid]) -> Iterator[tuple[tuple[Address, Address, Address], float]]:
    for grid in grids:
        if grid.values.size > _MOST_VALUES or grid.columns[0].statistic:
            continue
        head = grid.head._replace(artifact="")
        rows = [row._replace(notes=()) for row in grid.rows]
        for row, column in np.argwhere(~np.isnan(grid.values)):
            yield (head, rows[row], grid.columns[column]), grid.values[row, column]


def _laid_out(head: Address, found: Mapping[tuple[Address, Address], Sequence[float]]) -> ValueGrid:
    rows = [row.then(column) for row, column in found]
    return ValueGrid(
        head, rows, [Address(statistic=name) for name in STATISTICS], np.array(list(found.values()))
    )
