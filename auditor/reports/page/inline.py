"""The text of one block as HTML, with its styles, formulas, references and marks."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import attrgetter

from markupsafe import Markup, escape

from auditor.manuscript.document import Block, Mark, Style
from auditor.reports.page import formulas
from auditor.reports.page.links import Links, MarkedSpan
from auditor.reports.page.references import CrossReferences
from auditor.support.wording import counted, inert

_ELEMENTS = {
    Style.BOLD: Markup("<b>{}</b>"),
    Style.ITALIC: Markup("<i>{}</i>"),
    Style.UNDERLINE: Markup("<u>{}</u>"),
    Style.SUPERSCRIPT: Markup("<sup>{}</sup>"),
    Style.SUBSCRIPT: Markup("<sub>{}</sub>"),
    Style.CODE: Markup("<code>{}</code>"),
    Style.COMPUTED: Markup('<code title="computed when the paper is built">{}</code>'),
    Style.UNREAD: Markup("<code>{}</code>"),
}
_SCRIPTS = (Style.SUPERSCRIPT, Style.SUBSCRIPT)
_LONE_LETTER = re.compile(r"(?<![^\W\d_])([^\W\d_])(?![^\W\d_])")
_EQUATION_NUMBER = re.compile(r"\s*\([\w.]{1,6}\)\s*")
_EQUATION = Markup('<span class="equation"><span class="display">{}</span><span>{}</span></span>')
_NOTHING = Markup()


@dataclass
class _Piece:
    """A stretch of the block in which nothing changes."""

    text: str
    ready: Markup | None = None  # shown in place of the text
    anchor: str = ""  # the id of the formula that starts here
    styles: list[Style] = field(default_factory=list)
    link: MarkedSpan | None = None
    statement: MarkedSpan | None = None  # a problem with the sentence that it is in
    badges: list[MarkedSpan] = field(default_factory=list)  # that follow it

    @property
    def is_displayed(self) -> bool:
        return Style.DISPLAY in self.styles


class _Pieces:
    """A text, cut at the ends of some stretches."""

    def __init__(self, text: str, stretches: Iterable[Mark | MarkedSpan]) -> None:
        cuts = {cut for stretch in stretches for cut in (stretch.start, stretch.end)}
        self._cuts = sorted(cuts | {0, len(text)})
        self.all = [_Piece(text[start:end]) for start, end in pairwise(self._cuts)]

    def within(self, stretch: Mark | MarkedSpan) -> list[_Piece]:
        return self.all[bisect_left(self._cuts, stretch.start) : bisect_left(self._cuts, stretch.end)]

    def ending_at(self, offset: int) -> _Piece:
        return self.all[bisect_left(self._cuts, offset) - 1]

    def replace(self, mark: Mark, markup: Markup) -> None:
        for piece in self.within(mark):
            piece.ready, markup = markup, _NOTHING


class Typesetter:
    """Call it with a block."""

    def __init__(self, links: Links, references: CrossReferences) -> None:
        self._links = links
        self._references = references

    def __call__(self, block: Block) -> Markup:
        links, badges = self._links.around_text(block), self._links.badges(block)
        if not (links or badges or block.marks):
            return escape(inert(block.text))
        signs = list(_script_signs(block))
        pieces = _Pieces(block.text, [*block.marks, *signs, *links, *badges])
        for link in links:
            for piece in pieces.within(link):
                piece.link = link
        for badge in badges:
            pieces.ending_at(badge.end).badges.append(badge)
            if badge.state.is_problem:
                for piece in pieces.within(badge):
                    piece.statement = piece.statement or badge
        for sign in signs:
            pieces.replace(sign, _NOTHING)
        for mark in block.marks:  # an inner one comes first
            self._apply(mark, block, pieces)
        return _NOTHING.join(self._lines(pieces.all))

    def without_marks(self, block: Block) -> Markup:
        """For the outline, whose entries are links themselves."""
        return escape(inert(re.sub(r"[_^]\{([^{}]*)\}", r"\1", block.text)))

    def _apply(self, mark: Mark, block: Block, pieces: _Pieces) -> None:
        for piece in pieces.within(mark):
            piece.styles.append(mark.style)
        if mark.style is Style.MATH and mark.detail:
            self._typeset_formula(mark, block, pieces)
            if anchor := self._references.equation_anchor(block, mark):
                for first in pieces.within(mark)[:1]:
                    first.anchor = anchor
        elif mark.style in (Style.REFERENCE, Style.CITATION):
            resolved = self._references.resolved(block, mark)
            if resolved:
                pieces.replace(mark, resolved)

    def _typeset_formula(self, mark: Mark, block: Block, pieces: _Pieces) -> None:
        """A formula stays text if a mark runs into it from outside, or if a marked number is not found."""
        own = pieces.within(mark)
        links = dict.fromkeys(piece.link for piece in own if piece.link)
        inner = [link for link in links if link.start > mark.start or link.end < mark.end]
        if any(link.start < mark.start or link.end > mark.end for link in inner):
            return
        marked = [
            formulas.Marked(
                link.start - mark.start, link.end - mark.start, self._links.attributes(link, "mark")
            )
            for link in inner
        ]
        is_displayed = block.has_style(Style.DISPLAY, mark.start)
        math = formulas.typeset(mark.detail, block.text[mark.start : mark.end], marked, is_displayed)
        if math is None:
            return
        pieces.replace(mark, math + _NOTHING.join(map(self._sign, inner)))
        for piece in own:
            piece.styles = [style for style in piece.styles if style is Style.DISPLAY]  # MathML has the rest
            if inner:
                piece.link = None

    def _sign(self, link: MarkedSpan) -> Markup:
        """MathML has no room for a problem's sign and the number of its note, so they follow the formula."""
        if not link.state.is_problem:
            return _NOTHING
        return Markup('<span class="sign {}" data-notes="{}"></span>').format(
            link.state.key, self._links.notes(link)
        )

    def _lines(self, pieces: list[_Piece]) -> Iterator[Markup]:
        lines = [list(line) for _, line in groupby(pieces, attrgetter("is_displayed"))]
        while lines:
            line, number = lines.pop(0), _NOTHING
            html = _NOTHING.join(self._runs(line))
            if not line[0].is_displayed:
                yield html
                continue
            if lines and _EQUATION_NUMBER.fullmatch("".join(piece.text for piece in lines[0])):
                number = _NOTHING.join(self._runs(lines.pop(0)))
            yield _EQUATION.format(html, number)

    def _runs(self, pieces: Iterable[_Piece]) -> Iterator[Markup]:
        for (link, statement), group in groupby(pieces, attrgetter("link", "statement")):
            run = list(group)
            if link:
                html = self._anchor(link, "mark", _NOTHING.join(map(_styled, run))) + self._badges(run)
            else:
                html = _NOTHING.join(_styled(piece) + self._badges([piece]) for piece in run)
            if statement:
                html = Markup('<span class="statement {}">{}</span>').format(statement.state.key, html)
            yield html

    def _badges(self, pieces: list[_Piece]) -> Markup:
        html = _NOTHING
        for piece in pieces:
            for badge in piece.badges:
                words = counted(len(badge.states), "statement") if badge.start == badge.end else ""
                html += self._anchor(badge, "badge", escape(f"{badge.state.sign} {words}".strip()))
        return html

    def _anchor(self, link: MarkedSpan, kind: str, html: Markup) -> Markup:
        attributes = self._links.attributes(link, kind)
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        return Markup(f"<a{written}>{html}</a>")


def _script_signs(block: Block) -> Iterator[Mark]:
    """The ^{ and } that spell a superscript in the block's text."""
    for mark in block.marks:
        if mark.style in _SCRIPTS and block.text.startswith(("^{", "_{"), mark.start):
            yield mark._replace(end=mark.start + 2)
            if block.text[mark.end - 1] == "}":
                yield mark._replace(start=mark.end - 1)


def _styled(piece: _Piece) -> Markup:
    if piece.ready is not None:
        html = piece.ready
    elif Style.MATH in piece.styles:
        html = _with_italic_letters(inert(piece.text))
    else:
        html = escape(inert(piece.text))
    for style in piece.styles:
        if html and style in _ELEMENTS:
            html = _ELEMENTS[style].format(html)
    if piece.anchor:
        return Markup('<span id="{}">{}</span>').format(piece.anchor, html)
    return html


def _with_italic_letters(formula: str) -> Markup:
    runs = _LONE_LETTER.split(formula)
    runs[1::2] = map(_ELEMENTS[Style.ITALIC].format, runs[1::2])
    return _NOTHING.join(runs)
