"""The words that speak of a number, each with how closely."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from auditor.draft.linking.numbers import PaperNumber
from auditor.draft.terms import Vocabulary, pieces, terms_of
from auditor.manuscript.document import Block, Style
from auditor.manuscript.mentions import Mention

Words = dict[str, float]  # terms of the data, each with how strongly the paper names it
Stretch = tuple[int, int]

# How much a word counts, by where it stands.
OWN, EARLIER_CLAUSE, LATER_CLAUSE, CAPTION, HEADING, SENTENCE_BEFORE, PARAGRAPH = (
    1,
    0.6,
    0.45,
    0.45,
    0.35,
    0.25,
    0.15,
)
_DIGITS = 0.7  # a number in the text is more often a result than a label
_REACH = 600  # characters, so that a very long paragraph costs no more for each number

_BOUNDARIES = (  # the strongest first
    re.compile(r";|\s[-–—]\s|—|\b(?:but|while|whereas)\b"),
    re.compile(r",|\b(?:and|or|than|versus|vs|against|compared|followed)\b"),
    re.compile(r"\b(?:from|to)\b"),
)
_JOINS_LIST = re.compile(r"\s*(?:[^\W\d_]{1,3}\s*)?(?:,?\s*(?:and|or|to|→|->|/)|,)\s*")
_LAST_ITEM = re.compile(r",?\s(?:and|or)\s")
_NAME_WORD = r"(?!(?:in|on|for|with|to|of|at|is|are|was|were|ha[sd]|have)\b)[^\s,;(]++"
_FIRST_ITEM = re.compile(rf"(?:(?<!\S){_NAME_WORD}\s*){{0,3}}$")
_FINAL_ITEM = re.compile(rf"(?:{_NAME_WORD}\s*){{0,3}}")
SPREAD_WORDS = {"std": 0.9, "se": 0.8, "err": 0.8, "error": 0.6, "ci": 0.6, "sigma": 0.8}
_RUNS = terms_of("seed fold run repeat replicate trial")
_ENDS = ({"lower": 0.8, "min": 0.6, "ci": 0.6}, {"upper": 0.8, "max": 0.6, "ci": 0.6})


def merged(*all_words: Words) -> Words:
    """Each term at its strongest."""
    words: Words = {}
    for some in all_words:
        for term, strength in some.items():
            words[term] = max(strength, words.get(term, 0))
    return words


class Contexts:
    """Reads the words around numbers as terms of the data."""

    def __init__(self, vocabulary: Vocabulary, mentions: Iterable[Mention]) -> None:
        self._vocabulary = vocabulary
        self._mentions: dict[tuple[Block, Stretch], list[Mention]] = defaultdict(list)
        for mention in mentions:
            self._mentions[mention.block, mention.block.sentence_at(mention.start)].append(mention)
        self._found: dict[tuple[Block, Stretch], list[tuple[int, str, float]]] = {}
        self._read: dict[tuple[str, float], Words] = {}

    def forget(self) -> None:
        """To be called when the vocabulary has learned more."""
        self._found.clear()
        self._read.clear()

    def of_text(self, text: str, strength: float = OWN) -> Words:
        """The terms of a header, a caption or a heading."""
        if (text, strength) not in self._read:
            found = self._vocabulary.found_in([piece[0] for piece in pieces(text[: 2 * _REACH])])
            self._read[text, strength] = merged(*({term: strength * sureness} for _, term, sureness in found))
        return self._read[text, strength]

    def of_row(self, number: PaperNumber) -> Words:
        """The terms of a cell's row headers."""
        assert number.block.cell
        return merged(*map(self.of_text, number.block.cell.row_headers))

    def of_column(self, number: PaperNumber) -> Words:
        """The terms of a cell's column headers, with what the number's place in the cell says."""
        assert number.block.cell
        return merged(*map(self.of_text, number.block.cell.column_headers), _role(number))

    def of_caption(self, block: Block) -> Words:
        """The terms of the caption and the headings that a block stands under."""
        caption = block.float.caption if block.float else ""
        titles = " / ".join(section.title for section in block.section.lineage[:2])
        return merged(self.of_text(caption, CAPTION), self.of_text(titles, HEADING))

    def of(self, number: PaperNumber) -> Words:
        """All that speaks of a number."""
        block = number.block
        around = self.of_caption(block)
        if block.cell:
            return merged(self.of_row(number), self.of_column(number), around, self._in_prose(number))
        words = merged(self._in_prose(number), around)
        if _is_spread(number) or number.mention.printed.form != "pair":
            return merged(words, _role(number))
        # A mean and its spread are over the runs, so "5 seeds" names none of them.
        others = {*SPREAD_WORDS, *_RUNS}
        return merged(
            {term: strength for term, strength in words.items() if term not in others}, _role(number)
        )

    def _in_prose(self, number: PaperNumber) -> Words:
        block, mention = number.block, number.mention
        sentence = block.sentence_at(mention.start)
        rivals = [other for other in self._mentions[block, sentence] if _is_rival(other, mention)]
        run = _run_around(mention, rivals)
        start, end = _clause(run, rivals, sentence)
        items = _items(block.text, sentence, run)
        words: Words = {}
        for offset, term, sureness in self._terms(block, sentence):
            if mention.start <= offset < mention.end:
                continue
            strength = EARLIER_CLAUSE if offset < start else LATER_CLAUSE
            if start <= offset < end:
                strength = OWN - 0.2 * min(1, abs(offset - mention.start) / 150)
            for (first, last), owner in zip(items, run, strict=False):
                if first <= offset < last:
                    strength = OWN if owner is mention else LATER_CLAUSE
            words[term] = max(strength * sureness, words.get(term, 0))
        return merged(words, *self._earlier(block, sentence[0]))

    def _earlier(self, block: Block, start: int) -> Iterator[Words]:
        for strength in (SENTENCE_BEFORE, PARAGRAPH, PARAGRAPH):
            if start:
                sentence = block.sentence_at(start - 1)
                start = sentence[0]
                yield {term: strength * sureness for _, term, sureness in self._terms(block, sentence)}

    def _terms(self, block: Block, sentence: Stretch) -> list[tuple[int, str, float]]:
        if (block, sentence) not in self._found:
            start, end = sentence
            asides = [mark for mark in block.marks if mark.style in (Style.CITATION, Style.REFERENCE)]
            words = [
                piece
                for piece in pieces(block.text[start : min(end, start + 4 * _REACH)])
                if not any(mark.start <= start + piece.start() < mark.end for mark in asides)
            ]
            self._found[block, sentence] = [
                (start + words[at].start(), term, sureness * (_DIGITS if _is_bare_number(words[at]) else 1))
                for at, term, sureness in self._vocabulary.found_in([word[0] for word in words])
            ]
        return self._found[block, sentence]


