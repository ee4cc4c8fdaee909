"""Turns the words of all pages into the paper's paragraphs and tables, in reading order."""

from __future__ import annotations

from typing import NamedTuple

from auditor.manuscript.readers.pdf import furniture, roles
from auditor.manuscript.readers.pdf.figures import caption_kind, is_beside, without_figures
from auditor.manuscript.readers.pdf.grid import Grid
from auditor.manuscript.readers.pdf.lines import BodyType, PdfLine, body_of, lines_of, paragraphs_of
from auditor.manuscript.readers.pdf.roles import Item
from auditor.manuscript.readers.pdf.sheet import NO_TEXT, Page, Sheet, around
from auditor.manuscript.readers.pdf.tables import tables_of

_SMALLEST_TABLE = 30  # points


class LaidOutPage(NamedTuple):
    """A page, with the items that start on it."""

    number: int
    text: str
    items: list[Item]
    doubt: str


def laid_out(pages: list[Page]) -> list[LaidOutPage]:
    """The pages, without their furniture, the text of their figures, or references that have no heading."""
    by_page = _items_by_page(pages)
    doubts = {page.number: page.doubt or _doubt(page, by_page.get(page.number, [])) for page in pages}
    items = roles.rejoined([item for found in by_page.values() for item in found])
    roles.set_levels(items)
    printed = set(items) - roles.unheaded_references(items)
    results = []
    for page in pages:
        found = [item for item in by_page.get(page.number, []) if item in printed]
        results.append(LaidOutPage(page.number, page.text, found, doubts[page.number]))
    return results


def _items_by_page(pages: list[Page]) -> dict[int, list[Item]]:
    furniture.drop_line_numbers([page.sheets[0] for page in pages if page.sheets])
    sheets: list[tuple[Sheet, list[PdfLine]]] = []
    for page in pages:
        for sheet in page.sheets:
            furniture.drop_struck_words(sheet)
            lines = lines_of(page.number, sheet.words)
            if sheet is not page.sheets[0]:
                lines = [line for line in lines if not furniture.is_stamp(line, sheet)]
            sheets.append((sheet, lines))
    every_line = [line for _, lines in sheets for line in lines]
    if not every_line:
        return {}
    body = body_of(every_line)
    running = furniture.running_lines(sheets, body)
    by_page: dict[int, list[Item]] = {}
    for sheet, lines in sheets:
        lines = without_figures(sheet, [line for line in lines if line not in running], body)
        by_page.setdefault(sheet.page, []).extend(_items(sheet, lines, body))
    return by_page


def _items(sheet: Sheet, lines: list[PdfLine], body: BodyType) -> list[Item]:
    grids = tables_of(sheet, lines, body)
    in_tables = {line for grid in grids for line in grid.lines}
    paragraphs = paragraphs_of([line for line in lines if line not in in_tables], body)
    order = {line: index for index, line in enumerate(lines)}
    items: list[Item] = [*grids, *roles.classified(paragraphs, body)]
    return sorted(items, key=lambda item: order[item.lines[0]])


def _doubt(page: Page, items: list[Item]) -> str:
    """A scan may still have a page number as text, and a table may be a picture under a typed caption."""
    pictures = [box for sheet in page.sheets[:1] for box in sheet.drawings + sheet.graphics]
    if not items and any(box.area > 0.1 * page.sheets[0].box.area for box in pictures):
        return NO_TEXT
    tables = [around(line.box for line in item.lines) for item in items if isinstance(item, Grid)]
    large = [box for box in pictures if min(box.width, box.height) > _SMALLEST_TABLE]
    for item in items:
        if large and caption_kind(item.lines[0]) == "Table":
            caption, size = around(line.box for line in item.lines), item.lines[0].main.size
            has_cells = any(is_beside(box, caption, size) for box in tables)
            if not has_cells and any(is_beside(box, caption, size) for box in large):
                return "A table on the page is a picture."
    return ""
