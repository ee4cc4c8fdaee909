"""Elapsed times in several units, as clocks, pandas, Slurm and `time` write them."""

from __future__ import annotations

import re
from decimal import Decimal

_SECONDS = r"\d\d?(?:\.\d+)?"
_FORMS = (
    rf"(?:(?P<days>\d+)(?: days?,? |-))?(?P<hours>\d+):(?P<minutes>[0-5]\d):(?P<seconds>{_SECONDS})",
    r"(?:(?P<days>\d+) ?d ?)?(?:(?P<hours>\d+) ?h ?)?(?:(?P<minutes>\d+) ?m(?:in)? ?)?"
    rf"(?:(?P<seconds>{_SECONDS}) ?s)?",
)
_SECONDS_IN = {"days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


def seconds_in(cell: str) -> Decimal | None:
    """For 1:30:00, 2 days 01:30:00 or 1m30.5s. 1:30 may be hours or minutes, and 5m may be metres."""
    for form in _FORMS:
        found = re.fullmatch(form, cell, re.ASCII)
        parts = {name: digits for name, digits in found.groupdict().items() if digits} if found else {}
        if len(parts) > 1:
            return sum((Decimal(digits) * _SECONDS_IN[name] for name, digits in parts.items()), Decimal(0))
    return None
