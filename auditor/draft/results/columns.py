"""Sorts the columns of a table into those that label rows and those that measure something."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import Floats, Integers, number_in, numbers_in
from auditor.sources import cells, compound, wrappers
from auditor.sources.cells import Doubt
from auditor.sources.tables import Table
from auditor.support.errors import AuditError

MOST_ROWS = 2_000  # a longer table holds observations, of which a paper prints only statistics
_MOST_COLUMNS = 400
_LONGEST_LABEL = 100
_MOST_PARTS = 3
_SEVERAL_NUMBERS = re.compile(r"\W?[\d.]+%?\s*[^\w.,:-].*\d")
_WRAPPED = re.compile(r"[-−]?[$£€¥₹] ?[-−]?\d|[\w.]+\(-?\d")  # as are $1,200 and np.float64(0.5)
_REPLICATE = re.compile(
    r"(?:.*[_. ])?(?:seed|fold|run|rep|repeat|replicate|trial|id|idx|index)", re.IGNORECASE
)


class LabelColumn(NamedTuple):
    """A column with few enough different cells to select rows by."""

    name: str
    levels: list[str]  # its different cells
    codes: Integers  # each row's place among those
    is_text: bool

    @property
    def counts_runs(self) -> bool:
        """Whether it only tells repeats apart, as a seed does."""
        return bool(_REPLICATE.fullmatch(self.name))

    def at(self, row: int) -> str:
        return self.levels[int(self.codes[row])]


class Quantity(NamedTuple):
    """A column of numbers, one number of each cell such as 0.85 ± 0.02, or truth values as ones and zeros."""

    address: Address
    numbers: Floats
    is_truth: bool = False


def sorted_out(table: Table) -> tuple[list[LabelColumn], list[Quantity]]:
    """A column of few different numbers is among both."""
    labels, quantities = [], []
    for name in table.usable_names[:_MOST_COLUMNS]:
        try:
            column = table.column(name)
        except AuditError:
            continue
        texts = list(column.plain)
        if any(map(_WRAPPED.match, texts[:20])):
            texts = list(wrappers.unwrapped(column).plain)
        address = Address(column="" if table.headless and len(table.names) == 1 else name)
        levels = list(dict.fromkeys(texts))
        found = list(_quantities(address, texts, levels))
        is_text = all(quantity.is_truth for quantity in found)
        if not _REPLICATE.fullmatch(name) and name != "_row":
            quantities += found
        if len(levels) <= MOST_ROWS and all(map(_may_label, levels)):
            places = {level: place for place, level in enumerate(levels)}
            labels.append(LabelColumn(name, levels, np.array([places[cell] for cell in texts]), is_text))
    return labels, quantities


def _may_label(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and not isinstance(cell, Doubt)


def _quantities(address: Address, texts: list[str], levels: list[str]) -> Iterator[Quantity]:
    sample = [cell for cell in levels[:60] if not cells.is_gap(cell, among_numbers=True)]
    if sample and all(cell.lower() in cells.TRUTH for cell in sample):
        truths = {cell: float(cells.TRUTH.get(cell.lower(), np.nan)) for cell in levels}
        yield Quantity(address, np.array([truths[cell] for cell in texts]), is_truth=True)
        return
    plain = sum(not np.isnan(number_in(cell)) for cell in sample)
    if len(texts) <= MOST_ROWS and any(map(_SEVERAL_NUMBERS.match, sample[:20])):
        parts = {cell: compound.numbers_in(cell) for cell in levels}
        if sum(len(parts[cell]) > 1 for cell in sample) > 0.3 * len(sample):
            yield from _parts(address, [parts[cell] for cell in texts])
            return
    if 2 * plain > len(sample):
        yield Quantity(address, numbers_in(texts))


def _parts(address: Address, rows: Sequence[list[str]]) -> Iterator[Quantity]:
    for part in range(min(_MOST_PARTS, max(map(len, rows)))):
        numbers = np.array([number_in(row[part]) if part < len(row) else np.nan for row in rows])
        notes = ("std", "se", "ci") if part else ()
        yield Quantity(address._replace(options=(("part", part + 1),), notes=notes), numbers)
