"""LaTeX: follows \\input, expands the author's macros and numbers the sections."""

from __future__ import annotations

import os
import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pylatexenc import latexwalker as nodes

from auditor.manuscript import latex_commands as commands
from auditor.manuscript import latex_source
from auditor.manuscript.blocks import Block, skipped, unmarked
from auditor.manuscript.latex_paragraphs import Paragraphs
from auditor.manuscript.latex_source import BEGIN, END, argument
from auditor.manuscript.latex_switches import Switches
from auditor.support import files, limits
from auditor.support.errors import FileError

_ROMAN = [
    ten + one
    for ten in ("", "X", "XX")
    for one in ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
]
_STEPS_PER_CHARACTER = 2  # what ordinary macros never reach, and a macro bomb soon does
_PART_OF_TEX = ("glyphtounicode", "epsf")


class _Origin(NamedTuple):
    file: str
    line_at: Callable[[int], int]
    inline: bool = False  # a macro's body, which counts as written where the macro is used


class _Macro(NamedTuple):
    arguments: int
    default: str | None  # of the first argument, which makes it optional
    body: str


def blocks(text: str, path: Path, name: str, boundary: Path) -> list[Block]:
    reader = _Reader(path.parent, name, boundary)
    try:
        reader.read_file(text, name)
    except RecursionError:
        raise FileError(f"{name} is nested deeper than the limit of {limits.NESTING} levels.") from None
    if reader.switches.hidden:
        raise FileError(f"{name}: an \\if has no \\fi, which would hide the rest of the text.")
    reader.text.end()
    return reader.text.blocks


