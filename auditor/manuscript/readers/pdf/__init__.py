"""PDF, through pdfium. A place is a page, and an offset into the characters that pdfium finds on it."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from pathlib import Path

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.pdf import furniture, roles
from auditor.manuscript.readers.pdf.figures import without_figures
from auditor.manuscript.readers.pdf.lines import Body, Line, body_of, lines_of, paragraphs_of
from auditor.manuscript.readers.pdf.roles import Item
from auditor.manuscript.readers.pdf.sheet import Page, Sheet
from auditor.manuscript.readers.pdf.tables import tables_of
from auditor.manuscript.readers.pdf.writing import PdfWriter
from auditor.manuscript.source import Source
from auditor.support import files, limits
from auditor.support.errors import FileError


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a PDF."""
    files.check_readable(path, name, limits.DOCUMENT_BYTES)
    pages = _extracted(path, name)
    sources = {page.number: Source(name, page.text, page=page.number) for page in pages}
    by_page = _items_by_page(pages)
    items = roles.rejoined([item for found in by_page.values() for item in found])
    roles.set_levels(items)
    printed = set(items) - roles.unheaded_references(items)
    writer = PdfWriter(builder, sources, items)
    for page in pages:
        for item in by_page.get(page.number, ()):
            if item in printed:
                writer.write(item)
        doubt = page.doubt or _doubt_about_a_picture(page, by_page.get(page.number, []))
        if doubt:
            builder.unread(sources[page.number].labelled(f"[page {page.number}]"), doubt)
            builder.end_block()


def _extracted(path: Path, name: str) -> list[Page]:
    # -P keeps the working folder, which may be a stranger's, off the path of imports.
    command = [sys.executable, "-P", "-m", f"{__name__}.extraction", os.fspath(path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(command, capture_output=True, env=environment, timeout=limits.PDF_SECONDS)
    except subprocess.TimeoutExpired:
        raise FileError(f"{name} takes longer to read than the limit of {limits.PDF_SECONDS} s.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        memory = f"{limits.PDF_MEMORY_BYTES // limits.MIB:,} MiB"
        raise FileError(
            f"{name} is damaged, or needs more memory than the limit of {memory}. {cause}".strip()
        )
    result: list[Page] | FileError = pickle.loads(done.stdout)
    if isinstance(result, FileError):
        raise FileError(f"{name} {result}")
    return result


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


def _doubt_about_a_picture(page: Page, items: list[Item]) -> str:
    """A scanned page may still have a page number or a running head as text."""
    if page.sheets and not items:
        sheet = page.sheets[0]
        if any(box.width * box.height > 0.1 * sheet.box.width * sheet.box.height for box in sheet.drawings):
            return "The page has no text. It may be a scan, or a picture."
    return ""
