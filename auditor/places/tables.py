"""Makes a claim for each cell of a table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from auditor.manuscript.document import Document, Style
from auditor.manuscript.tables import Cell, PrintedTable
from auditor.places import emphasis
from auditor.places.cell_sources import CellSources, Keys, for_each_number, laid_together
from auditor.places.emphasis import Rival
from auditor.places.headers import simplified
from auditor.places.lines import Line, lines_of
from auditor.places.spots import Spot, printed_at
from auditor.places.text import Text
from auditor.project.entries import compiled
from auditor.project.model import Entry, Project
from auditor.schema.source import Source
from auditor.schema.table import TableClaim
from auditor.sources.artifacts import Artifacts
from auditor.support.errors import AuditError, PlaceError
from auditor.support.wording import counted, listed, suggestion

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_STAR = re.compile("[*∗⋆★]")


class CellClaim(NamedTuple):
    entry: Entry
    cell: Cell
    spots: Sequence[Spot]  # the numbers that it checks
    error: str = ""  # why it has no source


@dataclass
class Expansion:
    """What a table claim stands for in the text."""

    cells: list[CellClaim] = field(default_factory=list)
    header_spots: dict[Spot, Entry] = field(default_factory=dict)  # numbers in headers that select the data
    contests: list[list[Rival]] = field(default_factory=list)  # the cells that are compared for bold type


def expand(entry: Entry, text: Text, project: Project, artifacts: Artifacts) -> Expansion:
    """Raises PlaceError if the claim does not fit the table."""
    assert entry.claim.table
    expander = _Expander(entry, entry.claim.table, text, project, artifacts)
    return expander.expand(_table_of(entry.claim.table, text.document))


def _table_of(claim: TableClaim, document: Document) -> PrintedTable:
    tables = document.tables_named(claim.name) or _introduced_by(claim.name, document)
    if not tables:
        names = [
            name
            for table in document.tables
            if table.float
            for name in (table.float.name, *table.float.labels)
        ]
        known = dict.fromkeys(filter(None, names))
        hint = (
            suggestion(claim.name, known) or f" Its tables: {listed(known) or 'none with a number or label'}."
        )
        raise PlaceError(f"{document.name} has no table {claim.name!r}.{hint}")
    if len(tables) > 1:
        tables = [table for table in tables if _has_measures(table, claim)] or tables
    if len(tables) > 1:
        places = [next(cell.block.place() for cell in table.cells if cell.block) for table in tables]
        raise PlaceError(f"{claim.name!r} fits {counted(len(tables), 'table')}: {listed(places, 6)}.")
    return tables[0]


def _introduced_by(name: str, document: Document) -> list[PrintedTable]:
    """A table without a caption goes by its column headers, or by its section's name."""
    wanted, tables = (
        simplified(name),
        [table for table in document.tables if any(cell.block for cell in table.cells)],
    )
    by_headers, by_section = [], []
    for table in tables:
        headers = [cell.text for cell in table.cells if cell.row < table.header_rows]
        if wanted == simplified(" ".join(headers)):
            by_headers.append(table)
        section = next(cell.block.section for cell in table.cells if cell.block)
        if wanted in map(simplified, section.names):
            by_section.append(table)
    return by_headers or by_section


def _has_measures(table: PrintedTable, claim: TableClaim) -> bool:
    try:
        lines_of(table, claim)
    except PlaceError:
        return False
    return True


