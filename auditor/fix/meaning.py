"""Finds the new numbers that would make a table's bold type or underlining misleading."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from auditor.manuscript.document import Style
from auditor.manuscript.tables import PrintedTable
from auditor.places import emphasis
from auditor.places.spots import Spot
from auditor.places.ties import Tied

_OTHER_BOLD = "would change which cell should be bold"


def upsetting_emphasis(tied: Tied, changes: Mapping[Spot, Decimal]) -> Iterator[tuple[Spot, str]]:
    """The cells of each comparison in which a marked one would lose its rank, with the reason."""
    declared = set()
    for contest in tied.contests:
        spots = [rival.spot for rival in contest]
        declared.update(spots)
        if any(spot in changes for spot in spots) and any(emphasis.faults(contest, _after(spots, changes))):
            yield from ((spot, _OTHER_BOLD) for spot in spots)
    for table in {spot.block.cell.table for spot in changes if spot.block.cell}:
        for spots in _lines_of(table, tied):
            is_changed = any(spot in changes and spot not in declared for spot in spots)
            if is_changed and _bold_was_best_and_is_not(spots, changes):
                yield from ((spot, _OTHER_BOLD) for spot in spots)
            elif _underlined_ranks(spots, {}) != _underlined_ranks(spots, changes):
                yield from ((spot, "would change the rank of the underlined cell") for spot in spots)


def _underlined_ranks(spots: Sequence[Spot], changes: Mapping[Spot, Decimal]) -> list[int]:
    underlined = [spot for spot in spots if spot.block.has_style(Style.UNDERLINE, spot.mention.start)]
    if not underlined:
        return []
    values = _after(spots, changes)
    return [len([value for value in values if value > own]) for own in _after(underlined, changes)]


def _after(spots: Sequence[Spot], changes: Mapping[Spot, Decimal]) -> list[Decimal]:
    return [changes.get(spot, spot.printed.numbers[0]) for spot in spots]


def _lines_of(table: PrintedTable, tied: Tied) -> list[list[Spot]]:
    """The first number of each cell, along the columns, or along the rows if bold marks more of those."""
    rows: dict[int, list[Spot]] = {}
    columns: dict[int, list[Spot]] = {}
    for coverage in tied.coverages.values():
        for cell in table.cells:
            spots = coverage.text.by_block.get(cell.block, []) if cell.block and not cell.is_header else []
            if spots and spots[0].printed.numbers:
                rows.setdefault(cell.row, []).append(spots[0])
                columns.setdefault(cell.column, []).append(spots[0])

    def explained(lines: list[list[Spot]]) -> int:
        return sum(len(_bold(spots)) for spots in lines if _what_bold_marks(spots))

    return max(list(columns.values()), list(rows.values()), key=explained)


def _bold(spots: Sequence[Spot]) -> list[int]:
    return [index for index, spot in enumerate(spots) if spot.block.cell and spot.block.cell.bold]


def _what_bold_marks(spots: Sequence[Spot], changes: Mapping[Spot, Decimal] | None = None) -> set[str]:
    """Whether the bold cells, if some are and some are not, are the greatest or the least."""
    values, bold = _after(spots, changes or {}), _bold(spots)
    if not 0 < len(bold) < len(spots):
        return set()
    ends = {"max": max(values), "min": min(values)}
    return {name for name, best in ends.items() if all(values[index] == best for index in bold)}


def _bold_was_best_and_is_not(spots: Sequence[Spot], changes: Mapping[Spot, Decimal]) -> bool:
    before = _what_bold_marks(spots)
    return bool(before) and before.isdisjoint(_what_bold_marks(spots, changes))
