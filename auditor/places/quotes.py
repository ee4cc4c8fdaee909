"""Finds where a quote fits the text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, pairwise, product
from typing import NamedTuple

from auditor.numbers.grammar import WORDS
from auditor.numbers.notation import plain
from auditor.numbers.unit_names import unit_symbol
from auditor.places import words
from auditor.places.spots import Spot
from auditor.places.words import ANY_NUMBER, Position, Word, Words
from auditor.support.errors import PlaceError

_SLOT = re.compile(
    r"(\\(?!(?:text|math)(?:bf|it|rm)\b|emph\b|num\b|SI\b|qty\b)[A-Za-z]+\{\})|\{\}"
)  # braces that only end a macro's name are no slot
_AFTER_ITS_PARTNER = re.compile(r"^\W*(?:±|\\pm|\+/-)[\s$]*\{\}")
_UNPRINTED = re.compile(
    r"""\\(?:[a-z]*cite[a-z]*|label|footnote)\*?(?:\[[^\]]*\])*\{[^{}]*\}
    | \[-?@[^\]]*\] | (?<=\])\([^()\s]*\) | </?[a-z]+> | \bper\ cent\b""",
    re.VERBOSE,
)
_MACRO = re.compile(r"\\([A-Za-z]+)(\{[^{}]*\})?")
_LEADING_SCALE = re.compile(rf"^{words.SCALE}")
_LONGEST_MACRO = 6  # words that an author's own macro may print
_MOST_MACROS = 4


class Role(Enum):
    """What a piece of a quote matches."""

    WORD = auto()
    NUMBER = auto()  # any number, or these very digits in a name
    SLOT = auto()
    MACRO = auto()  # a few words, since only the manuscript knows what it prints


class Piece(NamedTuple):
    role: Role
    text: str = ""


class Fit(NamedTuple):
    """One place where a quote fits."""

    first: Word
    slots: tuple[tuple[Spot, ...], ...]  # for each {}: its number, or both of a pair that it spans


def pieces_of(quote: str, decimal: str = ".") -> list[Piece]:
    """Raises PlaceError for a quote that could match almost anything."""
    quote = _AFTER_ITS_PARTNER.sub("0 {}", _UNPRINTED.sub(" ", quote))
    if decimal == ",":
        quote = re.sub(r"(?<=\d),(?=\d)", ".", quote)
    pieces: list[Piece] = []
    position = 0
    for slot in _SLOT.finditer(quote):
        if not slot[1]:
            pieces += [*_between_slots(quote[position : slot.start()]), Piece(Role.SLOT)]
            position = slot.end()
    pieces += _between_slots(quote[position:])
    roles = [piece.role for piece in pieces]
    if roles.count(Role.MACRO) > _MOST_MACROS:
        raise PlaceError(f"The quote {quote!r} has too many macros. Give the words that they print.")
    if not roles:
        raise PlaceError(f"The quote {quote!r} has no words.")
    return pieces


def _between_slots(text: str) -> Iterator[Piece]:
    position = 0
    for macro in _MACRO.finditer(text):
        is_unknown = plain(f"\\{macro[1]}").strip() == macro[1]
        if is_unknown:
            yield from _plain_pieces(text[position : macro.start()])
            yield Piece(Role.MACRO)
            position = macro.end()
    yield from _plain_pieces(text[position:])


def _plain_pieces(text: str) -> Iterator[Piece]:
    text = _LEADING_SCALE.sub("", words.as_worded(plain(text)))
    for word in map(words.folded, words.WORD_OR_NUMBER.findall(text)):
        if word in WORDS or not word[0].isalpha():
            yield Piece(Role.NUMBER, word)
        elif word not in words.PART_OF_A_NUMBER:
            yield Piece(Role.WORD, word)


def fits(pieces: Sequence[Piece], text: Words) -> list[Fit]:
    """Every place where the pieces fit."""
    found: dict[object, Fit] = {}
    for passage, start in _starts(pieces, text):
        slots = _slots(pieces, passage, start)
        if slots is not None:
            # "{} against" fits "80.1 ± 0.1 against" from either number, and that is one place.
            word = passage[start]
            found.setdefault(slots[0][0].mention if slots else word, Fit(word, slots))
    return list(found.values())


def _starts(pieces: Sequence[Piece], text: Words) -> Iterator[Position]:
    """Where the pieces may start, to judge by the rarest two of them in a row."""
    anchors = {}
    for index, (first, second) in enumerate(pairwise(pieces)):
        if first.role in (Role.WORD, Role.NUMBER) and second.role is not Role.MACRO:
            pairs = product(_spellings(first), _spellings(second))
            anchors[index] = [text.pairs.get(pair, []) for pair in pairs]
    if not anchors:
        yield from ((passage, at) for passage in text.passages for at in range(len(passage)))
        return
    index = min(anchors, key=lambda index: sum(map(len, anchors[index])))
    stretchy = [piece for piece in pieces[:index] if piece.role in (Role.SLOT, Role.MACRO)]
    shortest, longest = index - len(stretchy), index + _LONGEST_MACRO * len(stretchy)
    for passage, at in chain.from_iterable(anchors[index]):
        yield from ((passage, start) for start in range(max(0, at - longest), at - shortest + 1))


def _spellings(piece: Piece) -> list[str]:
    if piece.role is Role.WORD:
        return [piece.text]
    return [piece.text, ANY_NUMBER] if piece.role is Role.NUMBER else [ANY_NUMBER]


def _slots(pieces: Sequence[Piece], passage: Sequence[Word], at: int) -> tuple[tuple[Spot, ...], ...] | None:
    """What the slots take if the pieces fit from here on."""
    for index, piece in enumerate(pieces):
        if piece.role is Role.MACRO or piece.role is Role.SLOT:
            ways = _slot_ways(passage, at) if piece.role is Role.SLOT else _macro_ways(passage, at)
            for taken, following in ways:
                rest = _slots(pieces[index + 1 :], passage, following)
                if rest is not None:
                    return (taken, *rest) if taken else rest
            return None
        if at >= len(passage):
            return None
        text = passage[at].text
        if text != piece.text and not (piece.role is Role.NUMBER and text == ANY_NUMBER):
            return None
        at += 1
    return ()


_Ways = Iterator[tuple[tuple[Spot, ...], int]]  # the spots that are taken, and where the next piece starts


def _macro_ways(passage: Sequence[Word], at: int) -> _Ways:
    for following in range(at, min(at + _LONGEST_MACRO, len(passage)) + 1):
        yield (), following


def _slot_ways(passage: Sequence[Word], at: int) -> _Ways:
    """One number, then both of a pair, each with or without the unit that follows."""
    first = passage[at].spot if at < len(passage) else None
    if first is None:
        return
    taken: tuple[Spot, ...] = ()
    for end, word in enumerate(passage[at : at + 4], at + 1):
        if word.spot and word.spot.mention is first.mention:
            taken = (*taken, word.spot)
            yield taken, end
            if unit_symbol(first.mention.unit):
                yield taken, end + len(words.WORD_OR_NUMBER.findall(first.mention.unit))
