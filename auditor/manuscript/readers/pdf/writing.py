"""Writes a PDF's paragraphs and tables, with their scripts, spaces and broken words mended."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Kind, Style
from auditor.manuscript.readers.pdf.grid import Grid
from auditor.manuscript.readers.pdf.lines import SPACE, WIDE_GAP, PdfLine
from auditor.manuscript.readers.pdf.roles import Item, Paragraph, equation_number
from auditor.manuscript.readers.pdf.sheet import UNKNOWN_GLYPH, PdfWord
from auditor.manuscript.source import SourceText, Span

_THIN_SPACE = 0.2  # as a share of the font's size: the most that parts the thousands of a number
_LEADERS = re.compile(r"(?:\. ?){5}\d+$")


class PdfWriter:
    """Writes the items of a PDF in order."""

    def __init__(self, builder: Builder, sources: dict[int, SourceText], items: list[Item]) -> None:
        self._builder = builder
        self._sources = sources
        notes = [
            item.lines[0] for item in items if isinstance(item, Paragraph) and item.kind is Kind.FOOTNOTE
        ]
        self._numbered = {item.lines[0] for item in items if isinstance(item, Paragraph) and item.is_numbered}
        self._footnote_marks = {(line.page, line.words[0].text) for line in notes}
        texts = (line.text.lower() for item in items for line in item.lines if "-" in line.text)
        self._compounds = {found for text in texts for found in re.findall(r"\b[a-z]++-[a-z]+", text)}

    def write(self, item: Item) -> None:
        """Writes a paragraph or a table."""
        if isinstance(item, Grid):
            self._write_table(item)
        elif item.kind is Kind.HEADING:
            self._write_heading(item)
        else:
            self._write_paragraph(item)

    def _write_heading(self, heading: Paragraph) -> None:
        builder = self._builder
        self._write_lines(heading.lines)
        if not heading.level:
            builder.end_title()
        elif letter := re.match(r"(?:Appendix )?([A-Z])[.:]? (?=[A-Z])", heading.text):
            builder.end_heading(
                heading.level, names=(letter[1], f"Appendix {letter[1]}", heading.text[letter.end() :])
            )
        else:
            builder.end_heading(heading.level)

    def _write_paragraph(self, paragraph: Paragraph) -> None:
        builder, section = self._builder, self._builder.section
        if not section.names and re.match(r"(?i:abstract) ?[.:—–]", paragraph.text):
            builder.enter_front_matter("Abstract")
        is_contents = _LEADERS.search(paragraph.text) or (
            "contents" in section.names and paragraph.text[-1].isdigit()
        )
        if is_contents:
            builder.open(Style.REFERENCE)
        self._write_lines(paragraph.lines)
        if is_contents:
            builder.close(Style.REFERENCE)
        builder.end_block(paragraph.kind)

    def _write_table(self, grid: Grid) -> None:
        builder = self._builder
        table = builder.begin_table()
        for index, row in enumerate(grid.rows):
            if row.is_ruled:
                builder.rule()
            column = 0
            for cell in row.cells:
                for empty in range(column, cell.first):
                    if (index, empty) not in table.grid:
                        builder.end_cell()
                self._write_lines(cell.pieces, in_table=True)
                builder.end_cell(cell.last - cell.first + 1, cell.rows)
                column = cell.last + 1
            builder.end_row()
        builder.end_table()

    def _write_lines(self, lines: list[PdfLine], *, in_table: bool = False) -> None:
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            words = line.words
            is_joined = following is not None and re.search(r"\S[-–—/]$", line.text) is not None
            if following and self._is_broken_word(line.text, following.text):
                last = words[-1]
                words = [*words[:-1], last._replace(text=last.text[:-1], end=last.end - 1)]
            tag = None if in_table else equation_number(line)
            self._write_words(line, words, len(words) if tag is None else tag)
            if not is_joined:
                self._builder.space()

    def _is_broken_word(self, line: str, following: str) -> bool:
        start, end = re.search(r"[A-Za-z]{2,30}-$", line[-31:]), re.match(r"[a-z]+", following)
        return bool(start and end and (start[0] + end[0]).lower() not in self._compounds)

    def _write_words(self, line: PdfLine, words: list[PdfWord], tag: int) -> None:
        """The words from `tag` on are an equation's number."""
        builder, source = self._builder, self._sources[line.page]
        styles = [*_scripts(line, self._footnote_marks)][:tag] + [Style.REFERENCE] * (len(words) - tag)
        if line in self._numbered:
            styles[0] = Style.REFERENCE
        for (style, bold), group in groupby(range(len(words)), lambda i: (styles[i], words[i].bold)):
            indices = list(group)
            first = words[indices[0]]
            self._write_gap(line, indices[0], is_script=style in (Style.SUPERSCRIPT, Style.SUBSCRIPT))
            if style is Style.SUPERSCRIPT and self._is_footnote_mark(line, indices):
                style = Style.REFERENCE
            if style is Style.REFERENCE:
                builder.space()
            opened = []
            if bold:
                opened.append(Style.BOLD)
            if style:
                opened.append(style)
            for each in opened:
                builder.open(each, Span(source, first.start, first.start))
            self._write_run(line, words, indices)
            for each in reversed(opened):
                builder.close(each)
            if style is Style.REFERENCE and not indices[0]:
                builder.space()

    def _write_run(self, line: PdfLine, words: list[PdfWord], indices: list[int]) -> None:
        source = self._sources[line.page]
        for index, last in _stretches(line, indices, source.text):
            word = words[index]
            if index > indices[0]:
                self._write_gap(line, index)
            if last > index:
                self._builder.copy(source, word.start, words[last].end)
            elif _has_unknown_sign(line, index):
                cause = "The font does not say which sign this is, and a number follows it."
                self._builder.unread(Span(source, word.start, word.end), cause)
            elif "\u2060" in word.text:
                for piece in re.finditer("[^\u2060]+", word.text):
                    self._builder.write(
                        piece[0], source, word.start + piece.start(), word.start + piece.end()
                    )
            else:
                self._builder.write(word.text, source, word.start, word.end)

    def _write_gap(self, line: PdfLine, index: int, *, is_script: bool = False) -> None:
        gap, word, source = line.gaps[index], line.words[index], self._sources[line.page]
        if gap <= (2 * SPACE if is_script else SPACE):
            return
        if word.text[0].isalpha():
            self._builder.space()
            return
        before, after = line.around(index)
        if gap < _THIN_SPACE and _are_groups_of_digits(before, after):
            self._builder.write("\u202f", source, word.start, word.start)
        elif gap > WIDE_GAP and index > 1 and equation_number(line) != index:
            self._builder.write(" | ", source, word.start, word.start)  # keeps the cells of a row apart
        elif not (
            re.search(r"\d[eE](?: ?[−+])?$", before) and re.search(r"\d[eE] ?[−+] ?\d", before + after)
        ):
            self._builder.space()  # but TeX spaces the sign in 2e−8 as a subtraction

    def _is_footnote_mark(self, line: PdfLine, indices: list[int]) -> bool:
        mark = "".join(line.words[index].text for index in indices)
        is_a_power = re.search(r"(?<![\d.,])10$|(?<![^\W\d])[^\W\d]{1,2}$", line.around(indices[0])[0])
        return (line.page, mark) in self._footnote_marks and not is_a_power


