"""The characters of a paragraph, and the element that holds each. They lead from a span back to its runs."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from auditor.manuscript.readers.symbol_font import FROM_PRIVATE_USE, IN_SYMBOL_FONT
from auditor.manuscript.readers.word.package import Element, Package, accepted, attribute, tag
from auditor.manuscript.source import Span

_SIGNS = {"tab": "\t", "ptab": "\t", "br": " ", "cr": " ", "noBreakHyphen": "-"}
PICTURES = ("drawing", "pict", "object")


class Stretch(NamedTuple):
    """The characters `text[start:end]` of an element in a run: a w:t, an m:t, or a sign such as w:sym."""

    element: Element
    start: int
    end: int


def characters(element: Element) -> Iterator[tuple[Element, str]]:
    """Each element of a paragraph that holds characters, with them. Those of text boxes are left out."""
    for item in accepted(element):
        name = tag(item)
        if name == "t":
            yield item, (item.text or "").translate(FROM_PRIVATE_USE)
        elif name == "sym":
            yield item, _symbol(item)
        elif name in _SIGNS:
            yield item, _SIGNS[name]
        elif name not in PICTURES and not name.endswith("Pr"):
            yield from characters(item)


def _symbol(element: Element) -> str:
    try:
        sign = chr(int(attribute(element, "char"), 16) % 0x100)
    except ValueError:
        return " "
    if attribute(element, "font").lower() == "symbol":
        return sign.translate(IN_SYMBOL_FONT)
    return "•"


def stretches(package: Package, span: Span) -> list[Stretch]:
    """Where a span of a Word manuscript stands in the XML of its file, in order."""
    part, _, index = span.source.part.rpartition("#")
    paragraph = package.paragraphs(part)[int(index)]
    found, offset = [], 0
    for element, text in characters(paragraph):
        start, end = max(span.start - offset, 0), min(span.end - offset, len(text))
        if start < end:
            found.append(Stretch(element, start, end))
        offset += len(text)
    return found