class _Expander:
    def __init__(
        self, entry: Entry, claim: TableClaim, text: Text, project: Project, artifacts: Artifacts
    ) -> None:
        self._entry = entry
        self._claim = claim
        self._text = text
        self._config = project.config
        self._sources = CellSources(claim, project.root, artifacts)
        self._expansion = Expansion()
        self._names: Counter[str] = Counter()
        self._meanings: dict[object, str] = {}  # the first cell that each selection of the data went to
        self._overridden: set[str] = set()
        self._keys: dict[tuple[str | None, str | None], Keys] = {}

    def expand(self, table: PrintedTable) -> Expansion:
        rows, columns = lines_of(table, self._claim)
        rivals = []
        for row in rows:
            for column in columns:
                cell = table.grid.get((row.index, column.index))
                if cell is None or (cell.row, cell.column) != (row.index, column.index):
                    continue
                keys, spots = self._keys_of(row, column), self._spots_in(cell)
                if spots and keys.get("bold") and spots[0].printed.numbers:
                    rivals.append(Rival(cell, spots[0], row, column, keys["bold"]))
                if row.is_claimed and column.is_claimed and (spots or _is_unread(cell)):
                    below = table.grid.get((row.below, column.index)) if row.below else None
                    self._add_cell(cell, [*spots, *self._spots_in(below)], row, column)
        if not self._expansion.cells:
            raise PlaceError(
                f"No cell of the table {self._claim.name!r} that the claim names prints a number."
            )
        for pattern in self._claim.cells.keys() - self._overridden:
            raise PlaceError(
                f"`cells` names {pattern!r}, which is no cell.{suggestion(pattern, self._names)}"
            )
        self._expansion.contests = emphasis.contests(rivals)
        return self._expansion

    def _keys_of(self, row: Line, column: Line) -> Keys:
        measures = row.measure_name, column.measure_name
        if measures not in self._keys:
            self._keys[measures] = laid_together([self._claim.source, row.measure, column.measure])
        return self._keys[measures]

    def _spots_in(self, cell: Cell | None) -> list[Spot]:
        return self._text.by_block.get(cell.block, []) if cell and cell.block else []

    def _add_cell(self, cell: Cell, spots: list[Spot], row: Line, column: Line) -> None:
        assert cell.block
        keys, name = self._keys_of(row, column), self._unique(f"{row.slug}.{column.slug}")
        own: dict[str, Any] = {
            "id": f"{self._entry.claim.id}.{name}",
            "says": f"{self._entry.claim.says.rstrip('.')}: {row.name}, {column.name}",
            "table": None,
            **{key: keys[key] for key in ("tolerance", "kind") if keys.get(key)},
            **self._overrides(name),
        }
        error = ""
        try:
            if _is_unread(cell):
                raise PlaceError(f"The cell at {cell.block.place()} holds something that could not be read.")
            if not own.get("unverifiable"):
                checking, count = self._checking(keys, len(spots), row, column)
                own |= checking
                spots = spots[:count]
        except AuditError as failure:
            error = str(failure)
        entry = self._entry_with(own | {"printed": printed_at(spots) if spots else None})
        self._expansion.cells.append(CellClaim(entry, cell, spots, error))
        if error:
            return
        for header in (*row.value_headers, *column.value_headers):
            if header in self._sources.found:
                for spot in self._spots_in(header.cell):
                    self._expansion.header_spots.setdefault(spot, entry)
        if keys.get("stars") and not own.get("unverifiable"):
            self._add_stars(entry, cell, keys, row, column)

    def _unique(self, name: str) -> str:
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}~{self._names[name]}"

    def _overrides(self, name: str) -> dict[str, Any]:
        overrides: dict[str, Any] = {}
        for pattern, keys in self._claim.cells.items():
            if fnmatchcase(name, pattern):
                self._overridden.add(pattern)
                overrides |= {key: getattr(keys, key) for key in keys.model_fields_set}
        return overrides

    def _entry_with(self, own: dict[str, Any]) -> Entry:
        claim = self._entry.claim.model_copy(update=own)
        formula = claim.value or claim.holds
        expression = compiled(formula, tuple(claim.sources or ())) if formula else None
        return self._entry._replace(
            claim=claim, expression=expression, band=self._config.band(claim.tolerance)
        )

    def _checking(self, keys: Keys, numbers: int, row: Line, column: Line) -> tuple[dict[str, Any], int]:
        """The claim keys that check a cell, and how many of its numbers they check."""
        if keys.get("value"):
            sources = dict(self._named_sources(keys, row, column))
            expression = compiled(keys["value"], tuple(sources))
            return {"value": keys["value"], "sources": sources}, numbers if expression.is_list else 1
        parts = [self._sources.resolve(part, row, column) for part in for_each_number(keys)[:numbers]]
        self._require_own_data(parts[0], row, column)
        if len(parts) == 1:
            return {"source": parts[0]}, numbers if parts[0].reduce == "each" else 1
        sources = dict(zip(_ORDINALS, parts, strict=False))
        return {"sources": sources, "value": f"[{', '.join(sources)}]"}, len(sources)

    def _named_sources(self, keys: Keys, row: Line, column: Line) -> Iterator[tuple[str, Source]]:
        (shared, *_) = for_each_number(keys)
        for name, source in keys.get("sources", {}).items():
            own = laid_together([source])
            fixed = own.pop("where")
            yield name, self._sources.resolve(shared | own, row, column, fixed=fixed)

    def _require_own_data(self, source: Source, row: Line, column: Line) -> None:
        """Two rows that select the same data differ in something that the claim does not name."""
        meaning = row.measure_name, column.measure_name, source.artifact, source.pointer, source.column
        name = f"{row.name}, {column.name}"
        first = self._meanings.setdefault((meaning, repr(source.where)), name)
        if first is not name and first == name:
            raise PlaceError(f"Two cells have the headers {name!r}, so they select the same data.")
        if first is not name:
            raise PlaceError(
                f"The cells {first!r} and {name!r} select the same data. "
                "Name what tells them apart in `rows`, `columns` or `labels`."
            )

    def _add_stars(self, entry: Entry, cell: Cell, keys: Keys, row: Line, column: Line) -> None:
        levels = sorted(keys["stars"].levels, reverse=True)
        count = len(_STAR.findall(cell.text))
        tests = [f"p < {level}" for level in levels[count - 1 : count] if count]
        tests += [f"p >= {level}" for level in levels[count : count + 1]]
        own: dict[str, Any] = {
            "id": f"{entry.claim.id}.stars",
            "says": f"{entry.claim.says}, has {counted(count, 'star')}",
            "table": None,
            **self._overrides(f"{entry.claim.id}.stars".removeprefix(f"{self._entry.claim.id}.")),
        }
        error = ""
        try:
            if not tests:
                raise PlaceError(f"The cell has {count} stars, and `levels` explains only {len(levels)}.")
            (shared, *_) = for_each_number(keys | {"scale": None})
            stars = laid_together([keys["stars"]])
            del stars["levels"]
            fixed = stars.pop("where")
            source = self._sources.resolve(shared | stars, row, column, fixed=fixed)
            own |= {"holds": " and ".join(tests), "sources": {"p": source}}
        except AuditError as failure:
            error = str(failure)
        self._expansion.cells.append(CellClaim(self._entry_with(own), cell, (), error))


def _is_unread(cell: Cell) -> bool:
    return cell.block is not None and any(mark.style is Style.UNREAD for mark in cell.block.marks)
