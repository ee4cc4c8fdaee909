"""Remembers where each number stands, as a digest of its neighbouring words or of its headers."""

from __future__ import annotations

import re
from hashlib import sha256
from itertools import groupby
from typing import TYPE_CHECKING

from auditor.places.words import TYPED_CITATION, without_citations

if TYPE_CHECKING:
    from auditor.places.spots import Spot, Statement
    from auditor.places.text import Text
    from auditor.places.words import Word

_REACHES = (3, 8, 1000)  # words on each side. The fewest that tell a place from all others are kept
_FLOAT_NUMBER = re.compile(r"\b((?:Tab(?:le)?|Fig(?:ure)?|Sec(?:tion)?|Eq(?:uation)?)s?\.?\s\(?)[A-Z]?[\d.]+")


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:10]


def sentence_digest(statement: Statement) -> str:
    """Of a sentence's words and relations, whatever its case, punctuation, citations and float numbers."""
    start, end = statement.block.sentence_at(statement.start)
    sentence = _FLOAT_NUMBER.sub(r"\1", TYPED_CITATION.sub("", without_citations(statement.block)[start:end]))
    return _digest(*re.findall(r"[^\W_]+|[<>≤≥=≠]", sentence.casefold()))


class Places:
    """The place of every number in one text."""

    def __init__(self, text: Text) -> None:
        self._digests: dict[Spot, list[str]] = {}
        self._spots: dict[str, list[Spot]] = {}
        for block, spots in text.by_block.items():
            if cell := block.cell:
                headers = cell.row_headers, cell.column_headers
                for position, spot in enumerate(spots):
                    self._add(spot, [_digest(headers, position), _digest(headers, position, block.home)])
                continue
            for _, words in groupby(text.words.of(block), lambda word: word.block.sentence_at(word.start)):
                self._add_sentence(list(words))

    def _add_sentence(self, words: list[Word]) -> None:
        texts = [word.text for word in words]
        for at, word in enumerate(words):
            if word.spot:
                sides = [
                    (texts[max(0, at - reach) : at], texts[at + 1 : at + 1 + reach]) for reach in _REACHES
                ]
                digests = [_digest(reach, side) for reach, side in zip(_REACHES, sides, strict=True)]
                self._add(word.spot, [*digests, _digest(sides[-1], word.block.home)])

    def _add(self, spot: Spot, digests: list[str]) -> None:
        self._digests[spot] = digests
        for digest in digests:
            self._spots.setdefault(digest, []).append(spot)

    def digest_of(self, spot: Spot) -> str | None:
        """None for a spot of another text, or one whose whole sentence is there twice."""
        return next((digest for digest in self._digests.get(spot, ()) if len(self._spots[digest]) == 1), None)

    def standing_at(self, digest: str) -> list[Spot]:
        """The numbers that stand between those words now."""
        return self._spots.get(digest, [])
