"""What a page prints besides the paper: line and page numbers, running heads, stamps and deleted text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import pairwise
from operator import attrgetter

from auditor.manuscript.captions import CAPTION
from auditor.manuscript.outline import DECIMAL
from auditor.manuscript.readers.pdf.lines import WIDE_GAP, BodyType, PdfLine
from auditor.manuscript.readers.pdf.sheet import Box, PdfWord, Sheet, around

_STRIKE_REACH = 8  # points: how far above its baseline a word may be struck
_MARGIN = 0.2  # of the page's height, in which a running head or foot may stand
# A number that may be the page's: at an end of the line, beside a sign, or as in "3 of 9".
_FOLIO = re.compile(
    r"(?:(?<![\w.])(?<![^\W\d] )|(?<![\d.])(?=\d+(?:$| of \d| ?[^\w .])))(\d{1,5})(?!\d|\.\d)"
)
_PAGE_NUMBER = re.compile(
    r"(?:Page |p\. ?|[-–—] ?|S-?)?(\d{1,4})(?: ?[-–—]| ?(?:of|/) ?\d{1,4})?", re.IGNORECASE
)


def drop_line_numbers(sheets: list[Sheet]) -> None:
    """Line numbers count up in a strip of their own. A table's column has a header above it, or rules."""
    strips = {sheet.page: [strip for strip in _strips(sheet) if _is_clear(strip, sheet)] for sheet in sheets}
    counting = [strip for sheet in sheets for strip in strips[sheet.page] if _is_certain(strip, sheet)]
    counting += _counting_in_fives([strip for sheet in sheets for strip in strips[sheet.page]])
    known = {(round(strip[0].size), round(edge)) for strip in counting for edge in _edges(strip[-1])}
    for sheet in sheets:
        numbers: set[PdfWord] = set()
        for strip in strips[sheet.page]:
            is_known = any((round(strip[0].size), round(edge)) in known for edge in _edges(strip[0]))
            if is_known and _counts_up(strip):
                numbers.update(strip)
        sheet.words = [word for word in sheet.words if word not in numbers]


def _edges(word: PdfWord) -> tuple[float, float]:
    return word.left, word.right


def _strips(sheet: Sheet) -> Iterator[list[PdfWord]]:
    """Whole numbers that stand apart from their neighbours, above each other, from the top down."""
    words = sheet.words
    apart = [
        word
        for index, word in enumerate(words)
        if word.text.isdecimal()
        and len(word.text) < 6
        and not any(
            _touches(word, other) for other in words[max(0, index - 1) : index + 2] if other is not word
        )
    ]
    strips: list[list[PdfWord]] = []
    for word in sorted(apart, key=lambda word: (round(word.size), word.left)):
        last = strips[-1][-1] if strips else None
        if last and round(last.size) == round(word.size) and last.left <= word.left < last.right:
            strips[-1].append(word)
        else:
            strips.append([word])
    for strip in strips:
        yield sorted(strip, key=lambda word: word.baseline)


def _touches(word: PdfWord, other: PdfWord) -> bool:
    gap = max(other.left - word.right, word.left - other.right)
    return gap < 0.45 * word.size and abs(word.baseline - other.baseline) < word.size


def _counts_up(strip: list[PdfWord]) -> bool:
    steps = [int(below.text) - int(above.text) for above, below in pairwise(strip)]
    return any(steps.count(step) >= 0.7 * len(steps) for step in (1, 2, 5, 10))


def _is_certain(strip: list[PdfWord], sheet: Sheet) -> bool:
    """It takes three numbers, unless they start at 1, to the left of everything else."""
    if len(strip) > 2:
        return _counts_up(strip)
    is_outermost = all(word.left > strip[0].right + word.size for word in sheet.words if word not in strip)
    return strip[0].text == "1" and is_outermost and _counts_up(strip)


def _counting_in_fives(strips: list[list[PdfWord]]) -> list[list[PdfWord]]:
    """Where every fifth line has a number, a column may hold too few. They count on from strip to strip."""
    fives = [strip for strip in strips if all(int(word.text) % 5 == 0 for word in strip)]
    numbers = [int(word.text) for strip in fives for word in strip]
    is_unbroken = numbers == list(range(5, 5 * len(numbers) + 1, 5))
    return fives if is_unbroken and len(numbers) > 4 else []


def _is_clear(strip: list[PdfWord], sheet: Sheet) -> bool:
    box = around(word.box for word in strip)
    crossing = [word for word in sheet.words if word.left < box.right and box.left < word.right]
    others = set(crossing) - set(strip)
    if any(0 < strip[0].baseline - word.baseline < 2 * word.size for word in others):
        return False
    rules = [rule for rule in sheet.rules if rule.is_in_line_with(box)]
    if sum(box.top - 12 < rule.top < box.bottom + 12 for rule in rules) > 1:
        return False
    return len(others) <= len(strip) // 3


