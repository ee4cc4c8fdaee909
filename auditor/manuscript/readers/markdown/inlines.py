"""Writes the text of one paragraph, heading or cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from markdown_it.token import Token

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Style
from auditor.manuscript.excerpt import part, replaced
from auditor.manuscript.outline import QUOTES_RESULT
from auditor.manuscript.readers.markdown.inline_rules import MARKUP, parse_inlines
from auditor.manuscript.source import Span
from auditor.support import limits
from auditor.support.errors import FileError

if TYPE_CHECKING:
    from auditor.manuscript.readers.latex import Fragments

_STYLES = {
    **dict.fromkeys(("strong", "b"), Style.BOLD),
    **dict.fromkeys(("em", "i"), Style.ITALIC),
    "u": Style.UNDERLINE,
    "sup": Style.SUPERSCRIPT,
    "sub": Style.SUBSCRIPT,
}
_BLOCK_TAGS = re.compile(r"p|div|li|d[dt]|figcaption|figure|blockquote|section|details|summary|center|tr|h\d")
_COMPUTED = re.compile(r"(?:r|python|\{(?:r|python|julia|ojs)\})\s")
_CODE_IN_LATEX = re.compile(rf"`{_COMPUTED.pattern}[^`]*`")
_BARE_PERCENT = re.compile(r"(?<!\\)%")
_UNPRINTED = re.compile(r"\.(?:deletion|comment-start|comment-end|hidden)\b|\.content-hidden\s*\}")
_CITATION_NOTE = re.compile(r"-?@[\w:./-]+|(?P<note>[^@;\[\]]+)")
_PRINTLESS_SHORTCODES = ("pagebreak", "video", "placeholder", "kbd", "fa", "bi", "iconify")


class InlineWriter:
    """Holds what paragraphs refer to: links, footnotes and variables."""

    def __init__(
        self, builder: Builder, latex: Callable[[], Fragments], write_blocks: Callable[[Span], None]
    ) -> None:
        self.builder = builder
        self.links: dict[str, object] = {}
        self.footnotes: dict[str, Span] = {}
        self.variables: dict[str, Span] = {}  # by the words of their shortcode, such as "meta n"
        self.runs_code = False  # whether `r x` is evaluated, and not shown
        self._latex = latex
        self._write_blocks = write_blocks
        self._depth = 0

    @contextmanager
    def nested(self, text: Span, levels: int = 0) -> Iterator[None]:
        """Refuses markup that is nested past the limit."""
        self._depth += 1
        if self._depth + levels > limits.NESTING:
            raise FileError(f"{text.place}: the Markdown is nested more than {limits.NESTING} deep.")
        yield
        self._depth -= 1

    def write(self, text: Span) -> None:
        """Writes inline Markdown."""
        if not MARKUP.search(text.text):
            self.builder.copy(*text)
            return
        open_styles: list[Style] = []
        with self.nested(text):
            for token in parse_inlines(text.text, self.links):
                typed = part(text, *token.meta.get("span", (0, 0)))
                if token.nesting or token.type == "html_inline":
                    self._change_style(token, typed, open_styles)
                elif "inside" in token.meta:
                    self._write_addition(token, typed, part(text, *token.meta["inside"]))
                else:
                    self._write_commonmark(token, typed)
        for style in reversed(open_styles):
            self.builder.close(style)

    def write_latex(self, text: Span, kind: str = "latex") -> None:
        """Writes raw "latex", a "formula" or a "display". Inline code in it is run before LaTeX sees it."""
        seen = replaced(text, _CODE_IN_LATEX, "…")
        if kind == "formula":  # as a comment it would swallow the closing sign, so it is meant to print
            seen = replaced(seen, _BARE_PERCENT, r"\%")
        if kind == "latex":
            self._latex().write(seen)
        else:
            self._latex().write_formula(seen, displayed=kind == "display")
        for code in _CODE_IN_LATEX.finditer(text.text):
            self.builder.computed(part(text, *code.span()))

    def _change_style(self, token: Token, typed: Span, open_styles: list[Style]) -> None:
        tag, closes = token.tag, token.nesting < 0
        if token.type == "html_inline":
            tag, closes = re.split(r"[^\w]", token.content.lstrip("</").lower())[0], token.content[1] == "/"
        style = _STYLES.get(tag)
        if token.tag == "a" and re.match(r"<|\[[\d,.–\s-]+\]\(#|\[[\d,–\s-]+\](?:\[|$)", typed.text):
            style = Style.REFERENCE  # an address, or the number of what a link leads to
        if style and not closes:
            self.builder.open(style, typed)
            open_styles.append(style)
        elif style and style in open_styles:
            self.builder.close(style)
            open_styles.remove(style)
        elif _BLOCK_TAGS.fullmatch(tag):
            self._end_element(tag, closes)
        elif tag in ("br", "td", "th", "img", "hr"):
            self.builder.space()

    def _end_element(self, tag: str, closes: bool) -> None:
        if closes and tag[0] == "h" and self.builder.in_running_text:
            self.builder.end_heading(int(tag[1]))
        else:
            self.builder.end_block()

    def _write_commonmark(self, token: Token, typed: Span) -> None:
        builder = self.builder
        if token.type == "code_inline":
            self._write_code(token.content, typed)
        elif token.type == "hardbreak":
            builder.space()
        elif token.type == "image":
            self.write(image_text(token, typed))
            builder.space()
        elif token.type == "text_special" and typed.text == "\\" + token.content:
            builder.copy(*part(typed, 1))
        elif token.content:
            builder.write(token.content, *typed)

    def _write_code(self, code: str, typed: Span) -> None:
        following = typed.source.text[typed.end : typed.end + 8]
        inside = part(typed, typed.text.find(code), typed.text.find(code) + len(code))
        if _COMPUTED.match(code) and (self.runs_code or code[0] != "p"):
            self.builder.computed(typed)
        elif following.startswith(("{=latex}", "{=tex}")):
            self.write_latex(inside)
        elif following.startswith("{=html}"):
            self.write(inside)
        else:
            with self.builder.styled(Style.CODE):
                self.builder.write(code, *typed)

    def _write_addition(self, token: Token, typed: Span, inside: Span) -> None:
        builder = self.builder
        match token.type:
            case "formula" | "display" | "latex":
                self.write_latex(inside, token.type)
            case "citation":
                self._write_citation(inside)
            case "reference" | "code":
                with builder.styled(Style(token.type)):
                    builder.copy(*inside)
            case "superscript" | "subscript":
                with builder.styled(Style(token.type), at=typed):
                    self.write(inside)
            case "span" if not _UNPRINTED.search(token.info):
                self.write(inside)
            case "note":
                self._write_footnote(inside)
            case "footnote" if inside.text in self.footnotes:
                self._write_footnote(self.footnotes.pop(inside.text))
            case "shortcode":
                self._write_shortcode(typed, " ".join(inside.text.split()))
            case "template":
                builder.computed(typed)
            case "dash":
                builder.write("–" if typed.text == "--" else "—", *typed)
            case "times":
                builder.copy(*typed)
            case "space":
                builder.space()

    def _write_citation(self, citation: Span) -> None:
        """Most notes beside a key give a page. One that quotes a result is text."""
        done = 0
        for note in _CITATION_NOTE.finditer(citation.text):
            if note["note"] and QUOTES_RESULT.search(note["note"]):
                with self.builder.styled(Style.CITATION):
                    self.builder.copy(*part(citation, done, note.start()))
                self.write(part(citation, *note.span()))
                done = note.end()
        with self.builder.styled(Style.CITATION):
            self.builder.copy(*part(citation, done))

    def _write_footnote(self, text: Span) -> None:
        self.builder.begin_aside()
        self._write_blocks(text)
        self.builder.end_aside()

    def _write_shortcode(self, typed: Span, words: str) -> None:
        if words in self.variables:
            self.builder.copy(*self.variables[words], use=typed)
        elif words.partition(" ")[0] not in _PRINTLESS_SHORTCODES:
            self.builder.unread(typed, "Only Quarto knows what this shortcode prints.")


def image_text(image: Token, typed: Span) -> Span:
    """The text in an image's brackets, which pandoc prints as its caption."""
    return part(typed, 2, 2 + len(image.content))
