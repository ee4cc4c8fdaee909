"""The factors by which a paper may print a value: as a percentage, in thousands, or in another unit."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.results.addresses import Address
from auditor.draft.terms import pieces
from auditor.numbers.units import Unit, unit_named

ONE, HUNDRED = Fraction(1), Fraction(100)
TIMES = ("×", "x", "times", "fold")
_SAYS_PERCENT = re.compile(r"%|\bper ?cent|\bpp\b|\bpoints?\b", re.IGNORECASE)
_USUALLY_PERCENT = re.compile(
    r"\b(?:acc|accurac\w+|f1|precision|recall|auc|auroc|bleu|rouge|map|m?iou|rates?)\b", re.IGNORECASE
)
_IN_BRACKETS = re.compile(r"[(\[]\s*(?:in )?([^\W\d_]+)[^()\[\]]{0,12}[)\]]")
_MAGNITUDES = {
    "k": 3,
    "K": 3,
    "thousand": 3,
    "M": 6,
    "million": 6,
    "B": 9,
    "G": 9,
    "bn": 9,
    "billion": 9,
    "T": 12,
}
_STORED_IN = {"time": ("ns", "µs", "ms", "s", "min", "h"), "size": ("B", "kB", "KiB", "MB", "MiB", "GB")}


class Scale(NamedTuple):
    """What a value is multiplied by to give the printed number."""

    factor: Fraction
    weight: float = 1.0  # how likely that is
    converts: bool = False  # from another unit


@lru_cache(maxsize=100)
def unit_of(number: PaperNumber) -> str:
    """The word after it, or else the one in brackets in its headers."""
    if number.mention.unit or not (cell := number.block.cell):
        return number.mention.unit
    headers = " ".join((*cell.column_headers[::-1], *cell.row_headers[::-1]))
    return next(
        (word for word in _IN_BRACKETS.findall(headers) if unit_named(word) or word in _MAGNITUDES), ""
    )


def scales_of(number: PaperNumber, *, aligned: bool = False) -> list[Scale]:
    """In an `aligned` table the other cells confirm a factor, so it need not be stated."""
    if number.is_percent:
        return [Scale(HUNDRED), Scale(ONE)]
    word = unit_of(number)
    scales = [Scale(ONE)]
    if (power := _MAGNITUDES.get(word) or _MAGNITUDES.get(word.removesuffix("s"))) and word != "Ms":
        return [*scales, Scale(Fraction(1, 10**power))]
    if unit := unit_named(word):
        factors = {_factor(unit_named(symbol) or unit, unit) for symbol in _STORED_IN[unit.measure]}
        if aligned and unit.measure == "size":  # kB often stands for 1,024 bytes, and GiB for 10^9
            power = round(len(str(unit.factor)) / 3 - 0.4)
            factors |= {Fraction(1, 1024**power), Fraction(1, 1000**power)}
        return scales + [Scale(factor, 0.3, converts=True) for factor in sorted(factors - {ONE})]
    if abs(number.value) <= 100 and word not in TIMES and (weight := _percent_weight(number, aligned)):
        scales.append(Scale(HUNDRED, weight))
    return scales


def steps_of(number: PaperNumber) -> list[Fraction]:
    """The further factors that one cell of a column may have, as when 1.2T stands below 572B."""
    if number.mention.unit in _MAGNITUDES:
        return [Fraction(1000) ** power for power in (0, 1, -1, 2, -2)]
    unit = unit_named(number.mention.unit)
    others = (unit_named(symbol) for symbol in _STORED_IN[unit.measure]) if unit else ()
    return [ONE, *(_factor(other, unit) for other in others if other and unit)]


def _percent_weight(number: PaperNumber, aligned: bool) -> float:
    cell = number.block.cell
    if not cell:
        if _SAYS_PERCENT.match(number.mention.unit):
            return 1.0
        is_score = (
            not number.is_whole and number.value > 1 and _USUALLY_PERCENT.search(number.mention.sentence)
        )
        return 0.5 if is_score else 0.0
    headers = " ".join((*cell.column_headers, *cell.row_headers, cell.text))
    caption = cell.table.float.caption if cell.table.float else ""
    if _SAYS_PERCENT.search(headers) or _says_percent(caption):
        return 1.0
    return 0.3 if aligned or _USUALLY_PERCENT.search(f"{headers} {caption}") else 0.0


@lru_cache(maxsize=100)
def _says_percent(caption: str) -> bool:
    return bool(_SAYS_PERCENT.search(caption))


def _factor(given: Unit, wanted: Unit) -> Fraction:
    return Fraction(given.factor) / Fraction(wanted.factor)


def suits(scale: Scale, number: PaperNumber, address: Address) -> bool:
    """Whether the units that the paper and the data state allow a factor."""
    wanted = unit_named(unit_of(number))
    given = _stated_unit(address.measure)
    if not wanted or not given or given.measure != wanted.measure:
        return not scale.converts
    return scale.factor == _factor(given, wanted)


@lru_cache(maxsize=10_000)
def _stated_unit(label: str) -> Unit | None:
    words = [piece[0] for piece in pieces(label)]
    if "per" in words:
        words = words[: words.index("per")]
    for word in reversed(words):
        if word == "min" and not {"time", "runtime", "duration"}.intersection(words):
            continue  # more often a minimum
        if unit := unit_named(word) or (unit_named(word.upper()) if len(word) == 2 else None):
            return unit
    return None
