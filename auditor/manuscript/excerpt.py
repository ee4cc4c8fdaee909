"""Text that is cut from a file and read on its own, such as a grid table's cell or a JSON string."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from auditor.manuscript.document import Segment, typed_spans
from auditor.manuscript.source import Place, SourceText, Span

Piece = tuple[str, Span]  # text, and where it was typed

_ESCAPE = re.compile(r"""(?:\\u[0-9a-fA-F]{4})+|\\[\\/"'nrtbf]""")
_ESCAPED = {"n": "\n", "t": "\t", "r": "", "b": "", "f": ""}


@dataclass(frozen=True, eq=False)
class Excerpt(SourceText):
    """A source whose characters keep their places in the sources that they were cut from."""

    segments: list[Segment] = field(default_factory=list)

    def typed(self, start: int, end: int) -> list[Span]:
        if start < end:
            return typed_spans(self.segments, len(self.text), start, end)
        if start < len(self.text):
            following = self.typed(start, start + 1)[0]
            return [following._replace(end=following.start)]
        last = self.segments[-1]
        return last.source.typed(last.end, last.end)

    def place(self, offset: int) -> Place:
        return self.typed(offset, offset)[0].place


def excerpt(pieces: Iterable[Piece]) -> Span:
    """The pieces as one text. There must be at least one."""
    texts: list[str] = []
    segments: list[Segment] = []
    length = 0
    for text, span in pieces:
        if text or not segments:
            segments.append(Segment(length, *span))
            texts.append(text)
            length += len(text)
    return whole(Excerpt(segments[0].source.file, "".join(texts), segments=segments))


def whole(source: SourceText) -> Span:
    """All of a source."""
    return Span(source, 0, len(source.text))


def part(span: Span, start: int, end: int | None = None) -> Span:
    """The span of `span.text[start:end]`."""
    start, end, _ = slice(start, end).indices(span.end - span.start)
    return Span(span.source, span.start + start, span.start + max(start, end))


def stripped(span: Span) -> Span:
    """The span without the white space at its ends."""
    text = span.text
    return part(span, len(text) - len(text.lstrip()), len(text.rstrip()))


def lines_of(span: Span) -> list[Span]:
    """Each line, without its line end."""
    return [part(span, *line.span()) for line in re.finditer(r"(?m)^.*", span.text)]


def joined(lines: list[Span]) -> Span:
    """These lines as one text."""
    if len(lines) == 1:
        return lines[0]
    pieces: list[Piece] = []
    for line in lines:
        pieces += [(line.text, line), ("\n", line._replace(start=line.end))]
    return excerpt(pieces[:-1])


def dedented(lines: list[Span]) -> list[Span]:
    """The lines without the indentation that they share."""
    texts = [line.text for line in lines]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text.strip()), default=0)
    return [part(line, indent) for line in lines]


def replaced(span: Span, pattern: re.Pattern[str], replacement: str) -> Span:
    """The text, with something else in the place of each match."""
    pieces: list[Piece] = []
    position = 0
    for found in pattern.finditer(span.text):
        before = part(span, position, found.start())
        pieces += [(before.text, before), (replacement, part(span, *found.span()))]
        position = found.end()
    rest = part(span, position)
    return excerpt([*pieces, (rest.text, rest)]) if pieces else span


def unescaped(span: Span) -> Iterator[Piece]:
    """The inside of a string with backslash escapes, as JSON, YAML and R write them."""
    text, position = span.text, 0
    for escape in _ESCAPE.finditer(text):
        yield text[position : escape.start()], part(span, position, escape.start())
        if escape[0][1] == "u":
            meaning = bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be", "replace")
        else:
            meaning = _ESCAPED.get(escape[0][1], escape[0][1])
        yield meaning, part(span, *escape.span())
        position = escape.end()
    yield text[position:], part(span, position)
