"""LaTeX, through pylatexenc: follows \\input, expands the author's macros and numbers the sections."""

from __future__ import annotations

import logging
import os
import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from pylatexenc import latexwalker as nodes

from auditor import files, limits
from auditor.errors import FileError
from auditor.manuscript import latex_commands as commands
from auditor.manuscript.blocks import Block, Outline, block, skipped, unmarked

logging.getLogger("pylatexenc").setLevel(logging.ERROR)

_COMMENT = r"\\[\\%]|%[^\n]*"  # matched first, so that nothing in a comment counts as a command
_UNREAD = re.compile(
    rf"""\\begin\{{(?P<name>(?:{"|".join(commands.VERBATIM_ENVIRONMENTS)})\*?)\}}.*?(?:\\end\{{(?P=name)\}}|\Z)
    | \\(?:{"|".join(commands.ADDRESSES)})\s*\{{[^{{}}\n]*\}}
    | \\cmidrule\s*(?:\[[^\]\n]*\])?(?:\([^)\n]*\))?\s*\{{[^{{}}\n]*\}}
    | \\iffalse\b(?:(?!\\if[a-z]|\\else\b|\\fi\b).)*\\(?:fi|else)\b
    | (?P<kept>\\verb\*?(?P<bar>\W)[^\n]*?(?P=bar)|{_COMMENT})""",
    re.VERBOSE | re.DOTALL,
)
_DEF = re.compile(r"\\[gex]?def\s*(\\[A-Za-z]+)\s*((?:#\d)*)\s*(?=\{)")
_BARE_INPUT = re.compile(r"\\input +([\w./-]+)")
_LENGTH = re.compile(
    r"""(?<![\d.])-?[\d.]{1,12}\s?\\(?:(?:text|line|column|paper)(?:width|height)|baselineskip|hsize)\b
    | \\(?:[vh]skip|kern|[a-z]{1,20}(?:sep|skip|indent|width|penalty)|looseness)
      \s*=?\s*-?[\d.]+\s?(?:pt|e[mx]|[cm]m|in)?
    | (?<![\w.])-?[\d.]{1,12}(?:pt|em|ex)\b""",
    re.VERBOSE,
)
_ROMAN = [ten + one for ten in ("", "X", "XX") for one in ",I,II,III,IV,V,VI,VII,VIII,IX".split(",")]  # noqa: SIM905
_EXPANSIONS_PER_CHARACTER = 2  # what ordinary macros never reach, and a macro bomb soon does


class _Origin(NamedTuple):
    file: str
    line_at: Callable[[int], int]
    inline: bool = False  # a macro's body, which counts as written where the macro is used


def blocks(text: str, path: Path, name: str, boundary: Path) -> list[Block]:
    reader = _Reader(path.parent, name, boundary)
    try:
        reader.read_file(text, name)
    except RecursionError:
        raise FileError(f"{name} is nested deeper than the limit of {limits.NESTING} levels.") from None
    reader.end_paragraph()
    return reader.blocks


def _argument(node: Any) -> str:
    text: str = node.latex_verbatim() if node else ""
    return text[1:-1] if isinstance(node, nodes.LatexGroupNode) else text.strip()