def _stretches(line: PdfLine, indices: list[int], page_text: str) -> Iterator[tuple[int, int]]:
    """The first and last word of each stretch of plain prose, which is much quicker to write in one piece."""
    first, *others = indices
    for index in others:
        before, word = line.words[index - 1], line.words[index]
        joined = f"{before.text} {word.text}"
        is_plain = line.gaps[index] > SPACE and word.text[0].isalpha() and joined.isascii()
        if not is_plain or joined != page_text[before.start : word.end]:
            yield first, index - 1
            first = index
    yield first, indices[-1]


def _are_groups_of_digits(before: str, after: str) -> bool:
    """Whether they may be one number, as 12 345 and 0.123 45 are."""
    if re.search(r"\d\.\d{3}(?: \d{3})*$", before):
        return bool(re.match(r"\d{1,3}(?!\d|\.\d)", after))
    return bool(re.search(r"(?<![\d.])\d{1,3}$", before) and re.match(r"\d{3}(?!\d)", after))


def _has_unknown_sign(line: PdfLine, index: int) -> bool:
    """Whether a glyph of this word, which might be a minus, stands right before a number."""
    text = line.words[index].text
    if UNKNOWN_GLYPH not in text:
        return False
    if index + 1 < len(line.words) and line.gaps[index + 1] < SPACE:
        text += line.words[index + 1].text[:2]
    return bool(re.search(rf"{UNKNOWN_GLYPH}\.?\d", text))


def _is_another_number(before: PdfWord, word: PdfWord, gap: float) -> bool:
    """A footnote's mark may follow an exponent at once. It is set a little apart, or a little otherwise."""
    shift = max(abs(word.size - before.size), abs(word.baseline - before.baseline)) / word.size
    return (before.text[-1] + word.text[0]).isdecimal() and max(gap, shift) > 0.025


def _scripts(line: PdfLine, footnote_marks: set[tuple[int, str]]) -> Iterator[Style | None]:
    """For each word, whether it is a superscript or a subscript of what stands before it."""
    base = line.main
    raised: PdfWord | None = None  # the word before, if it is a superscript
    is_mark = False
    for before, word, gap in zip([None, *line.words], line.words, line.gaps, strict=False):
        if gap > WIDE_GAP and word.size > 0.75 * line.main.size:
            base = word
        rise = (base.baseline - word.baseline) / base.size
        is_small = word.size < 0.92 * base.size
        # At full size, raised digits may as well be the top row of a matrix.
        has_base = before is not None and before.text[-1] not in "([{.,=" and gap < SPACE
        if rise > 0.15 and (is_small or (rise > 0.28 and has_base and word.text[-1].isdecimal())):
            apart = gap if (line.page, word.text) in footnote_marks else 0
            is_mark = raised is not None and (is_mark or _is_another_number(raised, word, apart))
            raised = word
            yield Style.REFERENCE if is_mark else Style.SUPERSCRIPT
            continue
        raised = None
        if is_small and rise < -0.06:
            yield Style.SUBSCRIPT
        else:
            if word.text[0].isalnum():
                base = word
            yield None