class _Reader:
    def __init__(self, folder: Path, name: str, boundary: Path) -> None:
        self.text = Paragraphs()
        self.switches = Switches()
        self._boundary = boundary
        self._folders = [(boundary, ""), (folder, posixpath.dirname(name))]  # to look in, the last first
        self._macros: dict[str, _Macro] = {}
        self._parsed: dict[str, list[Any]] = {}
        self._counters = [0] * len(commands.SECTION_LEVELS)
        self._appendix = self._ended = False
        self._file_starts: list[int] = []  # how many blocks there were when each open file began
        self._open_tables = self._depth = self._characters = self._steps = 0
        self._allowance = 200_000

    def read_file(self, text: str, name: str, origin: _Origin | None = None) -> None:
        try:
            text = latex_source.prepared(unmarked(text))
        except ValueError as error:
            raise FileError(f"{name}:{error}") from None
        breaks = [match.start() for match in re.finditer("\n", text)]
        if text not in self._parsed:
            self._allowance += _STEPS_PER_CHARACTER * len(text)
        self._file_starts.append(len(self.text.blocks))
        self._read(text, origin or _Origin(name, lambda position: 1 + bisect_left(breaks, position)))
        self._file_starts.pop()
        self._ended = False

    def _read(self, text: str, origin: _Origin) -> None:
        self._characters += len(text)
        self._depth += 1
        too_large = self._characters > limits.MANUSCRIPT_BYTES or self._steps > self._allowance
        if too_large or self._depth > limits.NESTING:
            raise FileError(
                f"{origin.file}:{origin.line_at(0)}: macros and \\input expand past the limit of "
                f"{limits.MANUSCRIPT_BYTES // limits.MIB} MiB or {limits.NESTING} levels. "
                "Does one include itself?"
            )
        if text not in self._parsed:
            self._steps += len(text)
            try:
                self._parsed[text] = latex_source.parse(text, strict=not origin.inline)
            except (nodes.LatexWalkerError, IndexError, TypeError, ValueError, AttributeError) as error:
                place = f"{origin.file}:{origin.line_at(getattr(error, 'pos', 0) or 0)}"
                raise FileError(f"{place}: this LaTeX cannot be read. Is a brace missing?") from None
        self._walk(self._parsed[text], origin)
        self._depth -= 1

    def _write(self, text: str, origin: _Origin, position: int) -> None:
        self.text.write(
            text.replace("\n", " ") if origin.inline else text, origin.file, origin.line_at(position)
        )

    def _walk(self, siblings: list[Any] | None, origin: _Origin) -> None:
        pending = [node for node in reversed(siblings or ()) if node]
        while pending and not self._ended:
            node = pending.pop()
            self._steps += 1
            if (
                isinstance(node, nodes.LatexMacroNode) and self.switches.takes(node.macroname)
            ) or self.switches.hidden:
                continue
            if isinstance(node, nodes.LatexCharsNode):
                self._write(node.chars, origin, node.pos)
            elif isinstance(node, nodes.LatexMacroNode):
                self._command(node, pending, origin)
            elif not isinstance(node, nodes.LatexCommentNode):
                self._write("{", origin, node.pos)
                self._walk(node.nodelist, origin)
                self._write("}", origin, node.pos + node.len - 1)

    def _command(self, node: Any, following: list[Any], origin: _Origin) -> None:
        name = node.macroname
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        line = origin.line_at(node.pos)
        here = _Origin(origin.file, lambda _: line, inline=True)
        if name in commands.CITATIONS:
            self._write(skipped("[ref]"), origin, node.pos)
        elif name == "\\" and self._open_tables:
            self.text.end()  # a row is a paragraph, so that a `context` ties a number to it
        elif name in commands.SILENT or name == "\\":
            self._write(" ", origin, node.pos)
        elif name in self._macros and not arguments:
            self._read(self._expansion(self._macros[name], following), here)
            self._write(node.macro_post_space, origin, node.pos + node.len - len(node.macro_post_space))
        elif name == "appendix":
            self._appendix, self._counters = True, [0] * len(self._counters)
        elif not arguments:
            self._write(node.latex_verbatim(), origin, node.pos)
        elif name.startswith(BEGIN) or name == END:
            self._write(" ", origin, node.pos)
            self._environment(argument(arguments[0]), name != END, here)
        elif name in commands.DEFINITIONS or name == "let":
            self._define(name, [part and argument(part) for part in arguments])
        elif name in commands.INCLUDES:
            self._include(name, [argument(part).strip() for part in arguments[-2:]], here)
        elif name in commands.SECTION_LEVELS:
            self._section(commands.SECTION_LEVELS[name], arguments, following, origin)
        elif name in commands.FRONT_MATTER:
            self._front_matter(name, True, here)
            self._walk(arguments[-1:], origin)
            self._front_matter(name, False, here)

    def _environment(self, name: str, begins: bool, origin: _Origin) -> None:
        if name == "document" and begins:
            self.text.end()
            found, start = (
                self.text.blocks,
                self._file_starts[-1],
            )  # what this file has given so far is preamble
            found[start:] = [
                made for made in found[start:] if made.section.name.lower() in commands.FRONT_MATTER
            ]
        elif name == "document":
            self._ended = True
        elif name == "abstract":
            self._front_matter(name, begins, origin)
        elif name in commands.TABLES:
            self.text.end()
            self._open_tables = max(0, self._open_tables + (1 if begins else -1))
        elif name in commands.FLOATS and begins:
            self.text.end()
            self.text.outline.leave_bibliography()

    def _front_matter(self, name: str, begins: bool, origin: _Origin) -> None:
        self.text.end()
        if begins:
            self.text.outline.enter(1, name.capitalize())
            self._write(name.capitalize(), origin, 0)
            self.text.end(heading=True)
        else:
            self.text.outline.leave(1)

    def _define(self, command: str, arguments: list[Any]) -> None:
        if command == "let":
            new, old = (str(part).removeprefix("\\") for part in arguments)
            if old in self._macros:
                self._macros[new] = self._macros[old]
            return
        _, macro, count, default, body = arguments
        name = str(macro).strip().removeprefix("\\")
        if command != "providecommand" or name not in self._macros:
            self._macros[name] = _Macro(
                int(count[0]) if count and count.isdecimal() else 0, default, body or ""
            )

    @staticmethod
    def _expansion(macro: _Macro, following: list[Any]) -> str:
        values = [] if macro.default is None else [macro.default]
        if (
            values
            and following
            and (given := re.fullmatch(r"\[([^\]]*)\]", getattr(following[-1], "chars", "")))
        ):
            values = [given[1]]
            following.pop()
        while len(values) < macro.arguments and following:
            if not isinstance(following[-1], nodes.LatexGroupNode | nodes.LatexMacroNode):
                break
            values.append(argument(following.pop()))
        if macro.body.count("#") * max(map(len, values), default=0) > limits.MANUSCRIPT_BYTES:
            raise RecursionError
        return re.sub(r"#([1-9])", lambda match: "".join(values[int(match[1]) - 1 :][:1]), macro.body)

    def _include(self, command: str, parts: list[str], origin: _Origin) -> None:
        def expanded(match: re.Match[str]) -> str:
            return self._macros[match[1]].body if match[1] in self._macros else match[0]

        target = re.sub(r"\\([A-Za-z]+)(?:\{\})?", expanded, posixpath.join(*parts)).strip('"')
        subject = f"{origin.file}:{origin.line_at(0)}: \\{command}{{{target}}}"
        for folder, prefix in reversed(self._folders):
            for relative in (f"{target}.tex", target):
                path = Path(os.path.realpath(folder / relative))
                if not path.is_relative_to(self._boundary):
                    if folder == self._folders[-1][0]:
                        raise FileError(f"{subject} leads outside the project, so it is not read.")
                elif os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
                    name = posixpath.normpath(posixpath.join(prefix, relative))
                    self._read_included(
                        path, name, origin, own_folder=command.endswith(("import", "subfile"))
                    )
                    return
        if target not in _PART_OF_TEX and command != "InputIfFileExists":
            raise FileError(f"{subject} names no file, so its numbers cannot be checked.")

    def _read_included(self, path: Path, name: str, origin: _Origin, *, own_folder: bool) -> None:
        text, depth = files.read_text(path, name, limits.MANUSCRIPT_BYTES), len(self._folders)
        self._folders += [(path.parent, posixpath.dirname(name))] * own_folder
        # A file that holds just a number is part of the sentence around it.
        if len(text) < 100 and "\n" not in text.strip() and not re.search("section|begin|input", text):
            self.read_file(text.strip(), name, origin)
        else:
            self.text.end()
            self.read_file(text, name)
        del self._folders[depth:]

    def _section(self, level: int, arguments: list[Any], following: list[Any], origin: _Origin) -> None:
        star, _, title = arguments
        self.text.end()
        names = re.findall(r"\\label\{([^{}]*)\}", argument(title))
        for node in reversed(following[-4:]):
            if getattr(node, "macroname", "") == "label" and node.nodeargd:
                names.append(argument(node.nodeargd.argnlist[-1]))
            elif not isinstance(node, nodes.LatexCommentNode) and getattr(node, "chars", "x").strip():
                break
        if star is None and level < commands.SECTION_LEVELS["paragraph"]:
            self._counters[level:] = [self._counters[level] + 1] + [0] * (len(self._counters) - level - 1)
            names += self._numberings(self._counters[0 if self._counters[0] else 1 : level + 1])
        # The title is set first, since it may use macros, and then becomes the section's name.
        found, outline, start = self.text.blocks, self.text.outline, len(self.text.blocks)
        outline.enter(level, "")
        self._walk([title], origin)
        self.text.end(heading=True)
        outline.enter(level, " ".join(heading.text for heading in found[start:]).strip().rstrip("."), names)
        found[start:] = [heading._replace(section=outline.current) for heading in found[start:]]

    def _numberings(self, counts: list[int]) -> list[str]:
        """2.1, and II.1 or II.A as physics journals print it. An appendix is A.1."""
        top, *rest = counts
        letters = [chr(ord("A") + (count - 1) % 26) for count in counts]
        tops = [letters[0]] if self._appendix else [str(top), *_ROMAN[top : top + 1]]
        numberings = [".".join([first, *map(str, rest)]) for first in tops]
        return numberings + ([".".join([tops[-1], letters[1], *map(str, rest[1:])])] if rest else [])
