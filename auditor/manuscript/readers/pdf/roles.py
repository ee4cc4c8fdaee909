"""Tells headings, captions, footnotes and references from the running text, by how they are set."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from auditor.manuscript.document import Kind
from auditor.manuscript.outline import BIBLIOGRAPHY, USUAL_TITLE
from auditor.manuscript.readers.pdf.figures import caption_kind
from auditor.manuscript.readers.pdf.grid import Grid
from auditor.manuscript.readers.pdf.lines import HEADING_NUMBER, LIST_NUMBER, WIDE_GAP, BodyType, PdfLine

_FOOTNOTE_MARK = re.compile(r"\d{1,3}|[∗*†‡§]+")
_AUTHORS = re.compile(r"[a-z] [A-Z]{1,3}, [^,]{2,30} [A-Z]{1,3},|[a-z], [A-Z]\.[ A-Z.]*, [^,]{2,30}, [A-Z]\.")
_YEAR_OR_ADDRESS = re.compile(
    r"(?<![\d.])(?:1[6-9]|20)\d\d(?!\d)|https?:|doi|arXiv|in press|n\.d\.", re.IGNORECASE
)


@dataclass(eq=False)
class Paragraph:
    """Lines that make one block."""

    lines: list[PdfLine]
    kind: Kind = Kind.PARAGRAPH
    level: int = 0  # of a heading; the paper's title has none
    is_numbered: bool = False  # whether its first word counts items of a list, or sections

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        return self.lines[0].main.size


Item = Paragraph | Grid


def classified(paragraphs: list[list[PdfLine]], body: BodyType) -> list[Paragraph]:
    """The paragraphs of one sheet, each with its kind."""
    prose = [
        lines[0].box for lines in paragraphs if lines[0].is_prose and lines[0].main.size > 0.97 * body.size
    ]
    found = []
    for lines in paragraphs:
        paragraph, first = Paragraph(lines), lines[0]
        is_lowest = not any(box.top > first.box.top and box.is_in_line_with(first.box) for box in prose)
        if caption_kind(first):
            paragraph.kind = Kind.CAPTION
        elif is_lowest and first.starts_raised and _FOOTNOTE_MARK.fullmatch(first.words[0].text):
            paragraph.kind = Kind.FOOTNOTE
        elif _is_heading(paragraph, body):
            paragraph.kind = Kind.HEADING
        elif len(lines) == 1 and not first.is_prose and equation_number(first) is not None:
            paragraph.kind = Kind.FORMULA
        else:
            paragraph.is_numbered = bool(LIST_NUMBER.match(first.text))
        found.append(paragraph)
    return found


def equation_number(line: PdfLine) -> int | None:
    """Which of the line's words starts an equation's number, such as (3), that stands apart at its end."""
    if not line.text.endswith(")"):
        return None
    last = line.pieces(0.45)[-1]
    if re.fullmatch(r"\((?:[A-Z]\.?\d{1,2}|\d{1,3}|[1-9]\.\d{1,2})[a-z]?\)", last.text):
        is_a_row = len(line.pieces(WIDE_GAP)) > 2 and "=" not in line.text
        if is_a_row:
            return None
        return len(line.words) - len(last.words)
    return None


def _is_heading(paragraph: Paragraph, body: BodyType) -> bool:
    text, lines = paragraph.text, paragraph.lines
    numbered = HEADING_NUMBER.match(text)
    title = text[numbered.end() :] if numbered else text
    if len(lines) > 3 or len(text) > 200 or not re.search(r"[^\W\d]{3}", title) or title[0].islower():
        return False
    if (
        max(lines[0].gaps[2:], default=0) > WIDE_GAP
        or paragraph.size < 0.75 * body.size
        or lines[0].starts_raised
    ):
        return False
    if USUAL_TITLE.fullmatch(title.rstrip(":")) and (title[-1] != "." or lines[0].is_bold):
        return True
    if _AUTHORS.search(title):  # some journals set them in bold in each reference
        return False
    if paragraph.size > 1.12 * body.size:
        return True
    if text[-1] in ".,;" or ("=" in text and not numbered):
        return False
    if all(line.is_bold for line in lines):
        return bool(numbered) or paragraph.size > 0.97 * body.size
    return bool(numbered and lines[0].is_set_apart and (numbered["dot"] or numbered["number"][0].isdigit()))


def set_levels(items: list[Item]) -> None:
    """Gives each heading its level: by its number, or else by how its type ranks."""
    headings = _without_title(list(_headings(items)))
    has_roman_numbers = any(heading.text.startswith("II. ") for heading in headings)
    numbered: dict[tuple[int, bool], int] = {}
    for heading in headings:
        if number := HEADING_NUMBER.match(heading.text):
            heading.level = 1 + number["number"].count(".")
            if has_roman_numbers and not heading.text.isupper():
                heading.level += 1
            numbered.setdefault(_type(heading), heading.level)
    types = sorted({_type(heading) for heading in headings}, reverse=True)
    for heading in headings:
        if USUAL_TITLE.fullmatch(heading.text) and (numbered or heading.text.casefold() in BIBLIOGRAPHY):
            heading.level = 1
        elif not heading.level:
            heading.level = numbered.get(_type(heading), 1 + types.index(_type(heading)))


def _headings(items: list[Item]) -> Iterator[Paragraph]:
    """A short line in any type is a heading too, if its number is the next one: 4.1 after 4, or 4.2."""
    expected: set[str] = set()
    for item in items:
        if not isinstance(item, Paragraph):
            continue
        numbered = HEADING_NUMBER.match(item.lines[0].text)
        if numbered and (numbered["number"] in expected or item.kind is Kind.HEADING):
            expected = _next_numbers(numbered["number"])
            if len(item.lines) < 3 and item.text[-1] != ".":
                item.kind = Kind.HEADING
            elif numbered["dot"] or item.lines[0].words[0].bold:  # a heading that runs into its text
                item.is_numbered = True
        if item.kind is Kind.HEADING:
            yield item


def _next_numbers(number: str) -> set[str]:
    """The numbers that a subsection could have after this section."""
    parts = number.split(".")
    following = {".".join([*parts[:depth], str(int(parts[depth]) + 1)]) for depth in range(1, len(parts))}
    return {*following, f"{number}.1"}


def _type(heading: Paragraph) -> tuple[int, bool]:
    return round(heading.size), heading.text.isupper()


def _without_title(headings: list[Paragraph]) -> list[Paragraph]:
    """The title is the largest heading of the first page, and the authors under it head nothing."""
    first_page = [heading for heading in headings if heading.lines[0].page == 1]
    title = max(first_page, key=lambda heading: heading.size, default=None)
    if not title or USUAL_TITLE.fullmatch(title.text) or re.match(r"(?:\d[.\d]*|I\.) (?<!\d\d )", title.text):
        return headings
    if any(heading is not title and heading.size > 0.98 * title.size for heading in headings):
        return headings
    for heading in first_page:
        if USUAL_TITLE.fullmatch(heading.text) or re.match(r"[1I]\.? ", heading.text):
            break
        if heading is not title and not heading.lines[0].is_bold:
            heading.kind = Kind.PARAGRAPH
    return [heading for heading in headings if heading is not title and heading.kind is Kind.HEADING]


def rejoined(items: list[Item]) -> list[Item]:
    """Joins each paragraph or table that a column's end, a page's end or a float has cut in two."""
    joined: list[Item] = []
    open_paragraph: Paragraph | None = None
    for item in items:
        if (
            isinstance(item, Grid)
            and joined
            and isinstance(joined[-1], Grid)
            and joined[-1].continue_with(item)
        ):
            continue
        if isinstance(item, Paragraph) and item.kind is Kind.PARAGRAPH:
            if open_paragraph and _runs_on(open_paragraph, item):
                open_paragraph.lines += item.lines
                continue
            if not open_paragraph or item.size > 0.97 * open_paragraph.size:  # no note of a float
                is_open = any(line.is_prose for line in item.lines[-2:]) and item.text[-1] not in ".:?!"
                open_paragraph = item if is_open else None
        elif isinstance(item, Paragraph) and item.kind in (Kind.HEADING, Kind.FORMULA):
            open_paragraph = None
        joined.append(item)
    return joined


def _runs_on(paragraph: Paragraph, following: Paragraph) -> bool:
    last, first = paragraph.lines[-1], following.lines[0]
    is_elsewhere = first.page != last.page or first.box.top < last.box.top
    is_alike = abs(following.size - last.main.size) < 0.03 * following.size
    return is_alike and last.text[-1] not in ".:?!" and (is_elsewhere or first.text[0].islower())


def unheaded_references(items: list[Item]) -> set[Item]:
    """Entries numbered [1], [2], [3] and on, as physics journals print them with no heading."""
    entries: list[Item] = []
    for item in items:
        if isinstance(item, Paragraph) and re.match(rf"\[{len(entries) + 1}\] ", item.text):
            entries.append(item)
    dated = [
        entry for entry in entries if isinstance(entry, Paragraph) and _YEAR_OR_ADDRESS.search(entry.text)
    ]
    if len(dated) >= max(3, len(entries) / 2):
        return set(entries)
    return set()
