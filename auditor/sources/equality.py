"""Which cells of a column a `where` value means."""

from __future__ import annotations

from datetime import timedelta
from typing import NamedTuple

from auditor.sources import cells, dates, marks, ordering, quantities
from auditor.sources.cells import Doubt
from auditor.sources.columns import Column
from auditor.support.errors import SelectionError
from auditor.support.wording import listed
from auditor.support.yaml_text import Quoted

_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False),
}


class Meaning(NamedTuple):
    """The cells that equal a value, and those that might."""

    spellings: list[str]
    doubts: list[str]


def meaning(wanted: str | None, column: Column, *, several: bool) -> Meaning:
    """`several` says that many rows may match, so that a second spelling would change the result."""
    return column.remembered((wanted, type(wanted), several), _meaning, wanted, column, several)


def _meaning(wanted: str | None, column: Column, several: bool) -> Meaning:
    if wanted is None:
        spellings = [cell for cell in ("", "null") if column.plain.holds(cell)]
        return Meaning(spellings, [doubt for doubt in column.plain.doubts if not doubt.readings])
    text = column.plain_of(wanted)
    spellings = _spellings(text, isinstance(wanted, Quoted), column, several)
    doubts: list[str] = [
        doubt for doubt in column.plain.doubts if doubt != text and _could_be(doubt, text, column)
    ]
    if not spellings:
        _refuse_other_spelling(text, column)
    return Meaning(spellings, doubts)


def _spellings(text: str, is_quoted: bool, column: Column, several: bool) -> list[str]:
    if isinstance(text, Doubt):
        return [text]
    exact = [text] if column.plain.holds(text) else []
    if (moment := dates.moment(text)) and moment.instant:
        return exact if exact and not several else _same_times(moment, column)
    if is_quoted and exact and not text.isdigit():
        return exact
    if not exact and text.endswith("%"):
        text = marks.bare(text, ".") or text
    if (value := cells.label_number(text)) is not None:
        alike = column.plain.spellings_of(value)
        same = [cell for cell in alike if cells.without_point_zero(cell) == cells.without_point_zero(text)]
        if len(same) == len(alike) or is_quoted:
            return same
        if not column.keeps_apart(alike):
            return alike
        if same and not several:
            return same
    elif text.lower() in cells.TRUTH:
        return column.by_letters.get(text.lower(), [])
    elif exact and not several:
        return exact
    elif same := quantities.spellings_of(text, column):
        return same
    else:
        alike = column.by_letters.get(cells.letters(text), [])
        if len(set(map(cells.as_seen, alike))) < 2:
            return alike
    raise SelectionError(
        f"the column {column.name!r} holds {listed(sorted(alike))}, which may be one value or "
        "different labels. Put the one that you mean in quotes, or list them all in quotes."
    )


def _same_times(wanted: dates.Moment, column: Column) -> list[str]:
    """A date means its whole day. A label that only starts with it, such as 2024-01-05-a, comes second."""
    nearby: set[str] = set()
    for offset in range(-ordering.ZONES_APART.days, ordering.ZONES_APART.days + 1):
        if 1 < wanted.day.year < 9999:
            nearby |= column.plain.beginning_with((wanted.day + timedelta(offset)).isoformat())
    test = ordering.TimeRange(column, {"ge": wanted, "le": wanted})
    same = sorted(filter(test, nearby))
    times = [cell for cell in same if (moment := dates.moment(cell)) and moment.instant]
    return times or same


def _could_be(doubt: Doubt, text: str, column: Column) -> bool:
    if not doubt.readings:
        return True
    if moment := dates.moment(text):
        return any(map(ordering.TimeRange(column, {"ge": moment, "le": moment}), doubt.readings))
    value = cells.number(text)
    return value is not None and value in map(cells.number, doubt.readings)


def _refuse_other_spelling(wanted: str, column: Column) -> None:
    """For a value that matches nothing: a count must not be zero just because of how the file spells it."""
    others = []
    if (number := cells.number(wanted)) is not None:
        padded = set(column.plain.matching(cells.PADDED.pattern, numbers=True))
        others = [cell for cell in padded if cells.number(cell) == number]
        if cells.PADDED.match(wanted):
            others += column.plain.spellings_of(number)
    flag = _FLAGS.get(wanted.lower())
    if flag is not None and all(cell.lower() in _FLAGS for cell in column.plain if cell):
        others += [cell for cell in column.spellings if _FLAGS.get(cell.lower()) is flag]
    if others:
        raise SelectionError(
            f"the column {column.name!r} holds {min(others)}, not {wanted}. Use the file's spelling."
        )
