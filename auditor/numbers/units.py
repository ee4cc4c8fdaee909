"""The units that can be converted: sizes in bytes, and times.

The table is small on purpose. Letter case matters, and a symbol with two common meanings, such as kb
(kilobases or kilobits) or m (minutes or metres), is left out.
"""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.notation import plain

Measure = Literal["size", "time"]


class Unit(NamedTuple):
    """One unit, whichever way it is spelled."""

    symbol: str
    measure: Measure
    factor: Decimal  # in bytes or seconds


# The factor, the symbol and other symbols, then the names, which take a plural and any letter case.
_SIZES: list[tuple[int | str, str, str]] = [
    (1, "B", "byte"),
    (10**3, "kB KB", "kilobyte"),
    (10**6, "MB", "megabyte"),
    (10**9, "GB", "gigabyte"),
    (10**12, "TB", "terabyte"),
    (10**15, "PB", "petabyte"),
    (2**10, "KiB kiB", "kibibyte"),
    (2**20, "MiB", "mebibyte"),
    (2**30, "GiB", "gibibyte"),
    (2**40, "TiB", "tebibyte"),
    (2**50, "PiB", "pebibyte"),
]
_TIMES: list[tuple[int | str, str, str]] = [
    ("1e-9", "ns", "nanosecond nsec"),
    ("1e-6", "µs μs us", "microsecond usec"),
    ("1e-3", "ms", "millisecond msec"),
    ("1", "s", "second sec"),
    ("60", "min", "minute min"),
    ("3600", "h", "hour hr"),
    ("86400", "days", "day"),
    ("604800", "weeks", "week"),
]


def _spellings() -> tuple[dict[str, Unit], dict[str, Unit]]:
    by_symbol: dict[str, Unit] = {}
    by_name: dict[str, Unit] = {}
    tables: dict[Measure, list[tuple[int | str, str, str]]] = {"size": _SIZES, "time": _TIMES}
    for measure, table in tables.items():
        for factor, symbols, names in table:
            unit = Unit(symbols.split()[0], measure, Decimal(factor))
            by_symbol |= dict.fromkeys(symbols.split(), unit)
            for name in names.split():
                by_name[name] = by_name[name + "s"] = unit
    return by_symbol, by_name


_BY_SYMBOL, _BY_NAME = _spellings()


def unit_named(text: str) -> Unit | None:
    """The unit that a symbol or a name stands for, such as GiB or hours."""
    return _BY_SYMBOL.get(text) or _BY_NAME.get(text.lower())


def convert(value: Decimal, given: Unit, wanted: Unit) -> Decimal:
    """A value in another unit of the same measure."""
    if given.measure != wanted.measure:
        raise ValueError(f"{given.symbol} is a {given.measure}, and {wanted.symbol} is a {wanted.measure}.")
    if given == wanted:
        return value
    return DECIMAL_CONTEXT.divide(DECIMAL_CONTEXT.multiply(value, given.factor), wanted.factor)


def suffix_of(printed: str) -> str:
    """What a claim prints after its last digit, without LaTeX: "GiB" for 41.2\\,GiB, and "" for 41.2."""
    if printed[-1:].isdigit():
        return ""
    after_digits = re.split(r"\d", plain(printed))[-1]
    suffix = after_digits.strip().lstrip(")]}-").strip().rstrip(".")
    joined = "".join(suffix.split())  # \mu s and \gibi\byte leave a space
    return joined if unit_named(joined) else suffix
