"""What the text of a cell means: a number, a truth value, a label, a gap or a doubt."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Self

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,4})?", re.ASCII)
PADDED = re.compile(r"[-+]?0\d.*")
AS_ABOVE = ("", '"', "''", "〃", "”")  # what may stand below a label that goes on
TRUTH = {"true": True, "false": False}
FAILURE = r"(?i)\b(fail\w*|error|oom|timeout|timed out|crash\w*|diverged|killed|abort\w*|cancel\w*|pending)\b"
_EMPTY = frozenset(("", "nan", "-nan", ".nan"))
# Gaps among numbers, but labels among text: NA is also Namibia.
GAP_WORDS = _EMPTY | {"na", "n/a", "#n/a", "<na>", "null", "none", "nat", "missing", "-", "--", "–", "—", "."}


class Doubt(str):
    """A cell whose value cannot be told. As text it is never a number, so nothing calculates with it."""

    cause: str  # completes "the value is ...", and names the key that settles it
    readings: tuple[str, ...]  # what it may stand for; none if that could be anything

    def __new__(cls, text: str, cause: str, readings: tuple[str, ...] = ()) -> Self:
        doubt = super().__new__(cls, text)
        doubt.cause = cause
        doubt.readings = readings
        return doubt


MAPPING = Doubt("{...}", "a mapping, not one value. Name one of its keys, as in a.b.", ("{...}",))
LIST = Doubt("[...]", "a list, not one value.", ("[...]",))


def text_of(value: object) -> str:
    """A value from a typed format, as the cell that a CSV export would hold."""
    if isinstance(value, Doubt):
        return value
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return MAPPING
    if isinstance(value, list):
        return LIST
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return str(value).removesuffix(" 00:00:00")  # a date that the format stores with a time


def number(cell: str) -> Decimal | None:
    """The value of a cell that is a bare number."""
    return Decimal(cell) if NUMBER.fullmatch(cell) else None


def bound(cell: str) -> tuple[str, Decimal] | None:
    """The comparator and the limit of a cell such as <0.001 or < 2e-16 ***."""
    if not cell.startswith(("<", ">")):
        return None
    limit = number(cell[1:].strip(" *"))
    return None if limit is None else (cell[0], limit)


def label_number(cell: str) -> Decimal | None:
    """The number that a label stands for. Leading zeros, as in 007, make it text."""
    return None if PADDED.match(cell) else number(cell)


def is_gap(cell: str, *, among_numbers: bool) -> bool:
    """Whether a cell stands for a missing value."""
    return cell.lower() in (GAP_WORDS if among_numbers else _EMPTY)


def as_seen(label: str) -> str:
    """One spelling for labels that look the same: composed accents, and plain spaces."""
    if not label.isascii():
        label = unicodedata.normalize("NFKC", label)
    return " ".join(label.split())


def folded(text: str) -> str:
    """One spelling for text that differs in letter case or in how its characters are encoded."""
    return unicodedata.normalize("NFKC", text).casefold()


def letters(label: str) -> str:
    """One spelling for labels that may be the same, such as Ours and "ours."."""
    return as_seen(label).casefold().rstrip(".") or label


def without_point_zero(spelling: str) -> str:
    """42 for 42.0, and any other spelling as it is."""
    whole, point, fraction = spelling.partition(".")
    return whole if point and not fraction.strip("0") else spelling


def differ_as_labels(spellings: Iterable[str]) -> bool:
    """Whether spellings of one number, such as 1.1 and 1.10, may well name different things."""
    decimals = [spelling for spelling in spellings if "e" not in spelling.lower()]
    return len({without_point_zero(spelling).lstrip("+-").lstrip("0") for spelling in decimals}) > 1
