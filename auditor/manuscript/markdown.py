"""Markdown, through markdown-it. Code and comments are no claims."""

from __future__ import annotations

import re
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from auditor.manuscript.blocks import Block, Outline, block, skipped, unmarked, without_citations

_MATH = re.compile(r"\$\$[^$]+\$\$|\$(?!\s)[^$]{1,2000}(?<!\s)\$(?!\d)")
_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre|code)\b.*?(?:</\1>|\Z)|</?[A-Za-z][^<>]*>", re.DOTALL
)
_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:).*?\n(?:---|\.\.\.)\n", re.DOTALL)


def _math(state: StateInline, silent: bool) -> bool:
    """Keeps a formula whole, so that its underscores and backslashes are not read as Markdown."""
    match = _MATH.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("text", "", 0).content = match[0]
        state.pos = match.end()
    return bool(match)


def _without_tags(html: str) -> str:
    def replace(tag: re.Match[str]) -> str:
        scripts = {"<sup>": "^{", "<sub>": "_{", "</sup>": "}", "</sub>": "}"}
        return (
            scripts.get(tag[0])
            or "\n" * tag[0].count("\n")
            or (" | " if re.match(r"</t[dh]>", tag[0]) else " ")
        )

    return unescape(_TAG.sub(replace, html))


def _text(tokens: list[Token] | None) -> str:
    pieces = []
    for token in tokens or ():
        if token.type in ("text", "text_special"):
            pieces.append(token.content)
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type == "code_inline":
            pieces.append(skipped(re.sub(r"[\\{}$~]", " ", token.content)))
        elif token.type == "html_inline":
            pieces.append(_without_tags(token.content))
        elif token.type == "image":
            pieces.append(_text(token.children))  # pandoc prints this as the caption
    return "".join(pieces)


def blocks(text: str, name: str) -> list[Block]:
    outline = Outline()
    found: list[Block] = []
    text = unmarked(text)
    if front := _FRONT_MATTER.match(text):
        for field in re.finditer(r"(?m)^(title|abstract):(?: +[|>]-?)?(.*(?:\n(?:[ \t].*)?$)*)", front[0]):
            outline.enter(1, field[1].capitalize())
            line = 1 + text.count("\n", 0, field.start())
            found.append(block(without_citations(field[2]), name, line, outline.current))
            outline.leave(1)
        text = "\n" * front[0].count("\n") + text[front.end() :]
    parser = MarkdownIt("commonmark", {"maxNesting": 200}).enable("table")
    parser.inline.ruler.before("escape", "math", _math)
    line, level = 1, 0
    row: list[str] | None = None
    for token in parser.parse(text):
        line = token.map[0] + 1 if token.map else line
        content = ""
        if token.type == "heading_open":
            level = int(token.tag[1])
        elif token.type == "tr_open":
            row = []
        elif token.type == "tr_close" and row:
            content, row = " | ".join(row), None
        elif token.type == "html_block":
            content = _without_tags(token.content)
        elif token.type == "inline" and row is not None:
            row.append(_text(token.children))
        elif token.type == "inline":
            content = re.sub(r"\{[#.][^{}\n]*\}", "", _text(token.children))  # pandoc's attributes
            if level:
                heading = outline.enter_heading(level, content.strip())
                found.append(block(heading, name, line, outline.current, heading=True))
                content, level = "", 0
        if content.strip() and not outline.is_bibliography(content):
            found.append(block(without_citations(content), name, line, outline.current))
    return found
