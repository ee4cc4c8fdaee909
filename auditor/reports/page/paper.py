"""A document's blocks, gathered into what a page shows: paragraphs, tables, floats and an outline."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from auditor.manuscript.captions import typed_caption
from auditor.manuscript.document import Block, Document, Kind
from auditor.manuscript.outline import Float
from auditor.manuscript.tables import Cell, PrintedTable

_OUTLINE_DEPTH = 2
_DEEPEST_HEADING = 5
_ITEM = re.compile(
    r"""(?: \\item\b\s* | ^[ \t]*(?:[-*+]|\d{1,2}[.)])[ \t]+ )  # in LaTeX, or in Markdown
    (?: [{$*_`] | \\[A-Za-z]+\{ )* \Z  # and any markup that its first word has""",
    re.VERBOSE | re.MULTILINE,
)
_LONGEST_UNBROKEN = 24  # characters of a cell, such as a mean with its error


class ShownBlock(NamedTuple):
    """A block outside a table."""

    block: Block
    kind: str  # a value of Kind, "title" or "item"
    label: str = ""  # what is printed before it without being typed, such as its number
    depth: int = 0  # of a heading, from 1


class ShownCell(NamedTuple):
    """A cell."""

    cell: Cell
    scope: str  # what it is the header of, if anything
    align: str

    @property
    def is_unbroken(self) -> bool:
        return self.cell.is_value and len(self.cell.text) <= _LONGEST_UNBROKEN


class ShownRow(NamedTuple):
    cells: list[ShownCell]
    is_ruled: bool


class ShownTable(NamedTuple):
    head: list[ShownRow]
    body: list[ShownRow]
    kind: str = "table"


class ShownFloat(NamedTuple):
    """A table or figure, with its captions and notes."""

    float: Float
    parts: list[ShownBlock | ShownTable]
    is_continued: bool = False  # after text that interrupted it
    kind: str = "float"

    @property
    def lacks_picture(self) -> bool:
        """Whether it is a figure of which only the caption could be read."""
        only_captions = all(part.kind == "caption" for part in self.parts)
        return self.float.kind == "Figure" and only_captions and not (self.float.images or self.is_continued)


def parts(document: Document, title: str) -> list[ShownBlock | ShownTable | ShownFloat]:
    """In reading order."""
    found: list[ShownBlock | ShownTable | ShownFloat] = []
    layout = _Layout(document, title)
    floats: set[Float] = set()
    for float_, blocks in groupby(document.blocks, attrgetter("float")):
        if float_ is None:
            found += layout.parts(blocks)
        else:
            found.append(ShownFloat(float_, list(layout.parts(blocks)), is_continued=float_ in floats))
            floats.add(float_)
    found += [ShownFloat(float_, []) for float_ in document.floats if float_.images and float_ not in floats]
    return found


def outline(document: Document, title: str) -> list[ShownBlock]:
    """The upper headings."""
    layout = _Layout(document, title)
    headings = layout.parts(block for block in document.blocks if block.kind is Kind.HEADING)
    return [
        heading
        for heading in headings
        if isinstance(heading, ShownBlock) and 1 <= heading.depth <= _OUTLINE_DEPTH
    ]


class _Layout:
    def __init__(self, document: Document, title: str) -> None:
        self._titles = (document.title, title)
        self._tables: set[PrintedTable] = set()
        headings = [block for block in document.blocks if block.kind is Kind.HEADING]
        self._levels = sorted({block.section.level for block in headings if block.text not in self._titles})

    def parts(self, blocks: Iterable[Block]) -> Iterator[ShownBlock | ShownTable]:
        """A table stands where its first cell does."""
        for block in blocks:
            if block.kind is Kind.HEADING and block.text == block.section.name == "Title":
                continue  # a reader adds it so that claims can name the title, and no paper prints it
            if block.cell is None:
                yield self._text(block)
            elif block.cell.table not in self._tables:
                self._tables.add(block.cell.table)
                yield _shown_table(block.cell.table)

    def _text(self, block: Block) -> ShownBlock:
        if block.text in self._titles:
            return ShownBlock(block, "title")
        if block.kind is Kind.HEADING:
            number = block.section.number
            depth = min(self._levels.index(block.section.level) + 1, _DEEPEST_HEADING)
            is_typed = block.text != block.section.title and block.text.startswith(number)
            return ShownBlock(block, "heading", "" if is_typed else number, depth)
        float_ = block.float
        if float_ and float_.number and float_.captions[-1:] == [block] and not typed_caption(block):
            return ShownBlock(block, "caption", f"{float_.name}.")
        if block.kind is Kind.PARAGRAPH and _starts_an_item(block):
            return ShownBlock(block, "item")
        return ShownBlock(block, block.kind.value)


def _starts_an_item(block: Block) -> bool:
    """A document has no lists, but shows what was typed before each paragraph."""
    start = block.use(0) or block.spans(0, 1)[0]
    return bool(_ITEM.search(start.source.text, max(0, start.start - 60), start.start))


def _shown_table(table: PrintedTable) -> ShownTable:
    numeric = {column for column in range(table.width) if _holds_numbers(table, column)}
    rows = [
        ShownRow(
            [_shown_cell(cell, numeric) for cell in cells], index in table.rules or index in table.groups
        )
        for index, cells in enumerate(table.rows)
    ]
    # In HTML, no cell reaches from the head of a table into its body.
    split = table.header_rows
    if any(cell.row + cell.rows > split for cells in table.rows[:split] for cell in cells):
        split = 0
    return ShownTable(rows[:split], rows[split:])


def _holds_numbers(table: PrintedTable, column: int) -> bool:
    cells = [table.grid.get((row, column)) for row in table.body_rows]
    filled = [cell for cell in cells if cell and cell.text]
    return column >= table.header_columns and 2 * sum(cell.is_value for cell in filled) >= len(filled)


def _shown_cell(cell: Cell, numeric: set[int]) -> ShownCell:
    scope = ""
    if cell.text and cell.is_header:
        scope = "col" if cell.row < cell.table.header_rows else "row"
    if cell.columns > 1 and cell.column:
        return ShownCell(cell, scope, "middle")
    return ShownCell(cell, scope, "right" if cell.column in numeric else "left")
