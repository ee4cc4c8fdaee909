"""What the words, the neighbours and the value of one number say about the facts of the index."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from auditor.draft.linking import scales
from auditor.draft.linking.context import HEADING, Words
from auditor.draft.linking.links import Link, Reading
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.weighing import Favoured, Priors, Weighing
from auditor.draft.results.grids import Integers
from auditor.draft.terms import terms_of
from auditor.support.wording import listed

CLOSE = 0.55  # the least strength of a word in a number's own headers, or before it in its sentence
_LOOKED_AT = 16  # values that round to a number, for each scale
_CLEARLY_BETTER = 1.5  # in the score of words
_CROWD_STEPS, _CROWD_SAMPLE = 20, 2_000  # how far from a number, and how many values there, are looked at
_LUCK_STEPS, _MOST_COMPARED = 1_000, 30_000
_OF_ONE_KIND = 5  # the greatest ratio between values that could be mistaken for each other


class Surroundings(NamedTuple):
    """What a number's neighbours say about it."""

    favoured: Sequence[Favoured]
    odds: float  # that the index holds its source, beside an ordinary number
    beside: frozenset[int]  # the facts of its linked neighbours in the same sentence, row or column
    printed: frozenset[int]  # the facts that the paper prints anywhere
    factors: Mapping[str, Collection[Fraction]]  # with which it prints each measure
    estimate: Link | None  # for a limit of an interval, that of the number which it is about
    others: Sequence[PaperNumber]  # in the same sentence, row or column, whether linked or not
    headers: Sequence[
        tuple[Words, Collection[int]]
    ]  # of a cell's row and column, with the facts linked there


class Option(NamedTuple):
    """A reading, with the probability that the words speak of it or of a copy of it."""

    reading: Reading
    probability: float


