"""Columns of dates in the spellings of spreadsheets, respelled as ISO dates."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import datetime

from auditor.sources import cells

_DATE_LIKE = r"\d{1,2}[-./ ]\w{1,9}[-./ ]\d{4}|\d{4}/\d\d?/\d\d?|[A-Z][a-z]{2,8} \d\d?, \d{4}"
_FORMATS = ("%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d-%b-%Y")
_FORMATS_IN_WORDS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")


def respelled(column: list[str]) -> list[str] | None:
    """None unless the column holds such dates. Day and month that could be swapped stay undecided."""
    first = next(filter(None, column), "")
    if not (first[-4:].isdigit() or "/" in first) or not re.fullmatch(_DATE_LIKE, first):
        return None
    spellings = [cell for cell in set(column) if not cells.is_gap(cell, among_numbers=True)]
    readings = set()
    for form in (*_FORMATS, *_FORMATS_IN_WORDS):
        with suppress(ValueError):
            readings.add(tuple(datetime.strptime(cell, form).date().isoformat() for cell in spellings))
    if not readings:
        return None
    dates = readings.pop() if len(readings) == 1 else [cells.UNDECIDED + cell for cell in spellings]
    by_spelling = dict(zip(spellings, dates, strict=True))
    return [by_spelling.get(cell, cell) for cell in column]
