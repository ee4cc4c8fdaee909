"""What is concluded about one number."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from math import floor, log10
from typing import Any, NamedTuple

from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.results.addresses import Address
from auditor.draft.results.index import Index

NO_CANDIDATE = "no value that fits its words rounds to it"


class LinkStatus(StrEnum):
    """Only the first two are written as drafts."""

    LINKED = "linked"
    DISAGREES = "disagrees"
    UNSURE = "unsure"
    NONE = "none"


class Reading(NamedTuple):
    """A value of the index, as a paper would print it."""

    fact: int
    address: Address
    factor: Fraction
    observed: float

    @classmethod
    def of(cls, index: Index, fact: int, factor: Fraction) -> Reading:
        return cls(int(fact), index.address(fact), factor, float(index.values[fact]) * float(factor))

    @property
    def description(self) -> str:
        scaled = "" if self.factor == 1 else f", times {self.factor}"
        return f"{self.address.description} in {self.address.artifact}{scaled}"


@dataclass(frozen=True)
class Link:
    """A number with its source, or with the best guess at one."""

    number: PaperNumber
    status: LinkStatus
    evidence: str
    readings: tuple[Reading, ...] = ()  # one, or the operands of the formula
    formula: str = ""  # an expression with {0}, {1} and so on, on the printed scale
    calculation: str = ""  # the formula's name
    observed: float | None = None
    others: Sequence[Reading] = ()  # the next best sources
    confidence: float = 1.0  # how much its neighbours may lean on it

    @classmethod
    def to(
        cls, number: PaperNumber, reading: Reading, status: LinkStatus, evidence: str, **more: Any
    ) -> Link:
        """A link to a single value."""
        return cls(number, status, evidence, (reading,), observed=reading.observed, **more)

    @property
    def is_decided(self) -> bool:
        return self.status in (LinkStatus.LINKED, LinkStatus.DISAGREES)

    @property
    def reading(self) -> Reading | None:
        """Its source, if that is a single value."""
        return self.readings[0] if self.readings and not self.formula else None

    @property
    def subject(self) -> str:
        """What its source is, in words."""
        operands = " and ".join(reading.address.description for reading in self.readings[:2])
        if len(self.readings) > 2:
            operands += f" and {len(self.readings) - 2} more"
        return f"{self.calculation} of {operands}" if self.formula else operands

    @property
    def why(self) -> str:
        """The source and the evidence, in a line."""
        if not self.readings:
            return self.evidence
        factor = self.readings[0].factor
        scaled = "" if factor == 1 or (factor == 100 and self.number.is_percent) else f", times {factor}"
        return f"{self.subject} in {self.readings[0].address.artifact}{scaled}: {self.evidence}"

    @property
    def shown(self) -> str:
        """The observed value, with one digit more than the paper prints."""
        assert self.observed is not None
        value, step = self.observed, self.number.step
        digits = floor(log10(abs(value) / step)) + 2 if value else 1
        return f"{value:.{min(max(digits, 2), 15)}g}" + ("%" if self.number.is_percent else "")

    def as_dict(self) -> dict[str, Any]:
        number = self.number
        use = {"used_at": number.mention.use.as_dict()} if number.mention.use else {}
        return {
            **number.part.place.as_dict(),
            **use,
            "text": number.text,
            "section": number.block.home,
            "status": str(self.status),
            "observed": None if self.observed is None else float(f"{self.observed / number.magnitude:.15g}"),
            "why": self.why,
        }
