"""Gathers the text that LaTeX would set into paragraphs, keeping each piece on its own line."""

from __future__ import annotations

import re

from auditor.manuscript.blocks import Block, Outline, block
from auditor.manuscript.latex_source import DOLLAR

_LENGTH = re.compile(
    r"""(?<![\d.])-?[\d.]{1,12}\s?\\(?:(?:text|line|column|paper)(?:width|height)|baselineskip|hsize)\b
    | \\(?:[vh]skip|kern|[a-z]{1,20}(?:sep|skip|indent|width|penalty)|looseness)
      \s*=?\s*-?[\d.]+\s?(?:pt|e[mx]|[cm]m|in)?
    | (?<![\w.])-?[\d.]{1,12}(?:pt|em|ex)\b""",
    re.VERBOSE,
)
_BLANK_LINES = re.compile(r"(\n(?:[ \t]*\n)+)")


class Paragraphs:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.outline = Outline()
        self._pieces: list[str] = []
        self._file, self._first_line, self._line = "", 1, 1

    def write(self, text: str, file: str, line: int) -> None:
        for position, part in enumerate(_BLANK_LINES.split(text)):
            if position % 2:
                self.end()
            elif self._pieces or part.strip():
                if file != self._file or line < self._line:
                    self.end()
                if not self._pieces:
                    self._file, self._first_line, self._line = file, line, line
                self._pieces.append("\n" * (line - self._line) + part)
                self._line = line + part.count("\n")
            line += part.count("\n")

    def end(self, *, heading: bool = False) -> None:
        if not self._pieces:
            return
        text = "".join(self._pieces).replace(DOLLAR, "$").replace("---", "—")
        text = _LENGTH.sub(lambda match: " " + "\n" * match[0].count("\n"), text)
        self._pieces = []
        made = block(text, self._file, self._first_line, self.outline.current, heading=heading)
        if made.text.strip() and not self.outline.is_bibliography(made.text):
            self.blocks.append(made)
