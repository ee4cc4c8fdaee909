"""Running text: what each kind of token does, groups and spaces."""

from __future__ import annotations

import re

from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex import formulas, inline_code, tabular, unknown
from auditor.manuscript.readers.latex import tokens as kinds
from auditor.manuscript.readers.latex.engine import COMMANDS, KINDS, Builtin, Engine, command
from auditor.manuscript.readers.latex.lengths import without_factor
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token
from auditor.numbers.notation import DIGIT_GROUP

_UNPRINTED_SPACE = re.compile(r"(?<=[\d.])\s+(?=\d)|(?<=[\w)\]|])\s+(?=-)|(?<=-)\s+")


def _text(engine: Engine, token: Token) -> None:
    if engine.code_sign and engine.code_sign in token.text and not engine.math:
        token = inline_code.before_code(engine, token)
    elif token.text[-1:] in "0123456789 ":
        token = without_factor(engine, token)
    if engine.math:
        _formula_text(engine, token)
    else:
        engine.write(token.text, token)


def _formula_text(engine: Engine, token: Token) -> None:
    """Spaces mean nothing here. Those go that would split a number, part it from its sign, or fake a sign."""
    text, last, start = token.text, engine.builder.passage.last, 0
    if last == "-" or (text.lstrip().startswith("-") and (last.isalnum() or last in ")]}|%°′!")):
        start = len(text) - len(text.lstrip())
    following = engine.stream.peek()
    if following and following.kind == kinds.SPECIAL and following.text in "^_":
        text = text.rstrip()
    for space in _UNPRINTED_SPACE.finditer(text, start):
        engine.write(text[start : space.start()], token.part(start, space.start()))
        start = space.end()
    if start or len(text) < len(token.text):
        token = token.part(start, len(text))
    engine.write(text[start:], token)


def _special(engine: Engine, token: Token) -> None:
    if token.text == "&":
        tabular.next_cell(engine, token)
    elif token.text == "~":
        _space(engine, token)
    elif token.text in ("^", "_"):
        formulas.script(engine, token)
    else:
        formulas.dollar(engine, token)


def _paragraph(engine: Engine, token: Token) -> None:
    if engine.groups[-1].name == "$":  # a dollar sign that should have had a backslash
        engine.leave("$")
    engine.builder.end_block()


def _verbatim(engine: Engine, token: Token) -> None:
    with engine.builder.styled(Style.CODE if token.kind == kinds.CODE else Style.REFERENCE):
        engine.builder.write(token.text, *token.span, token.use)


@command("bgroup begingroup")
def _open(engine: Engine, token: Token) -> None:
    engine.enter("begingroup" if token.text == "begingroup" else "{", token)


@command("egroup endgroup")
def _close(engine: Engine, token: Token) -> None:
    engine.leave("begingroup" if token.text == "endgroup" else "{")


@command(", ; : > thinspace enspace quad qquad space nobreakspace newline hfill and")
def _space(engine: Engine, token: Token) -> None:
    last = engine.builder.passage.last
    is_narrow = token.text in (",", "~", "thinspace", ";", ":") or (token.text == " " and engine.math)
    if is_narrow and last.isdigit() and re.match(r"\d{3}(?!\d)", engine.stream.next_text):
        engine.write(DIGIT_GROUP, token)
    elif not (last in "-−" and (engine.math or token.text == ",")):
        engine.write(" ", token)


COMMANDS.update({space: Builtin(space, _space) for space in " \n\t"})


@command("xspace @apart")
def _xspace(engine: Engine, token: Token) -> None:
    following = engine.stream.peek()
    if following and (following.text[:1].isalnum() or following.text[:1] in ("(", "$")):
        engine.builder.space()


KINDS.update(
    {
        TEXT: _text,
        COMMAND: unknown.read_command,
        OPEN: _open,
        kinds.CLOSE: _close,
        kinds.SPECIAL: _special,
        kinds.PARAGRAPH: _paragraph,
        kinds.CODE: _verbatim,
        kinds.ADDRESS: _verbatim,
        kinds.PARAMETER: lambda engine, token: engine.builder.space(),
    }
)
