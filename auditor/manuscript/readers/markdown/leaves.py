"""The text of each block, found again in the source. markdown-it gives only its lines."""

from __future__ import annotations

from markdown_it.token import Token

from auditor.manuscript.excerpt import joined, lines_of, part
from auditor.manuscript.readers.markdown.block_rules import ITEM
from auditor.manuscript.source import Span


def leaves_of(tokens: list[Token], text: Span) -> list[tuple[Token, Span]]:
    """The blocks that hold text, each with that text. A heading's token gets its tag."""
    lines = lines_of(text)
    leaves = []
    for index, token in enumerate(tokens):
        if "lines" in token.meta:
            leaves.append((token, _contiguous([part(text, *line) for line in token.meta["lines"]])))
        elif token.map and token.type in ("fence", "code_block"):
            leaves.append((token, _contiguous(lines[token.map[0] : token.map[1]])))
        elif token.map and token.type == "inline":
            if tokens[index - 1].type == "heading_open":
                token.tag = tokens[index - 1].tag
            contents = token.content.split("\n")
            typed = lines[token.map[0] : token.map[0] + len(contents)]
            leaves.append((token, _contiguous(list(map(_content_of, typed, contents)))))
    return leaves


def _content_of(line: Span, content: str) -> Span:
    """The line without the markers of its list, quotation or heading."""
    start = line.text.rfind(content.lstrip())
    return part(line, start, start + len(content.lstrip()))


def _contiguous(lines: list[Span]) -> Span:
    whole = lines[0]._replace(end=lines[-1].end)
    is_contiguous = whole.end - whole.start == sum(line.end - line.start + 1 for line in lines) - 1
    return whole if is_contiguous else joined(lines)


def item_text(item: Span) -> Span:
    """What a footnote, caption or definition says, without its marker and indentation."""
    first, *rest = lines_of(item)
    marker = ITEM.match(first.text + " ")
    start = marker.end() if marker and marker.end() else len("!!! ")
    indents = [len(line.text) - len(line.text.lstrip()) for line in rest]
    return joined(
        [
            part(first, start),
            *(part(line, min(indent, 4)) for line, indent in zip(rest, indents, strict=True)),
        ]
    )
