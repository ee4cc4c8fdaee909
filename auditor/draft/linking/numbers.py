"""A single number of the paper: what it may be a rounding of, and how much its digits say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

from auditor.manuscript.document import Block
from auditor.manuscript.mentions import Mention, Part
from auditor.numbers.decimals import last_place
from auditor.places.spots import Spot, spots_of

_HEDGE = re.compile(r"(?:\b(?:about|around|approx\w*\.?|roughly|nearly|almost|some|order of)|[~∼≈≃])\s*\$?$")


@dataclass(frozen=True, eq=False)
class PaperNumber:
    """One part of a mention. Its value is as the reader sees it, so that of 81.7% is 81.7."""

    spot: Spot

    @property
    def mention(self) -> Mention:
        return self.spot.mention

    @property
    def position(self) -> int:
        return self.spot.position

    @property
    def part(self) -> Part:
        return self.spot.part

    @property
    def block(self) -> Block:
        return self.mention.block

    @property
    def text(self) -> str:
        return self.spot.text

    @property
    def is_percent(self) -> bool:
        return self.spot.printed.percent

    @cached_property
    def is_quantity(self) -> bool:
        """Whether it could be a result: it is no version, year or lone "one"."""
        numbers = self.spot.printed.numbers
        return bool(numbers) and not self.mention.optional and abs(numbers[0].adjusted()) < 250

    @cached_property
    def value(self) -> float:
        return float(self.spot.printed.numbers[0].scaleb(2 if self.is_percent else 0))

    @cached_property
    def step(self) -> float:
        """What its last digit counts."""
        return float(Fraction(10) ** (last_place(self.spot.printed.numbers[0]) + (2 if self.is_percent else 0)))

    @cached_property
    def digits(self) -> str:
        """Without leading zeros."""
        return str(round(abs(self.value) / self.step))

    @cached_property
    def is_bound(self) -> bool:
        return self.mention.relation not in ("", "=")

    @cached_property
    def is_hedged(self) -> bool:
        """Whether words such as "about" say that its last digit is not meant."""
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

    def agrees_with(self, observed: float) -> bool:
        low, high = self.interval
        return low <= observed <= high

    @cached_property
    def chance(self) -> float:
        """How often an unrelated value of its size would round to it. People favour round numbers."""
        if self.spot.printed.comparator:
            return 0.5
        telling = self.digits.rstrip("0") if self.is_whole else self.digits
        middle = (int(telling or 0) * int(self.digits)) ** 0.5
        return min(0.5, 1 / max(middle, 1))

    def slip_from(self, observed: float) -> str:
        """The slip of the hand that would turn a value into this number, if one does."""
        if self.agrees_with(observed) or not abs(observed) < 1e15 * self.step:
            return ""
        if self.agrees_with(-observed):
            return "the sign differs"
        if len(self.digits) > 2 and any(self.agrees_with(observed * 10.0**power) for power in (-1, 1)):
            return "it is off by a factor of ten"
        if observed * self.value < 0:
            return ""
        right = str(round(abs(observed) / self.step))
        width = max(len(right), len(self.digits))
        printed, right = self.digits.zfill(width), right.zfill(width)
        wrong = [place for place in range(width) if printed[place] != right[place]]
        if len(wrong) == 1:
            return "one digit differs"
        if len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(printed) == sorted(right):
            return "two digits are swapped"
        return ""


def singles(mentions: Iterable[Mention]) -> Iterator[PaperNumber]:
    """Each single number, so that `m ± s` gives two."""
    for mention in mentions:
        yield from map(PaperNumber, spots_of(mention))
