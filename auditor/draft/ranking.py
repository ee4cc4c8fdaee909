"""How well a candidate's column and row labels fit the sentence around a number."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

from auditor.draft.candidates import Candidate
from auditor.manuscript.mentions import Mention
from auditor.sources import cells

_REACH = 400  # characters on either side
_HALF_WEIGHT_AT = 60
_STEM = 5
_SPELLED_OUT = {"mae": "error", "rmse": "error", "acc": "accuracy", "std": "deviation", "sd": "deviation"}
_AGGREGATE_WORDS = {
    "mean": "mean average",
    "std": "deviation spread",
    "median": "median",
    "sum": "total sum",
    "min": "minimum least lowest smallest best",
    "max": "maximum most highest largest best",
    "each": "all every identical",
    "distinct": "different",
}
_PRIOR = {
    None: 0.6,
    "each": 0.6,
    "mean": 0.3,
    "distinct": 0.0,
}  # a lone cell is the likeliest source, and a rare aggregate the least


def _latin(text: str) -> str:
    """γ_{φ} as gamma phi, which is how a column would be named."""
    return re.sub("[α-ωΑ-Ω]", lambda letter: f" {unicodedata.name(letter[0]).split()[-1].lower()} ", text)


@cache
def _stems(label: str) -> tuple[str, ...]:
    words = re.findall(r"[a-z]+\d*|\d+", re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", _latin(label)).lower())
    return tuple(words)


def _is_compound(word: str) -> bool:
    """Whether a word starts with a Greek letter's name, so that its stem would match any such symbol."""
    return word.startswith(
        ("alpha", "gamma", "delta", "theta", "kappa", "lambda", "sigma", "omega", "epsilon")
    )


class Sentence:
    """The words and numbers around a mention, each weighted by how near it stands."""

    def __init__(self, mention: Mention, neighbours: list[Mention]) -> None:
        (text, offset), self._weights = mention.block.line, dict[object, float]()
        self._fits: dict[str, float] = {}
        start = max(0, offset + mention.start - _REACH)
        previous = ""
        for token in re.finditer(r"[α-ωΑ-Ω]|[A-Za-z]+|\d+", text[start : offset + mention.end + _REACH]):
            word = "".join(_stems(token[0]))
            weight = self._weight(mention, start + token.start(), start + token.end())
            for key in (word, word[:_STEM] + "*", previous + word):
                self._add(key, weight)
            previous = word
        for other in neighbours:
            other_at = other.block.line[1]
            if other is not mention and abs(other.start - mention.start) < _REACH:
                for number in other.printed.numbers:
                    self._add(number, self._weight(mention, other_at + other.start, other_at + other.end))
        # A table's header and a section's title are far away, and still say what a number is.
        headers = mention.block.cell.column_headers if mention.block.cell else ()
        for word in _stems(" ".join([text[:300], *headers, mention.block.section.name])):
            self._add(word, 0.15)

    @staticmethod
    def _weight(mention: Mention, start: int, end: int) -> float:
        text, offset = mention.block.line
        start, end = start - offset, end - offset
        gap = max(mention.start - end, start - mention.end, 0)
        between = text[offset + min(end, mention.end) : offset + max(start, mention.start)]
        breaks = len(re.findall(r"[.;]\s", between))
        return _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + gap) / (1 + breaks)

    def _add(self, key: object, weight: float) -> None:
        self._weights[key] = max(weight, self._weights.get(key, 0.0))

    def _word(self, word: str) -> float:
        keys = [word, _SPELLED_OUT.get(word, word)]
        keys += [
            key[:_STEM] + "*" for key in keys if len(key) >= _STEM and key.isalpha() and not _is_compound(key)
        ]
        return max(self._weights.get(key, 0.0) for key in keys)

    def _label(self, label: str) -> float:
        if label not in self._fits:
            self._fits[label] = self._label_fit(label)
        return self._fits[label]

    def _label_fit(self, label: str) -> float:
        if (number := cells.number(label)) is not None:
            return self._weights.get(number, 0.0)
        words = _stems(label)
        each = sum(map(self._word, words)) / len(words) ** 0.5 if words else 0.0
        return max(each, self._weights.get("".join(words), 0.0))

    def fit(self, candidate: Candidate, companion: Candidate | None = None) -> float:
        """`companion` is the source of the first number of a pair, which the second tends to resemble."""
        address = candidate.sheet.address
        place = " ".join(
            [address["artifact"].rpartition(".")[0].rpartition("/")[2], *list(address.values())[1:]]
        )
        labels = [self._label(label) for label in candidate.where.values()]
        # A label that the sentence does not name counts against the row.
        score = sum(weight or -0.25 for weight in labels)
        score += self._label(candidate.column) + self._label(place) * (
            1 if candidate.sheet.table.headless else 0.5
        )
        named = max(map(self._word, _AGGREGATE_WORDS[candidate.reduce].split())) if candidate.reduce else 0.0
        if companion and companion.sheet is candidate.sheet:
            score += (companion.column == candidate.column) + (companion.rows == candidate.rows)
        return score + _PRIOR.get(candidate.reduce, -0.6) + 0.5 * named