def _is_bare_number(piece: re.Match[str]) -> bool:
    """Whether it is digits that belong to no name, as those of F1 and recall@5 do."""
    before = piece.string[piece.start() - 1 : piece.start()]
    return piece[0][0].isdigit() and not (before.isalpha() or before == "@")


def _is_spread(number: PaperNumber) -> bool:
    """Whether it is the second number of 0.76 ± 0.01, or of a cell's 0.76 (0.01)."""
    if number.mention.printed.form == "pair":
        return number.position == 1
    before = number.block.text[: number.mention.start].rstrip()
    is_single = len(number.mention.parts) == 1 and not number.is_percent
    return bool(number.block.cell) and is_single and before.endswith(("(", "±"))


def _role(number: PaperNumber) -> Words:
    if _is_spread(number):
        return SPREAD_WORDS
    if number.mention.printed.form == "pair":
        return {"mean": 0.9}
    if number.things:
        return {"count": 0.9}
    return _ENDS[number.position] if number.mention.printed.form == "range" else {}


def _is_rival(other: Mention, mention: Mention) -> bool:
    """Whether another number takes words for itself. Beside 0.76, the 5 of "k = 5" is only a label."""

    def is_measured(some: Mention) -> bool:
        return some.printed.percent or "." in some.printed.text

    is_near = abs(other.start - mention.start) < _REACH
    return other is mention or (
        is_near and not other.optional and (is_measured(other) or not is_measured(mention))
    )


def _run_around(mention: Mention, rivals: Sequence[Mention]) -> list[Mention]:
    """The numbers that are listed with it, with no words of their own: 0.72, 0.74 and 0.73."""
    runs = [[rivals[0]]]
    for left, right in pairwise(rivals):
        if _JOINS_LIST.fullmatch(mention.block.text, left.end, right.start):
            runs[-1].append(right)
        else:
            runs.append([right])
    return next(run for run in runs if mention in run)


def _clause(run: Sequence[Mention], rivals: Sequence[Mention], sentence: Stretch) -> Stretch:
    start, end = sentence
    first, last = rivals.index(run[0]), rivals.index(run[-1])
    if first:
        start = _divided(rivals[first - 1], run[0])[1]
    if last + 1 < len(rivals):
        end = _divided(run[-1], rivals[last + 1])[0]
    return start, end


def _divided(left: Mention, right: Mention) -> Stretch:
    """Where the words of one number end, and those of the next begin. Without a boundary they overlap."""
    text = left.block.text
    if text[left.end : left.end + 1] == ")":
        return left.end, left.end
    for pattern in _BOUNDARIES:
        if boundary := pattern.search(text, left.end, right.start):
            return boundary.start(), boundary.start()
    return right.start, left.end


def _items(text: str, sentence: Stretch, run: Sequence[Mention]) -> list[Stretch]:
    """The list of names that runs in step with a list of numbers, if the sentence has one."""
    if len(run) < 2 or (len(run) == 2 and "respectively" not in text[slice(*sentence)]):
        return []
    after = [
        (found, run[-1].end, sentence[1]) for found in _LAST_ITEM.finditer(text, run[-1].end, sentence[1])
    ]
    before = [
        (found, sentence[0], run[0].start) for found in _LAST_ITEM.finditer(text, sentence[0], run[0].start)
    ]
    said = text.find("respectively", run[-1].end, sentence[1])
    after = [entry for entry in after if said < 0 or entry[0].start() < said]
    for conjunction, start, end in (*after[:1], *before[::-1]):
        commas = [start + comma.start() for comma in re.finditer(",", text[start : conjunction.start()])]
        cuts = [start, *commas, conjunction.start()][-len(run) :]
        if len(cuts) < len(run):
            continue
        first = _FIRST_ITEM.search(text[cuts[0] : cuts[1]])
        last = _FINAL_ITEM.match(text[conjunction.end() : end])
        assert first
        assert last
        cuts[0] += first.start()
        return list(pairwise([*cuts, conjunction.end() + last.end()]))
    return []
