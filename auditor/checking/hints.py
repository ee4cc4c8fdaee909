"""The usual ways in which a right result is printed wrongly."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import ROUND_DOWN, Decimal

from auditor.checking.comparison import Target
from auditor.numbers.decimals import last_place
from auditor.numbers.intervals import Interval
from auditor.numbers.values import Scalar
from auditor.sources import cells
from auditor.sources.selection import Selection
from auditor.support.errors import AuditError

_NEARBY_COLUMNS = 10


def hints(target: Target, value: Scalar, selection: Selection | None) -> Iterator[str]:
    """A sentence for each slip that would explain the mismatch."""
    interval = target.interval
    if interval is None or target.printed.form != "number" or not isinstance(value, Decimal):
        return
    printed = target.printed.numbers[0]
    if not printed or not value:
        return
    place = last_place(printed)
    if interval.meets(-value):
        yield "It has the other sign."
    truncated = value.scaleb(-place).to_integral_value(ROUND_DOWN).scaleb(place)
    if interval.low < interval.high and truncated == printed:
        yield "It is the observed value truncated, not rounded."
    shift = printed.adjusted() - value.adjusted()
    for power in (shift - 1, shift, shift + 1):
        if power and interval.meets(value.scaleb(power)):
            if power == -2 and target.printed.percent:
                yield "The artifact seems to hold a percentage already: add scale: 0.01."
            elif power == 2 and not target.printed.percent:
                yield "It is the observed value as a percentage: print the % sign, or add scale: 100."
            else:
                yield f"It is off by a power of ten: 10^{power} times the observed value."
    if selection and len(selection.rows) == 1 and selection.source.reduce is None:
        yield from _neighbours(interval, selection)


def _neighbours(interval: Interval, selection: Selection) -> Iterator[str]:
    source, table, row = selection.source, selection.table, selection.rows[0]
    own = source.column or table.names[-1]
    at = table.names.index(own) if own in table.names else 0
    nearby = table.names[max(0, at - _NEARBY_COLUMNS) : at + _NEARBY_COLUMNS + 1]
    skipped = {own, *(source.where or ()), *table.costly}
    candidates = [(name, row) for name in nearby if name not in skipped]
    candidates += [(own, other) for other in (row - 1, row + 1) if 0 <= other < table.size]
    for name, other in candidates:
        try:
            value = cells.number(table.cell(name, other))
        except AuditError:
            continue
        if value is not None and source.scale:
            value = value * source.scale.numerator / source.scale.denominator
        if value is not None and interval.meets(value):
            if other == row:
                yield f"It equals the neighbouring column {name!r}."
            else:
                yield f"It equals the neighbouring row, {table.place(other)}."
