"""Decides about one number from its words, its neighbours and its value."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

import numpy as np

from auditor.draft.linking import scales
from auditor.draft.linking.context import CAPTION, Words
from auditor.draft.linking.links import Link, Reading, Status
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.weighing import Favoured, Priors, Weighing
from auditor.draft.terms import terms_of
from auditor.support.wording import listed

MOST_CHANCE = 0.03  # of an accident, for a link
_MOST_CHANCE_OF_A_SLIP = 0.06
_WORTH_NAMING = 2.0  # the chance up to which a candidate makes a number unsure
_DECISIVE = 0.6  # the probability with which words alone point to one source
_CLEARLY_BETTER = 1.2  # in the score of words
_LOOKED_AT = 24
_CALCULATED = re.compile(
    r"""\b(?:by|gains?|gap|margin|drops?|delta|difference|improvement|increase|decrease|reduction|Δ)(?:\s+of)?\W*$
    |[+±]\s*$""",
    re.VERBOSE,
)
_COMPARED = re.compile(
    r"\W*(?:\w+\s+){0,2}(?:more|less|fewer|higher|lower|better|worse|faster|slower|larger|smaller|above|below"
    r"|improve\w*|increase|decrease|reduction|gain|drop|gap|times|fold|pp|percentage)\b|\s?[×x]\B|\s?×"
)


class Setting(NamedTuple):
    """What a number's neighbours say about it."""

    favoured: Sequence[Favoured]
    odds: float  # that the index holds its source, beside an ordinary number
    beside: frozenset[int]  # facts in step with those of linked neighbours
    printed: frozenset[int]  # facts that the paper prints elsewhere


class Option(NamedTuple):
    """A reading, with the probability that the words speak of it or of a copy of it."""

    reading: Reading
    probability: float


def is_calculated(number: PaperNumber) -> bool:
    """Whether its words call it a difference or a ratio."""
    text, mention = number.block.text, number.mention
    before = text[max(0, mention.start - 25) : mention.start]
    return bool(_CALCULATED.search(before) or mention.printed.text[0] == "+" or _COMPARED.match(text, mention.end))


