"""Numbers as people write them, such as 1,204 or 0,5 or 12.5%, respelled as programs write them."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from auditor.sources.cells import Doubt
from auditor.sources.storage import Cells

_SPACES = " \u00a0\u2009\u202f"
_SIGN = "[-+−]?"
_EXPONENT = "(?:[eE][-+−]?[0-9]+)?"
_UNIT = "%|[kKMGTP]i?B|B|bytes|[nµμum]?s|secs?|mins?|h|hrs?|seconds|minutes|hours|days"
_TAIL = f"[{_SPACES}]?(?:{_UNIT}|[*†]{{1,3}})?"
_NUMBER_LIKE = f"{_SIGN}[0-9.,][0-9.,'’{_SPACES}]*{_EXPONENT}{_TAIL}"
_AMBIGUOUS = f"{_SIGN}[1-9][0-9]{{0,2}}([.,])[0-9]{{3}}{_TAIL}"
_WITH_MARK = {
    mark: f"{_SIGN}(?:(?:[1-9][0-9]{{0,2}}(?:[{group}'’{_SPACES}][0-9]{{3}})+|[0-9]+)(?:[{mark}][0-9]+)?"
    f"|[{mark}][0-9]+){_EXPONENT}{_TAIL}"
    for mark, group in (".,", ",.")
}
_OTHER = {".": ",", ",": "."}
_ADVICE = "Say which with decimal: '.' or decimal: ','."


class CellStyle(NamedTuple):
    """What is known about how a table writes its cells."""

    decimal: str | None = None  # as the source states it
    date_order: str | None = None
    delimiter: str = ","  # a comma for the formats that programs write, and none for a workbook
    marks_in_table: Callable[[], set[str]] = set  # the decimal marks that its columns show


def marks_shown(written: Cells) -> set[str]:
    """The decimal marks that some cell could not be read without."""
    shown: set[str] = set()
    if not any("." in text or "," in text for text in written.run_together()):
        return shown
    for mark, form in _WITH_MARK.items():
        other = re.compile(_WITH_MARK[_OTHER[mark]])
        if not all(map(other.fullmatch, written.matching(form, numbers=True))):
            shown.add(mark)
    return shown


def respelled(written: Cells, style: CellStyle) -> Cells:
    """The cells with their numbers respelled, or the same object if none needs it."""
    speller = _Speller(written, style)
    return written.respelled(speller.respell) if speller.is_needed() else written


def bare(cell: str, mark: str) -> str | None:
    """A number with this decimal mark, without its dressing. A unit stays, and a percentage is divided."""
    if not re.fullmatch(_WITH_MARK[mark], cell):
        return None
    tail = re.split("[0-9]", cell)[-1]
    digits = re.sub(f"[^0-9{mark}eE+-]", "", cell.removesuffix(tail).replace("−", "-")).replace(",", ".")
    if tail.endswith(("*", "†")):  # the stars of significance, but 5* may be a label
        return digits if "." in digits else cell
    if not tail.endswith("%"):
        return digits + tail
    mantissa, _, exponent = digits.lower().partition("e")
    return f"{mantissa}e{int(exponent[:6] or 0) - 2}"


class _Speller:
    def __init__(self, written: Cells, style: CellStyle) -> None:
        self._written = written
        self._style = style

    def _has(self, pattern: str, *, numbers: bool = True) -> bool:
        return any(self._written.matching(pattern, numbers=numbers))

    def is_needed(self) -> bool:
        has_points = is_dressed = False
        for text in self._written.run_together():
            has_points = has_points or "." in text
            is_dressed = is_dressed or not text.isascii() or any(sign in text for sign in ",%'* ")
        if is_dressed and self._has(_NUMBER_LIKE, numbers=False):
            return True
        if not has_points:
            return False
        if self._style.decimal:
            return self._style.decimal == ","
        return self._style.delimiter != "," and self._has(_AMBIGUOUS) and self._mark_at_point != "."

    def respell(self, cell: str) -> str:
        whole, _, fraction = cell.removeprefix("-").partition(",")
        stated = self._style.decimal
        if whole.isdecimal() and fraction.isdecimal() and len(fraction) != 3 and stated != ".":
            return cell.replace(",", ".")  # the commonest case, and worth its short cut in a large file
        if isinstance(cell, Doubt) or not re.fullmatch(_NUMBER_LIKE, cell):
            return cell
        if stated:
            cause = f"{cell!r}, which is no number with decimal: '{stated}'."
            return bare(cell, stated) or Doubt(f"{cell}?", cause, (cell,))
        ambiguous = re.fullmatch(_AMBIGUOUS, cell)
        if not ambiguous:
            return bare(cell, ".") or bare(cell, ",") or cell
        mark = self._mark_at_point if ambiguous[1] == "." else self._mark_at_comma
        readings = {either: bare(cell, either) or cell for either in _WITH_MARK}
        if mark:
            return readings[mark]
        cause = f"{cell!r}, where the decimal mark is in doubt. {_ADVICE}"
        return Doubt(f"{cell}?", cause, tuple(readings.values()))

    @cached_property
    def _in_column(self) -> set[str]:
        return marks_shown(self._written)

    @cached_property
    def _mark_at_point(self) -> str | None:
        """The decimal mark of 1.204, if the file leaves no real doubt."""
        if self._in_column:
            return _only(self._in_column)
        delimiter = self._style.delimiter
        if delimiter == ",":
            return "."
        in_table = self._style.marks_in_table()
        if in_table:
            return "." if "." in in_table else None
        # Semicolons come from the countries that group with points. So does 870 beside 1.204.
        if delimiter == ";" or (delimiter and self._has("-?[1-9][0-9]{1,2}")):
            return None
        return "."

    @cached_property
    def _mark_at_comma(self) -> str | None:
        """The decimal mark of 1,204, if the file leaves no real doubt."""
        if self._in_column:
            return _only(self._in_column)
        in_table, has_commas_between = self._style.marks_in_table(), self._style.delimiter == ","
        if "," in in_table:
            return None if has_commas_between else _only(in_table)
        return "." if in_table or has_commas_between else None


def _only(marks: set[str]) -> str | None:
    return next(iter(marks)) if len(marks) == 1 else None
