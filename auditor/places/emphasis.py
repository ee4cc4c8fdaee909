"""Whether the best cells of a table, and only they, are bold."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from auditor.manuscript.tables import Cell
from auditor.places.lines import Line
from auditor.places.spots import Spot
from auditor.schema.table import Bold
from auditor.support.wording import listed


class Rival(NamedTuple):
    """A cell that prints a number, and how it is to be compared."""

    cell: Cell
    spot: Spot
    row: Line
    column: Line
    bold: Bold

    @property
    def value(self) -> Decimal:
        return self.spot.printed.numbers[0]

    @property
    def direction(self) -> str:
        """Unless `bold` says otherwise, cells are compared along the measure that has it."""
        if " in " in self.bold:
            return self.bold.rpartition(" ")[2]
        return "row" if self.row.measure and self.row.measure.bold else "column"

    @property
    def contest(self) -> Hashable:
        """Equal for the cells that are compared with each other."""
        if self.direction == "row":
            is_one_measure = self.column.measure and self.column.measure.bold and self.column.value_headers
            return self.row, self.column.measure_name if is_one_measure else None
        outer = self.row.headers[:-1] if self.direction == "group" else []
        measure = self.row.measure_name if self.row.value_headers else None
        return self.column, measure, *(header.cell for header in outer)


def contests(rivals: Sequence[Rival]) -> list[list[Rival]]:
    """A skipped cell may be an average or a ceiling, so it competes only if it is bold."""
    found: dict[Hashable, list[Rival]] = {}
    for rival in rivals:
        if (rival.row.is_claimed and rival.column.is_claimed) or rival.cell.bold:
            found.setdefault(rival.contest, []).append(rival)
    return list(found.values())


def faults(contest: Sequence[Rival], values: Sequence[Decimal]) -> Iterator[tuple[Rival, str]]:
    """Each cell whose type misleads if the cells print these values, with the cause."""
    wants_greatest = contest[0].bold.startswith("max")
    best = max(values) if wants_greatest else min(values)
    standing = f"the {'greatest' if wants_greatest else 'least'} in its {contest[0].direction}"
    winners = [rival for rival, value in zip(contest, values, strict=True) if value == best]
    for rival, value in zip(contest, values, strict=True):
        if rival.cell.bold and value != best:
            names = listed([f"{winner.row.name}, {winner.column.name}" for winner in winners], 2)
            yield rival, f"It is bold, but {standing} is {winners[0].spot.text} ({names})."
    if not any(winner.cell.bold for winner in winners):
        yield from ((winner, f"It is {standing}, but not bold.") for winner in winners)
