"""A single number of the paper: what it may be a rounding of, and how much its digits say."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from math import inf

from auditor.manuscript.document import Block, Style
from auditor.manuscript.mentions import Mention, Part
from auditor.numbers.decimals import last_place
from auditor.numbers.units import unit_named
from auditor.places.bounds import worded_bound
from auditor.places.spots import Spot

_HEDGE = re.compile(r"(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|some|order of)|[~∼≈≃])\s*\$?$")
_MAGNITUDES = ("thousand", "million", "billion", "trillion")
_CALCULATION_BEFORE = re.compile(
    r"(?:\b(?:by|gains?|gap|margin|drops?|delta|difference|improvement|increase|decrease|reduction)|Δ)"
    r"(?:\s+of)?\W*$"
)
_FACTOR = re.compile(r"\b(?:factor|ratio|speed-?up) of(?: about| approximately| roughly)?\W*$")
_CALCULATION_AFTER = re.compile(
    r"""\s?[×x](?!\w) | \s?(?:[^\W\d]+[\s-]+){0,2}
    (?:more|less|fewer|higher|lower|better|worse|faster|slower|larger
    |smaller|above|below|improve\w*|increase|decrease|reduction|gain|drop|gap|times|fold|pp|percentage)\b""",
    re.VERBOSE,
)
_CALCULATED_HEADER = re.compile(
    r"Δ|\b(?:delta|diff\w*|gain|gap|drop|change|improv\w+|ratio|speed-?up|rel\w*\.|relative|vs)\b",
    re.IGNORECASE,
)
_LEVEL = re.compile(
    r"[\s-]*(?:[\w-]+ )?(?:CIs?|CrI|HDI|HPD|confidence|credible|interval|prediction interval)\b",
    re.IGNORECASE,
)
_INTERVAL = re.compile(r"\b(?:CI|CrI|HDI|IQR|interval)\b(?: of)?\W*$")
_FINDINGS = re.compile(r"abstract|summary|result|finding|evaluation|conclusion", re.IGNORECASE)
_THINGS = re.compile(
    r" (?:(?!(?:and|or|in|on|of|for|to|with|at|the) )[A-Za-z-]+ ){0,3}?([a-z]{2,}[^\Wsui]s)\b"
)
_YEAR = re.compile(r"19[5-9]\d|(?!2000)20[0-4]\d")
_SETTINGS = re.compile(r"\W?\d+(?:, ?\d+){2,}\W?")
_THOUSANDS = re.compile(r"\W?\d{1,3}(?:,\d{3})+\W?")


class Slip(StrEnum):
    """A way to mistype a number."""

    SIGN = "the sign differs"
    POWER = "it is off by a factor of ten"
    DIGIT = "one digit differs"
    LAST_DIGIT = "the last digit differs"
    SWAP = "two digits are swapped"


@dataclass(frozen=True, eq=False)
class PaperNumber:
    """One part of a mention. Its value is as the reader sees it, so that of 81.7% is 81.7."""

    spot: Spot

    @cached_property
    def mention(self) -> Mention:
        return self.spot.mention

    @property
    def position(self) -> int:
        return self.spot.position

    @property
    def part(self) -> Part:
        return self.spot.part

    @cached_property
    def block(self) -> Block:
        return self.mention.block

    @property
    def text(self) -> str:
        return self.spot.text

    @cached_property
    def is_percent(self) -> bool:
        return self.spot.printed.percent

    @property
    def may_be_result(self) -> bool:
        """Whether it is no version, year, level of confidence, list of settings or part of a header."""
        numbers, cell = self.spot.printed.numbers, self.block.cell
        if not numbers or self.mention.optional or abs(numbers[0].adjusted()) > 250:
            return False
        if (
            self.is_percent
            and self.value in (50, 68, 80, 89, 90, 95, 99)
            and _LEVEL.match(self.block.text, self.mention.end)
        ):
            return False
        if cell and _SETTINGS.fullmatch(cell.text) and not _THOUSANDS.fullmatch(cell.text):
            return False
        if cell and cell.is_header:  # a column of results may have been taken for one of names
            return (
                cell.is_value and "." in cell.text and cell.column > 0 and cell.row >= cell.table.header_rows
            )
        return True

    @property
    def magnitude(self) -> float:
        """What a word such as "million" multiplies its digits by."""
        word = re.search(r"(thousand|million|billion|trillion)$", self.text)
        return 1000.0 ** (1 + _MAGNITUDES.index(word[1])) if word else 1.0

    @cached_property
    def value(self) -> float:
        return float(self.spot.printed.numbers[0].scaleb(2 if self.is_percent else 0))

    @cached_property
    def step(self) -> float:
        """What its last digit counts."""
        return float(
            Fraction(10) ** (last_place(self.spot.printed.numbers[0]) + (2 if self.is_percent else 0))
        )

    @cached_property
    def digits(self) -> str:
        """Without leading zeros."""
        return str(round(abs(self.value) / self.step))

    @cached_property
    def is_bound(self) -> bool:
        """Whether it is a limit, as in p < 0.05 or "more than 90%". "Over 500 runs" is a count."""
        return bool(self.spot.printed.comparator or worded_bound(self.spot))

    @cached_property
    def is_hedged(self) -> bool:
        """Whether words such as "about" or "up to" say that its last digit is not meant."""
        if self.mention.relation not in ("", "="):
            return True
        return bool(_HEDGE.search(self.block.text, max(0, self.mention.start - 20), self.mention.start))

    @property
    def is_whole(self) -> bool:
        return self.step == 1

    @cached_property
    def interval(self) -> tuple[float, float]:
        """The values that it is true of."""
        if comparator := self.spot.printed.comparator:
            return (-inf, self.value) if comparator.startswith("<") else (self.value, inf)
        reach = self.step / 2 + abs(self.value) * 1e-13
        return self.value - reach, self.value + reach

    @property
    def is_short_count(self) -> bool:
        """Whether it is a whole number of a digit or two, such as 12 or 500."""
        return self.is_whole and not self.is_percent and len(self.digits.rstrip("0")) < 3

    @property
    def is_round(self) -> bool:
        """Whether it is a whole number that someone might choose, such as 12, 500 or 256."""
        return self.is_whole and (
            self.chance > 0.01 or self.is_short_count or int(self.digits).bit_count() == 1
        )

    @cached_property
    def things(self) -> str:
        """The plural that it counts, if any: sources, in "45 literature sources"."""
        is_count = self.is_whole and not (
            self.is_percent or self.may_be_year or unit_named(self.mention.unit)
        )
        found = _THINGS.match(self.block.text, self.mention.end)
        is_single = self.mention.printed.form != "range" and not self.block.cell
        return found[1] if found and is_count and is_single else ""

    @property
    def may_be_year(self) -> bool:
        return bool(_YEAR.fullmatch(self.text))

    @property
    def is_interval_end(self) -> bool:
        """Whether it is a limit of an estimate, as in 0.85 [0.81, 0.88]."""
        text, start = self.block.text, self.mention.start
        is_marked = text[start] in "[(" or _INTERVAL.search(text, max(0, start - 20), start)
        return self.mention.printed.form == "range" and bool(is_marked)

    @cached_property
    def is_calculated(self) -> bool:
        """Whether its words call it a difference or a ratio."""
        text, start, end = self.block.text, self.mention.start, self.mention.end
        if cell := self.block.cell:
            return bool(_CALCULATED_HEADER.search(" ".join((*cell.row_headers, *cell.column_headers))))
        before = _CALCULATION_BEFORE.search(text, max(0, start - 25), start)
        is_signed = text[start] == "+" or (text[start - 1 : start] == "(" and text[start] in "-−")
        return bool(before or is_signed or self.is_factor or _CALCULATION_AFTER.match(text, end))

    @property
    def is_factor(self) -> bool:
        start = self.mention.start
        return bool(_FACTOR.search(self.block.text, max(0, start - 40), start))

    @property
    def is_among_findings(self) -> bool:
        """Whether its sentence is in a section where a paper gives its own results."""
        titles = (section.title for section in self.block.section.lineage)
        return not self.block.cell and any(map(_FINDINGS.search, titles))

    @property
    def is_under_findings(self) -> bool:
        """Whether that holds of its very own heading."""
        return bool(_FINDINGS.search(self.block.section.title))

    @property
    def is_beside_citation(self) -> bool:
        """Whether its sentence, or its row, cites other work, which it may come from."""
        blocks, (start, end) = [self.block], self.block.sentence_at(self.mention.start)
        if cell := self.block.cell:
            blocks = [other.block for other in cell.table.rows[cell.row] if other.block]
            start, end = 0, max(len(block.text) for block in blocks)
        marks = (mark for block in blocks for mark in block.marks)
        return any(mark.style is Style.CITATION and start <= mark.start < end for mark in marks)

    def ratio_to(self, observed: float) -> float:
        """How many times the larger of it and a value is the smaller, whatever their signs."""
        sizes = abs(observed) + self.step, abs(self.value) + self.step
        return max(sizes) / min(sizes)

    def nearest_factor(self, value: float, factors: Iterable[Fraction]) -> Fraction:
        """The factor that brings a value nearest to it. Of two that are both far off, the first."""
        return min(factors, key=lambda factor: min(self.ratio_to(value * float(factor)), 8))

    def agrees_with(self, observed: float) -> bool:
        low, high = self.interval
        return low <= observed <= high

    @cached_property
    def chance(self) -> float:
        """How often an unrelated value of its size would round to it. People favour round numbers."""
        if self.spot.printed.comparator:
            return 0.5
        if not self.is_whole and self.digits.endswith("00"):  # such as 50.00, which is a half
            return min(0.5, 1 / (10 * int(self.digits.rstrip("0"))))
        telling = self.digits.rstrip("0") if self.is_whole else self.digits
        middle = (int(telling or 0) * int(self.digits)) ** 0.5
        return min(0.5, 1 / max(middle, 1))

    def slip_from(self, observed: float) -> Slip | None:
        """The slip of the hand that would turn a value into this number, if one does."""
        if self.agrees_with(observed) or not abs(observed) < 1e15 * self.step:
            return None
        if self.agrees_with(-observed):
            return Slip.SIGN
        if len(self.digits) > 2 and any(self.agrees_with(observed * 10.0**power) for power in (-1, 1)):
            return Slip.POWER
        if observed * self.value < 0:
            return None
        right = str(round(abs(observed) / self.step))
        width = max(len(right), len(self.digits))
        printed, right = self.digits.zfill(width), right.zfill(width)
        wrong = [place for place in range(width) if printed[place] != right[place]]
        if len(wrong) == 1 and self.ratio_to(observed) < 10:
            return Slip.LAST_DIGIT if wrong == [width - 1] else Slip.DIGIT
        if len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(printed) == sorted(right):
            return Slip.SWAP
        return None
