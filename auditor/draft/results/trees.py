"""The grids of a JSON, YAML or TOML document."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from auditor.draft.results import statistics, tables
from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import ValueGrid, number_in
from auditor.draft.results.statistics import STATISTICS
from auditor.sources.tables import Table
from auditor.support.errors import AuditError

_MOST_NODES = 20_000
_MOST_MEMBERS = 1_000  # a larger mapping is a look-up table, such as a tokenizer's
_SHORT_LIST = 6  # whose members a paper may print one by one, such as the ends of an interval
_MOST_RECORDS_ENTERED = 40
_STATISTIC_COLUMNS = [Address(statistic=name) for name in STATISTICS]


class _Walk:
    """Sorts a document's nodes into records of numbers, lists of numbers and lists of records."""

    def __init__(self, root: Any) -> None:
        # Records of one shape at one depth make a grid.
        self.records: dict[tuple[int, tuple[str, ...]], dict[Address, list[float]]] = defaultdict(dict)
        self.series: dict[Address, list[float]] = {}
        self.tables: list[Address] = []
        self.mappings: list[tuple[Address, dict[str, Any]]] = []
        self._pending = deque([(Address(), root)])
        for _ in range(_MOST_NODES):
            if not self._pending:
                break
            address, node = self._pending.popleft()
            if isinstance(node, list):
                self._list(address, node)
            elif isinstance(node, dict) and len(node) <= _MOST_MEMBERS:
                self.mappings.append((address, node))
                self._record(address, node)

    def _record(self, address: Address, node: dict[Any, Any]) -> None:
        numbers = {}
        for key, member in node.items():
            if isinstance(member, dict | list):
                self._pending.append((address.then(Address(pointer=(str(key),))), member))
            elif (number := number_in(member)) == number:
                numbers[str(key)] = number
        if numbers:
            row = address._replace(notes=address.notes + _names_in(node))
            self.records[len(address.pointer), tuple(numbers)][row] = list(numbers.values())

    def _list(self, address: Address, node: list[Any]) -> None:
        if node and all(isinstance(member, dict) for member in node):
            self.tables.append(address)
            for position, member in enumerate(node if len(node) <= _MOST_RECORDS_ENTERED else []):
                inside = address.then(Address(pointer=(str(position),), names=_names_in(member)))
                lists = {key: value for key, value in member.items() if isinstance(value, list)}
                self._record(inside, lists)
            return
        if len(node) <= _SHORT_LIST:
            self._record(address, dict(enumerate(node)))
        if len(node) > 2 and not np.isnan(number_in(node[0])):
            self.series[address] = list(map(number_in, node))


def _names_in(record: dict[Any, Any]) -> tuple[str, ...]:
    """The first few short texts of a record, which say what it is."""
    texts = (value for value in record.values() if isinstance(value, str) and len(value) <= 40)
    return tuple(text for text in texts if np.isnan(number_in(text)))[:2]


def grids_of(root: Any, head: Address, table_at: Callable[[Address], Table]) -> Iterator[ValueGrid]:
    """The likeliest come first. `table_at` reads the list of records that a pointer leads to."""
    walk = _Walk(root)
    for (_, keys), records in walk.records.items():
        columns = [Address(pointer=(key,)) for key in keys]
        yield ValueGrid(head, list(records), columns, np.array(list(records.values())))
    later = []
    for address in walk.tables:
        try:
            grids = tables.grids_of(table_at(address), head.then(address))
            first = next(grids, None)
        except AuditError:
            continue
        if first:
            yield first
            later.append(grids)
    yield from _ends(head, walk.series)
    yield from _summed_up(head, walk.series, 0.5)
    yield from _summed_up(head, dict(_across_keys(walk.mappings)), 0.3)
    yield from tables.in_turns(later)


def _across_keys(mappings: list[tuple[Address, dict[str, Any]]]) -> Iterator[tuple[Address, list[float]]]:
    """The values of a mapping of numbers, and each column of a mapping of like records."""
    for address, node in mappings:
        members = list(node.values())
        if len(members) < 2:
            continue
        if not all(isinstance(member, dict) for member in members):
            numbers = list(map(number_in, members))
            if not np.isnan(numbers).any() and not any(str(key).lower() in STATISTICS for key in node):
                yield address, numbers
            continue
        for key in members[0]:
            numbers = [number_in(member.get(key)) for member in members]
            if not np.isnan(numbers).any() and key not in node:
                yield address._replace(column=str(key)), numbers


def _ends(head: Address, series: dict[Address, list[float]]) -> Iterator[ValueGrid]:
    """The last value of each curve, which is its final result."""
    curves = {address: numbers[-1] for address, numbers in series.items() if len(numbers) > _SHORT_LIST}
    if curves:
        column = Address(statistic="last", notes=("final",))
        yield ValueGrid(head, list(curves), [column], np.array(list(curves.values()))[:, None])


def _summed_up(head: Address, series: dict[Address, list[float]], weight: float) -> Iterator[ValueGrid]:
    by_length: dict[int, list[Address]] = defaultdict(list)
    for address, numbers in series.items():
        by_length[len(numbers)].append(address)
    for addresses in by_length.values():
        values = np.array([series[address] for address in addresses]).T
        yield ValueGrid(head, addresses, _STATISTIC_COLUMNS, statistics.of_all(values), weight)
