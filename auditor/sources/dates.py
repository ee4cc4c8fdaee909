"""Dates and times: read as ISO spells them, and respelled from the spellings of spreadsheets."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache, partial
from typing import NamedTuple

from auditor.sources import cells
from auditor.sources.cells import Doubt
from auditor.sources.storage import Cells

_ISO_DAY = r"\d{4}-\d\d-\d\d"
_ISO_CLOCK = r"\d\d:\d\d(:\d\d([.,]\d+)?)?(Z|[-+]\d\d(:?\d\d)?)?"
_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[A-Za-z]*\.?"
_DAY = (
    rf"\d\d?[-./]\d\d?[-./]\d{{4}}|\d\d?/\d\d?/\d\d|\d{{4}}[-./]\d\d?[-./]\d\d?"
    rf"|\d\d?[-./ ]?{_MONTH}[-./ ,]*\d{{4}}|\d\d?-{_MONTH}-\d\d|{_MONTH} \d\d?,? \d{{4}}"
)
DATE_LIKE = rf"({_DAY})(?:[ ,T]+(\d\d?:\d\d.*))?"
_DAY_FIRST, _MONTH_FIRST = "day-first", "month-first"
_FIRST_CELLS = 20


class Moment(NamedTuple):
    """What a cell or a `where` value says about a point in time."""

    day: date
    instant: datetime | None  # midnight for a bare date, and none if what follows the date is no time
    is_whole_day: bool


def moment(text: str) -> Moment | None:
    """For text that starts with an ISO date."""
    if not re.match(_ISO_DAY, text):
        return None
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        return None
    if len(text) == 10:
        return Moment(day, datetime.combine(day, time()), True)
    clock = _clock(text[11:]) if text[10] in "Tt " else None
    return Moment(day, None if clock is None else datetime.combine(day, clock), False)


@lru_cache(2**17)
def _clock(text: str) -> time | None:
    try:
        if re.fullmatch(_ISO_CLOCK, text):
            return time.fromisoformat(text)
        if not re.match(r"\d\d?:\d\d", text) or len(text) > 40:
            return None
        from dateutil import parser

        # People write UTC+2 for two hours east, and dateutil would read it as POSIX does, the other way.
        return parser.parse(re.sub(r"(UTC|GMT)(?=[-+])", "", text), tzinfos=_zone).timetz()
    except (ValueError, OverflowError):
        return None


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    """Only zones that mean the same on every machine: IST may be India, Ireland or Israel."""
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name is not None:
        raise ValueError(name)
    return None


def seconds_of_day(text: str) -> Decimal | None:
    """For a time without a date or a zone, such as 9:30."""
    clock = _clock(text)
    if clock is None or clock.tzinfo:
        return None
    return Decimal(f"{clock.hour * 3600 + clock.minute * 60 + clock.second}.{clock.microsecond:06}")


def one_spelling_each(texts: Iterable[str]) -> dict[str, str]:
    """For each time with a date, the first in the alphabet of those that are the same instant."""
    first: dict[datetime, str] = {}
    times = sorted(text for text in texts if text[13:14] == ":")
    instants = {text: found.instant for text in times if (found := moment(text)) and found.instant}
    return {text: first.setdefault(instant, cells.as_seen(text)) for text, instant in instants.items()}


def in_utc(instant: datetime) -> datetime:
    """The time in UTC, without its zone."""
    return instant.astimezone(UTC).replace(tzinfo=None)


def respelled(written: Cells, order: str | None) -> Cells:
    """A column of dates as ISO dates, or the same object if it holds none that need it."""
    top = [cell for cell in written[:_FIRST_CELLS] if not cells.is_gap(cell, among_numbers=True)]
    if not any(re.fullmatch(DATE_LIKE, cell) for cell in top if _may_be_date(cell)):
        return written
    days = set()
    for cell in written.matching(DATE_LIKE, numbers=False):
        if not re.match(_ISO_DAY, cell) and (found := re.fullmatch(DATE_LIKE, cell)):
            days.add(found[1])
    if not days:
        return written
    return written.respelled(partial(_respelled, orders=[order] if order else _orders(days)))


def _may_be_date(cell: str) -> bool:
    """Spares most columns the compiling of the long pattern."""
    return len(cell) > 5 and cells.number(cell) is None and bool(re.search(r"\d{4}|\d/\d|-\d\d", cell))


def _orders(days: set[str]) -> list[str]:
    """The orders of day and month that every date of a column allows."""
    if all("." in day for day in days):
        return [_DAY_FIRST]
    real = [day for day in days if _day(day, _DAY_FIRST) or _day(day, _MONTH_FIRST)]
    orders = [order for order in (_DAY_FIRST, _MONTH_FIRST) if all(_day(day, order) for day in real)]
    return orders or [_DAY_FIRST, _MONTH_FIRST]


@lru_cache(2**16)
def _day(text: str, order: str) -> date | None:
    from dateutil import parser

    numeric = re.fullmatch(r"(\d\d?)\D(\d\d?)\D\d+", text)
    # dateutil would choose the century by today's date.
    if short := re.fullmatch(r"(\d\d?[-/]\w+[-/])(\d\d)", text):
        text = f"{short[1]}{datetime.strptime(short[2], '%y').year}"
    try:
        day = parser.parse(text, dayfirst=bool(numeric) and order == _DAY_FIRST).date()
    except (ValueError, OverflowError):
        return None
    # It also swaps day and month silently where the order asked for gives no date.
    if numeric and day.day != int(numeric[1 if order == _DAY_FIRST else 2]):
        return None
    return day


def _respelled(cell: str, orders: list[str]) -> str:
    found = re.fullmatch(DATE_LIKE, cell)
    if not found or re.match(_ISO_DAY, cell):
        return cell
    days = {day for order in orders if (day := _day(found[1], order))}
    readings = tuple(f"{day.isoformat()} {found[2] or ''}".strip() for day in sorted(days))
    if len(readings) < 2:
        return readings[0] if readings else cell
    advice = f"Say which with date_order: {_DAY_FIRST} or date_order: {_MONTH_FIRST}."
    return Doubt(f"{cell}?", f"{cell!r}, where day and month could be either way round. {advice}", readings)
