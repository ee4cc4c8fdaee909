"""The text inside figures: ticks, labels and legends, which are no statements of the paper."""

from __future__ import annotations

from auditor.manuscript.captions import CAPTION
from auditor.manuscript.readers.pdf.lines import BodyType, PdfLine, paragraphs_of
from auditor.manuscript.readers.pdf.sheet import Box, Sheet, around

_LABEL_REACH = 3.0  # how many sizes of the text a label may stand from its drawing


def caption_kind(line: PdfLine) -> str:
    """ "Table" or "Figure" if the line starts as their captions do, and otherwise nothing."""
    caption = CAPTION.match(line.text)
    if not caption:
        return ""
    return "Table" if caption["kind"][0] in "tT" else "Figure"


def without_figures(sheet: Sheet, lines: list[PdfLine], body: BodyType) -> list[PdfLine]:
    """The lines that are neither in an included graphic nor among the art above a figure's caption."""
    paragraphs = paragraphs_of(lines, body)
    captions = [paragraph for paragraph in paragraphs if caption_kind(paragraph[0])]
    kept = {line for caption in captions for line in caption}
    kept |= {line for line in lines if line.is_prose and abs(line.main.size - body.size) < 0.2}
    # A table may be included as a graphic too.
    tables = [
        around(line.box for line in caption) for caption in captions if caption_kind(caption[0]) == "Table"
    ]
    figures = [caption for caption in captions if caption_kind(caption[0]) == "Figure"]
    areas = [
        box
        for box in sheet.graphics
        if figures or not any(is_beside(box, table, body.size) for table in tables)
    ]
    for caption in figures:
        area = _art_above(around(line.box for line in caption), sheet, kept, body)
        if area:
            areas.append(area)
    return [line for line in lines if line in kept or not any(area.holds(line.box) for area in areas)]


def is_beside(graphic: Box, caption: Box, size: float) -> bool:
    """Whether something stands right above a caption, or right under it."""
    gap = max(graphic.top - caption.bottom, caption.top - graphic.bottom)
    return graphic.is_in_line_with(caption) and gap < _LABEL_REACH * size


def _art_above(caption: Box, sheet: Sheet, text: set[PdfLine], body: BodyType) -> Box | None:
    """The art between a caption and the text above it, with room for labels."""
    above = [line for line in text if line.box.bottom < caption.top and line.box.is_in_line_with(caption)]
    ceiling = max((line.box.bottom for line in above), default=sheet.box.top)
    art = sheet.drawings + sheet.graphics
    if not any(caption_kind(line) == "Table" for line in above):
        art = art + sheet.shapes
    art = [box for box in art if ceiling - body.size < box.top and box.bottom < caption.top + body.size]
    reach = _LABEL_REACH * body.size
    column = caption
    if caption.width < 0.3 * sheet.box.width:  # a short caption is narrower than its figure
        column = caption._replace(left=caption.left - reach, right=caption.right + reach)
    art = [box for box in art if box.is_in_line_with(column)]
    if not art:
        return None
    area = around(art)
    top = max(ceiling, area.top - 1.5 * body.size)
    return Box(area.left - reach, top, area.right + reach, min(caption.top, area.bottom + 2 * reach))
