"""Cells with a unit, such as 512 MiB, converted to the unit that a claim prints or states."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from auditor.numbers import units
from auditor.numbers.printed import Printed, parts_of
from auditor.schema.source import Source
from auditor.sources import cells, durations
from auditor.sources.cells import Doubt
from auditor.sources.columns import Column
from auditor.sources.storage import Rows
from auditor.support.errors import SelectionError
from auditor.support.wording import listed

_AMOUNT = rf"({cells.NUMBER.pattern})\s?((?:[^\W\d_]|[×°])[^\s\d]{{0,19}})"
# These change the number itself, and so are no unit to carry along.
_MAGNITUDE = r"[kKMGTeE]|bn|(?i:hundred|thousand|million|billion|trillion|percent)s?"


class Amount(NamedTuple):
    """A number with a unit. A unit outside the table of `numbers.units` equals only itself."""

    value: Decimal
    unit: str

    def value_in(self, unit: str) -> Decimal | None:
        """None if it cannot be converted."""
        if unit == self.unit:
            return self.value
        given, wanted = units.unit_named(self.unit), units.unit_named(unit)
        if given and wanted and given.measure == wanted.measure:
            return units.convert(self.value, given, wanted)
        return None


def _symbol(text: str) -> str:
    unit = units.unit_named(text)
    return unit.symbol if unit else text.replace("×", "x")


def amount(cell: str) -> Amount | None:
    """The number and unit of a cell that has both."""
    if isinstance(cell, Doubt) or not cell[:1] or cell[0] not in "+-.0123456789" or cell[-1].isdigit():
        return None
    found = re.fullmatch(_AMOUNT, cell)
    if not found or not found[1].isascii() or re.fullmatch(_MAGNITUDE, found[2]):
        return None
    return Amount(Decimal(found[1]), _symbol(found[2]))


def _amount_or_duration(cell: str) -> Amount | None:
    """Only for values, since 9:30:00 in `where` is a time of day."""
    seconds = durations.seconds_in(cell)
    return amount(cell) if seconds is None else Amount(seconds, "s")


def _is_measurement(cell: str) -> bool:
    """Whether a cell is surely no label. 7B is more often the size of a model than seven bytes."""
    found = amount(cell)
    return bool(found and units.unit_named(found.unit)) and not re.fullmatch(r"[\d.]+B", cell)


def spellings_of(text: str, column: Column) -> list[str]:
    """For a size or a time, the cells that are as large in any unit."""
    wanted = amount(text)
    if not wanted or not _is_measurement(text):
        return []
    found = {cell: amount(cell) for cell in column.spellings}
    return [cell for cell, held in found.items() if held and held.value_in(wanted.unit) == wanted.value]


def in_unit(column: Column, unit: str, bare_unit: str | None = None) -> Column:
    """The column as bare numbers in one unit. `bare_unit` is that of the cells that name none."""
    return column.derived(("in unit", unit, bare_unit), partial(_converted, unit=unit, bare_unit=bare_unit))


def _converted(cell: str, unit: str, bare_unit: str | None) -> str:
    held = _amount_or_duration(cell)
    if number := cells.number(cell):  # zero needs no unit
        if bare_unit is None:
            return Doubt(
                f"{cell}?", f"{cell}, without a unit, where {unit} is expected. State it with `unit`."
            )
        held = Amount(number, bare_unit)
    if held is None:
        return cell
    value = held.value_in(unit)
    if value is None:
        return Doubt(f"{cell}?", f"{cell!r}, which cannot be converted to {unit}.")
    return str(value)


def resolved(
    source: Source, column: Column, rows: Rows, printed: Printed | None, *, in_expression: bool
) -> tuple[Column, str]:
    """The column in the unit that the claim needs, and that unit. Without units, the column as it is."""
    stated = _symbol(source.unit) if source.unit else None
    held = _units_held(column, rows, may_be_labels=in_expression and not stated)
    if not held and not stated:
        return column, ""
    shown = None if source.scale else _printed_unit(printed)
    own = stated or held[0]
    if shown and Amount(Decimal(1), own).value_in(shown) is not None and not (stated and in_expression):
        return in_unit(column, shown, stated), shown
    if shown and not in_expression and (not stated or units.unit_named(shown)):
        raise SelectionError(
            f"the values of {column.name} are in {own}, which cannot be converted to the printed {shown}. "
            f"Say unit: {own}, and give the factor with `scale`."
        )
    if stated:
        return in_unit(column, stated, stated), stated
    if len(held) > 1:
        raise SelectionError(
            f"the values of {column.name} are in {listed(held)}. Say which to use, as with unit: {own}."
        )
    if not units.unit_named(own):
        return column, ""  # 5 x may be anything, unless the claim prints the x too
    return in_unit(column, own), own


def _units_held(column: Column, rows: Rows, *, may_be_labels: bool) -> list[str]:
    """The units of the rows, or none if a cell is neither a number nor an amount."""
    held: dict[str, None] = {}
    for cell in column.plain.others_than_numbers(rows):
        found = _amount_or_duration(cell)
        if found and (_is_measurement(cell) or not may_be_labels):
            held[found.unit] = None
        elif may_be_labels and not cells.is_gap(cell, among_numbers=True):
            return []
        elif not held and not cells.is_gap(cell, among_numbers=True):
            break
    return list(held)


def _printed_unit(printed: Printed | None) -> str | None:
    if printed is None:
        return None
    suffixes = (units.suffix_of(part.text).split() for part in parts_of(printed))
    shown = list(dict.fromkeys(_symbol(words[0]) for words in suffixes if words))
    if len(shown) > 1:
        raise SelectionError(f"the claim prints {listed(shown)}. Make one claim for each unit.")
    return shown[0] if shown else None
