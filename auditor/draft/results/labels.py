"""The labels of the index's lines, searchable by the terms that a paper names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import log

import numpy as np
from numpy.typing import NDArray

from auditor.draft.results.addresses import Address
from auditor.draft.results.grids import Integers, ValueGrid
from auditor.draft.results.statistics import STATISTICS
from auditor.draft.terms import Vocabulary, pieces, term_of, terms_of

Scores = NDArray[np.float32]  # one for each line

# Natural logarithms of odds: for a term that the paper names, and against one that it would have to name.
_NAMED, _UNNAMED = 4.0, 1.0
_MOST_UNNAMED = 3.0
_HINT = 0.5  # what a file's name or a note counts for, beside a label
_FEW_COMMON = 2  # so many words may be in every row and still belong to its name, as in "step 5"
_MOST_TERMS = 10  # a longer label is a sentence, which would fit any paper
_FAINT, _COMMON = 0.3, 1_000  # a faint mention of a term that so many lines have changes nothing
_USUAL = sum(STATISTICS.values()) / len(STATISTICS)
_STATISTIC_ODDS = {name: log(share / _USUAL) for name, share in STATISTICS.items()}


@lru_cache(maxsize=100_000)
def _share(label: str) -> float:
    """What each term of a label counts for. A longer label that is named in full counts for more."""
    count = len(terms_of(label))
    return float(count**-0.35) if 0 < count <= _MOST_TERMS else 0.0


def file_labels(grids: Sequence[ValueGrid]) -> dict[str, str]:
    """What tells each file from the others with the same columns, such as the model in its name."""
    shapes: dict[str, tuple[Address, ...]] = {}
    for grid in grids:
        shapes.setdefault(grid.head.artifact, tuple(grid.columns))
    families = defaultdict(list)
    for name, shape in shapes.items():
        families[shape].append(name)
    labels: dict[str, str] = {}
    for names in families.values():
        words = {name: dict.fromkeys(piece[0] for piece in pieces(name.rpartition(".")[0])) for name in names}
        uses = Counter(word for own in words.values() for word in own)
        labels |= {
            name: " ".join(word for word in own if uses[word] < len(names)) for name, own in words.items()
        }
    return labels


def _without_common_words(rows: Sequence[Address]) -> Sequence[Address]:
    """Words that every row's filter has, such as the start of a path, say nothing of one row."""
    if len(rows) < 3 or not rows[0].where:
        return rows
    sample = (rows[0], rows[1], rows[len(rows) // 2], rows[-1])
    common = frozenset.intersection(*(frozenset(terms_of(" ".join(row.labels))) for row in sample))
    if len(common) <= _FEW_COMMON:
        return rows
    return [
        Address(names=tuple(_without(label, common) for label in row.labels), notes=row.notes) for row in rows
    ]


@lru_cache(maxsize=10_000)
def _without(label: str, terms: frozenset[str]) -> str:
    return " ".join(piece[0] for piece in pieces(label) if term_of(piece[0]) not in terms)


class LabelIndex:
    """Takes the lines in the index's order: each grid's head, its rows and its columns."""

    def __init__(self, grids: Sequence[ValueGrid]) -> None:
        self.of_files = file_labels(grids)
        self._holders: dict[tuple[str, float], list[int]] = defaultdict(list)  # by label and gain
        self._unnamed: list[float] = []
        self._read: dict[tuple[Address, frozenset[str]], tuple[float, list[list[int]]]] = {}
        for grid in grids:
            own = frozenset(grid.head.labels)
            self._add(grid.head.then(Address(column=self.of_files[grid.head.artifact])), own)
            self._add_side(_without_common_words(grid.rows))
            self._add_side(grid.columns)
        self._read.clear()
        self.unnamed: Scores = np.array(self._unnamed, dtype=np.float32)  # if the paper names nothing
        self._labels_with: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for label, gain in self._holders:
            for term in terms_of(label):
                self._labels_with[term].append((label, gain))
        self.vocabulary = Vocabulary(self._labels_with)
        self._gains: dict[str, tuple[Integers, Scores]] = {}

    def _add_side(self, lines: Sequence[Address]) -> None:
        """A label that all rows share tells none apart, so a paper need not name it."""
        shared = frozenset(lines[0].labels if len(lines) > 1 else ())
        for line in reversed(lines):
            if not shared:
                break
            shared = shared.intersection(line.labels)
        for line in lines:
            self._add(line, shared)

    def _add(self, line: Address, shared: frozenset[str]) -> None:
        if (line, shared) not in self._read:
            self._read[line, shared] = self._weighed(line, shared)
        unnamed, holders = self._read[line, shared]
        for lines in holders:
            lines.append(len(self._unnamed))
        self._unnamed.append(unnamed)

    def _weighed(self, line: Address, shared: frozenset[str]) -> tuple[float, list[list[int]]]:
        """The line's score without any words, and the lists of lines that it belongs to."""
        labels = line.labels
        needed = [label for label in labels if label not in shared]
        owed = _UNNAMED * sum(len(terms_of(label)) * _share(label) for label in needed)
        penalty = min(owed, _MOST_UNNAMED)
        gains = dict.fromkeys(line.hints, _HINT * _NAMED) | dict.fromkeys(labels, _NAMED)
        if owed:
            gains |= dict.fromkeys(needed, _NAMED + round(_UNNAMED * penalty / owed, 1))
        holders = [
            self._holders[label, gain * _share(label)] for label, gain in gains.items() if _share(label)
        ]
        return _STATISTIC_ODDS.get(line.statistic, 0.0) - penalty, holders

    def gains(self, term: str) -> tuple[Integers, Scores]:
        """The lines that have a term, and what each gains if the paper names it."""
        if term not in self._gains:
            labels = sorted(self._labels_with.get(term, ()), key=lambda held: -held[1])
            lines = np.array([line for held in labels for line in self._holders[held]], dtype=np.int64)
            gains = np.array([held[1] for held in labels for _ in self._holders[held]], dtype=np.float32)
            lines, firsts = np.unique(lines, return_index=True)
            self._gains[term] = lines, gains[firsts]
        return self._gains[term]

    def scores(self, words: Mapping[str, float]) -> Scores:
        """What each line gains from some terms, each named with a strength of up to 1."""
        scores = np.zeros_like(self.unnamed)
        for term, strength in words.items():
            lines, gains = self.gains(term)
            if strength >= _FAINT or len(lines) < _COMMON:
                np.add.at(scores, lines, strength * gains)
        return scores
