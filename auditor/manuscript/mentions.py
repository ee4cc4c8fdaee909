"""The numbers that a document prints, found in one way for every format."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from auditor.manuscript import noise
from auditor.manuscript.document import Block, Document
from auditor.manuscript.noise import Stretch
from auditor.manuscript.respelling import BLANK, Respelled, respelled
from auditor.manuscript.source import Place, Span
from auditor.numbers import grammar
from auditor.numbers.notation import DIGIT_GROUP
from auditor.numbers.printed import Printed, parts_of

_WORD = "|".join(grammar.WORDS)
_SCRIPT = r"[_^](?:\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}|-?\d+)"
# A script that states a number of its own: a spread, a change or a decimal exponent, and no index.
_STATING_SCRIPT = r"[_^]\{\s?\(?(?:[±↑↓]\s?[-+−]?\.?\d|[-+−=]\s?\d*\.\d)|\^\{\d+\.\d"
# Letters that end where a number starts, unlike those of CO2 or Qwen2.5.
_BEFORE_NUMBER = r"(?:pH|USD|EUR|GBP|CHF|JPY|RMB|CNY)(?=\d)|[xΑ-ω](?=\d+\.\d)|[^\W\d_]+(?=0\.\d)"
_TOKEN = re.compile(
    rf"""(?P<version>(?<![\w.])(?:v?\d+(?:\.\d+){{2,}}|\d{{4}}-\d\d-\d\d)(?!\d))
    | (?P<skip>
        (?<![\d%])(?:(?!{_STATING_SCRIPT}){_SCRIPT})+
      | (?<![^\W_])(?!\d+(?:\.\d*)?[eEx]\d)\d+(?:(?:\^\{{)?(?:st|nd|rd|th)\b|D\b
        |[a-fA-F]+\d[\da-fA-F]{{4,}}\b)
      | (?<![^\W_])(?:[A-Z][^\W_]+(?:(?<=\d)\.\d(?=-\d+[BM]\b))?|[a-z]+[A-Z][^\W_]*)
        (?:-(?!0\.|\d\d\.\d|\d\.\d\d)\d+(?:\.\d+)*[^\W_]*)+(?![\^×%])
      )
    | (?P<word>(?<![^\W_])(?i:{_WORD})\b)
    | (?P<name>{_BEFORE_NUMBER}|[^\W\d_]+(?:_?\d+(?:\.\d+)*[^\W\d_]*|_[^\W\d_]+)*
        (?:,?\ (?!(?:{_WORD})\b)[a-z]++(?![\w-]))*+)  # with the plain words that follow, for speed
    | (?P<start>(?<![-–=\d%])(?<![\d%]\ )(?:<=|>=|[<>≤≥⩽⩾≲≳≪≫])\s?(?=[-+−∼~≈.\d])
      | [\[(](?=\s?[-+−.\d])|[-+−–]?\.?\d)""",
    re.VERBOSE,
)
_MAY_HOLD_NUMBER = re.compile(rf"\d|\b(?i:{_WORD})\b")
_BARE = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]{1,30})?")
_ONLY_VALUES = re.compile(r"(?:[-−(]?\d++\.\d++[%)*]*+ ?±? ?)++")
_EXPONENT = r"[-+−–]?\s?\d+"
_PART = re.compile(
    rf"""[×x·*⋅]\s*10\^\s?[{{(]?\s?(?P<shared>{_EXPONENT})
    | (?P<sign>(?<![\d%}}–-])(?<![\d%]\ (?=[–-]+\ ))[-+−–])?
      (?P<digits>\d+(?:[,{DIGIT_GROUP}]\d{{3}}(?!\d))*(?:\.\d+(?:{DIGIT_GROUP}\d+)*)?|\.\d+
        |\b(?:{_WORD})\b(?:(?:[-\s]|\ hundred\ (?:and\ )?)(?:{_WORD})\b)*)
      (?:(?:e|\^\s?[{{(]?\s?)(?P<exponent>{_EXPONENT}))?""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(r"[ -]?((?:[°%‰×]|[^\W\d_])(?:[^\W\d_]|/(?=[^\W\d_])|\^\{[-−]?\d\})*)")
_RELATION = re.compile(
    r"""(?P<negated>\b(?:no|not|never|cannot)\s+(?:\w+\s+)?)?
    (?:(?P<less>[<≤]|\b(?:(?:less|fewer|lower|smaller)\s+than|below|under|(?P<most>at\s+most|up\s+to)))
      |[>≥]|\b(?:(?:more|greater|higher|larger)\s+than|above|over|exceed\w*|(?P<least>at\s+least))
      |(?P<equal>=))\s*[$€£]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_FLIPPED = {"<": ">", "≤": ">=", ">": "<", "≥": "<="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Part(NamedTuple):
    """One single number of a mention, and how it is spelled. The stretches are of the block's text."""

    printed: Printed
    block: Block
    digits: Stretch  # with their separators, or the words. Of a bare power of ten, the 10
    sign: Stretch | None = None
    exponent: Stretch | None = None  # with its sign. In 6.3–6.5×10^{-4}, both parts have it

    @property
    def typed(self) -> list[Span]:
        """Where the digits are typed. The text there differs if, say, siunitx has rounded it."""
        return self.block.spans(*self.digits)

    @property
    def place(self) -> Place:
        """Where the digits start, or their sign if that is typed right before them."""
        digits = self.typed[0]
        sign = self.block.spans(*self.sign)[0] if self.sign else digits
        is_joined = sign.source is digits.source and sign.start + 1 == sign.end == digits.start
        return sign.place if is_joined else digits.place


@dataclass(frozen=True, eq=False)
class Mention:
    """A number, bound, range or pair at `block.text[start:end]`."""

    block: Block
    start: int
    end: int
    printed: Printed
    reading: Respelled  # the block's text as the grammar read it
    stretch: Stretch  # of the mention in that
    incidental: bool = False  # a year, a version or an identifier

    @property
    def optional(self) -> bool:
        """Whether it needs no claim. A lone "one" or "zero" is far more often grammar than a result."""
        return self.incidental or self.printed.text.lower() in ("one", "zero")

    @cached_property
    def parts(self) -> list[Part]:
        """One for each single number: `m ± s` has two."""
        singles = parts_of(self.printed)
        parts = self._spelled_parts(singles) if self.printed.numbers else []
        return parts + [Part(single, self.block, (self.start, self.end)) for single in singles[len(parts) :]]

    def _spelled_parts(self, singles: list[Printed]) -> list[Part]:
        parts: list[Part] = []
        for match in _PART.finditer(self.reading.text, *self.stretch):
            found = {
                name: self.reading.original(*match.span(name)) for name in _PART.groupindex if match[name]
            }
            if "shared" in found:
                parts = [part._replace(exponent=part.exponent or found["shared"]) for part in parts]
            elif len(parts) < len(singles):
                single = singles[len(parts)]
                parts.append(
                    Part(single, self.block, found["digits"], found.get("sign"), found.get("exponent"))
                )
        return parts

    @cached_property
    def place(self) -> Place:
        """Where it is typed. For a macro's number, that is the definition."""
        return self.parts[0].place

    @cached_property
    def use(self) -> Place | None:
        """Where the running text calls the macro that prints it, if one does."""
        use = self.block.use(self.parts[0].digits[0])
        return use.place if use else None

    @property
    def sentence(self) -> str:
        start, end = self.block.sentence_at(self.start)
        return self.block.text[start:end].strip()

    @property
    def unit(self) -> str:
        """A percent sign, or else the word or symbol that follows, which need not be a unit."""
        if self.printed.percent:
            return "%"
        following = _UNIT.match(self.reading.text, self.stretch[1])
        return following[1] if following else ""

    @property
    def relation(self) -> str:
        """How the value stands to the number, by a sign or by words: <, <=, >, >=, = or nothing."""
        if self.printed.comparator:
            return self.printed.comparator
        text = self.block.text
        if said := _RELATION.search(text, max(0, self.start - 40), self.start):
            return _said_relation(said)
        if flipped := re.match(r" ?([<≤>≥]) ?[^\W\d]", text[self.end : self.end + 4]):  # 0.05 < p
            return _FLIPPED[flipped[1]]
        return ""


def _said_relation(said: re.Match[str]) -> str:
    if said["equal"]:
        return "="
    relation = "<" if said["less"] else ">"
    if said["most"] or said["least"] or re.search("[≤≥]", said[0]):
        relation += "="
    if said["negated"]:
        return _NEGATED[relation]
    return relation


def find(document: Document, claimed: Container[Decimal] = ()) -> list[Mention]:
    """Every number, in reading order. `claimed` settles whether 125,431 is one number or two."""
    citations, code = noise.counted_citations(document), noise.rare_code(document)
    mentions: list[Mention] = []
    for block in document.blocks:
        mentions += _in_block(document, block, claimed, [*citations.get(block, ()), *code.get(block, ())])
    return mentions


def _blanked(text: str, stretches: list[Stretch]) -> str:
    if not stretches:
        return text
    characters = list(text)
    for start, end in stretches:
        characters[start:end] = BLANK * (end - start)
    return "".join(characters)


def _in_block(
    document: Document, block: Block, claimed: Container[Decimal], needing_no_claim: list[Stretch]
) -> Iterator[Mention]:
    text = _blanked(block.text, list(noise.marked(block)))
    if document.decimal == "." and _BARE.fullmatch(text):  # most cells
        printed = Printed(text, "number", (Decimal(text),))
        yield Mention(block, 0, len(text), printed, Respelled(text), (0, len(text)))
        return
    if not _MAY_HOLD_NUMBER.search(text):
        return
    incidental = text
    if not _ONLY_VALUES.fullmatch(text):
        text = _blanked(text, list(noise.references(document, block, text)))
        incidental = _blanked(text, [*needing_no_claim, *noise.incidental(document, block, text)])
    reading = respelled(block, text, document.decimal, claimed)
    for printed, stretch in numbers_in(reading.text):
        start, end = reading.original(*stretch)
        is_incidental = not re.search(r"[^\W_]", incidental[start:end].replace(" to ", ""))
        printed = printed._replace(text=block.text[start:end])
        yield Mention(block, start, end, printed, reading, stretch, is_incidental)


def numbers_in(text: str) -> Iterator[tuple[Printed, Stretch]]:
    """The numbers of a text that is spelled as the grammar reads it."""
    position = 0
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        if token["version"]:
            yield Printed(token[0], "label"), token.span()
        elif token["skip"] or token["name"]:
            continue
        elif text[start] in "-+−–." and _is_operand(text, start - 1):
            position = start + 1
        elif found := grammar.read(text, start):
            printed, position = found
            yield printed, (start, position)
        elif text[start] in "[(":
            position = start + 1


def _is_operand(text: str, position: int) -> bool:
    """Whether a dash after this position is a hyphen or a subtraction, and not a sign."""
    if position > 0 and text[position] == "|":  # it closes in |a|-1, and opens in |-1|
        position -= 1
    return position >= 0 and (text[position].isalnum() or text[position] in f")]}}%-–{BLANK}")
