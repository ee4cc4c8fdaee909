"""A document as words and numbers, without case, spacing, punctuation, markup or citations."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from auditor.manuscript.document import UNRESOLVED, Block, Document, Style
from auditor.numbers.notation import DIGIT_GROUP
from auditor.places.spots import Spot

ANY_NUMBER = "#"
POWER_OF_TEN = r"10\^\s?[{(]?\s?[-+−]?\d+[})]?"
SCALE = rf"\s*[×x·*⋅]\s*{POWER_OF_TEN}"
_SCRIPT_DIGITS = "⁰¹²³⁴-⁹₀-₉"
WORD_OR_NUMBER = re.compile(
    rf"{POWER_OF_TEN}|(?:\d+(?:[,{DIGIT_GROUP}]\d{{3}}(?!\d))*(?:\.\d+)*|\.\d+)(?:[eE][-+−]?\d+|{SCALE})?"
    rf"|[{_SCRIPT_DIGITS}]+|[^\W\d_{_SCRIPT_DIGITS}]+"
)
TYPED_CITATION = re.compile(
    r"\[\d+(?:\s*[,;–-]\s*\d+)*\]"
    r"|\((?:[A-Z][^()\d=]{1,60}\s(?:19|20)\d\d[a-z]?(?:;\s*|(?=\))))+\)"  # (Smith et al., 2020; Li 2021)
)
# A number takes these in, so that a quote may give them or not.
PART_OF_A_NUMBER = frozenset(("hundred", "thousand", "million", "billion", "trillion", "percent"))
_JOINING_WORD = re.compile(r"\b(?:to|out|of)\b", re.IGNORECASE)


class Word(NamedTuple):
    """A word, or ANY_NUMBER. Digits that are part of a name, as in GPT-4, are a word."""

    text: str
    block: Block
    start: int
    spot: Spot | None = None


Position = tuple[list[Word], int]  # in a passage


def folded(word: str) -> str:
    """Without case or accents, which a quote may type in another way than the paper."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter)) or word


def without_citations(block: Block) -> str:
    """The block's text, with blanks for the citations that its markup names."""
    text = block.text
    for mark in block.marks:
        if mark.style is Style.CITATION:
            text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
    return text


def as_worded(text: str) -> str:
    """With blanks for typed citations, and a digit for the number that a \\ref prints. The length stays."""
    text = TYPED_CITATION.sub(lambda citation: " " * len(citation[0]), text)
    return text.replace(UNRESOLVED, "0".ljust(len(UNRESOLVED)))


class Words:
    """Each passage is the words of a paragraph, or of a table's row."""

    def __init__(self, document: Document, spots: Mapping[Block, Sequence[Spot]]) -> None:
        self._document = document
        self._spots = spots
        self._of_block: dict[Block, list[Word]] = {}

    def of(self, block: Block) -> list[Word]:
        if block not in self._of_block:
            self._of_block[block] = list(_words(block, self._spots.get(block, ())))
        return self._of_block[block]

    @cached_property
    def passages(self) -> list[list[Word]]:
        lines = groupby(self._document.blocks, _row_or_block)
        return [[word for block in blocks for word in self.of(block)] for _, blocks in lines]

    @cached_property
    def passages_with(self) -> dict[str, list[list[Word]]]:
        """The passages that hold each word."""
        index: dict[str, list[list[Word]]] = {}
        for passage in self.passages:
            for text in {word.text for word in passage}:
                index.setdefault(text, []).append(passage)
        return index

    @cached_property
    def pairs(self) -> dict[tuple[str, str], list[Position]]:
        """Where each two words stand in a row."""
        index: dict[tuple[str, str], list[Position]] = {}
        for passage in self.passages:
            for at, pair in enumerate(pairwise(word.text for word in passage)):
                index.setdefault(pair, []).append((passage, at))
        return index


def _row_or_block(block: Block) -> object:
    return (block.cell.table, block.cell.row) if block.cell else block


def _words(block: Block, spots: Sequence[Spot]) -> Iterator[Word]:
    text = without_citations(block)
    position = 0
    for spot in spots:
        mention = spot.mention
        if spot.position == 0:
            yield from _plain_words(block, text, position, mention.start)
        else:
            joints = _JOINING_WORD.finditer(text, mention.start, mention.end)
            yield from (Word(joint[0].lower(), block, joint.start()) for joint in joints)
        yield Word(ANY_NUMBER, block, mention.start, spot)
        position = mention.end
    yield from _plain_words(block, text, position, len(text))


def _plain_words(block: Block, text: str, start: int, end: int) -> Iterator[Word]:
    stretch = as_worded(text[start:end])
    for match in WORD_OR_NUMBER.finditer(stretch):
        word, at = folded(match[0]), start + match.start()
        if not word[0].isalpha() and not text[max(0, at - 3) : at].rstrip("-_^{")[-1:].isalpha():
            yield Word(ANY_NUMBER, block, at)  # such as the 2 of "Table 2", which may be renumbered
        elif word not in PART_OF_A_NUMBER:
            yield Word(word, block, at)