class Evidence:
    """About one number."""

    def __init__(self, number: PaperNumber, words: Words, priors: Priors, around: Surroundings) -> None:
        self.number = number
        self.around = around
        self.index = priors.index
        self._words = words
        self._priors = priors
        self._scales = scales.scales_of(number)
        sizes = [number.value / float(scale.factor) for scale in self._scales]
        self._weighing = Weighing(priors, words, sizes, around.favoured)

    @property
    def odds(self) -> float:
        """That the index holds the number's source. Words that fit the data well raise them."""
        number = self.number
        odds = self.around.odds * min(5.0, max(1.0, float(self._weighing.fit**0.45)))
        if number.is_among_findings:
            odds *= 2
        if number.is_round and not number.block.cell:  # most of them are settings
            odds *= 0.6 if number.is_percent and number.value % 5 else 0.25
        return odds

    @cached_property
    def matches(self) -> list[Option]:
        """The values that round to the number, likeliest first."""
        options = []
        for scale in self._scales:
            facts = self._priors.matches(self.number, scale)
            probabilities = self._weighing.probabilities(facts, lenient=True) * scale.weight
            if self.number.is_short_count:  # more often exact than rounded
                probabilities[self.index.values[facts] * float(scale.factor) != self.number.value] *= 0.2
            for place in np.argsort(-probabilities, kind="stable")[:_LOOKED_AT]:
                reading = Reading.of(self.index, facts[place], scale.factor)
                if scales.suits(scale, self.number, reading.address):
                    options.append(Option(reading, float(probabilities[place])))
        return _without_copies(options)

    @cached_property
    def likeliest(self) -> list[Option]:
        """The values that the words fit best, each on the scale that brings it nearest to the number."""
        facts = self._weighing.likeliest()
        options = []
        for fact, probability in zip(facts, self._weighing.probabilities(facts), strict=True):
            address, value = self.index.address(fact), float(self.index.values[fact])
            factors = [scale.factor for scale in self._scales if scales.suits(scale, self.number, address)]
            if factors:
                factor = self.number.nearest_factor(value, factors)
                options.append(
                    Option(Reading(int(fact), address, factor, value * float(factor)), probability)
                )
        return _without_copies(options)

    def crowding(self, option: Option) -> float:
        """The belief in other values, for each step near the number. In a crowd, accidents are common."""
        number, factor = self.number, float(option.reading.factor)
        facts = self._within(_CROWD_STEPS, factor)
        stride = 1 + len(facts) // _CROWD_SAMPLE
        facts = facts[::stride]
        others = facts[~np.isclose(self.index.values[facts] * factor, option.reading.observed, 1e-5, 0)]
        others = others[np.abs(self.index.values[others] * factor - number.value) > number.step / 2]
        return min(1.0, stride * float(self._weighing.probabilities(others, lenient=True).sum())) / (
            2 * _CROWD_STEPS
        )

    def luck(self, option: Option) -> float:
        """The share of the numbers near this one that would find a value which the words fit as well."""
        number, factor = self.number, float(option.reading.factor)
        steps = min(_LUCK_STEPS, max(abs(number.value) / number.step / 2, 2))
        while len(facts := self._within(steps, factor)) > _MOST_COMPARED:
            steps /= 2
            if steps < _CROWD_STEPS:
                return 1.0
        own = self._weighing.probabilities(np.array([option.reading.fact]), lenient=True)[0]
        fitting = facts[self._weighing.probabilities(facts, lenient=True) >= own / 2]
        offsets = np.unique(np.round((self.index.values[fitting] * factor - number.value) / number.step))
        close = np.count_nonzero(np.abs(offsets) <= _CROWD_STEPS) - 1
        return max(len(offsets) / (2 * steps), close / (2 * _CROWD_STEPS), number.chance)

    def _within(self, steps: float, factor: float) -> Integers:
        """The facts that lie within so many of the number's last digits."""
        value, reach = self.number.value, steps * self.number.step
        return self.index.between((value - reach) / factor, (value + reach) / factor)

    def strays(self, reading: Reading) -> bool:
        """Whether it is a limit of an interval whose estimate is not linked to the same file."""
        estimate = self.around.estimate
        if estimate is None:
            return False
        files = {own.address.artifact for own in estimate.readings}
        return not estimate.is_decided or reading.address.artifact not in files

    def is_usual_factor(self, reading: Reading) -> bool:
        """Whether the paper prints a measure on this scale, if it prints it at all."""
        return reading.factor in self.around.factors.get(reading.address.measure, [reading.factor])

    def share_named(self, label: str, least: float = HEADING) -> float:
        """How much of a label the number's sentence, headers, caption or heading name."""
        terms = terms_of(label)
        return sum(self._words.get(term, 0) >= least for term in terms) / max(len(terms), 1)

    def headers_fit(self, reading: Reading) -> Iterator[bool]:
        """For a cell's row and its column, whether the header or a neighbour there points to a source."""
        address = reading.address
        for words, neighbours in self.around.headers:
            is_named = any(_is_named(label, words) for label in (*address.labels, *address.hints))
            yield is_named or any(self._shares_line(reading.fact, other) for other in neighbours)

    def _shares_line(self, fact: int, other: int) -> bool:
        index = self.index
        return fact != other and (
            index.row[fact] == index.row[other] or index.column[fact] == index.column[other]
        )

    def is_in_step(self, fact: int, lines: np.ndarray) -> bool:
        """Whether a fact shares its row, or its column, with a linked neighbour's. `lines` says which."""
        return any(lines[fact] == lines[other] for other in self.around.beside if other != fact)

    def names(self, fact: int, lines: np.ndarray) -> bool:
        """Whether the words name a fact's row, or its column. `lines` says which."""
        line = self.index.lines[lines[fact]]
        return any(self.share_named(label) >= 0.5 for label in (*line.labels, *line.notes))

    def fixes(self, fact: int, lines: np.ndarray) -> bool:
        """Whether the words or a neighbour single out a fact's row or column, if that has a label at all."""
        has_label = bool(self.index.lines[lines[fact]].labels)
        return not has_label or self.names(fact, lines) or self.is_in_step(fact, lines)

    def summary(self, reading: Reading) -> str:
        """What speaks for a reading besides its value, if anything does."""
        address, index, found = reading.address, self.index, []
        labels = dict.fromkeys((*address.labels, *address.notes, *address.hints[-1:]))
        least = 0 if self.number.chance < 1e-4 else 0.3
        if named := [label for label in labels if self.share_named(label) > least]:
            found.append(f"the words name {listed(named, 4)}")
        if self.is_in_step(reading.fact, index.row) or self.is_in_step(reading.fact, index.column):
            found.append("it is in step with its neighbours")
        if reading.fact in self.around.printed:
            found.append("the paper prints it elsewhere")
        return "; ".join(found)

    def rival(self, reading: Reading) -> Reading | None:
        """A value in the same row or column that the words name clearly better, and that disagrees."""
        index, facts = self.index, self.index.column_of(reading.fact)
        if dict(reading.address.options).get("header") != 0:  # no word names a column by its position
            facts = np.concatenate([facts, index.row_of(reading.fact)])
        if reading.address.statistic and self.likeliest:  # the words may name one of the rows that it is over
            named, probability = self.likeliest[0]
            if probability > 0.5 and not named.address.statistic:
                facts = np.append(facts, named.fact)
        scores = index.total(self._weighing.scores, np.append(facts, reading.fact))
        rival = Reading.of(index, facts[scores[:-1].argmax()], reading.factor)
        if scores[:-1].max() - scores[-1] < _CLEARLY_BETTER or self.number.agrees_with(rival.observed):
            return None
        if self.number.ratio_to(rival.observed) > _OF_ONE_KIND:
            return None
        if not self.number.block.cell and index.values[rival.fact] in index.values[list(self.around.beside)]:
            return None  # those words speak of another number of the sentence
        own, other = _terms(reading.address.labels), _terms(rival.address.labels)
        for_own = max((self._words.get(term, 0) for term in own - other), default=0)
        for_other = min((self._words.get(term, 0) for term in other - own), default=0)
        return rival if for_other >= 0.8 and for_own < 0.7 else None


def _is_named(label: str, words: Words) -> bool:
    """Whether close words name a word of a label. Letters and digits count only if they are all of it."""
    terms = terms_of(label)
    named = [term for term in terms if words.get(term, 0) >= CLOSE]
    return 0 < len(named) == len(terms) or any(len(term) > 1 and term.isalpha() for term in named)


def _terms(labels: Iterable[str]) -> set[str]:
    return {term for label in labels for term in terms_of(label)}


def _without_copies(options: list[Option]) -> list[Option]:
    """One value is often stored twice, perhaps rounded. The likeliest copy stands for all."""
    kept: dict[str, Option] = {}
    for option in sorted(options, key=lambda option: -option.probability):
        value = f"{option.reading.observed:.5g}"
        first = kept.get(value, option._replace(probability=0))
        kept[value] = first._replace(probability=first.probability + option.probability)
    return sorted(kept.values(), key=lambda option: -option.probability)
