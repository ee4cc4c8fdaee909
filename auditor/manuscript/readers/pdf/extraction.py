"""Takes words and art from a PDF. The message of each FileError goes on from the file's name."""

from __future__ import annotations

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from auditor.manuscript.readers.pdf.glyphs import Glyphs, upright
from auditor.manuscript.readers.pdf.sheet import NO_TEXT, UNKNOWN_GLYPH, Box, Page, PdfWord, Sheet
from auditor.support import limits
from auditor.support.errors import FileError

_THIN = 2.0  # points: anything thinner is a line
_SAMPLE = 300  # of an included graphic's objects, which may be millions
_PROSE_WORDS = 120


def _opened(path: str) -> Any:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise FileError("is encrypted. Save a copy without a password.") from None
        raise FileError("is damaged, or is not a PDF.") from None


def count_pages(path: str) -> int:
    """Refuses a file that cannot be opened, or is too long."""
    count = len(_opened(path))
    if count > limits.PDF_PAGES:
        raise FileError(f"has more pages than the limit of {limits.PDF_PAGES:,}.")
    return count


def require_few_characters(count: int) -> None:
    if count > limits.PDF_CHARACTERS:
        raise FileError(f"has more characters than the limit of {limits.PDF_CHARACTERS:,}.")


def pages_of(path: str, indices: range) -> list[Page]:
    """Some of the pages, counting from 0."""
    document, pages, characters = _opened(path), [], 0
    for index in indices:
        try:
            drawn = document[index]
            text_page = drawn.get_textpage()
        except pypdfium2.PdfiumError:
            pages.append(Page(index + 1, doubt="The page is damaged."))
            continue
        characters += text_page.count_chars()
        require_few_characters(characters)
        pages.append(_page(index + 1, drawn, Glyphs(text_page.raw)))
        drawn.close()
    return pages


def _page(number: int, drawn: Any, glyphs: Glyphs) -> Page:
    page = Page(number, glyphs.text)
    by_direction: dict[int, list[PdfWord]] = defaultdict(list)
    invisible = 0
    for word, face in glyphs.words():
        if not face.is_visible:
            invisible += len(word.text)
        if face.turns is not None and word.size > 0:  # slanted text is a watermark or a figure's label
            by_direction[face.turns].append(word)
    for turns, words in sorted(by_direction.items(), key=lambda item: -len(item[1])):
        sheet = Sheet(number, upright(Box(*drawn.get_bbox()), turns))
        sheet.words = [word for word in words if sheet.box.holds(word.box)]
        count = pdfium.FPDFPage_CountObjects(drawn.raw)
        objects = (pdfium.FPDFPage_GetObject(drawn.raw, index) for index in range(count))
        _add_art(sheet, objects, pypdfium2.PdfMatrix(), turns)
        page.sheets.append(sheet)
    if not page.sheets and pdfium.FPDFPage_CountObjects(drawn.raw):
        page.doubt = NO_TEXT
    elif 2 * invisible > len("".join(page.text.split())):
        page.doubt = "The page is a scan, and the text behind it may be misread."
    elif 5 * page.text.count(UNKNOWN_GLYPH) > len(page.text):
        page.doubt, page.sheets = "The page's fonts do not say which characters they draw.", []
    return page


def _bounds(drawn: Any) -> Box:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(drawn, left, bottom, right, top)
    return Box(left.value, bottom.value, right.value, top.value)


def _children(form: Any) -> Iterator[Any]:
    return (pdfium.FPDFFormObj_GetObject(form, i) for i in range(pdfium.FPDFFormObj_CountObjects(form)))


def _is_art(drawn: Any) -> bool:
    bounds = _bounds(drawn)
    is_text = pdfium.FPDFPageObj_GetType(drawn) == pdfium.FPDF_PAGEOBJ_TEXT
    return not is_text and min(bounds.width, bounds.height) > _THIN


def _add_art(sheet: Sheet, objects: Iterator[Any], matrix: Any, turns: int) -> None:
    for drawn in objects:
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            continue
        box = upright(Box(*matrix.on_rect(*_bounds(drawn))), turns)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            if any(map(_is_art, islice(_children(drawn), _SAMPLE))) and not _is_a_page(sheet, box):
                sheet.graphics.append(box)
            else:
                own = pdfium.FS_MATRIX()
                pdfium.FPDFPageObj_GetMatrix(drawn, own)
                _add_art(sheet, _children(drawn), pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), turns)
        elif box.height <= 1.5 * _THIN and box.width > 2 * box.height:
            sheet.rules.append(box)
        elif box.width > 1.5 * _THIN:
            if kind == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPath_CountSegments(drawn) in (4, 5):
                sheet.shapes.append(box)
            else:
                sheet.drawings.append(box)


def _is_a_page(sheet: Sheet, box: Box) -> bool:
    """Journals' systems wrap each page as an included graphic. It then holds nearly all the prose."""
    if box.area < 0.2 * sheet.box.area:
        return False
    prose = [word for word in sheet.words if word.text.islower()]
    inside = sum(box.holds(word.box) for word in prose)
    return inside > _PROSE_WORDS and inside > 0.9 * len(prose)
