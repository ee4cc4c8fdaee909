"""Tells which name, in a claim or in the data, a table's header stands for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from auditor.manuscript.document import Style
from auditor.manuscript.tables import Cell
from auditor.numbers import grammar
from auditor.numbers.notation import plain
from auditor.sources import cells
from auditor.support.errors import PlaceError
from auditor.support.wording import listed

_NOTES = frozenset({Style.CITATION, Style.REFERENCE, Style.SUPERSCRIPT})
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# A decimal point and a minus sign change a number, so they are no mere punctuation.
_SIGNIFICANT = re.compile(r"[^\W_]+|\.(?=\d)|(?<![^\W_])-(?=\.?\d)")
# As in "k = 1,000" and "8 threads". A shorter ending may change the value, as in 1k.
_NAMED_NUMBER = re.compile(r"(?:[^=]*=)?\s*([-−+.\d][-−+.,\d\u202fe×^{}]*%?)(?:\s+([^\W\d]{3,}))?")


@lru_cache(maxsize=65_536)
def simplified(name: str) -> str:
    """The spelling under which names are compared: without case, markup, spaces or punctuation."""
    text = unicodedata.normalize("NFKC", plain(name)).casefold().replace("−", "-")
    return "".join(_SIGNIFICANT.findall(text)) or text.strip()


def slug(text: str) -> str:
    """A header as a part of an id."""
    return "-".join(re.findall(r"[^\W_]+", text.casefold()))


class PrintedHeader(NamedTuple):
    """A header's cell, and what it says: in full, without its notes, and without what is in brackets."""

    cell: Cell
    readings: tuple[str, ...]

    @staticmethod
    def of(cell: Cell) -> PrintedHeader:
        without_notes = _without_notes(cell)
        readings = (cell.text, without_notes, _IN_BRACKETS.sub("", without_notes))
        return PrintedHeader(cell, tuple(dict.fromkeys(text.strip() for text in readings if text.strip())))

    @property
    def text(self) -> str:
        return self.cell.text

    @property
    def slug(self) -> str:
        return slug(_without_notes(self.cell))


def _without_notes(cell: Cell) -> str:
    assert cell.block
    text = cell.text
    for mark in cell.block.marks:
        is_power = mark.style is Style.SUPERSCRIPT and text[mark.start : mark.end].strip("^{}-−").isdigit()
        if mark.style in _NOTES and not is_power:
            text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
    return re.sub(r"(?<=\S)\s*\[\d+(?:[,–-]\s?\d+)*\]$", "", text)  # a typed citation


class Nameables:
    """Names that headers may stand for: the values of a column of the data, or the keys of a claim."""

    def __init__(self, names: Iterable[str]) -> None:
        self.all = dict.fromkeys(names)
        self._by_spelling: dict[str | Decimal, list[str]] = {}
        for name in self.all:
            self._by_spelling.setdefault(_spelling(name), []).append(name)

    def meant_by(self, header: PrintedHeader) -> str | None:
        """Raises PlaceError if the header fits several names equally well."""
        for reading in header.readings:
            if name := self.spelled(reading):
                return name
        return None

    def spelled(self, text: str) -> str | None:
        """The name that is this text, or differs from it only in case and punctuation."""
        if text in self.all:
            return text
        spelling = _spelling(text)
        fitting = self._by_spelling.get(spelling, [])
        if not fitting and (named := _NAMED_NUMBER.fullmatch(text)):
            spelling = _value(named)
            fitting = self._by_spelling.get(spelling, [])
        if len(fitting) > 1 and not isinstance(spelling, Decimal):
            closest = [name for name in fitting if name.casefold() == text.casefold()]
            if len(closest) != 1:
                raise PlaceError(
                    f"The header {text!r} may be any of {listed(fitting)}. Say which in `labels`."
                )
            fitting = closest
        return fitting[0] if fitting else None


def _value(named: re.Match[str]) -> str | Decimal:
    """What a header that names one number is compared by."""
    if named[1].endswith("%"):
        return _spelling(named[1])
    found = grammar.read(named.string, named.start(1))
    if found is None or found[0].form != "number" or found[1] < named.end(1):
        return _spelling(named[1])
    return found[0].numbers[0]


def _spelling(name: str) -> str | Decimal:
    """Numbers are compared by value, so that 0.010 in the paper is 1e-2 in the data."""
    number = cells.number(name.replace("−", "-"))
    return simplified(name) if number is None else number
