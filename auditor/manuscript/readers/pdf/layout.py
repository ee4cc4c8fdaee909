"""Turns the words of all pages into the paper's paragraphs and tables, in reading order."""

from __future__ import annotations

from typing import NamedTuple

from auditor.manuscript.readers.pdf import furniture, roles
from auditor.manuscript.readers.pdf.figures import without_figures
from auditor.manuscript.readers.pdf.lines import Body, Line, body_of, lines_of, paragraphs_of
from auditor.manuscript.readers.pdf.roles import Item
from auditor.manuscript.readers.pdf.sheet import NO_TEXT, Page, Sheet
from auditor.manuscript.readers.pdf.tables import tables_of


class LaidOutPage(NamedTuple):
    """A page, with the items that start on it."""

    number: int
    text: str
    items: list[Item]
    doubt: str


def laid_out(pages: list[Page]) -> list[LaidOutPage]:
    """The pages, without their furniture, the text of their figures, or references that have no heading."""
    by_page = _items_by_page(pages)
    items = roles.rejoined([item for found in by_page.values() for item in found])
    roles.set_levels(items)
    printed = set(items) - roles.unheaded_references(items)
    results = []
    for page in pages:
        found = by_page.get(page.number, [])
        doubt = page.doubt or (NO_TEXT if not found and _is_a_picture(page) else "")
        results.append(
            LaidOutPage(page.number, page.text, [item for item in found if item in printed], doubt)
        )
    return results


def _items_by_page(pages: list[Page]) -> dict[int, list[Item]]:
    furniture.drop_line_numbers([page.sheets[0] for page in pages if page.sheets])
    sheets: list[tuple[Sheet, list[Line]]] = []
    for page in pages:
        for sheet in page.sheets:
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


def _items(sheet: Sheet, lines: list[Line], body: Body) -> list[Item]:
    grids = tables_of(sheet, lines, body)
    in_tables = {line for grid in grids for line in grid.lines}
    paragraphs = paragraphs_of([line for line in lines if line not in in_tables], body)
    order = {line: index for index, line in enumerate(lines)}
    items: list[Item] = [*grids, *roles.classified(paragraphs, body)]
    return sorted(items, key=lambda item: order[item.lines[0]])


def _is_a_picture(page: Page) -> bool:
    """A scanned page may still have a page number or a running head as text."""
    return any(box.area > 0.1 * sheet.box.area for sheet in page.sheets for box in sheet.drawings)
