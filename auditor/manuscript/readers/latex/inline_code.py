"""Inline code under a name or a sign that the author chose.

The tokens were made before that choice was known, so a percent sign in the code was taken for a comment.
"""

from __future__ import annotations

import re

from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex.engine import COMMANDS, Engine, command
from auditor.manuscript.readers.latex.tokens import CODE, INLINE_CODE, Token, tokenize

_CODE = re.compile(INLINE_CODE, re.VERBOSE)


def _take_code(engine: Engine) -> bool:
    """Makes one token of the code that comes next, if it does, and reads the rest of its line anew."""
    pending, first = engine.stream.pending, engine.stream.peek()
    if first is None or first.use:
        return False
    source, code = first.source, _CODE.match(first.source.text, first.start)
    if not code:
        return False
    end = code.end()
    if "%" in code[0]:
        line_end = source.text.find("\n", end)
        end = len(source.text) if line_end < 0 else line_end + 1
    while pending and pending[-1].source is source and first.start <= pending[-1].start < end:
        end = max(end, pending.pop().end)
    group = code.lastgroup or CODE
    engine.stream.push(
        [Token(CODE, code[group], source, *code.span(group)), *tokenize(source, code.end(), end)]
    )
    return True


@command("verb Verb lstinline mintinline mint spverb tcboxverb piton")
def _code(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments("*[{" if token.text.startswith("mint") else "*[")
    if not _take_code(engine):
        engine.enter_argument(token)
        engine.style(Style.CODE, token)


@command("newmintinline")
def _new_command(engine: Engine, token: Token) -> None:
    name, language = engine.stream.optional(), engine.word()
    engine.stream.argument()
    engine.define(name[0].text if name else f"{language}inline", COMMANDS["lstinline"])


@command("MakeShortVerb DefineShortVerb lstMakeShortInline")
@command("DeleteShortVerb UndefineShortVerb lstDeleteShortInline")
def _choose_sign(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments("*[")
    sign = engine.stream.word()[-1:]
    engine.code_sign = "" if re.search("Delete|Undefine", token.text) else sign


def before_code(engine: Engine, token: Token) -> Token:
    """A run of text up to the sign that starts code. The code is what comes next."""
    at = token.text.index(engine.code_sign)
    engine.stream.push([token.part(at, len(token.text))])
    if _take_code(engine):
        return token.part(0, at)
    engine.stream.take(1)
    return token.part(0, at + 1)
