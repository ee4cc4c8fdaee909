"""What a reader writes a document with.

A reader writes text, saying where each piece was typed, and then ends the block as what it was:

    builder.copy(source, 2, 9)
    builder.end_heading(level=1)
    with builder.styled(Style.BOLD):
        builder.copy(source, 13, 17)
    builder.write("×", source, 20, 27)  # typed as &times;
    builder.end_block()

It leaves the rest to the code that all formats share: spacing, typed numbers of headings, typed captions
and citations, the list of references, the headers of tables, and every spelling of a number.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from auditor.manuscript.captions import attach_captions, typed_caption
from auditor.manuscript.document import Block, Document, Gap, Kind, Mark, Style
from auditor.manuscript.outline import BIBLIOGRAPHY, DECIMAL, HEADING_NUMBER, Float, Section, folded
from auditor.manuscript.passage import Passage
from auditor.manuscript.source import SourceText, Span
from auditor.manuscript.tables import PrintedTable
from auditor.support import limits
from auditor.support.errors import FileError

_SCRIPT_SIGNS = {Style.SUPERSCRIPT: "^{", Style.SUBSCRIPT: "_{"}
_TYPED_NUMBER = re.compile(rf"({HEADING_NUMBER})\.? (?=[^\W\da-z]|(?<=\. )|(?<=\.\d ))")
_AFTER_REFERENCES = re.compile(r"\W*(?:Table|Fig(?:ure|\.)|Supplement|Appendix|Extended Data)", re.IGNORECASE)
# Among the references, what reads like prose and has no year is kept.
_PROSE = re.compile(
    rf"""\b(?:was|were|[Ww]e)\b | {DECIMAL.pattern}
    | (?<![-–\d(])\d+\ [a-z]{{3,}}(?:\ [a-z]+)*[.,] | (?:\ =|[a-z]{{3}}:)\ \d[\d,]*\.?$""",
    re.VERBOSE,
)
_STATES_RESULT = re.compile(r"\b(?:is|was|were|reached|reaches) (?:[a-z]+ )?[-−]?\d+(?:\.\d| ?%)")
_DATED = re.compile(r"\b(?:19|20)\d\d[a-z]?\b(?! [a-z]{3})|^\[?\d+[.\]](?!\d)|https?:|\bdoi\b|arXiv")


@dataclass
class _Flow:
    """The running text, a footnote or a table. Each interrupts the one that it starts in."""

    kind: Kind = Kind.PARAGRAPH
    table: PrintedTable | None = None
    passage: Passage = field(default_factory=Passage)
    blocks: list[Block] = field(default_factory=list)
    waiting: list[Block] = field(default_factory=list)  # footnotes, which follow their block or table


class Builder:
    """Gathers one file of a manuscript, with all that it includes."""

    def __init__(self, name: str) -> None:
        self.document = Document(name, files=[name])
        self.section = Section()
        self.float: Float | None = None
        self._flows = [_Flow()]
        self.passage = self._flows[-1].passage

    @property
    def in_running_text(self) -> bool:
        """Whether no table, footnote or caption has interrupted the text, so that a section may start."""
        return len(self._flows) == 1

    def copy(self, source: SourceText, start: int, end: int, use: Span | None = None) -> None:
        """Appends text that is printed as it was typed."""
        self.passage.write(source.text[start:end], source, start, end, use)

    def write(self, text: str, source: SourceText, start: int, end: int, use: Span | None = None) -> None:
        """Appends text that was typed otherwise, as `source.text[start:end]`."""
        self.passage.write(text, source, start, end, use)

    def space(self) -> None:
        """Keeps what follows apart from the text so far."""
        if self.passage.last != " ":
            self.passage.insert(" ")

    def open(self, style: Style, at: Span | None = None) -> None:
        """Starts a style. A superscript or subscript that may start its block needs `at`, its place."""
        self.passage.open(style)
        if style in _SCRIPT_SIGNS and at:
            self.write(_SCRIPT_SIGNS[style], at.source, at.start, at.start)
        elif style in _SCRIPT_SIGNS:
            self.passage.insert(_SCRIPT_SIGNS[style])

    def close(self, style: Style, detail: str = "") -> None:
        """Ends a style."""
        if style in _SCRIPT_SIGNS:
            self.passage.insert("}")
        self.passage.close(style, detail)

    @contextmanager
    def styled(self, style: Style, detail: str = "", at: Span | None = None) -> Iterator[None]:
        """Gives a style to what is written inside."""
        self.open(style, at)
        yield
        self.close(style, detail)

    def unread(self, span: Span, cause: str, *, shown: bool = True) -> None:
        """Notes content that may print numbers and cannot be followed. `cause` is a sentence.

        It is shown in the text as typed, unless that would break into text which is read.
        """
        self._gap(self.document.unread, Style.UNREAD if shown else None, span, cause)

    def computed(self, span: Span) -> None:
        """Notes inline code, whose value is computed when the paper is built."""
        self._gap(self.document.computed, Style.COMPUTED, span, "It is computed when the paper is built.")

    def _gap(self, gaps: list[Gap], style: Style | None, span: Span, cause: str) -> None:
        text = " ".join(span.source.text[span.start : min(span.end, span.start + 120)].split())
        gaps.append(Gap(text, cause, span.place, self.section, self.float))
        if style:
            with self.styled(style, cause):
                self.write(text or "…", *span)

    def _take(self, kind: Kind) -> Block | None:
        text, segments, marks = self.passage.take()
        return Block(kind, text, segments, marks, self.section, self.float) if text else None

    def end_block(self, kind: Kind | None = None) -> Block | None:
        """Ends a paragraph, caption or formula, if there is any text. In a table's cell, it is a space."""
        flow = self._flows[-1]
        if flow.table:
            self.space()
            return None
        block = self._take(kind or flow.kind)
        if block and block.kind is Kind.PARAGRAPH and Mark(0, len(block.text), Style.DISPLAY) in block.marks:
            block.kind = Kind.FORMULA
        if block and not self._is_in_references(block):
            flow.blocks.append(block)
            if block.kind is Kind.CAPTION and self.float:
                self.float.captions.append(block)
        flow.blocks += flow.waiting
        flow.waiting.clear()
        return block

    def end_heading(self, level: int, *, number: str | None = None, names: Iterable[str] = ()) -> Section:
        """Ends a heading, and starts its section. The top level is 1, or 0 for a chapter.

        `number` is for formats that count sections themselves; otherwise one is looked for in the text.
        `names` are its labels.
        """
        self.leave_section(level)
        block = self._take(Kind.HEADING)
        heading = block.text if block else ""
        title = name = heading.rstrip(".")
        if block and number is None and (typed := _TYPED_NUMBER.match(heading)):
            number = name = typed[1]
            title = heading[typed.end() :]
            block.marks.append(Mark(0, typed.end(1), Style.REFERENCE))
        known_as = {folded(other) for other in (heading, title, number, *names) if other}
        parent = self.section if self.section.names else None
        self.section = Section(name, known_as, level, parent, number or "", title)
        if block:
            block.section = self.section
            self._flows[-1].blocks.append(block)
        return self.section

    def enter_front_matter(self, name: str) -> None:
        """Starts a section that has no heading of its own, such as "Title" or "Abstract"."""
        if self.section.name != name:
            self.section = Section(name, {folded(name)}, 1, title=name)

    def end_title(self) -> None:
        """Ends a block that is the paper's title."""
        outer = self.section
        self.enter_front_matter("Title")
        title = self.end_block()
        self.section = Section() if outer.name == "Title" else outer
        if title and not self.document.title:
            self.document.title = title.text

    def leave_section(self, level: int) -> None:
        """Ends the sections at this level and below it, as after an abstract."""
        outer = [section for section in self.section.lineage if section.level < level]
        self.section = outer[0] if outer else Section()

    def leave_references(self) -> None:
        """Ends the list of references, if the text is in it."""
        if not self.section.names.isdisjoint(BIBLIOGRAPHY):
            self.leave_section(self.section.level)

    def _is_in_references(self, block: Block) -> bool:
        """Tables and legends often follow the references, with no heading between."""
        if self.section.level > 3 or self.section.names.isdisjoint(BIBLIOGRAPHY):
            return False
        if block.kind is Kind.FOOTNOTE:
            return False
        if block.kind is Kind.CAPTION or typed_caption(block) or _AFTER_REFERENCES.match(block.text):
            self.leave_references()
            block.section = self.section
            return False
        if _STATES_RESULT.search(block.text):
            return False
        return not _PROSE.search(block.text) or bool(_DATED.search(block.text))

    def begin_float(self, kind: str, number: str = "", labels: Iterable[str] = ()) -> Float:
        """Starts a "Table" or "Figure". A caption typed as "Table 2: ..." beside a table needs none."""
        self.leave_references()
        self.float = Float(kind, number, list(labels))
        self.document.floats.append(self.float)
        return self.float

    def end_float(self) -> None:
        """Ends the float, and its last block."""
        self.end_block()
        self.float = None

    def _interrupt(self, flow: _Flow) -> None:
        self._flows.append(flow)
        self.passage = flow.passage

    def _resume(self) -> list[Block]:
        flow = self._flows.pop()
        self.passage = self._flows[-1].passage
        return flow.blocks + flow.waiting

    def begin_aside(self, kind: Kind = Kind.FOOTNOTE) -> None:
        """Starts a footnote or caption in the middle of a block, which goes on after `end_aside`."""
        self._interrupt(_Flow(kind))

    def end_aside(self) -> None:
        """Ends the footnote or caption. It follows the block that it interrupted."""
        self.end_block()
        blocks = self._resume()
        self._flows[-1].waiting += blocks

    def begin_table(self, header_rows: int | None = None) -> PrintedTable:
        """Starts a table, in its first cell. Give `header_rows` only where the format states them."""
        self.end_block()
        self.leave_references()
        table = PrintedTable(self.float, [[]], declared_header_rows=header_rows)
        self._interrupt(_Flow(table=table))
        return table

    @property
    def table(self) -> PrintedTable:
        """The table that is being written."""
        table = self._flows[-1].table
        assert table
        return table

    @property
    def last_block(self) -> Block | None:
        """The block that was ended last, if there is one."""
        blocks = self._flows[-1].blocks
        return blocks[-1] if blocks else None

    @property
    def follows_table(self) -> bool:
        """Whether a table is the last thing that was written."""
        last = self.last_block
        return bool(self.document.tables) and last is not None and last.kind is Kind.CELL

    def end_cell(self, columns: int = 1, rows: int = 1) -> None:
        """Ends a cell, empty or not. As in HTML, later rows leave out the cells that it reaches down over."""
        block = self._take(Kind.CELL)
        self.table.add(block, columns, rows)
        if self.table.rows[-1][-1].column >= limits.TABLE_COLUMNS:
            cause = f"has a table wider than the limit of {limits.TABLE_COLUMNS:,} columns"
            raise FileError(f"{self.document.name} {cause}.")
        if block:
            self._flows[-1].blocks.append(block)

    def end_row(self) -> None:
        """Ends a row, after its last `end_cell`."""
        self.table.rows.append([])

    def rule(self) -> None:
        """Notes a line across the whole table, above the row that comes next."""
        self.table.rules.add(len(self.table.rows) - 1)

    def end_table(self) -> None:
        """Ends the table, after its last `end_row`."""
        table = self.table
        while table.rows and not any(cell.text for cell in table.rows[-1]):
            table.rows.pop()
        for cell in table.cells:
            cell.rows = min(cell.rows, len(table.rows) - cell.row)
        if table.rows:
            self.document.tables.append(table)
        blocks = self._resume()
        outer = self._flows[-1]
        (outer.waiting if outer.table else outer.blocks).extend(blocks)

    def finish(self) -> Document:
        """The document. Every table and aside must have ended."""
        self.end_block()
        self.document.blocks = self._flows[0].blocks
        attach_captions(self.document)
        return self.document
