"""What the text of a cell means: a number, a truth value, a label or a gap."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from decimal import Decimal

_UNSIGNED = r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,4})?"
NUMBER = re.compile(rf"[-+]?{_UNSIGNED}", re.ASCII)
_PADDED = re.compile(r"[-+]?0\d")
_EMPTY = frozenset(("", "nan", "-nan", ".nan"))
# Gaps among numbers, but labels among text: NA is also Namibia.
_GAP_WORDS = _EMPTY | {
    "na",
    "n/a",
    "#n/a",
    "<na>",
    "null",
    "none",
    "nat",
    "missing",
    "-",
    "--",
    "–",
    "—",
    ".",
}
TRUTH = {"true": True, "false": False}

_SIGN = r"[-+−]?"
_TAIL = r"(?:[eE][-+−]?\d+)?\s?%?"
_DRESSED = re.compile(rf"{_SIGN}[\d.,][\d.,'’ \u00a0\u2009\u202f]*{_TAIL}", re.ASCII)
_AMBIGUOUS = re.compile(rf"{_SIGN}[1-9]\d{{0,2}}([.,])\d{{3}}\s?%?")
UNDECIDED = "\0"  # starts a cell that could be read in two ways
_WITH_MARK = {
    mark: re.compile(
        rf"{_SIGN}(?:[1-9]\d{{0,2}}(?:[{group}'’ \u00a0\u2009\u202f]\d{{3}})+|\d*)"
        rf"(?:[{mark}]\d+)?(?<=\d){_TAIL}"
    )
    for mark, group in (".,", ",.")
}


def number(cell: str) -> Decimal | None:
    return Decimal(cell) if NUMBER.fullmatch(cell) else None


def label_number(cell: str) -> Decimal | None:
    """The number that a label stands for. Leading zeros, as in 007, make it text."""
    return None if _PADDED.match(cell) else number(cell)


def is_gap(cell: str, *, among_numbers: bool) -> bool:
    return cell.lower() in (_GAP_WORDS if among_numbers else _EMPTY)


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell could not be read without."""
    shown = set()
    for cell in set(cells):
        fitting = [mark for mark, form in _WITH_MARK.items() if form.fullmatch(cell)]
        if len(fitting) == 1:
            shown.add(fitting[0])
    return shown


def respelled(
    cells: list[str], stated: str | None, delimiter: str, marks_in_table: Callable[[], set[str]]
) -> list[str]:
    """The cells with numbers such as 1,204 or 0,5 or 12.5% spelled as programs spell them."""
    joined = "".join(cells)
    marks = {stated} if stated else set()
    points_in_doubt = "." in joined and (
        stated == "," or (not stated and delimiter != "," and "," in marks_in_table())
    )
    if not points_in_doubt and joined.isascii() and not any(sign in joined for sign in ",%' "):
        return cells
    dressed = {cell for cell in set(cells) if _DRESSED.fullmatch(cell)}
    marks = marks or marks_shown(dressed)
    spellings = {}
    for cell in dressed:
        mark = stated or next((mark for mark, form in _WITH_MARK.items() if form.fullmatch(cell)), None)
        if not stated and (doubtful := _AMBIGUOUS.fullmatch(cell)):
            mark = _likely_mark(doubtful[1], marks, delimiter, marks_in_table)
            if mark is None:
                spellings[cell] = UNDECIDED + cell
                continue
        if mark and _WITH_MARK[mark].fullmatch(cell):
            spellings[cell] = _bare(cell, mark)
        elif stated:
            spellings[cell] = UNDECIDED + cell
    return [spellings.get(cell, cell) for cell in cells]


def _likely_mark(
    separator: str, in_column: set[str], delimiter: str, in_table: Callable[[], set[str]]
) -> str | None:
    """The decimal mark for 1,204 or 1.204, if the file leaves no real doubt."""
    if in_column:
        return next(iter(in_column)) if len(in_column) == 1 else None
    others = in_table()
    if separator == ".":
        return None if others == {","} and delimiter != "," else "."
    if "," in others:
        return "," if len(others) == 1 and delimiter != "," else None
    return "." if others or delimiter == "," else None


def _bare(cell: str, mark: str) -> str:
    bare = re.sub(rf"[^\d{mark}eE+-]", "", cell.replace("−", "-")).replace(",", ".")
    if not cell.endswith("%"):
        return bare
    mantissa, _, exponent = bare.lower().partition("e")
    return f"{mantissa}e{int(exponent[:6] or 0) - 2}"


def as_seen(label: str) -> str:
    """One spelling for labels that look the same: composed accents, and plain spaces."""
    return " ".join((label if label.isascii() else unicodedata.normalize("NFKC", label)).split())


def letters(label: str) -> str:
    """One spelling for labels that may be the same, such as Ours and "ours."."""
    return as_seen(label).casefold().rstrip(".") or label


def without_point_zero(spelling: str) -> str:
    whole, point, fraction = spelling.partition(".")
    return whole if point and not fraction.strip("0") else spelling


def differ_as_labels(spellings: Iterable[str]) -> bool:
    """Whether spellings of one number, such as 1.1 and 1.10, may well name different things."""
    decimals = {
        without_point_zero(spelling).lstrip("+-") for spelling in spellings if "e" not in spelling.lower()
    }
    return len({spelling.lstrip("0") for spelling in decimals}) > 1
