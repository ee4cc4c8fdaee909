"""Writes the paragraphs, headings, tables and notes of a Word document."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from auditor.manuscript.builder import Builder
from auditor.manuscript.captions import CAPTION
from auditor.manuscript.document import Kind
from auditor.manuscript.outline import USUAL_TITLE
from auditor.manuscript.readers.word.characters import characters
from auditor.manuscript.readers.word.fields import Field, control_code
from auditor.manuscript.readers.word.package import (
    Element,
    Package,
    accepted,
    attribute,
    child,
    count,
    is_deleted,
    is_on,
    tag,
)
from auditor.manuscript.readers.word.runs import RunWriter
from auditor.manuscript.readers.word.styles import Properties, Styles
from auditor.manuscript.source import SourceText
from auditor.support import limits
from auditor.support.errors import FileError

_LISTS = re.compile(r"toc \d|toc heading|table of figures|bibliography|endnote ?bibliography|date")
_BODY_TEXT = 9  # the outline level of what is no heading


class WordWriter:
    """Writes one Word file."""

    def __init__(self, builder: Builder, package: Package) -> None:
        self._builder = builder
        self._package = package
        self._styles = Styles(package)
        self._fields: list[Field] = []
        self._notes: dict[tuple[str, str], Element] = {}
        for kind in ("footnotes", "endnotes"):
            self._notes |= {(tag(note), attribute(note, "id")): note for note in package.related(kind)[1]}
        self._addresses = {
            paragraph: f"{part}#{index}"
            for part, root in package.parts.items()
            for index, paragraph in enumerate(root.iter("{*}p"))
        }
        self._paragraph = 0  # notes and text boxes take the number of the paragraph that holds them
        self._depth = 0
        self._asides = 0
        self._heading_counts: list[int] = []
        self._last_table_end = -2  # the number of its last paragraph
        self._styled_level = 0  # of the last heading that has a heading's style
        self._follows_table_caption = False

    def write_document(self) -> None:
        """Writes the body."""
        self._write_blocks(self._package.body)
        for field in self._fields[:1]:
            cause = "It never ends, so it may hide what follows."
            self._builder.unread(field.start.source.labelled("[field]"), cause)

    def _write_blocks(self, container: Element) -> None:
        self._depth += 1
        if self._depth > limits.NESTING // 2:
            raise FileError(f"{self._package.name} nests tables or notes more than {self._depth - 1} deep.")
        for element in accepted(container):
            name = tag(element)
            if name == "p":
                self._write_paragraph(element)
            elif name == "tbl":
                self._write_table(element)
            elif name == "sdt" and control_code(element) != "TOC":
                self._write_blocks(element)
            elif name == "sdt" and not self._asides:
                self._paragraph += len(list(element.iter("{*}p")))
            elif name == "altChunk":
                here = SourceText(self._package.name, "", paragraph=self._paragraph + 1)
                cause = "Word has not yet merged this file in. Open the document and save it."
                self._builder.unread(here.labelled("[embedded file]"), cause)
                self._builder.end_block()
        self._depth -= 1

    def _write_aside(self, element: Element) -> None:
        if tag(element) == "txbxContent":
            content, kind = element, Kind.PARAGRAPH
        elif (key := (tag(element).removesuffix("Reference"), attribute(element, "id"))) in self._notes:
            content, kind = self._notes.pop(key), Kind.FOOTNOTE
        else:
            return
        outer_fields, self._fields = self._fields, []
        self._asides += 1
        self._builder.begin_aside(kind)
        self._write_blocks(content)
        self._builder.end_aside()
        self._asides -= 1
        self._fields = outer_fields

    def _write_paragraph(self, paragraph: Element) -> None:
        builder = self._builder
        if not self._asides:
            self._paragraph += 1
        text = "".join(text for _, text in characters(paragraph))
        source = SourceText(
            self._package.name, text, paragraph=self._paragraph, part=self._addresses[paragraph]
        )
        properties = self._styles.of_paragraph(paragraph)
        style = self._styles.name(attribute(properties.get("pStyle")))
        runs = RunWriter(builder, self._styles, self._fields, self._write_aside)
        runs.write(paragraph, source, is_hidden=bool(_LISTS.fullmatch(style)))
        if runs.has_picture and not text.strip() and self._follows_table_caption:
            builder.unread(source.labelled("[picture]"), "This table is a picture.")
        if text.strip() or runs.has_picture:
            caption = CAPTION.match(" ".join(text.split()))
            is_under_table = self._paragraph - self._last_table_end <= 2
            self._follows_table_caption = bool(caption and caption["kind"][0] in "tT") and not is_under_table
        if is_deleted(child(paragraph, "pPr", "rPr")):
            return  # it runs on into the next paragraph
        if builder.passage.length and builder.in_running_text:
            self._end_paragraph(" ".join(text.split()), style, properties, is_bold=runs.is_bold)
        else:
            builder.end_block()

    def _end_paragraph(self, text: str, style: str, properties: Properties, *, is_bold: bool) -> None:
        builder = self._builder
        level = count(properties.get("outlineLvl"), _BODY_TEXT) + 1
        if named := re.fullmatch(r"heading ?([1-9])", style):
            level = int(named[1])
        if CAPTION.match(text) or "caption" in style:
            builder.end_block(Kind.CAPTION)
        elif style == "title":
            builder.end_title()
        elif style == "abstract":
            builder.enter_front_matter("Abstract")
            builder.end_block()
        elif 1 <= level <= _BODY_TEXT:
            self._styled_level = level
            builder.end_heading(level, number=self._heading_number(level, properties))
        elif USUAL_TITLE.fullmatch(re.sub(r"^\d\.? |:$", "", text)):
            builder.end_heading(1)
        elif is_bold and len(text) < 100 and re.search(r"[^\W\d]{3}[^.,;=]*$", text) and "=" not in text:
            builder.end_heading(self._level_of_bold(text))
        else:
            builder.end_block()

    def _level_of_bold(self, heading: str) -> int:
        if numbered := re.match(r"\d{1,2}((?:\.\d{1,2})*)\.? [A-Z]", heading):
            return 1 + numbered[1].count(".")
        return max(2, self._styled_level + 1)

    def _heading_number(self, level: int, properties: Properties) -> str | None:
        """The number that Word prints before a heading, if it numbers this one."""
        if not count(child(properties.get("numPr"), "numId"), 0):
            return None
        self._heading_counts = (self._heading_counts + [0] * level)[:level]
        self._heading_counts[-1] += 1
        return ".".join(str(number) for number in self._heading_counts if number)

    def _write_table(self, table: Element) -> None:
        builder = self._builder
        rows = [row for row in _parts(table, "tr") if not is_deleted(child(row, "trPr"))]
        cells = [list(_parts(row, "tc")) for row in rows]
        if all(len(row) == 1 for row in cells) and (len(rows) == 1 or _holds_floats(table)):
            for (cell,) in cells:  # it is only a frame, as Quarto puts around each table and figure
                self._write_blocks(cell)
            return
        headers = len(list(takewhile(lambda row: is_on(child(row, "trPr", "tblHeader")), rows)))
        written = builder.begin_table(headers if 0 < headers < len(rows) else None)
        for row, cells_of_row in zip(rows, cells, strict=True):
            column = min(count(child(row, "trPr", "gridBefore"), 0), limits.CELL_SPAN)
            for _ in range(column):
                builder.end_cell()
            for cell in cells_of_row:
                columns = min(max(count(child(cell, "tcPr", "gridSpan"), 1), 1), limits.CELL_SPAN)
                self._write_blocks(cell)
                merge = child(cell, "tcPr", "vMerge")
                goes_on = merge is not None and attribute(merge) != "restart" and not builder.passage.length
                if not (goes_on and written.extend_down(column)):
                    builder.end_cell(columns)
                column += columns
            builder.end_row()
        if any(cell.is_value for cell in written.rows[0]) and _has_header_row(table):
            written.rules.add(1)
        builder.end_table()
        self._follows_table_caption, self._last_table_end = False, self._paragraph


def _parts(element: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    for item in accepted(element):
        if tag(item) == name and not is_deleted(child(item, "tcPr")):
            yield item
        elif tag(item) == "sdt":
            yield from _parts(item, name)


def _holds_floats(table: Element) -> bool:
    return next(table.iterdescendants("{*}tbl", "{*}drawing"), None) is not None


def _has_header_row(table: Element) -> bool:
    return attribute(child(table, "tblPr", "tblLook"), "firstRow") in ("1", "true")
