"""Where text was typed: a source, a span of it, and the place that a person looks up."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Place(NamedTuple):
    """Lines, columns, pages and paragraphs count from 1. A column counts characters."""

    file: str
    line: int
    column: int
    page: int | None = None
    paragraph: int | None = None

    def __str__(self) -> str:
        if self.page is None and self.paragraph is None:
            return f"{self.file}:{self.line}"
        return f"{self.file}, {self.within_file}"

    @property
    def within_file(self) -> str:
        """Such as "line 12" or "page 3"."""
        if self.page is not None:
            return f"page {self.page}"
        return f"line {self.line}" if self.paragraph is None else f"paragraph {self.paragraph}"

    def as_dict(self) -> dict[str, str | int]:
        """The fields that the file's format has, for JSON."""
        return {key: value for key, value in self._asdict().items() if value is not None}


@dataclass(frozen=True, eq=False)
class SourceText:
    """The characters of a text file, of one page of a PDF, or of one paragraph of a Word file.

    A text file's lines end in \\n here, and it has no byte order mark. `Span.as_saved` undoes both.
    """

    file: str
    text: str
    page: int | None = None
    paragraph: int | None = None
    part: str = ""  # where in the file its reader finds the text again, such as word/footnotes.xml

    @property
    def is_text_file(self) -> bool:
        return self.page is None and self.paragraph is None

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_end.end() for line_end in re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        """The place of the character at this offset."""
        line = bisect_right(self._line_starts, offset)
        return Place(self.file, line, offset - self._line_starts[line - 1] + 1, self.page, self.paragraph)

    def labelled(self, label: str) -> Span:
        """Words that stand for something here which has no text, such as a picture."""
        return Span(SourceText(self.file, label, self.page, self.paragraph), 0, len(label))

    def typed(self, start: int, end: int) -> list[Span]:
        """Where these characters stand in the file. Only an excerpt has them anywhere else."""
        return [Span(self, start, end)]


class Span(NamedTuple):
    """The characters `source.text[start:end]`."""

    source: SourceText
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def place(self) -> Place:
        return self.source.place(self.start)

    def as_saved(self, saved: SavedText) -> tuple[int, int]:
        """The span's offsets in its text file as saved."""
        return saved.offset(self.place), saved.offset(self.source.place(self.end))


class SavedText:
    """A text file as it is on disk, with its own line ends and byte order mark."""

    def __init__(self, data: bytes) -> None:
        self.text = data.decode("utf-8")
        first = len(self.text) - len(self.text.removeprefix("\ufeff"))
        self._line_starts = [first, *(line_end.end() for line_end in re.finditer("\r\n?|\n", self.text))]

    @property
    def normalized(self) -> str:
        """As a `SourceText` holds it."""
        return re.sub("\r\n?", "\n", self.text.removeprefix("\ufeff"))

    def offset(self, place: Place) -> int:
        """The offset in `text` of a line and column."""
        return self._line_starts[place.line - 1] + place.column - 1
