"""markdown-it's block parser, with the blocks that pandoc and Quarto add.

Each added rule says only where its block ends. The token's `meta["lines"]` holds where the lines are.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from auditor.manuscript.readers.markdown.includes import INCLUDE
from auditor.manuscript.readers.markdown.layouts import DASHES, GRID_BORDER, is_pipe_rule
from auditor.support import limits

# What opens a footnote, a definition, a caption, an admonition or an item of one of pandoc's own lists.
ITEM = re.compile(
    r"""\[\^(?P<note>[^\]\s]+)\]:[ \t]* | (?P<caption>(?:[Tt]able)?:[ \t]+) | ~[ \t]+(?!\d) | (?=!!!\ )
    | \((?:@[\w-]*|\#|[a-z]|[ivx]+|\d{1,2})\)[ \t]+ | (?:\#|[a-z]|[ivx]{2,})[.)][ \t]+""",
    re.VERBOSE,
)
_ENVIRONMENT = re.compile(r"\\begin\{([^{}]+)\}")
_RAW_ELEMENT = re.compile(r"<(script|style|pre|table|svg)\b", re.IGNORECASE)

Extent = Callable[[StateBlock, int, int], int | None]  # gives the line after the block, if one starts here


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _until_blank(state: StateBlock, start: int, end: int) -> int:
    return next((number for number in range(start, end) if state.isEmpty(number)), end)


def _until_closed(state: StateBlock, start: int, end: int, opening: str, closing: str) -> int | None:
    # Remembering what never closes keeps a file full of such openings from being searched again and again.
    unclosed = state.env.setdefault("unclosed", set())
    if (closing, end) not in unclosed:
        depth = 0
        for number in range(start, end):
            line = _line(state, number).lower()
            depth += line.count(opening) - line.count(closing)
            if depth <= 0:
                return number + 1
        unclosed.add((closing, end))
    return None


def _metadata(state: StateBlock, start: int, end: int) -> int | None:
    """Two rules may also just enclose text, so past the file's head YAML must be one unbroken block."""
    if _line(state, start) != "---" or state.level:
        return None
    key = r"[a-z][\w-]*:" if start else r"[\w-]+ ?:"
    has_key = False
    for number in range(start + 1, end):
        line = _line(state, number)
        if start and not line:
            break
        if line in ("---", "..."):
            return number + 1 if has_key else None
        has_key = has_key or bool(re.match(key, line))
        if not has_key and line and not line.startswith("#"):
            break
    return None


def _division(state: StateBlock, start: int, end: int) -> int | None:
    if re.fullmatch(r":::+ *(?:\{.*\}|[\w-]+)?[ :]*", _line(state, start)):
        return start + 1
    return None


def _include(state: StateBlock, start: int, end: int) -> int | None:
    if INCLUDE.fullmatch(_line(state, start)):
        return start + 1
    return None


def _latex(state: StateBlock, start: int, end: int) -> int | None:
    opening = _ENVIRONMENT.match(_line(state, start))
    if not opening:
        return None
    return _until_closed(state, start, end, opening[0].lower(), rf"\end{{{opening[1].lower()}}}")


def _html(state: StateBlock, start: int, end: int) -> int | None:
    opening = _RAW_ELEMENT.match(_line(state, start))
    if not opening:
        return None
    return _until_closed(state, start, end, opening[0].lower(), f"</{opening[1].lower()}>")


def _formula(state: StateBlock, start: int, end: int) -> int | None:
    """A formula's lines may start as a list or a heading does."""
    line = _line(state, start)
    if not (line.startswith("$$") and line.count("$$") == 1):
        return None
    for number in range(start + 1, end):
        if "$$" in _line(state, number):
            return number + 1
        if state.isEmpty(number) and state.isEmpty(number - 1):
            break
    return None


def _item(state: StateBlock, start: int, end: int) -> int | None:
    """It takes the rest of its paragraph, and the indented paragraphs that follow."""
    if not ITEM.match(_line(state, start) + " "):
        return None
    last = start
    for number in range(start + 1, end):
        if state.isEmpty(number):
            continue
        is_indented = state.sCount[number] - state.blkIndent >= 4
        line = _line(state, number)
        if not is_indented and (number > last + 1 or re.match(r"\[\^\S+\]:|:::|#+ |```|: ", line)):
            break
        last = number
    return last + 1


def _footnote_or_definition(state: StateBlock, start: int, end: int) -> int | None:
    if _line(state, start).startswith(("[^", ": ", ":\t")):
        return _item(state, start, end)
    return None


def _pipe_table(state: StateBlock, start: int, end: int) -> int | None:
    if start + 1 >= end or "|" not in _line(state, start) or not is_pipe_rule(_line(state, start + 1)):
        return None
    return next((number for number in range(start + 2, end) if "|" not in _line(state, number)), end)


def _grid_table(state: StateBlock, start: int, end: int) -> int | None:
    if not GRID_BORDER.fullmatch(_line(state, start)):
        return None
    after = next((number for number in range(start, end) if _line(state, number)[:1] not in ("+", "|")), end)
    return after if after > start + 2 else None


def _dashed_table(state: StateBlock, start: int, end: int) -> int | None:
    """Pandoc's simple and multiline tables, whose columns are drawn by a line of dashes."""
    if start + 2 >= end or state.isEmpty(start + 1):
        return None
    first = _line(state, start)
    if not DASHES.fullmatch(first):
        has_columns = DASHES.fullmatch(_line(state, start + 1)) and " " in _line(state, start + 1)
        is_table = has_columns and not state.isEmpty(start + 2) and not first.startswith("#")
        if is_table:
            return _until_blank(state, start, end)
        return None
    has_columns = " " in first
    for number in range(start + 1, end):
        line = _line(state, number)
        if not line and (not has_columns or state.isEmpty(number - 1)):
            break
        if DASHES.fullmatch(line):
            if has_columns:
                return number + 1
            has_columns = " " in line
    return None


# Each rule with its token's type, and whether its block may start in the middle of a paragraph.
_RULES: list[tuple[str, Extent, bool]] = [
    ("metadata", _metadata, False),
    ("division", _division, True),
    ("include", _include, True),
    ("latex", _latex, True),
    ("html", _html, True),
    ("formula", _formula, True),
    ("grid_table", _grid_table, False),
    ("pipe_table", _pipe_table, True),
    ("dashed_table", _dashed_table, False),
    ("item", _footnote_or_definition, True),
    ("item", _item, False),
]


def _rule(kind: str, extent: Extent) -> Callable[[StateBlock, int, int, bool], bool]:
    def rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if state.is_code_block(start) and kind not in ("dashed_table", "html"):
            return False
        after = extent(state, start, end)
        if after is not None and not silent:
            lines = [(state.bMarks[number], state.eMarks[number]) for number in range(start, after)]
            lines[0] = (_after_markers(state, start, kind), lines[0][1])
            state.push(kind, "", 0).meta["lines"] = lines
            state.line = after
        return after is not None

    return rule


def _after_markers(state: StateBlock, line: int, kind: str) -> int:
    """Where a block's first line starts: a list's marker is no part of it, and a table's indentation is."""
    start, text = state.bMarks[line], state.bMarks[line] + state.tShift[line]
    if kind.endswith("table") and not state.src[start:text].strip():
        return start
    return text


@cache
def _parser() -> MarkdownIt:
    # Markdown inside HTML is read, as pandoc does, so tags are left to the inline parser.
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 2}).disable("html_block")
    for kind, extent, interrupts in _RULES:
        ended = ["paragraph", "reference", "blockquote"] if interrupts else []
        parser.block.ruler.before("code", extent.__name__, _rule(kind, extent), {"alt": ended})
    return parser


def parse_blocks(text: str, links: dict[str, object]) -> list[Token]:
    """The blocks of a text. Definitions of links are added to `links`."""
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {"references": links}, tokens)
    return tokens
