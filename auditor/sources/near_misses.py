"""Values in `where` that miss the file's spelling by a little, and so would pass a wrong count."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import islice

from auditor.schema.source import Source
from auditor.sources import cells, dates, equality, filters
from auditor.sources.columns import Column
from auditor.sources.storage import NumberRange, Rows
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError
from auditor.support.wording import listed, suggestion
from auditor.support.yaml_text import Quoted

_FLOAT_NOISE = Decimal("1e-7")
_MOST_LABELS = 10_000  # that are compared with a value letter by letter


def refuse(source: Source, table: Table, rows: Rows) -> None:
    """A value that misses the file's spelling would count nothing, or leave nothing out."""
    where = source.where or {}
    for name, test in where.items():
        column = table.column(name)
        if isinstance(test, dict):
            candidates, values = rows, filters.values_of(test.get("ne", []))
        elif source.reduce in ("count", "distinct"):
            candidates, values = None, filters.values_of(test)
        else:
            continue
        for wanted in filter(None, values):
            near = column.remembered(("near", wanted, type(wanted)), _near, wanted, column)
            near = near - {cell for value in values for cell in _equal(value, column)}
            if near and candidates is None:
                others = {other: where[other] for other in where if other != name}
                candidates, _ = filters.matching_rows(table, others, several=True, drop=True)
            if near and (missed := column.written.among(candidates or [], near)):
                raise SelectionError(
                    f"{table.place(missed[0])}: {name} is {column.written[missed[0]]!r}, which is not "
                    f"{wanted!r} but may mean it. List the file's spellings ({listed(sorted(near), 4)}), "
                    f"or use `contains`. If it means something else, say rows: {len(rows)}."
                )


def _equal(wanted: str | None, column: Column) -> list[str]:
    return equality.meaning(wanted, column, several=True).spellings


def _near(wanted: str, column: Column) -> set[str]:
    """The other cells, as written, that may mean the same as a value."""
    if _equal(wanted, column):
        # "Ours (small)" is another model than Ours, but "Failed (memory)" is one more failure.
        if isinstance(wanted, Quoted) or not re.fullmatch(cells.FAILURE, wanted):
            return set()
        return set(column.written.matching(rf"(?i){re.escape(wanted)}[^A-Za-z].*", numbers=False))
    if dates.moment(wanted):
        odd = column.plain.matching(r".*[0-9].*", numbers=True)
        return {cell for cell in odd if not dates.moment(cell) and not isinstance(cell, cells.Doubt)}
    if re.fullmatch(dates.DATE_LIKE, wanted):
        return set(column.written.matching(dates.DATE_LIKE, numbers=False))
    if (value := cells.number(wanted)) is not None:
        dressed = column.written.matching(rf"{re.escape(wanted)}(\.0+)?\s?[^0-9.,eE].*", numbers=False)
        return {*dressed, *_rounded_otherwise(value, column)}
    labels = set(islice(column.written.matching(".+", numbers=False), _MOST_LABELS))
    near = {label for label in labels if _resembles(_words(wanted), _words(label))}
    if re.fullmatch("(?i)fail(ed|ure)?", wanted):  # a run that crashed has failed too
        near |= {label for label in labels if re.match(cells.FAILURE, label)}
    return near


def _rounded_otherwise(value: Decimal, column: Column) -> set[str]:
    """Such as 0.30000000000000004 for 0.3, or a float32 that was printed as a float64."""
    reach = abs(value) * _FLOAT_NOISE
    test = NumberRange({"ge": value - reach, "le": value + reach})
    rows, _ = column.plain.passing(range(len(column.plain)), test)
    return {cell for cell in column.plain.distinct(rows) if test(cell) and not cell.lstrip("-").isdigit()}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", cells.folded(text))


def _resembles(wanted: list[str], label: list[str]) -> bool:
    """Whether a label holds the value's words, or is the same word cut short, inflected or mistyped."""
    one, other = "".join(wanted), "".join(label)
    if not one or not other:
        return False
    if f" {' '.join(wanted)} " in f" {' '.join(label)} " or one == other:
        return not {"not", "no", "non"} & (set(label) - set(wanted))
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):  # run7 is not run6
        return False
    if len(one) > 3 and (one[:4] == other[:4]) and len(wanted) == 1:
        return True
    is_opposite = one.endswith(other) or other.endswith(one)  # as invalid is of valid
    return not is_opposite and bool(suggestion(one, [other], 0.85))
