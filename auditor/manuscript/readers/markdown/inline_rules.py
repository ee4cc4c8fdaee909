"""markdown-it's inline parser, with pandoc's and Quarto's additions, and with a place for every token.

`token.meta["span"]` is where a token was typed, and `token.meta["inside"]` where its content was.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from auditor.manuscript.readers.markdown.layouts import FORMULA
from auditor.support import limits

Rule = Callable[[StateInline, bool], bool]

MARKUP = re.compile(r"[*_`\\$<&\[\]^~@{]|!\[|--|\(ref:")
ATTRIBUTES = r"""\{\s*(?:(?:[#.=][\w:.-]+|-|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s"'{}]+))\s*)++\}"""
_ATTRIBUTES = re.compile(ATTRIBUTES)
_OPENING = re.compile(r"\^?\[")
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\})*+\}"
_CROSS_REFERENCE = r"(?i:fig|tbl|tab|sec|eq|lst|thm|lem|cor|prp|def|exm|apx|supp\w*)[-:]"
_HIDDEN = r"(?:\shidden(?=[\s=>])|display:\s*none)"
_KEY = r"\w(?:[\w:./-]*\w)?"

# Each token's type, with the characters that it can start with and its pattern.
_PATTERNS = [
    ("display", "$", r"\$\$(?P<inside>[^$]++(?:\$[^$]++)*?)\$\$"),
    ("display", "\\", r"\\\[(?=[^\]]{0,200}(?:\\[A-Za-z]|[=^]))(?P<inside>[\s\S]{1,2000}?)\\\]"),
    ("formula", "$", FORMULA),
    ("formula", "\\", r"\\\((?P<inside>[\s\S]{1,2000}?)\\\)"),
    ("reference", "\\", r"\\@ref\([^()\s]+\)"),
    ("latex", "\\", rf"\\[A-Za-z]+\*?(?:\[[^\[\]\n]*\])*(?:{_GROUP})*"),
    ("space", "\\", r"\\ "),
    ("footnote", "[", r"\[\^(?P<inside>[^\[\]\s]+)\]"),
    ("citation", "[", rf"\[(?:[^\[\]@]{{0,200}}[\s;])?-?@{_KEY}[^\[\]]{{0,1000}}\](?![({{])"),
    ("reference", "@", rf"(?<!\w)@{_CROSS_REFERENCE}{_KEY}"),
    ("citation", "@", rf"(?<![\w)])@(?!\d+\b|\d+\.\d){_KEY}(?: \[(?:pp?|chap|sec)\.[^\[\]]{{1,50}}\])?"),
    ("reference", "(", r"\(ref:[\w/-]+\)"),
    ("shortcode", "{", r"\{\{<\s*(?P<inside>[^<>]{1,500}?)\s*>\}\}"),
    ("template", "{", r"\{\{[^{}]{1,500}\}\}|\{% [^{}]{1,500}%\}"),
    ("attributes", "{", rf"(?:(?<=[)\]`$])|(?<![\^_])(?=\{{\s*[#.-]))(?!\{{[-=]?\.?\d|\{{-\}}.){ATTRIBUTES}"),
    ("superscript", "^", r"\^(?![{\[(])(?P<inside>(?:\\ |[^\s^]){1,100})\^"),
    ("struck", "~", r"~~(?!\s)[^~]{1,2000}(?<!\s)~~"),
    ("subscript", "~", r"(?<=[\w*)$])~(?P<inside>(?:\\ |[^\s~]){1,100})(?<![-–/(])~"),
    ("struck", "<", r"(?is:<(del|s|strike|script|style)\b[^<>]*>.{0,2000}?</\1>)"),
    ("struck", "<", rf"(?is:<(span|div|p)\b[^<>]*?{_HIDDEN}[^<>]*>(?:(?!<\1\b).){{0,2000}}?</\1>)"),
    ("times", "*", r"(?<=\d)\*(?=\d)"),
    ("formula", "{", r"\{math\}`(?P<inside>[^`]{1,2000})`"),
    ("template", "{", r"\{(?:eval|glue(?::\w+)?)\}`[^`]{1,500}`"),
    ("code", "<", r"(?is:<(code|kbd|tt)\b[^<>]*>(?P<inside>.{0,2000}?)</\1>)"),
    ("dash", "-", r"---?"),
]


def _text(state: StateInline, silent: bool) -> bool:
    """Takes the text up to the next sign of markup, and at least one character."""
    markup = MARKUP.search(state.src, state.pos + 1, state.posMax)
    end = markup.start() if markup else state.posMax
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos : end]
    state.pos = end
    return True


def _plain_text(state: StateInline, silent: bool) -> bool:
    return not MARKUP.match(state.src, state.pos) and _text(state, silent)


def _lone_sign(state: StateInline, silent: bool) -> bool:
    """A sign that no rule took is text. While a link's end is sought, brackets must be seen one by one."""
    return not silent and _text(state, silent)


@cache
def _patterns_from(sign: str) -> list[tuple[str, re.Pattern[str]]]:
    return [(kind, re.compile(pattern)) for kind, first, pattern in _PATTERNS if first == sign]


def _pattern(state: StateInline, silent: bool) -> bool:
    if silent and state.src[state.pos] == "[":  # markdown-it would take it for a link inside a link
        return False
    for kind, pattern in _patterns_from(state.src[state.pos]):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                inside = pattern.groupindex.get("inside", 0)
                state.push(kind, "", 0).meta["inside"] = found.span(inside)
            state.pos = found.end()
            return True
    return False


def _bracketed(state: StateInline, silent: bool) -> bool:
    """A note, as in ^[text], or a span, as in [text]{.class}."""
    opening = _OPENING.match(state.src, state.pos, state.posMax)
    if silent or not opening or (closing := parseLinkLabel(state, opening.end() - 1)) < 0:
        return False
    if opening[0] == "^[":
        token = state.push("note", "", 0)
        state.pos = closing + 1
    elif attributes := _ATTRIBUTES.match(state.src, closing + 1, state.posMax):
        token = state.push("span", "", 0)
        token.info = attributes[0]
        state.pos = attributes.end()
    else:
        return False
    token.meta["inside"] = (opening.end(), closing)
    return True


def _placed(rule: Rule) -> Rule:
    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if state.pending:
            state.pushPending()
        for token in state.tokens[count:]:
            token.meta.setdefault("span", (start, state.pos))
        return True

    return placed


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING}).disable(["newline", "fragments_join"])
    ruler = parser.inline.ruler
    ruler.at("text", _plain_text)
    ruler.after("text", "pattern", _pattern)
    ruler.after("pattern", "bracketed", _bracketed)
    ruler.push("lone_sign", _lone_sign)
    for name, rule in list(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True)):
        ruler.at(name, _placed(rule))
    return parser


def parse_inlines(text: str, links: dict[str, object]) -> list[Token]:
    """The tokens of a paragraph."""
    return _parser().inline.parse(text, _parser(), {"references": links}, [])
