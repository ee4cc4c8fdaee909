"""Words joined into lines, and lines into paragraphs.

Typesetters draw text in the order that it is read, column after column, so that order is kept.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from auditor.manuscript.captions import CAPTION
from auditor.manuscript.readers.pdf.sheet import Box, PdfWord

# Gaps, as shares of the font's size.
SPACE = 0.12
CELL_GAP = 0.6
WIDE_GAP = 1.5

HEADING_NUMBER = re.compile(
    r"(?P<number>(?:\d{1,2}|[A-Z]|[IVX]+)(?:\.\d{1,2})*)(?P<dot>\.?) (?=[^\W\da-z])(?![A-Z]\. )"
)
LIST_NUMBER = re.compile(r"(?:\d{1,2}[.):]|\(\d{1,2}\)) (?=[^\W\d]|[“(])")
_ITEM = re.compile(r"[•◦▪‣∙]|\[\d{1,3}\] [A-Z]")


@dataclass(eq=False)
class PdfLine:
    """Words that stand side by side on a page, with their superscripts and subscripts."""

    page: int
    words: list[PdfWord]

    @cached_property
    def main(self) -> PdfWord:
        """A word of the size that most of the line has, unless that is the size of its scripts."""
        sizes: Counter[float] = Counter()
        for word in self.words:
            sizes[word.size] += len(word.text)
        most = max(sizes.values())
        size = max(size for size, count in sizes.items() if 3 * count >= most)
        return max((word for word in self.words if word.size == size), key=lambda word: len(word.text))

    @cached_property
    def box(self) -> Box:
        left, right = min(word.left for word in self.words), max(word.right for word in self.words)
        return self.main.box._replace(left=left, right=right)

    @cached_property
    def gaps(self) -> list[float]:
        """The space before each word, as a share of the font's size."""
        gaps, reached = [0.0], self.words[0].right
        for before, word in pairwise(self.words):
            gap = (word.left - reached) / self.main.size
            if (
                word.start > before.end
                and word.size == before.size
                and (before.text[-1] + word.text[0]).isalpha()
            ):
                gap = max(gap, 2 * SPACE)  # a letter such as f may hang over the space
            gaps.append(gap)
            reached = max(reached, word.right)
        return gaps

    @cached_property
    def text(self) -> str:
        return "".join(map(self._spaced, range(len(self.words))))

    def around(self, index: int) -> tuple[str, str]:
        """A few words of the text before a word, and from it on."""
        start, end = max(0, index - 5), min(index + 5, len(self.words))
        pieces = [self._spaced(other) for other in range(start, end)]
        return "".join(pieces[: index - start]), "".join(pieces[index - start :]).lstrip()

    def _spaced(self, index: int) -> str:
        text = self.words[index].text
        return f" {text}" if self.gaps[index] > SPACE else text

    def share(self, words: Iterable[PdfWord]) -> float:
        """How much of the line's text these words are."""
        return sum(len(word.text) for word in words) / sum(len(word.text) for word in self.words)

    @cached_property
    def is_bold(self) -> bool:
        return self.share(word for word in self.words if word.bold) > 0.8

    @property
    def is_set_apart(self) -> bool:
        """Whether it is bold, or in capitals or italics."""
        return (
            self.is_bold
            or self.text.isupper()
            or self.share(word for word in self.words if word.italic) > 0.6
        )

    @cached_property
    def is_prose(self) -> bool:
        """Whether it is a line of running text, and no row of a table or label of a figure."""
        return len(re.findall(r"\b[^\W\dA-Z_]{2,}\b", self.text)) >= 5 and max(self.gaps) < WIDE_GAP

    @property
    def starts_raised(self) -> bool:
        """Whether it starts with a superscript, as a footnote does."""
        first = self.words[0]
        return first.size < 0.9 * self.main.size and first.baseline < self.main.baseline - 0.15 * first.size

    def pieces(self, gap: float) -> list[PdfLine]:
        """The line, cut at each gap that is wider than this."""
        cuts = [index for index, before in enumerate(self.gaps) if before > gap]
        return [
            PdfLine(self.page, self.words[start:end]) for start, end in pairwise([0, *cuts, len(self.words)])
        ]