def drop_struck_words(sheet: Sheet) -> None:
    """Leaves out what a line runs through, from end to end, as a copy with tracked changes prints it."""
    by_height = sorted(sheet.words, key=attrgetter("baseline"))
    struck: set[PdfWord] = set()
    for rule in sheet.rules:
        first = bisect_left(by_height, rule.top, key=attrgetter("baseline"))
        last = bisect_left(by_height, rule.top + _STRIKE_REACH, key=attrgetter("baseline"))
        crossed = [word for word in by_height[first:last] if _strikes(rule, word)]
        if crossed and rule.width < around(word.box for word in crossed).width + crossed[0].size:
            struck.update(crossed)
    if struck:
        sheet.words = [word for word in sheet.words if word not in struck]


def _strikes(rule: Box, word: PdfWord) -> bool:
    rise = word.baseline - (rule.top + rule.bottom) / 2
    if not 0.15 * word.size < rise < 0.4 * word.size or rule.height > 0.2 * word.size:
        return False
    return min(rule.right, word.right) - max(rule.left, word.left) > 0.7 * (word.right - word.left) > 0


def is_stamp(line: PdfLine, sheet: Sheet) -> bool:
    """Whether a line that runs across the page's main direction stands in the margin, as arXiv's does."""
    margin = 0.08 * sheet.box.height
    return not sheet.box.top + margin < line.main.baseline < sheet.box.bottom - margin


def running_lines(sheets: list[tuple[Sheet, list[PdfLine]]], body: BodyType) -> set[PdfLine]:
    """The lines at the head and foot of pages that repeat, but for the page's number.

    Two pages are enough where a gap parts them from the text. Otherwise it takes most pages.
    """
    seen: dict[Hashable, dict[PdfLine, bool]] = defaultdict(dict)
    running = set()
    for sheet, lines in sheets:
        for line, is_apart in _outermost(sheet.box, lines, body):
            is_sentence = line.main.size > 0.97 * body.size and re.search(r"[a-z\d]{2}\.$", line.text)
            is_content = is_sentence or CAPTION.match(line.text) or DECIMAL.search(line.text)
            if is_content or _heads_a_table(line, sheet):
                continue
            number = _PAGE_NUMBER.fullmatch(line.text)
            if number and (int(number[1]) == line.page or line.text.lower().startswith("page")):
                running.add(line)
            for key in _keys(line):
                seen[key][line] = is_apart
    most_pages = max(2, 0.6 * len({sheet.page for sheet, _ in sheets}))
    for found in seen.values():
        pages_apart = {line.page for line, is_apart in found.items() if is_apart}
        if len(pages_apart) > 1 or len({line.page for line in found}) >= most_pages:
            running.update(found)
    return running


def _heads_a_table(line: PdfLine, sheet: Sheet) -> bool:
    """A long table repeats its header on each page, between two rules."""
    reach, box = 1.5 * line.main.size, line.box
    is_under_rule = any(0 <= box.top - rule.top < reach for rule in sheet.rules)
    return is_under_rule and any(0 <= rule.bottom - box.bottom < reach for rule in sheet.rules)


def _keys(line: PdfLine) -> Iterator[Hashable]:
    """What a line shares with its fellows on other pages."""
    yield line.text, round(line.main.baseline / 4)
    pieces = line.pieces(2 * WIDE_GAP)
    for piece in pieces:
        if len(pieces) == 2 and re.fullmatch(r"\d{1,5}", piece.text):  # the other may name the section
            yield "", int(piece.text) - line.page
    if line.is_bold and re.fullmatch(r"[A-Z][a-z]+ \d", line.text):  # a heading, such as Study 2
        return
    for number in _FOLIO.finditer(line.text):
        rest = line.text[: number.start(1)] + line.text[number.end(1) :]
        yield rest.strip(), int(number[1]) - line.page


def _outermost(page: Box, lines: list[PdfLine], body: BodyType) -> Iterator[tuple[PdfLine, bool]]:
    """The lines in the top and bottom margins, each with whether a gap parts it from the rest."""
    downwards = sorted(lines, key=lambda line: line.main.baseline)
    margin = max(_MARGIN * page.height, 72)
    for edge, ordered in ((page.top, downwards), (page.bottom, downwards[::-1])):
        apart = 0
        for index, line in enumerate(ordered[:8]):
            is_page_number = not index and line.text == str(line.page)
            if (abs(line.main.baseline - edge) > margin and not is_page_number) or len(
                line.pieces(WIDE_GAP)
            ) > 3:
                break
            if not index and not line.is_prose:
                yield line, False
            gap = 1.6 * line.main.size
            if line.is_prose and line.main.size > 0.97 * body.size:
                gap = max(gap, 1.2 * body.leading)
            if index + 1 == len(ordered) or abs(ordered[index + 1].main.baseline - line.main.baseline) > gap:
                apart = index + 1
        yield from ((line, True) for line in ordered[:apart])
