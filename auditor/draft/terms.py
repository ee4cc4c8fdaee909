"""The words of a paper and the labels of its data, reduced to terms that can be compared."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

_PIECE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+|%|#")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|y|(?<![su])s)$|(?<=\w{4})(?:ing|ed|es|e)$")
_FILLER_WORDS = """
    a an and are as at be been but by can for from had has have in into is it its of on or than that the
    their then there these this those to under using vs was we were when where which while with
"""
_FILLERS = frozenset(_FILLER_WORDS.split())
# The first word of each line stands for the others.
_SYNONYMS = """
    mean avg average averaged averages
    std sd stdev stddev
    se sem stderr
    count n num number # cnt
    sum total
    min minimum lowest smallest
    max maximum highest largest peak
    accuracy acc
    percent pct perc percentage %
    fraction frac proportion share
    time runtime duration elapsed
    second sec secs seconds
    p pval pvalue
    coefficient coef coeff
    correlation corr
    difference diff delta
    lower lo low
    upper hi high
    validation val valid
    quartile iqr interquartile
    auc auroc
    baseline base
"""
_USUAL = {word: line.split()[0] for line in _SYNONYMS.strip().splitlines() for word in line.split()}
# The first word of each line may stand for the others, but not they for it.
_ALSO_MEANS = """
    beta coefficient estimate
    coefficient estimate beta
    proposed ours
    auc roc
    predictor feature
"""
_PHRASES = {
    ("standard", "deviation"): "std",
    ("standard", "error"): "se",
    ("std", "error"): "se",
    ("confidenc", "interval"): "ci",
}
_SHORTEST_PREFIX = 3
_LONGEST_PHRASE = 4
# How much a word counts for a term that it does not equal.
_PREFIX, _INITIALS, _CODE, _LETTERS = 0.8, 0.8, 0.6, 0.34


@lru_cache(maxsize=100_000)
def term_of(piece: str) -> str:
    """One spelling for a word's forms and synonyms, and for a number's trailing zeros."""
    if piece[0].isdigit():
        return piece.rstrip("0").rstrip(".") if "." in piece else piece
    word = unicodedata.name(piece, piece).split()[-1] if re.fullmatch("[α-ωΑ-Ω]", piece) else piece
    word = word.casefold()
    return _ENDING.sub("", _USUAL.get(word, word))


def pieces(text: str) -> Iterator[re.Match[str]]:
    """The words and numbers of a text, with names such as WikiBio and top5_acc cut apart."""
    return _PIECE.finditer(text)


def is_filler(piece: str) -> bool:
    """Whether a word says nothing. In capitals it may be a name, as is OR."""
    return piece in _FILLERS or (piece.istitle() and len(piece) > 1 and piece.lower() in _FILLERS)


@lru_cache(maxsize=100_000)
def terms_of(label: str) -> tuple[str, ...]:
    """The different terms of a label. A label of nothing but fillers keeps them."""
    found = _PIECE.findall(label)
    telling = [piece for piece in found if not is_filler(piece)]
    return tuple(dict.fromkeys(map(term_of, telling or found)))


def _other_names(term: str) -> list[str]:
    lines = (list(map(term_of, line.split())) for line in _ALSO_MEANS.strip().splitlines())
    return next((others for first, *others in lines if first == term), [])


class Vocabulary:
    """The terms of the data, and which of them the paper's words may stand for."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._known = set(terms)
        self._sorted = sorted(self._known)
        self._taught: dict[str, dict[str, float]] = defaultdict(dict)
        self._meanings: dict[str, dict[str, float]] = {}

    def teach(self, word: str, terms: Iterable[str], strength: float) -> None:
        """Notes that the paper says `word` where the data say `terms`, as a table has shown."""
        for term in terms:
            self._taught[word][term] = max(strength, self._taught[word].get(term, 0))
        self._meanings.clear()

    def found_in(self, words: Sequence[str]) -> Iterator[tuple[int, str, float]]:
        """Each term that a run of words may stand for: where it starts, the term, and how surely."""
        for position, word in enumerate(words):
            if is_filler(word):
                continue
            for term, strength in self._meanings_of(word).items():
                yield position, term, strength
            for term, strength in self._phrases(words[position : position + _LONGEST_PHRASE]):
                if term in self._known:
                    yield position, term, strength

    def _meanings_of(self, word: str) -> dict[str, float]:
        if word not in self._meanings:
            term = term_of(word)
            meanings = dict(self._abbreviations(word, term)) | self._taught.get(term, {})
            meanings |= dict.fromkeys(self._known.intersection(_other_names(term)), _PREFIX)
            if term in self._known:
                meanings[term] = 1.0
            self._meanings[word] = meanings
        return self._meanings[word]

    def _abbreviations(self, word: str, term: str) -> Iterator[tuple[str, float]]:
        """The terms that shorten a word, as prec does precision, or that it shortens."""
        if not term.isalpha():
            return
        for length in range(_SHORTEST_PREFIX, len(term)):
            if term[:length] in self._known:
                yield term[:length], _PREFIX if length > _SHORTEST_PREFIX else _CODE
        if len(term) > _SHORTEST_PREFIX or (len(term) == _SHORTEST_PREFIX and not word.islower()):
            start = bisect_left(self._sorted, term)
            for longer in self._sorted[start : start + 8]:
                if longer.startswith(term):
                    yield longer, _CODE
        if word.istitle() and len(term) > _SHORTEST_PREFIX:  # a name's code: tr for Turkish
            for letter in term[1:6]:
                if term[0] + letter in self._known and not is_filler(term[0] + letter):
                    yield term[0] + letter, _CODE

    @staticmethod
    def _phrases(words: Sequence[str]) -> Iterator[tuple[str, float]]:
        """The terms that several words make together: finetune, std, or initials such as rf."""
        if len(words) < 2:
            return
        yield term_of((words[0] + words[1]).lower()), 1.0
        yield _PHRASES.get((term_of(words[0]), term_of(words[1])), ""), 1.0
        initials = words[0][0]
        for word in words[1:]:
            if is_filler(word) or not (word.isalpha() and words[0].isalpha()):
                return
            initials += word[0]
            yield initials.lower(), _INITIALS if len(initials) > 2 or word.istitle() else _LETTERS
