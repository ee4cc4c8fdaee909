"""How likely each value of the index is to be what some words speak of, before any value is compared."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from auditor.draft.linking.context import Words
from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.linking.scales import Scale
from auditor.draft.results.grids import Floats, Integers
from auditor.draft.results.index import Index
from auditor.draft.results.labels import Scores

_USED = 0.75  # the share of belief that goes to the files which the paper is known to print from
_ELSEWHERE = (
    0.4  # the weight of "no file holds it", on the scale where all values without words weigh about 1
)
# Words may mislead. Each share of belief takes them at its own strength, and the rest ignores them.
_TRUST_IN_WORDS = {1.0: 0.75, 0.35: 0.2}
_AMONG_FAVOURED = 0.15  # for a match, a further share that only favoured facts compete for
_WITHOUT_WORDS = 1 - sum(_TRUST_IN_WORDS.values())
_FEW = 4  # added to the size of a favoured group, so that a small one does not outweigh the words
_DAMPING = 0.25
_OTHER_SIZE = 2.5  # against a column whose values are all far larger or smaller than the number
_MOST_MATCHES = 2_000
_GRIDS_RANKED, _LINES_RANKED, _FACTS_RANKED = 8, 6, 30


class Favoured(NamedTuple):
    """Facts that share some belief, such as those in the row of a neighbouring number."""

    facts: Integers
    belief: float


class Priors:
    """How likely the paper is to print each fact, whatever the words."""

    def __init__(self, index: Index) -> None:
        self.index = index
        self._of_grid: Floats = index.priors / np.maximum(index.sizes, 1)
        self.files = np.unique(index.artifacts, return_inverse=True)[1]  # of each grid
        self._matches: dict[tuple[float, float], Integers] = {}

    def learn(self, facts: Collection[int]) -> None:
        """Favours the grids and files that these facts, which the paper prints, come from."""
        if not facts:
            return
        index, files = self.index, self.files
        uses = np.bincount(index.grid[list(facts)], minlength=len(files))
        by_file = index.priors * (np.sqrt(np.bincount(files, uses)) / np.bincount(files, index.priors))[files]
        by_grid = np.sqrt(uses)
        trust = _USED * len(facts) / (len(facts) + 6)
        learned = (2 * by_file / by_file.sum() + by_grid / by_grid.sum()) / 3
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


class _View(NamedTuple):
    """The words, taken at one strength."""

    share: float  # of belief
    scores: Scores
    total: float  # of all facts' weights
    of_favoured: float  # the part of it that is left if only favoured facts compete


class Weighing:
    """One number's words and size, weighed against every fact at once."""

    def __init__(
        self, priors: Priors, words: Words, sizes: Sequence[float], favoured: Sequence[Favoured]
    ) -> None:
        """`sizes` are the values that the number may be stored as. Without any, all sizes fit."""
        self._priors = priors
        self._index = index = priors.index
        self.scores = np.minimum(index.labels.scores(words) + index.labels.unnamed, 60)  # of each line
        facts = np.concatenate([np.empty(0, dtype=np.int64), *(group.facts for group in favoured)])
        beliefs = [np.full(len(group.facts), group.belief / (len(group.facts) + _FEW)) for group in favoured]
        self._favoured, places = np.unique(facts, return_inverse=True)
        self._beliefs = np.bincount(places, np.concatenate([np.empty(0), *beliefs]))
        self._all_beliefs = 1 + self._beliefs.sum()
        unlike = np.zeros_like(self.scores)
        if sizes:
            unlike[index.columns_unlike(sizes)] = _OTHER_SIZE
        self._views = [self._view(trust, share, unlike) for trust, share in _TRUST_IN_WORDS.items()]

    def _view(self, trust: float, share: float, unlike: Scores) -> _View:
        index, scores = self._index, trust * self.scores
        scores -= unlike
        # A fact's weight is a product over its three lines, so a grid's sum is a product of three sums.
        sums = np.add.reduceat(np.exp(scores), index.starts.ravel())
        heads, rows, columns = sums.astype(float).reshape(-1, 3).T
        # Words compare the values of one file fairly. Between files they would favour the wordiest.
        files = self._priors.files
        fits = np.bincount(files, index.priors * rows * columns / index.sizes) / np.bincount(
            files, index.priors
        )
        damping = (np.maximum(fits, 1) ** -_DAMPING)[files]
        scores[index.starts[:, 0]] += np.log(damping)
        in_grids = (heads * rows * columns * damping * self._priors.of_grids).sum()
        in_favoured = (self._beliefs * np.exp(index.total(scores, self._favoured))).sum()
        of_favoured = float(in_favoured + _ELSEWHERE * self._all_beliefs)
        return _View(share, scores, float(in_grids) + of_favoured, of_favoured)

    @property
    def fit(self) -> float:
        """How much better the words fit the data than words at random would."""
        return float(self._views[0].total / self._all_beliefs)

    def probabilities(self, facts: Integers, *, lenient: bool = False) -> Floats:
        """For each fact, that it is what the words speak of.

        If `lenient`, a file with wordier labels cannot drown a value that the paper prints nearby.
        """
        beliefs = np.zeros(len(facts))
        if len(self._favoured):
            places = np.minimum(np.searchsorted(self._favoured, facts), len(self._favoured) - 1)
            beliefs = np.where(self._favoured[places] == facts, self._beliefs[places], 0)
        priors = self._priors.of(facts) + beliefs
        found: Floats = priors * _WITHOUT_WORDS / self._all_beliefs
        lines = self._index.lines_of(facts)
        for view in self._views:
            fits = np.exp(view.scores.take(lines).sum(axis=0, dtype=float))
            found += view.share * priors * fits / view.total
            if lenient and view is self._views[0]:
                found += _AMONG_FAVOURED * beliefs * fits / view.of_favoured
        return found

    def likeliest(self) -> Integers:
        """The facts that the words fit best, whatever their values."""
        index, scores = self._index, self._views[0].scores
        best = np.maximum.reduceat(scores, index.starts.ravel()).reshape(-1, 3).sum(axis=1)
        found = [self._favoured]
        for grid in np.argsort(-(best + np.log(self._priors.of_grids)), kind="stable")[:_GRIDS_RANKED]:
            facts = index.facts[grid]
            rows, columns = (
                np.argsort(-scores[start : start + length], kind="stable")[:_LINES_RANKED]
                for start, length in zip(index.starts[grid, 1:], facts.shape, strict=True)
            )
            found.append(facts[rows][:, columns].ravel())
        facts = np.unique(np.concatenate(found))
        facts = facts[facts >= 0]
        ranked: Integers = facts[np.argsort(-self.probabilities(facts), kind="stable")[:_FACTS_RANKED]]
        return ranked
