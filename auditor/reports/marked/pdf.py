"""A copy of a PDF, with a highlight and a note on each problem."""

from __future__ import annotations

import ctypes
import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from auditor.manuscript.readers.word.editing import AUTHOR
from auditor.manuscript.source import Span
from auditor.reports.marked.notes import Note, manuscript_of, notes_of
from auditor.reports.review.model import Extent, Review
from auditor.reports.review.states import ReviewState
from auditor.support.errors import FileError

Box = tuple[float, float, float, float]  # left, bottom, right and top, in points

_RED, _AMBER, _VIOLET = (255, 150, 140), (255, 215, 110), (210, 175, 255)
_COLOURS = {ReviewState.NOT_REPRODUCED: _AMBER, ReviewState.UNREAD: _AMBER, ReviewState.FINDING: _VIOLET}
_PADDING = 1.5
_ICON = 22


def render(review: Review) -> bytes:
    """The first page also gets a note with the summary."""
    path, name = manuscript_of(review, ".pdf")
    notes = notes_of(review, name, lambda span: span.start < span.end)
    by_page: dict[int, list[Note]] = defaultdict(list)
    for note in notes.placed:
        for number in dict.fromkeys(span.source.page for span in note.spans):
            assert number
            by_page[number].append(note._replace(spans=[s for s in note.spans if s.source.page == number]))
    content = io.BytesIO()
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            with closing(document[0]) as page:
                _pin(page, notes.summary, position=0)
            for number, own in by_page.items():
                with closing(document[number - 1]) as page:
                    _mark(page, own)
            document.save(content)
    except pypdfium2.PdfiumError as error:
        raise FileError(f"{name} is damaged, so no marked copy can be made: {error}") from None
    return content.getvalue()


def _mark(page: Any, notes: list[Note]) -> None:
    text = page.get_textpage()
    pinned = 0
    for note in notes:
        boxes = []
        if note.marking.extent is not Extent.GAP:  # whose words are not the page's
            boxes = [box for span in note.spans for box in _boxes(text, span)]
        if boxes:
            _highlight(page, note, _by_line(boxes))
        else:
            pinned += 1
            _pin(page, note.lines, pinned)


def _boxes(text: Any, span: Span) -> list[Box]:
    return [text.get_rect(index) for index in range(text.count_rects(span.start, span.end - span.start))]


def _around(boxes: list[Box], padding: float = 0) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts) - padding, min(bottoms) - padding, max(rights) + padding, max(tops) + padding


def _by_line(boxes: list[Box]) -> list[Box]:
    """Joins the boxes that follow one another on a line, as a number and its exponent do."""
    lines: list[list[Box]] = [[boxes[0]]]
    for box in boxes[1:]:
        _, bottom, right, top = _around(lines[-1], _PADDING)
        if box[1] < top and bottom < box[3] and abs(box[0] - right) < 2 * (top - bottom):
            lines[-1].append(box)
        else:
            lines.append([box])
    return [_around(line, _PADDING) for line in lines]


def _highlight(page: Any, note: Note, boxes: list[Box]) -> None:
    colour = _COLOURS.get(note.marking.state, _RED)
    with _annotation(page, pdfium.FPDF_ANNOT_HIGHLIGHT, _around(boxes), colour, note.lines) as annotation:
        for left, bottom, right, top in boxes:
            corners = pdfium.FS_QUADPOINTSF(left, top, right, top, left, bottom, right, bottom)
            pdfium.FPDFAnnot_AppendAttachmentPoints(annotation, corners)


def _pin(page: Any, lines: list[str], position: int) -> None:
    """A note in the page's margin, below those before it."""
    left, _, _, top = page.get_bbox()
    left, top = left + _ICON / 2, top - _ICON * (position + 0.5)
    with _annotation(page, pdfium.FPDF_ANNOT_TEXT, (left, top - _ICON, left + _ICON, top), _AMBER, lines):
        pass


@contextmanager
def _annotation(
    page: Any, kind: int, box: Box, colour: tuple[int, int, int], lines: list[str]
) -> Iterator[Any]:
    annotation = pdfium.FPDFPage_CreateAnnot(page.raw, kind)
    if not annotation:
        raise pypdfium2.PdfiumError("a page takes no annotation.")
    left, bottom, right, top = box
    pdfium.FPDFAnnot_SetRect(annotation, pdfium.FS_RECTF(left, top, right, bottom))
    pdfium.FPDFAnnot_SetColor(annotation, pdfium.FPDFANNOT_COLORTYPE_Color, *colour, 255)
    pdfium.FPDFAnnot_SetFlags(annotation, pdfium.FPDF_ANNOT_FLAG_PRINT)
    for key, value in ((b"T", AUTHOR), (b"Contents", "\n".join(lines))):
        wide = ctypes.create_string_buffer(f"{value}\0".encode("utf-16-le"))
        pdfium.FPDFAnnot_SetStringValue(annotation, key, ctypes.cast(wide, pdfium.FPDF_WIDESTRING))
    yield annotation
    pdfium.FPDFPage_CloseAnnot(annotation)