class _Reader:
    def __init__(self, folder: Path, name: str, boundary: Path) -> None:
        self.blocks: list[Block] = []
        self._folder = folder
        self._name = name
        self._boundary = boundary
        self._outline = Outline()
        self._macros: dict[
            str, tuple[int, str | None, str]
        ] = {}  # argument count, default of the first, body
        self._parsed: dict[str, list[Any]] = {}
        self._counters = [0] * len(commands.SECTION_LEVELS)
        self._appendix = False
        self._pieces: list[str] = []
        self._file, self._first_line, self._line = name, 1, 1
        self._depth = self._characters = self._steps = 0
        self._seen: set[str] = set()
        self._allowance = 200_000
        self._ended = False

    def read_file(self, text: str, name: str, origin: _Origin | None = None) -> None:
        text = _UNREAD.sub(lambda match: match["kept"] or " " + "%\n" * match[0].count("\n"), unmarked(text))
        text = _DEF.sub(
            lambda match: f"\\newcommand{match[1]}[{len(match[2]) // 2}]" + "\n" * match[0].count("\n"), text
        )
        text = _BARE_INPUT.sub(r"\\input{\1}", text)
        breaks = [match.start() for match in re.finditer("\n", text)]
        if text not in self._seen:
            self._seen.add(text)
            self._allowance += _EXPANSIONS_PER_CHARACTER * len(text)
        self._read(text, origin or _Origin(name, lambda position: 1 + bisect_left(breaks, position)))

    def _read(self, text: str, origin: _Origin) -> None:
        self._characters += len(text)
        self._depth += 1
        if (
            self._characters > limits.MANUSCRIPT_BYTES
            or self._depth > limits.NESTING
            or self._steps > self._allowance
        ):
            raise FileError(
                f"{origin.file}:{origin.line_at(0)}: macros and \\input expand past the limit of "
                f"{limits.MANUSCRIPT_BYTES // limits.MIB} MiB or {limits.NESTING} levels. "
                "Does one include itself?"
            )
        if text not in self._parsed:
            self._steps += len(text)
            try:
                walker = nodes.LatexWalker(text, latex_context=commands.context(), tolerant_parsing=True)
                self._parsed[text] = walker.get_latex_nodes()[0]
            except (nodes.LatexWalkerError, IndexError, TypeError, ValueError, AttributeError) as error:
                line = origin.line_at(getattr(error, "pos", 0) or 0)
                raise FileError(
                    f"{origin.file}:{line}: this LaTeX cannot be read. Is a brace missing?"
                ) from None
        self._walk(self._parsed[text], origin)
        self._depth -= 1

    def _write(self, text: str, origin: _Origin, position: int) -> None:
        line = origin.line_at(position)
        for i, part in enumerate(
            [text.replace("\n", " ")] if origin.inline else re.split(r"(\n(?:[ \t]*\n)+)", text)
        ):
            if i % 2:
                self.end_paragraph()
            elif self._pieces or part.strip():
                if origin.file != self._file or line < self._line:
                    self.end_paragraph()
                if not self._pieces:
                    self._file, self._first_line, self._line = origin.file, line, line
                self._pieces.append("\n" * (line - self._line) + part)
                self._line = line + part.count("\n")
            line += part.count("\n")

    def end_paragraph(self, *, heading: bool = False) -> None:
        text = _LENGTH.sub(lambda match: " " + "\n" * match[0].count("\n"), "".join(self._pieces))
        self._pieces = []
        made = block(
            text.replace("---", "—"), self._file, self._first_line, self._outline.current, heading=heading
        )
        if made.text.strip() and not self._outline.in_bibliography:
            self.blocks.append(made)

    def _walk(self, siblings: list[Any] | None, origin: _Origin) -> None:
        pending = [node for node in reversed(siblings or ()) if node]
        while pending and not self._ended:
            node = pending.pop()
            self._steps += 1
            if isinstance(node, nodes.LatexCharsNode):
                self._write(node.chars, origin, node.pos)
            elif isinstance(node, nodes.LatexGroupNode | nodes.LatexMathNode):
                opening, closing = ("$", "$") if isinstance(node, nodes.LatexMathNode) else node.delimiters
                self._write(opening, origin, node.pos)
                self._walk(node.nodelist, origin)
                self._write(closing, origin, node.pos + node.len - 1)
            elif isinstance(node, nodes.LatexEnvironmentNode):
                self._environment(node, origin)
            elif isinstance(node, nodes.LatexMacroNode):
                self._macro(node, pending, origin)

    def _environment(self, node: Any, origin: _Origin) -> None:
        name = node.environmentname
        if name == "document" and self._depth == 1:
            self._pieces = []
            self.blocks = [
                made for made in self.blocks if "abstract" in made.section.names
            ]  # the rest was preamble
            self._walk(node.nodelist, origin)
            self._ended = True
        elif name == "abstract":
            self._abstract(node.nodelist, origin)
        elif name.rstrip("*") not in commands.SILENT_ENVIRONMENTS:
            self._write(" ", origin, node.pos)
            self._walk(node.nodelist, origin)
            self._write(" ", origin, node.pos + node.len - 1)

    def _abstract(self, content: list[Any], origin: _Origin) -> None:
        self.end_paragraph()
        self._outline.enter(1, "Abstract")
        self.blocks.append(Block("Abstract", origin.file, self._line, self._outline.current, heading=True))
        self._walk(content, origin)
        self.end_paragraph()
        self._outline.leave(1)

    def _macro(self, node: Any, following: list[Any], origin: _Origin) -> None:
        name = node.macroname
        arguments = node.nodeargd.argnlist if node.nodeargd else []
        line = origin.line_at(node.pos)
        here = _Origin(origin.file, lambda _: line, inline=True)
        if name in commands.CITATIONS:
            self._write(skipped("[ref]"), origin, node.pos)
        elif name in commands.SILENT or name == "verb":
            self._write(" ; " if name == "\\" else " ", origin, node.pos)
        elif name in commands.DEFINITIONS and arguments:
            _, macro, count, default, body = arguments
            definition = (
                int(_argument(count)[:1]) if _argument(count).isdecimal() else 0,
                default and _argument(default),
            )
            if name != "providecommand" or _argument(macro).strip()[1:] not in self._macros:
                self._macros[_argument(macro).strip()[1:]] = (*definition, _argument(body))
        elif name in commands.INCLUDES and arguments:
            self._include(
                "/".join(_argument(part).strip() for part in arguments if part and _argument(part) != "*"),
                here,
            )
        elif name in commands.SECTION_LEVELS and arguments:
            self._section(commands.SECTION_LEVELS[name], arguments, following, origin)
        elif name == "abstract" and arguments:
            self._abstract(arguments, origin)
        elif name == "appendix":
            self._appendix, self._counters = True, [0] * len(self._counters)
        elif name in self._macros:
            self._read(self._expansion(name, following), here)
            self._write(node.macro_post_space, origin, node.pos + node.len - len(node.macro_post_space))
        else:
            self._write(node.latex_verbatim(), origin, node.pos)

    def _expansion(self, name: str, following: list[Any]) -> str:
        count, default, body = self._macros[name]
        values = [] if default is None else [default]
        if (
            values
            and following
            and (given := re.fullmatch(r"\[([^\]]*)\]", getattr(following[-1], "chars", "")))
        ):
            values = [given[1]]
            following.pop()
        while (
            len(values) < count
            and following
            and isinstance(following[-1], nodes.LatexGroupNode | nodes.LatexMacroNode)
        ):
            values.append(_argument(following.pop()))
        if body.count("#") * max(map(len, values), default=0) > limits.MANUSCRIPT_BYTES:
            raise RecursionError
        return re.sub(r"#([1-9])", lambda match: "".join(values[int(match[1]) - 1 :][:1]), body)

    def _include(self, target: str, origin: _Origin) -> None:
        place = f"{origin.file}:{origin.line_at(0)}"
        target = re.sub(
            r"\\([A-Za-z]+)(?:\{\})?",
            lambda match: self._macros.get(match[1], (0, None, match[0]))[2],
            target,
        )
        target = target.strip('"').replace("\0", "")
        folders = [(self._folder, posixpath.dirname(self._name)), (self._boundary, "")]
        if self._boundary == self._folder:
            folders.pop()
        for folder, prefix in folders:
            for relative in (f"{target}.tex", target):
                path = Path(os.path.realpath(folder / relative))
                if not path.is_relative_to(self._boundary):
                    if folder == self._folder:
                        raise FileError(
                            f"{place}: \\input{{{target}}} leads outside the project, so it is not read."
                        )
                elif os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on a name that is too long
                    name = posixpath.normpath(posixpath.join(prefix, relative))
                    text = files.read_text(path, name, limits.MANUSCRIPT_BYTES)
                    # A file that holds just a number is part of the sentence around it.
                    short = len(text) < 100 and "\n" not in text.strip() and "section" not in text
                    self.read_file(text.strip() if short else text, name, origin if short else None)
                    return
        if target not in ("glyphtounicode", "epsf"):  # these come with TeX
            raise FileError(f"{place}: \\input{{{target}}} names no file, so its numbers cannot be checked.")

    def _section(self, level: int, arguments: list[Any], following: list[Any], origin: _Origin) -> None:
        star, _, title = arguments
        self.end_paragraph()
        names = re.findall(r"\\label\{([^{}]*)\}", _argument(title))
        for node in reversed(following[-4:]):
            if getattr(node, "macroname", "") == "label" and node.nodeargd:
                names.append(_argument(node.nodeargd.argnlist[-1]))
            elif not isinstance(node, nodes.LatexCommentNode) and getattr(node, "chars", "x").strip():
                break
        if star is None and level < commands.SECTION_LEVELS["paragraph"]:
            self._counters[level:] = [self._counters[level] + 1] + [0] * (len(self._counters) - level - 1)
            names += self._numberings(self._counters[0 if self._counters[0] else 1 : level + 1])
        count = len(self.blocks)
        self._outline.enter(level, "")
        self._walk([title], origin)
        self.end_paragraph(heading=True)
        headings = self.blocks[count:]
        self._outline.enter(level, " ".join(heading.text for heading in headings).strip().rstrip("."), names)
        self.blocks[count:] = [heading._replace(section=self._outline.current) for heading in headings]

    def _numberings(self, counts: list[int]) -> list[str]:
        """2.1, and II.1 or II.A as physics journals print it. An appendix is A.1."""
        top, *rest = counts
        letters = [chr(ord("A") + (count - 1) % 26) for count in counts]
        tops = [letters[0]] if self._appendix else [str(top), *_ROMAN[top : top + 1]]
        numberings = [".".join([first, *map(str, rest)]) for first in tops]
        return numberings + ([".".join([tops[-1], letters[1], *map(str, rest[1:])])] if rest else [])
