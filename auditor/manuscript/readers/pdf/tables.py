"""Finds the lines of a sheet that are a table: between rules of one width, or beside a table's caption."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from auditor.manuscript.readers.pdf.figures import caption_kind
from auditor.manuscript.readers.pdf.grid import Grid, grid_of, rows_of
from auditor.manuscript.readers.pdf.lines import HEADING_NUMBER, BodyType, PdfLine, paragraphs_of
from auditor.manuscript.readers.pdf.sheet import Box, Sheet, around

_TOLERANCE = 3.0  # points
_MOST_RULES = 400  # more are a drawing


def tables_of(sheet: Sheet, lines: list[PdfLine], body: BodyType) -> list[Grid]:
    """The tables whose layout is clear."""
    rules = _joined(sheet.rules)[:_MOST_RULES]
    captions = [paragraph for paragraph in paragraphs_of(lines, body) if caption_kind(paragraph[0])]
    captions = [_above_rules(caption, rules) for caption in captions]
    taken = {line for caption in captions for line in caption}
    grids = []

    def add(found: list[PdfLine]) -> None:
        if taken.isdisjoint(found) and (grid := grid_of(found, rules)):
            grids.append(grid)
            taken.update(found)

    for stack in _stacks(rules):
        for found in _between_rules(stack, lines, taken):
            add(_with_adjoining_rows(found, stack[0], lines, taken))
    for caption in captions:
        if caption_kind(caption[0]) == "Table":
            add(_rows_from(lines[lines.index(caption[-1]) + 1 :], taken))
            add(_rows_from(lines[: lines.index(caption[0])][::-1], taken))
    for index, line in enumerate(lines):
        if line not in taken and len(line.pieces(1)) > 2:
            found = _rows_from(lines[index:], taken)
            if len(rows_of(found)) > 2 and _is_regular(found):
                add(found)
    return grids


def _above_rules(caption: list[PdfLine], rules: list[Box]) -> list[PdfLine]:
    """A caption ends at a rule, however close the header under it stands."""
    for index, (above, line) in enumerate(pairwise(caption), 1):
        between = [rule for rule in rules if above.main.baseline < rule.top < line.box.top + 1]
        if any(rule.left < line.box.left + 1 and line.box.right < rule.right + 1 for rule in between):
            return caption[:index]
    return caption


def _joined(rules: list[Box]) -> list[Box]:
    """Word and Typst draw a rule cell by cell."""
    joined: list[Box] = []
    for rule in sorted(rules, key=lambda rule: (round(rule.top + rule.bottom), rule.left)):
        last = joined[-1] if joined else None
        if last and abs(last.top - rule.top) < 1 and last.left <= rule.left < last.right + 1.5:
            joined[-1] = around([last, rule])
        else:
            joined.append(rule)
    return joined


def _stacks(rules: list[Box]) -> list[list[Box]]:
    """Rules with the same two ends, the widest first."""
    stacks: list[list[Box]] = []
    for rule in rules:
        for stack in stacks:
            if abs(stack[0].left - rule.left) + abs(stack[0].right - rule.right) < 2 * _TOLERANCE:
                stack.append(rule)
                break
        else:
            stacks.append([rule])
    return sorted((stack for stack in stacks if len(stack) > 1), key=lambda stack: -stack[0].width)


def _between_rules(stack: list[Box], lines: list[PdfLine], taken: set[PdfLine]) -> Iterator[list[PdfLine]]:
    """The lines of each run of bands between these rules that are set in cells."""
    run: list[PdfLine] = []
    for upper, lower in pairwise(stack):
        band = around([upper, lower])
        inside = [line for line in lines if band.holds(line.box)]
        if taken.isdisjoint(inside) and _is_tabular(inside, band):
            run += inside
        elif run:
            yield run
            run = []
    if run:
        yield run


def _is_tabular(lines: list[PdfLine], band: Box) -> bool:
    if not lines:
        return band.height < 3 * _TOLERANCE  # a double rule
    if any(line.box.width > band.width + 4 * _TOLERANCE for line in lines):
        return False
    rows = rows_of(lines)
    if len(rows) == 1:
        return band.height < 3 * lines[0].main.size
    prose = [line for line in lines if line.is_prose and line.box.width > 0.4 * band.width]
    in_cells = [row for row in rows if len(row) > 1]
    return 3 * len(in_cells) >= len(rows) and 2 * len(prose) < len(lines)


def _with_adjoining_rows(
    found: list[PdfLine], rule: Box, lines: list[PdfLine], taken: set[PdfLine]
) -> list[PdfLine]:
    """A table need not have a rule above its header, or under its last row."""
    indices = sorted(map(lines.index, found))
    before = _rows_from(lines[: indices[0]][::-1], taken)
    box = around([rule, *(line.box for line in found)])._replace(top=min(line.box.top for line in found))
    if len(rows_of(found)) == 1:  # only the header is ruled
        found = found + _rows_from(lines[indices[-1] + 1 :], taken)
    if before and box.holds(before[0].box, 1.5 * before[0].main.size):
        found = before + found
    return found


def _rows_from(lines: list[PdfLine], taken: set[PdfLine]) -> list[PdfLine]:
    """The first of these lines, as far as they are rows of cells."""
    found: list[PdfLine] = []
    last_row = 0
    for line in lines:
        is_far = found and abs(line.main.baseline - found[-1].main.baseline) > 3.5 * line.main.size
        is_row = len(line.pieces(0.85)) > 1
        is_heading = line.is_bold and HEADING_NUMBER.match(line.text) and len(line.pieces(0.85)) < 3
        if line in taken or is_far or is_heading or line.is_prose or len(found) - last_row > 1:
            break
        found.append(line)
        if is_row:
            last_row = len(found)
    return found[:last_row]


def _is_regular(lines: list[PdfLine]) -> bool:
    """Whether rows with neither rules nor a caption have as many cells each, under a header of words."""
    header, *rows = rows_of(lines)
    is_named = all(cell.text[0].isalpha() and "=" not in cell.text for cell in header)
    return is_named and all(len(row) in (len(header), len(header) + 1) for row in rows)
