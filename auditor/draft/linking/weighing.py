"""How likely each value of the index is to be what some words speak of, before any value is compared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from auditor.draft.linking.context import Words
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.scales import Scale
from auditor.draft.results.grids import Floats, Integers
from auditor.draft.results.index import Index

_USED = 0.75  # the share of belief that goes to the files which the paper is known to print from
_ELSEWHERE = 0.4  # the weight of "no file holds it", on the scale where all values without words weigh about 1
_WORDS_MISLEAD = 0.05
_MOST_MATCHES = 4_000
_GRIDS_RANKED, _LINES_RANKED = 12, 4


class Favoured(NamedTuple):
    """Facts that share some belief, such as those in the row of a neighbouring number."""

    facts: Integers
    belief: float


class Priors:
    """How likely the paper is to print each fact, whatever the words."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._of_grid = index.priors / np.maximum(index.sizes, 1)
        self._matches: dict[tuple[float, float], Integers] = {}

    def learn(self, facts: Iterable[int]) -> None:
        """Favours the grids and files that these facts, which the paper prints, come from."""
        index = self.index
        uses = np.bincount(index.grid[list(set(facts))], minlength=len(index.artifacts))
        if not uses.any():
            return
        file_uses: Counter[str] = Counter()
        file_priors: dict[str, float] = dict.fromkeys(index.artifacts, 0.0)
        for artifact, count, prior in zip(index.artifacts, uses, index.priors, strict=True):
            file_uses[artifact] += count
            file_priors[artifact] += prior
        by_file = index.priors * [file_uses[name] ** 0.5 / file_priors[name] for name in index.artifacts]
        by_grid = np.sqrt(uses)
        trust = _USED * uses.sum() / (uses.sum() + 2)
        learned = (by_file / by_file.sum() + by_grid / by_grid.sum()) / 2
        self._of_grid = ((1 - trust) * index.priors + trust * learned) / np.maximum(index.sizes, 1)

    @property
    def of_grids(self) -> Floats:
        """For each grid, that of one of its facts."""
        return self._of_grid

    def of(self, facts: Integers) -> Floats:
        return self._of_grid[self.index.grid[facts]]

    def matches(self, number: PaperNumber, scale: Scale) -> Integers:
        """The facts that round to a number. Of very many, only the likeliest."""
        low, high = (end / float(scale.factor) for end in number.interval)
        if (low, high) in self._matches:
            return self._matches[low, high]
        facts = self.index.between(low, high)
        if len(facts) > _MOST_MATCHES:
            facts = facts[np.sort(np.argpartition(-self.of(facts), _MOST_MATCHES)[:_MOST_MATCHES])]
            self._matches[low, high] = facts
        return facts


class Weighing:
    """One number's words, weighed against every fact at once."""

    def __init__(self, priors: Priors, words: Words, favoured: Sequence[Favoured]) -> None:
        self._priors = priors
        self._index = index = priors.index
        self.gains = index.scores(words)
        self._scores = np.minimum(self.gains + index.unnamed, 60)
        facts = np.concatenate([group.facts for group in favoured] or [np.empty(0, dtype=np.int64)])
        beliefs = [np.full(len(group.facts), group.belief / len(group.facts)) for group in favoured]
        self._favoured, places = np.unique(facts, return_inverse=True)
        self._beliefs = np.bincount(places, np.concatenate(beliefs or [np.empty(0)]))
        # A fact's weight is a product over its three lines, so a grid's sum is a product of three sums.
        sums = np.add.reduceat(np.exp(self._scores), index.starts.ravel()).reshape(-1, 3).prod(axis=1)
        in_favoured = self._beliefs @ np.exp(index.total(self._scores, self._favoured))
        self._all_beliefs = 1 + self._beliefs.sum()
        self._total = sums @ priors.of_grids + in_favoured + _ELSEWHERE * self._all_beliefs

    @property
    def fit(self) -> float:
        """How much better the words fit the data than words at random would."""
        return float(self._total / self._all_beliefs)

    def probabilities(self, facts: Integers) -> Floats:
        """For each fact, that it is what the words speak of."""
        priors = self._priors.of(facts)
        if len(self._favoured):
            places = np.minimum(np.searchsorted(self._favoured, facts), len(self._favoured) - 1)
            priors = priors + np.where(self._favoured[places] == facts, self._beliefs[places], 0)
        by_words = np.exp(self._index.total(self._scores, facts)) / self._total
        found: Floats = priors * ((1 - _WORDS_MISLEAD) * by_words + _WORDS_MISLEAD / self._all_beliefs)
        return found

    def likeliest(self) -> Integers:
        """The facts that the words fit best, whatever their values."""
        index, scores = self._index, self._scores
        best = np.maximum.reduceat(scores, index.starts.ravel()).reshape(-1, 3).sum(axis=1)
        found = [self._favoured]
        for grid in np.argsort(-(best + np.log(self._priors.of_grids)), kind="stable")[:_GRIDS_RANKED]:
            facts = index.facts[grid]
            rows, columns = (
                np.argsort(-scores[start : start + length], kind="stable")[: 2 * _LINES_RANKED]
                for start, length in zip(index.starts[grid, 1:], facts.shape, strict=True)
            )
            found.append(facts[rows][:, columns].ravel())
        facts = np.unique(np.concatenate(found))
        facts = facts[facts >= 0]
        ranked: Integers = facts[np.argsort(-self.probabilities(facts), kind="stable")[:60]]
        return ranked
