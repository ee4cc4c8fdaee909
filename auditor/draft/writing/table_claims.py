"""States the links of a table's cells as few `table` claims."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from auditor.draft.linking.links import Link, Reading
from auditor.draft.writing.calculations import Keys, calculation_of
from auditor.draft.writing.templates import Template, UnlikeError, Variables, template_of
from auditor.manuscript.tables import PrintedTable
from auditor.places.headers import Nameables
from auditor.places.lines import Line, lines_of
from auditor.places.spots import Spot
from auditor.places.text import Text
from auditor.schema.table import TableClaim

_SIDES = ("rows", "columns")
_MOST_CLAIMS = 12  # of one table

Position = tuple[Line, Line]  # a cell's line among those with values for headers, and among the measures


class Proposal(NamedTuple):
    """The keys of a claim, with the links that it is to state."""

    keys: Keys
    links: list[Link]


def name_of(table: PrintedTable) -> str:
    """What a claim can call it. A label survives the renumbering of tables."""
    if table.float and (table.float.labels or table.float.name):
        return next(iter(table.float.labels), table.float.name)
    if table.float and table.float.caption:
        return " ".join(table.float.caption.split()[:8])
    return " ".join(cell.text for cell in table.cells if cell.row < table.header_rows and cell.text)


def proposals(table: PrintedTable, links: Mapping[Spot, Link], text: Text) -> Iterator[Proposal]:
    """Each claims a block of cells that are all linked. What none claims is left for quotes."""
    rows, columns = _distinct_lines(table, links)
    cells = {(row, column): _spots(table, row, column, text) for row in rows for column in columns}
    cells = {position: spots for position, spots in cells.items() if spots}
    open_cells = {}
    for position, spots in cells.items():
        if own := [links[spot] for spot in takewhile(links.__contains__, spots)]:
            open_cells[position] = own
    for _ in range(_MOST_CLAIMS if name_of(table) else 0):
        found = [*_Side(0, rows, cells, open_cells).blocks(), *_Side(1, columns, cells, open_cells).blocks()]
        best = max(found, key=lambda block: (len(block.links), -len(str(block.keys))), default=None)
        if best is None or len(best.links) < 2:
            return
        best.keys["table"] = {"name": name_of(table), **best.keys["table"]}
        yield best
        taken = {link.number for link in best.links}
        open_cells = {position: own for position, own in open_cells.items() if own[0].number not in taken}


def _distinct_lines(table: PrintedTable, links: Mapping[Spot, Link]) -> tuple[list[Line], list[Line]]:
    """Its rows and columns. Unlinked numbers at the left, such as sizes, are headers if rows need them."""
    cells = (spot.block.cell for spot in links)
    first_linked = min(cell.column for cell in cells if cell and cell.table is table)
    plain = lines_of(table, TableClaim(name="any"))
    if _are_distinct(plain[0]):
        return plain
    for width in range(table.header_columns + 1, first_linked + 1):
        levels = [f"level{level}" for level in range(width + bool(table.groups))]
        wider = lines_of(table, TableClaim.model_validate({"name": "any", "rows": levels}))
        if _are_distinct(wider[0]):
            return wider
    return plain


def _are_distinct(rows: Sequence[Line]) -> bool:
    return len({row.name for row in rows}) == len(rows)


def _spots(table: PrintedTable, row: Line, column: Line, text: Text) -> list[Spot]:
    """Those of a cell, and of the cell below if that continues it."""
    cell = table.grid.get((row.index, column.index))
    if not cell or not cell.block or (cell.row, cell.column) != (row.index, column.index):
        return []
    spots = text.by_block.get(cell.block, [])
    below = table.grid.get((row.below, column.index)) if row.below and spots else None
    return spots + text.by_block.get(below.block, []) if below and below.block else spots


class _Side:
    """Tries the headers of one side as values in the data, and those of the other as measures."""

    def __init__(
        self,
        side: int,
        lines: list[Line],
        cells: Mapping[Position, object],
        links: Mapping[Position, list[Link]],
    ) -> None:
        def turned(position: Position) -> Position:
            return position[side], position[1 - side]

        self._side = side
        self._cells = set(map(turned, cells))
        self._links = {turned(position): own for position, own in links.items()}
        self._readings: dict[Line, list[Reading]] = defaultdict(list)
        for (line, _), own in self._links.items():
            self._readings[line] += [reading for link in own for reading in link.readings]
        printing = {line for line, _ in self._cells}
        self._lines = [line for line in lines if line in printing]

    def blocks(self) -> Iterator[Proposal]:
        """Of all lines together, of each group of them, and of those whose sources have one form."""
        parts = [self._lines]
        for kind_of in (_group_of, self._form_of):
            kinds = defaultdict(list)
            for line in self._lines:
                kinds[kind_of(line)].append(line)
            parts += kinds.values() if len(kinds) > 1 else ()
        for lines in parts:
            yield from self._blocks_of(*self._full(self._without_repeats(lines)))

    def _form_of(self, line: Line) -> Hashable:
        """A row of totals, say, is often stored apart from the rows above it."""
        addresses = (reading.address for reading in self._readings[line])
        return frozenset(
            (len(address.pointer), tuple(dict(address.where)), address.statistic) for address in addresses
        )

    def _without_repeats(self, lines: list[Line]) -> list[Line]:
        """One claim may not select the same data twice, as for a default that stands in each group."""
        firsts = {tuple(reading.fact for reading in self._readings[line]): line for line in reversed(lines)}
        return sorted(firsts.values(), key=lambda line: line.index)

    def _full(self, lines: list[Line]) -> tuple[list[Line], list[Line]]:
        """Drops the emptiest lines and measures until every number in the rest is linked."""
        linked = {position for position in self._links if position[0] in lines and position[1].headers}
        kept = {line for position in linked for line in position}
        while gaps := [cell for cell in self._cells if kept.issuperset(cell) and cell not in linked]:
            missing = Counter(line for cell in gaps for line in cell)
            held = Counter(line for cell in linked if kept.issuperset(cell) for line in cell)
            kept.remove(
                max(missing, key=lambda line: (missing[line] / (1 + held[line]), line.index, line.name))
            )
        measures = {measure for line, measure in linked if line in kept and measure in kept}
        return [line for line in lines if line in kept], sorted(measures, key=lambda measure: measure.index)

    def _blocks_of(self, lines: list[Line], measures: list[Line]) -> Iterator[Proposal]:
        variables = Variables()
        alike: dict[frozenset[str], dict[Line, Template]] = defaultdict(dict)
        for measure in measures:
            cells = [(line, measure) for line in lines if (line, measure) in self._links]
            try:
                template = template_of(
                    {cell[0].index: calculation_of(self._links[cell]) for cell in cells}, variables
                )
            except UnlikeError:
                continue
            alike[template.names][measure] = template
        for names, templates in alike.items():
            try:
                keys = self._keys(lines, templates, {name: variables.values[name] for name in sorted(names)})
            except UnlikeError:
                continue
            cells = [(line, measure) for line in lines for measure in templates]
            yield Proposal(keys, [link for cell in cells for link in self._links.get(cell, ())])

    def _keys(
        self, lines: list[Line], templates: dict[Line, Template], values: dict[str, dict[int, str]]
    ) -> Keys:
        measures = {
            " ".join(header.text for header in line.headers): own.keys for line, own in templates.items()
        }
        if len(measures) < len(templates):
            raise UnlikeError
        names, labels = _labels(lines, values)
        table: Keys = {_SIDES[self._side]: names[0] if len(names) == 1 else names} if names else {}
        table |= {"labels": labels} if labels else {}
        shared: Keys = {}
        for key in ("artifact", "where"):
            each = [keys.get(key) for keys in measures.values()]
            if each[0] and all(value == each[0] for value in each):
                shared[key] = each[0]
        table[_SIDES[1 - self._side]] = {
            name: {key: value for key, value in keys.items() if key not in shared}
            for name, keys in measures.items()
        }
        if skipped := _skipped(self._lines, lines):
            table["skip"] = skipped
        return shared | {"table": table}


def _group_of(line: Line) -> Hashable:
    return line.headers[0].text if len(line.headers) > 1 else ""


def _skipped(every: Sequence[Line], kept: Sequence[Line]) -> list[str]:
    needed = {header.text for line in kept for header in line.headers}
    skipped = []
    for line in every:
        spare = [header.text for header in line.headers if header.text not in needed]
        if line not in kept and not spare:
            raise UnlikeError
        skipped += spare[:1]
    return list(dict.fromkeys(skipped))


def _labels(lines: Sequence[Line], values: dict[str, dict[int, str]]) -> tuple[list[str], Keys]:
    """Gives each name to the level of headers that decides it, and says what each header stands for."""
    levels: dict[int, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for name, by_line in values.items():
        deciding = _deciding_levels([line for line in lines if line.index in by_line], by_line)
        # A header that is a number counts as one only if the claim names it.
        unnamed = [level for level in deciding if level not in levels and _are_numbers(deciding[level])]
        level = (unnamed or list(deciding))[0]
        meanings = deciding[level]
        for header, value in meanings.items():
            levels[level][header][name] = value
    names: list[str] = []
    labels: Keys = {}
    for _, headers in sorted(levels.items()):
        names.append(next(iter(next(iter(headers.values())))))
        for header, meaning in headers.items():
            if len(meaning) > 1:
                labels[header] = meaning
            elif not Nameables(meaning.values()).spelled(header):
                labels[header] = meaning[names[-1]]
    return names, labels


def _deciding_levels(lines: Sequence[Line], values: dict[int, str]) -> dict[int, dict[str, str]]:
    """Those whose headers each stand for one value, outermost first. The innermost level is -1."""
    found = {}
    for level in range(-min((len(line.headers) for line in lines), default=0), 0):
        meanings = {line.headers[level].text: values[line.index] for line in lines}
        if all(meanings[line.headers[level].text] == values[line.index] for line in lines):
            found[level] = meanings
    if not found:
        raise UnlikeError
    return found


def _are_numbers(headers: Iterable[str]) -> bool:
    return all(header[:1].isdigit() for header in headers)