class Judgement:
    """The evidence about one number."""

    def __init__(self, number: PaperNumber, words: Words, priors: Priors, setting: Setting) -> None:
        self.number = number
        self._words = words
        self._priors = priors
        self._index = priors.index
        self._setting = setting
        self._scales = scales.scales_of(number)
        self._weighing = Weighing(priors, words, setting.favoured)

    @cached_property
    def matches(self) -> list[Option]:
        """The values that round to the number, likeliest first."""
        options = []
        for scale in self._scales:
            facts = self._priors.matches(self.number, scale)
            probabilities = self._weighing.probabilities(facts) * scale.weight
            if self.number.is_whole and not self.number.is_percent and len(self.number.digits) < 3:
                values = self._index.values[facts] * float(scale.factor)
                probabilities[values != self.number.value] *= 0.2  # more often a count than a rounding
            for place in np.argsort(-probabilities, kind="stable")[:_LOOKED_AT]:
                reading = Reading.of(self._index, facts[place], scale.factor)
                if scales.suits(scale, self.number, reading.address):
                    options.append(Option(reading, float(probabilities[place])))
        return _without_copies(options)

    @cached_property
    def likeliest(self) -> list[Option]:
        """The values that the words fit best, each on the scale that brings it nearest to the number."""
        facts = self._weighing.likeliest()
        options = []
        for fact, probability in zip(facts, self._weighing.probabilities(facts), strict=True):
            address = self._index.address(fact)
            factors = [scale.factor for scale in self._scales if scales.suits(scale, self.number, address)]
            readings = [Reading.of(self._index, fact, factor) for factor in factors]
            if readings:
                options.append(Option(min(readings, key=self._distance), float(probability)))
        return _without_copies(options)

    def _distance(self, reading: Reading) -> float:
        step = self.number.step
        return abs(log((abs(reading.observed) + step) / (abs(self.number.value) + step)))

    def _chance(self, option: Option) -> float:
        """The odds that a value as fitting as this one rounds to the number by accident."""
        number = self.number
        odds = self._setting.odds * min(5, max(1, self._weighing.fit**0.3))
        if number.is_whole and len(number.digits.rstrip("0")) < 3 and not number.block.cell:
            odds *= 0.5 if number.is_percent and number.value % 5 else 0.25  # most of them are settings
        if is_calculated(number) and number.position == 0:
            odds *= 0.3
        return number.chance / (max(option.probability, 1e-300) * odds)

    def _named(self, reading: Reading) -> list[str]:
        """The labels of a value that the number's sentence, headers or caption name."""
        address = reading.address
        labels = [*address.labels, *address.notes, address.hints[-1] if address.hints else ""]
        return [label for label in dict.fromkeys(labels) if self._share_named(label) > 0.3]

    def _share_named(self, label: str) -> float:
        terms = terms_of(label)
        return sum(self._words.get(term, 0) >= 0.75 * CAPTION for term in terms) / max(len(terms), 1)

    def _evidence(self, reading: Reading) -> str:
        found = []
        if named := self._named(reading):
            found.append(f"the words name {listed(named, 4)}")
        if reading.fact in self._setting.beside:
            found.append("it is in step with its neighbours")
        if reading.fact in self._setting.printed:
            found.append("the paper prints it elsewhere")
        return ", ".join(found)

    def rival(self, reading: Reading) -> Reading | None:
        """A value in the same row or column that the words name clearly better, and that disagrees."""
        index = self._index
        facts = np.concatenate([index.column_of(reading.fact), index.row_of(reading.fact)])
        scores = index.total(self._weighing.gains + index.unnamed, np.append(facts, reading.fact))
        rival = Reading.of(index, facts[scores[:-1].argmax()], reading.factor)
        if scores[:-1].max() - scores[-1] < _CLEARLY_BETTER or self.number.agrees_with(rival.observed):
            return None
        if self._distance(rival) > log(5):  # of another kind, such as a count beside a rate
            return None
        own, other = set(reading.address.labels), set(rival.address.labels)

        def strength(labels: set[str]) -> float:
            return max((min(self._words.get(term, 0) for term in terms_of(label) or "?") for label in labels), default=0)

        def any_strength(labels: set[str]) -> float:
            shared = {term for label in other - own for term in terms_of(label)}
            return max((self._words.get(term, 0) for label in labels for term in terms_of(label) if term not in shared), default=0)

        return rival if strength(other - own) >= 0.8 and any_strength(own - other) < 0.7 else None

    def link(self) -> Link:
        """Linked if a value that the words fit rounds to the number, and an accident is unlikely."""
        number = self.number
        if not self.matches or (chance := self._chance(best := self.matches[0])) > _WORTH_NAMING:
            return Link(number, Status.NONE, "no value that fits its words rounds to it", confidence=0)
        others = tuple(option.reading for option in self.matches[1:4])
        evidence = self._evidence(best.reading)
        doubt = self._doubt(best, chance) if evidence else "only the value matches"
        if doubt:
            confidence = 0.5 / (1 + 5 * chance) if evidence else 0
            return Link.to(number, best.reading, Status.UNSURE, doubt, others=others, confidence=confidence)
        return Link.to(number, best.reading, Status.LINKED, f"{evidence}; {_one_in(chance)}", others=others)

    def _doubt(self, best: Option, chance: float) -> str:
        if self.number.is_bound:
            return "a bound is true of too many values"
        if chance > MOST_CHANCE:
            return f"it could be an accident; {_one_in(chance)}"
        if len(self.matches) > 1 and self.matches[1].probability > 0.8 * best.probability:
            if self.matches[1].reading.address.artifact != best.reading.address.artifact:
                return f"{self.matches[1].reading.description} fits as well"
        if rival := self.rival(best.reading):
            return f"the value matches, but the words name {rival.address.description}"
        return ""

    def accusation(self) -> Link | None:
        """That the number is wrong, if the words point to one value and nothing else explains it."""
        number = self.number
        is_loose = number.is_bound or number.is_hedged or (is_calculated(number) and number.position == 0)
        if is_loose or number.chance > 0.1 or not self.likeliest:
            return None
        explained = self.matches[0].probability / number.chance if self.matches else 0
        for option in self.likeliest[:12]:
            reading = option.reading
            slip = number.slip_from(reading.observed)
            if not self._named(reading) or number.agrees_with(reading.observed):
                continue
            odds = self._odds_of_error(option, slip)
            if odds * _MOST_CHANCE_OF_A_SLIP > 1 and odds > 20 * explained:
                evidence = "; ".join(filter(None, (self._evidence(reading), slip)))
                return Link.to(number, reading, Status.DISAGREES, evidence)
        return None

    def _odds_of_error(self, option: Option, slip: str) -> float:
        """Of the number being a wrong copy of this value, against its having another source."""
        number, reading = self.number, option.reading
        is_complete = all(self._share_named(label) >= 0.5 for label in reading.address.labels)
        is_decisive = option.probability >= _DECISIVE and (is_complete or reading.fact in self._setting.beside)
        if number.is_whole and len(number.digits.rstrip("0")) < 3 and not number.is_percent:
            is_decisive = is_decisive and self._setting.odds > 3
        if is_decisive and (slip or (is_complete and self._distance(reading) < log(1.25))):
            return 40 * option.probability
        if not slip:
            return 0
        slips = 7 * len(number.digits)
        return option.probability * self._setting.odds / (number.chance * slips)


def _without_copies(options: list[Option]) -> list[Option]:
    """One value is often stored twice, perhaps rounded. The likeliest copy stands for all."""
    kept: list[Option] = []
    for option in sorted(options, key=lambda option: -option.probability):
        for place, first in enumerate(kept):
            if _are_copies(first.reading, option.reading):
                kept[place] = first._replace(probability=first.probability + option.probability)
                break
        else:
            kept.append(option)
    return sorted(kept, key=lambda option: -option.probability)


def _are_copies(first: Reading, second: Reading) -> bool:
    return abs(first.observed - second.observed) <= 2e-5 * abs(first.observed)


def _one_in(chance: float) -> str:
    if chance < 1e-6:
        return "chance under 1 in a million"
    return f"chance about 1 in {float(f'{1 + 1 / chance:.1g}'):,.0f}"
