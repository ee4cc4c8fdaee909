"""The text that is parsed: a file without its comments, and with the files that it includes in place."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from auditor.manuscript.excerpt import Piece, excerpt, part, whole
from auditor.manuscript.source import SourceText, Span
from auditor.support import files, limits, paths
from auditor.support.errors import FileError

# Quarto's shortcode, knitr's child chunk, MyST's directive, MkDocs' snippet,
# and the lines of pandoc-include, Jekyll and mdBook.
INCLUDE = re.compile(
    r"""\{\{<\s*include\s+["']?(?P<quarto>[^"'>\n]*[^"'>\s])["']?\s*>\}\}
    | ^```+\ ?\{r\b[^\n]{0,300}?\bchild\ ?=\ ?["'](?P<knitr>[^"'\n]+)["'](?![^\n]*\beval\b)[^\n]*\n\s*```+$
    | ^```+\ ?\{r\b(?![^\n]*\beval\b)[^\n]*\n\#\|\ child:\ *["']?(?P<option>[^"'\s\[]+)["']?\n\s*```+$
    | ^(?:!|\{%\ *|\{\{\#)include(?:_relative)?\ +["']?(?P<line>[^"'\s{}%]+)["']?\ *(?:%\}|\}\})?$
    | ^```+\{include\}\ +(?P<myst>\S+)\n```+$
    | ^--8<--\ +"(?P<mkdocs>[^"\n]+)"$""",
    re.MULTILINE | re.VERBOSE,
)
_SPECIAL = re.compile(
    rf"""(?=[-!<`~{{\\\ \t])(?: {INCLUDE.pattern}
    | (?P<code>^[\ \t]*+(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+)(?s:.*?)
        (?:^[\ \t]*+(?P=fence)[`~]*[\ \t]*$|\Z)
      | (?<!`)(?P<ticks>`++)[^\n]{{1,2000}}?(?<!`)(?P=ticks)(?!`) | \\[<`{{])
    | (?P<opening><!--|\{{--|\{{>>|\{{~~|\{{\+\+|\{{==))""",
    re.MULTILINE | re.VERBOSE,
)
# Comments, and the tracked changes of CriticMarkup, which are taken as accepted.
_CLOSING = {"<!--": "-->", "{--": "--}", "{>>": "<<}", "{~~": "~~}", "{++": "++}", "{==": "==}"}


class Includer:
    """Follows includes inside the project. One that it cannot follow stays, for the writer to list."""

    def __init__(self, folder: Path, root: Path, files_read: list[str]) -> None:
        self.folder = folder
        self.root = root
        self.causes: dict[str, str] = {}  # why an include stayed, by its text
        self._files_read = files_read
        self._open: list[str] = []
        self._size = 0

    def expanded(self, text: Span) -> Span:
        """The text as the parser should see it."""
        pieces = list(self._pieces(text))
        if len(pieces) == 1:
            return pieces[0][1]
        return excerpt(pieces)

    def name_of(self, target: str, folder: Path | None = None) -> str:
        """The path from the project's root to a file that the text names."""
        if target.startswith("/"):
            folder, target = self.root, target[1:]
        location = (folder or self.folder) / target
        return Path(os.path.relpath(location, self.root)).as_posix()

    def load(self, name: str) -> Span:
        """The text of a project's file, which counts towards the manuscript's size."""
        text = files.read_text(paths.inside(self.root, name), name, limits.MANUSCRIPT_BYTES)
        if name not in self._files_read:
            self._files_read.append(name)
        return whole(SourceText(name, text))

    def _pieces(self, span: Span) -> Iterator[Piece]:
        text, kept_from, position = span.text, 0, 0
        self._size += max(len(text), limits.INCLUDE_BYTES)
        files.check_size(f"{self._files_read[0]}, with all it includes,", self._size, limits.MANUSCRIPT_BYTES)
        last_closing = {closing: text.rfind(closing) for closing in _CLOSING.values()}
        while found := _SPECIAL.search(text, position):
            position = found.end()
            if found["code"] or (found["opening"] and last_closing[_CLOSING[found[0]]] < position):
                continue
            if found["opening"]:
                end = text.index(_CLOSING[found[0]], position)
                replacement = _accepted(found[0], part(span, position, end))
                position = end + len(_CLOSING[found[0]])
                if not replacement:
                    position = _after_comment(text, found.start(), position)
            else:
                replacement = self._included(part(span, *found.span()), found[str(found.lastgroup)])
            yield text[kept_from : found.start()], part(span, kept_from, found.start())
            yield from replacement
            kept_from = position
        yield text[kept_from:], part(span, kept_from)

    def _included(self, command: Span, target: str) -> list[Piece]:
        # Quarto looks beside the main file, and knitr beside the file that includes.
        name = self.name_of(target)
        if self._open and not (self.root / name).exists():
            name = self.name_of(target, (self.root / self._open[-1]).parent)
        try:
            if name in self._open or len(self._open) >= limits.NESTING:
                raise FileError(f"{name} includes itself, or lies too many includes deep.")
            text = self.load(name)
        except FileError as error:
            self.causes[command.text] = str(error)
            return [(command.text, command)]
        self._open.append(name)
        pieces = list(self._pieces(text))
        self._open.pop()
        return pieces


def _accepted(opening: str, inside: Span) -> list[Piece]:
    if opening == "{~~":
        inside = part(inside, len(inside.text) - len(inside.text.rpartition("~>")[2]))
    elif opening not in ("{++", "{=="):
        return []
    return [(inside.text, inside)]


def _after_comment(text: str, start: int, end: int) -> int:
    """Where the text goes on. A comment that starts its line leaves no indentation and no empty line."""
    if start and text[start - 1] != "\n":
        return end
    space = re.compile(r"[ \t]*(?:\n(?=[\w|]))?").match(text, end)
    return space.end() if space else end
