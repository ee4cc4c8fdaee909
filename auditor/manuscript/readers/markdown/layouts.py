"""Cuts the lines of a table into cells: pandoc's four kinds of table, and HTML's."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from auditor.manuscript.excerpt import dedented, joined, part, stripped
from auditor.manuscript.source import Span
from auditor.support import limits

DASHES = re.compile(r"-{2,}(?: +-+)*")
GRID_BORDER = re.compile(r"\+(?:[-=:]+\+)+")
FORMULA = r"\$(?!\s)(?P<inside>(?:`[^`]*`|[^$\\`]|\\[\s\S]){1,2000}+)(?<!\s)\$(?!\d)"
_PIPE = re.compile(rf"\\.|`[^`]*`|(?<![\w])(?!\$[^$]*\ \|\ ){FORMULA}|(?P<pipe>\|)")
_HTML_TAG = re.compile(r"<(/?)(table|tr|td|th|caption|thead|tbody|tfoot)\b([^<>]*)>", re.IGNORECASE)


class TypedCell(NamedTuple):
    """A cell's Markdown, and how many columns and rows it spans."""

    text: Span
    columns: int = 1
    rows: int = 1


class Layout(NamedTuple):
    """A table's cells. `header_rows` is None where the table does not say."""

    rows: list[list[TypedCell]]
    header_rows: int | None = None
    caption: Span | None = None


def is_pipe_rule(line: str) -> bool:
    """Whether this is the line under a pipe table's header."""
    return "|" in line and "-" in line and not line.strip("|+-: \t") and not line.startswith(("+", "- "))


def pipe_table(lines: list[Span]) -> Layout:
    """A table with | between its cells."""
    header, _, *body = lines
    return _with_header([_piped_cells(header)], [_piped_cells(line) for line in body])


def _piped_cells(line: Span) -> list[TypedCell]:
    line = stripped(line)
    pipes = [found.start() for found in _PIPE.finditer(line.text) if found["pipe"]]
    cuts = sorted({-1, *pipes, len(line.text)})
    cells = [part(line, left + 1, right) for left, right in pairwise(cuts)]
    if line.text.startswith("|"):
        del cells[0]
    if cells and not cells[-1].text:
        del cells[-1]
    return [TypedCell(stripped(cell)) for cell in cells]


def _with_header(header: list[list[TypedCell]], body: list[list[TypedCell]]) -> Layout:
    if any(cell.text.text.strip() for row in header for cell in row):
        return Layout(header + body, len(header))
    return Layout(body)


def dashed_table(lines: list[Span]) -> Layout:
    """A simple or multiline table. In the latter, empty lines part the rows."""
    dashed = [index for index, line in enumerate(lines) if DASHES.fullmatch(line.text.strip())]
    rule = next(index for index in dashed if " " in lines[index].text.strip())
    starts = [dashes.start() for dashes in re.finditer("-+", lines[rule].text)]
    header = [line for index, line in enumerate(lines[:rule]) if index not in dashed]
    body = [line for index, line in enumerate(lines) if index > rule and index not in dashed]
    is_multiline = dashed[0] < rule or any(not line.text.strip() for line in body)
    rows: list[list[Span]] = [[]]
    for line in body:
        if line.text.strip():
            rows[-1].append(line)
        if not (is_multiline and line.text.strip()):
            rows.append([])
    header_cells = [_aligned_cells(header, starts)] if header else []
    return _with_header(header_cells, [_aligned_cells(row, starts) for row in rows if row])


def _aligned_cells(lines: list[Span], starts: list[int]) -> list[TypedCell]:
    columns: list[list[Span]] = [[] for _ in starts]
    for line in lines:
        text = line.text
        cuts = [0, *(_word_start(text, start) for start in starts[1:]), len(text)]
        for column, (left, right) in zip(columns, pairwise(cuts), strict=True):
            column.append(stripped(part(line, left, right)))
    return [TypedCell(joined(column)) for column in columns]


def _word_start(text: str, offset: int) -> int:
    """A number that overhangs its column stays whole."""
    if offset >= len(text) or text[offset].isspace():
        return offset
    return text.rfind(" ", 0, offset) + 1


def grid_table(lines: list[Span]) -> Layout:
    """A table drawn with +, - and |, whose cells may span and hold blocks."""
    lines = [stripped(line) for line in lines]
    texts = [line.text for line in lines]
    borders = [index for index, text in enumerate(texts) if re.search(r"\+[-=:]{2,}\+", text)]
    if len({len(text) for text in texts}) > 1 or borders[-1:] != [len(lines) - 1] or borders[0]:
        return Layout([_piped_cells(line) for line in lines if line.text.startswith("|")])
    corners = (found for index in borders for found in re.finditer(r"\+(?=[-=:])|(?<=[-=:])\+", texts[index]))
    edges = sorted({corner.start() for corner in corners})
    rows: list[list[TypedCell]] = [[] for _ in borders[1:]]
    taken: set[tuple[int, int]] = set()
    for row, top in enumerate(borders[:-1]):
        for column, left in enumerate(edges[:-1]):
            if (row, column) in taken:
                continue
            right = column + 1
            while right < len(edges) - 1 and texts[top + 1][edges[right]] not in "|+":
                right += 1
            bottom = row + 1
            while bottom < len(borders) - 1 and texts[borders[bottom]][left : edges[right]].strip("+-=:"):
                bottom += 1
            taken |= {(down, across) for down in range(row, bottom) for across in range(column, right)}
            inside = [part(line, left + 1, edges[right]) for line in lines[top + 1 : borders[bottom]]]
            if inside:
                rows[row].append(TypedCell(joined(dedented(inside)), right - column, bottom - row))
    header_rows = next((row for row, index in enumerate(borders[:-1]) if row and "==" in texts[index]), None)
    return Layout(rows, header_rows)


def html_table(table: Span) -> Layout:
    """A table of HTML, whose end tags may be left out. The cells of an inner table join their row."""
    rows: list[list[TypedCell]] = [[]]
    header_rows, caption = None, None
    for tag, following in pairwise(_HTML_TAG.finditer(table.text)):
        name, content = tag[1] + tag[2].lower(), stripped(part(table, tag.end(), following.start()))
        if name == "tr" and rows[-1]:
            rows.append([])
        elif name == "/thead" and rows[-1]:
            header_rows = len(rows)
        if name == "caption":
            caption = content
        elif name in ("td", "th") or content.text:
            rows[-1].append(
                TypedCell(content, _span_count("colspan", tag[3]), _span_count("rowspan", tag[3]))
            )
    return Layout(rows, header_rows, caption)


def _span_count(name: str, attributes: str) -> int:
    count = re.search(rf"""{name}\s*=\s*["']?([1-9]\d{{0,5}})""", attributes, re.IGNORECASE)
    if count:
        return min(int(count[1]), limits.CELL_SPAN)
    return 1
