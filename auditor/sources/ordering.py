"""`gt`, `ge`, `lt` and `le`: on numbers, on numbers with a unit, and on dates and times."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from functools import cache
from typing import Any

from auditor.sources import cells, dates, marks, quantities
from auditor.sources.cells import Doubt
from auditor.sources.columns import Column
from auditor.sources.dates import Moment
from auditor.sources.storage import ORDERINGS, NumberRange, Test
from auditor.support.errors import SelectionError

ZONES_APART = timedelta(days=2)  # the most by which two zones can disagree about a date
_SUMMER_TIME = timedelta(hours=1)


def range_test(column: Column, limits: Mapping[str, str]) -> tuple[Column, Test]:
    """The test that some limits make together, and the column in the unit that it applies to."""
    moments = {name: moment for name, text in limits.items() if (moment := dates.moment(text))}
    if len(moments) == len(limits) and all(moment.instant for moment in moments.values()):
        return column, TimeRange(column, moments)
    clocks = {name: value for name in limits if (value := dates.seconds_of_day(limits[name])) is not None}
    if len(clocks) == len(limits):
        return column.derived("seconds of the day", _as_seconds), NumberRange(clocks)
    amounts = {name: amount for name, text in limits.items() if (amount := quantities.amount(text))}
    if len(amounts) == len(limits):
        unit = next(iter(amounts.values())).unit
        values = {name: value for name in amounts if (value := amounts[name].value_in(unit)) is not None}
        if len(values) == len(limits):
            return quantities.in_unit(column, unit), NumberRange(values)
    return column, NumberRange({name: _number(text, column) for name, text in limits.items()})


def _as_seconds(cell: str) -> str:
    seconds = dates.seconds_of_day(cell)
    if seconds is not None:
        return str(seconds)
    if cells.is_gap(cell, among_numbers=True):
        return cell
    return Doubt(f"{cell}?", f"{cell!r}, not a time of day like the limit in `where`.")


def _number(text: str, column: Column) -> Decimal:
    is_percentage = text.endswith("%")
    value = cells.number(marks.bare(text, ".") or "") if is_percentage else cells.number(text)
    if value is None:
        raise SelectionError(
            f"the column {column.name!r} is compared with {text!r}, which is no number or ISO date, "
            "or is not of the same kind as its other limit."
        )
    if column.has_percentages and not is_percentage and value > 1 and not _exceeds_one(column):
        raise SelectionError(
            f"the column {column.name!r} holds percentages, which count as fractions. "
            f"Write the limit {text} as {text}%."
        )
    return value


def _exceeds_one(column: Column) -> bool:
    def work_out() -> bool:
        rows, undecided = column.plain.passing(range(len(column.plain)), NumberRange({"gt": Decimal(1)}))
        return len(rows) > len(column.plain.among(rows, undecided))

    return column.remembered("exceeds one", work_out)


class TimeRange:
    """A date stands for its whole day. A limit without a zone is in the zone of the column, if it has one."""

    def __init__(self, column: Column, limits: Mapping[str, Moment]) -> None:
        self._column = column
        self._limits = limits
        self._by_day = cache(self._judged_by_day)

    def _judged_by_day(self, start: str) -> bool | None:
        """Far from the limits, no time or zone can change the answer."""
        moment = dates.moment(start)
        if moment is None or any(
            abs(moment.day - limit.day) <= ZONES_APART for limit in self._limits.values()
        ):
            return None
        return all(ORDERINGS[name](moment.day, limit.day) for name, limit in self._limits.items())

    def __call__(self, cell: str) -> bool | None:
        if (answer := self._by_day(cell[:10])) is not None:
            return answer
        moment = dates.moment(cell)
        if moment is None:
            return None
        answers = [self._meets(cell, moment, ORDERINGS[name], limit) for name, limit in self._limits.items()]
        return None if None in answers else all(answers)

    def _meets(self, cell: str, moment: Moment, compare: Any, limit: Moment) -> bool | None:
        instant, edge = moment.instant, limit.instant
        if instant is None or edge is None:
            return compare(moment.day, limit.day) if limit.is_whole_day else None
        if edge.tzinfo:
            if not instant.tzinfo:
                raise SelectionError(
                    f"the column {self._column.name!r} holds {cell}, which has no time zone. "
                    "Leave the zone out of `where` too."
                )
            return bool(compare(instant, edge))
        clocks = [instant.replace(tzinfo=None)]
        if instant.tzinfo and self._has_several_zones():
            clocks.append(dates.in_utc(instant))
        if limit.is_whole_day:
            answers = {compare(clock.date(), limit.day) for clock in clocks}
        else:
            answers = {compare(clock, edge) for clock in clocks}
        if len(answers) > 1:
            raise SelectionError(
                f"the column {self._column.name!r} holds times in several zones, such as {cell}. "
                f"Give `where` a time with its zone, as in {edge.isoformat()}Z."
            )
        return bool(answers.pop())

    def _has_several_zones(self) -> bool:
        def work_out() -> bool:
            moments = map(
                dates.moment, self._column.plain.others_than_numbers(range(len(self._column.plain)))
            )
            zones = {moment.instant.utcoffset() for moment in moments if moment and moment.instant}
            offsets = [offset for offset in zones if offset is not None]
            return bool(offsets) and max(offsets) - min(offsets) > _SUMMER_TIME

        return self._column.remembered("several zones", work_out)
