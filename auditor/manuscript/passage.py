"""The text of one block while it is being written."""

from __future__ import annotations

import re

from auditor.manuscript.document import Mark, Segment, Style
from auditor.manuscript.source import SourceText, Span

_AS_SPACES = str.maketrans("\n\t\r\f", "    ")
_SPACES = re.compile("(?<= ) +")


class Passage:
    """Keeps one space between words and none at the ends, without losing any character's place."""

    def __init__(self) -> None:
        self.length = 0
        self.last = " "  # the last character
        self._pieces: list[str] = []
        self._segments: list[Segment] = []
        self._marks: list[Mark] = []
        self._open: list[tuple[Style, int]] = []

    def write(self, text: str, source: SourceText, start: int, end: int, use: Span | None) -> None:
        """Appends text that was typed as `source.text[start:end]`."""
        if not text.isprintable():
            text = text.translate(_AS_SPACES)
        if "  " not in text and not (self.last == " " and text.startswith(" ")):
            self._append(text, source, start, end, use)
        elif len(text) != end - start:
            self._append(_SPACES.sub("", self.last + text)[1:], source, start, end, use)
        else:
            kept_from = 0
            for surplus in _SPACES.finditer(self.last + text):
                until = surplus.start() - 1
                self._append(text[kept_from:until], source, start + kept_from, start + until, use)
                kept_from = surplus.end() - 1
            self._append(text[kept_from:], source, start + kept_from, end, use)

    def _append(self, text: str, source: SourceText, start: int, end: int, use: Span | None) -> None:
        if text:
            self._segments.append(Segment(self.length, source, start, end, use))
            self._pieces.append(text)
            self.length += len(text)
            self.last = text[-1]

    def insert(self, text: str) -> None:
        """Appends text that nobody typed, at the place where the text so far ends."""
        if self._segments:
            _, source, _, end, use = self._segments[-1]
            self.write(text, source, end, end, use)

    def trim(self) -> None:
        """Takes back a space at the end."""
        if self.last != " " or not self._pieces:
            return
        piece, segment = self._pieces.pop(), self._segments.pop()
        end = segment.end - 1 if segment.end - segment.start == len(piece) else segment.end
        self.length = segment.at
        self.last = self._pieces[-1][-1] if self._pieces else " "
        self._append(piece[:-1], segment.source, segment.start, end, segment.use)
        self._open = [(style, min(start, self.length)) for style, start in self._open]
        for index in reversed(range(len(self._marks))):
            if self._marks[index].end <= self.length:
                break
            self._marks[index] = self._marks[index]._replace(end=self.length)

    def open(self, style: Style) -> None:
        """Starts a style."""
        self._open.append((style, self.length))

    def close(self, style: Style, detail: str = "") -> None:
        """Ends the innermost stretch in this style, if there is one."""
        for index in reversed(range(len(self._open))):
            if self._open[index][0] is style:
                self._marks.append(Mark(self._open.pop(index)[1], self.length, style, detail))
                return

    def take(self) -> tuple[str, list[Segment], list[Mark]]:
        """Returns what was written, and starts afresh. Open styles go on."""
        self.trim()
        text, segments = "".join(self._pieces), self._segments
        marks = self._marks + [Mark(start, self.length, style) for style, start in self._open]
        self.length, self.last = 0, " "
        self._pieces, self._segments, self._marks = [], [], []
        self._open = [(style, 0) for style, _ in self._open]
        return text, segments, [mark for mark in marks if mark.start < mark.end]
