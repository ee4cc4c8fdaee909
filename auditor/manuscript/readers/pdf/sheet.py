"""What is drawn on a page. Lengths are in points, and y grows down the page as its text is read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

UNKNOWN_GLYPH = "\ufffd"
NO_TEXT = "The page has no text. It may be a scan, or a picture."


class Box(NamedTuple):
    """A rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, other: Box, margin: float = 0) -> bool:
        """Whether the middle of the other box lies in this one, or within a margin of it."""
        x, y = (other.left + other.right) / 2, (other.top + other.bottom) / 2
        return (
            self.left - margin <= x <= self.right + margin and self.top - margin <= y <= self.bottom + margin
        )

    def is_in_line_with(self, other: Box) -> bool:
        """Whether one stands above the other, at least in part."""
        return self.left < other.right and other.left < self.right


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class PdfWord(NamedTuple):
    """Glyphs without a space, in one font on one baseline. They are `page.text[start:end]`."""

    text: str
    start: int
    end: int
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    italic: bool

    @property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.75 * self.size, self.right, self.baseline + 0.2 * self.size)


@dataclass
class Sheet:
    """The text of a page that runs in one direction, in the order that it is drawn, and the page's art."""

    page: int
    box: Box
    words: list[PdfWord] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)  # horizontal lines
    shapes: list[Box] = field(default_factory=list)  # rectangles, which may be bars or a table's shading
    drawings: list[Box] = field(default_factory=list)  # images and curves
    graphics: list[Box] = field(default_factory=list)  # included files, which bring their own text


@dataclass
class Page:
    """A page, with one sheet for each direction of text. The main one comes first."""

    number: int
    text: str = ""  # one character for each that pdfium counts, so an offset finds its box
    sheets: list[Sheet] = field(default_factory=list)
    doubt: str = ""  # why numbers on it may be missing or wrong