def lines_of(page: int, words: list[PdfWord]) -> list[PdfLine]:
    """The lines that these words make."""
    lines: list[PdfLine] = []
    main = last = None
    for word in words:
        if not word.text.strip():
            continue
        if main and last and _goes_on(main, last, word):
            lines[-1].words.append(word)
            if word.size >= 0.95 * main.size and word.text[0].isalnum():
                main = word
        else:
            lines.append(PdfLine(page, [word]))
            main = word
        last = word
    return lines


def _goes_on(main: PdfWord, last: PdfWord, word: PdfWord) -> bool:
    size = max(main.size, word.size)
    is_script = word.size < 0.9 * main.size
    step_back = 4 * size if is_script else size  # a subscript may start under a superscript
    reach = 0.85 if "√" in (word.text, main.text) else 0.65
    if word.left > last.right + size:
        reach = 0.5
    return word.left > last.left - step_back and abs(word.baseline - main.baseline) < reach * size


class BodyType(NamedTuple):
    """How the running text is set."""

    size: float
    leading: float  # from one baseline to the next


def body_of(lines: list[PdfLine]) -> BodyType:
    """The commonest size of prose, and the commonest distance between its lines."""
    sizes: Counter[float] = Counter()
    for line in [line for line in lines if line.is_prose] or lines:
        sizes[round(line.main.size, 1)] += len(line.text)
    size = max(sizes.most_common(1)[0][0], 0.1)
    steps = Counter(
        round(below.main.baseline - above.main.baseline)
        for above, below in pairwise(lines)
        if above.is_prose and above.text[-1] not in ".:" and abs(above.main.size - size) < 0.2
    )
    leadings = [step for step, _ in steps.most_common() if size <= step < 3 * size]
    return BodyType(size, leadings[0] if leadings else 1.25 * size)


def paragraphs_of(lines: list[PdfLine], body: BodyType) -> list[list[PdfLine]]:
    """The paragraphs of one sheet. One that runs on into the next column is two here."""
    paragraphs: list[list[PdfLine]] = []
    for line in lines:
        if paragraphs and _continues(paragraphs[-1], line, body):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _continues(paragraph: list[PdfLine], line: PdfLine, body: BodyType) -> bool:
    above = paragraph[-1]
    size = above.main.size
    step = line.main.baseline - above.main.baseline
    leading = max(body.leading / body.size, 1.2) * size
    if len(paragraph) == 1 and CAPTION.fullmatch(above.text):  # "Table 1", with its title on the next line
        return 0 < step < 2.5 * leading and max(line.gaps) < WIDE_GAP
    if not 0.5 * size < step < 1.3 * leading or not above.box.is_in_line_with(line.box):
        return False
    ends_heading = (
        HEADING_NUMBER.match(paragraph[0].text) and above.is_set_apart and not line.text[0].islower()
    )
    if ends_heading and (not line.is_set_apart or HEADING_NUMBER.match(line.text)):
        return False
    is_mid_sentence = above.is_prose and above.text[-1] not in ".:?!"
    if abs(line.main.size - size) > 0.06 * size and not (above.text.isupper() and line.text.isupper()):
        return is_mid_sentence and not line.is_prose and not line.is_bold and line.main.size < size
    if _ITEM.match(line.text) and not (is_mid_sentence and line.text[0] == "["):
        return False
    if LIST_NUMBER.match(line.text) and (not is_mid_sentence or LIST_NUMBER.match(paragraph[0].text)):
        return False
    if line.starts_raised and size < 0.95 * body.size:
        return False
    if max(above.gaps[2:], default=0) > 2 * WIDE_GAP or max(line.gaps[2:], default=0) > 2 * WIDE_GAP:
        return False
    ends_short = above.box.right + line.words[0].box.width + 2 * size < line.box.right
    if above.is_bold != line.is_bold and not is_mid_sentence:
        return above.is_bold and not ends_short and (line.words[0].bold or line.text[0].islower())
    is_centred = abs(above.box.left + above.box.right - line.box.left - line.box.right) < size
    is_indented = line.box.left - above.box.left > 0.7 * size and len(paragraph) > 1
    if ends_short and not is_centred:
        return False
    return is_mid_sentence or not (is_indented and above.text[-1] in ".:?!")
