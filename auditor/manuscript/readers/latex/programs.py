"""Commands that compute what they print, or take it from a data file. They are unread."""

from __future__ import annotations

import re

from auditor.manuscript.readers.latex.engine import Engine, command, environment
from auditor.manuscript.readers.latex.layout import by_name
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, Token

_COMPUTED = "LaTeX computes what it prints."
_READS_FILE = by_name("""
    *[{     csvautotabular csvautobooktabular csvautolongtable csvautobooklongtable pgfplotstabletypeset
    *[{     pgfplotstabletypesetfile DTLdisplaydb DTLdisplaylongdb includepdf ExecuteMetaData
    *[{     verbatiminput VerbatimInput lstinputlisting markdownInput csvloop
    *[{{    inputminted
    *[{{{   csvreader DTLforeach
    {{{{    DTLfetch
""")
_COMPUTES = by_name("""
    [{      fpeval inteval pgfmathprintnumber directlua luaexec luadirect py pyc sage FPprint pgfkeysvalueof
    -       numexpr pgfmathresult pgfplotsretval foreach loop whiledo forloop @for @whilenum total
    -       @program
    [{      xinteval xintfloateval xintiieval xintieval StrLen
    [{{     StrLeft StrRight StrBefore StrBehind StrGobbleLeft StrGobbleRight StrDel
    [{{{    StrMid StrSubstitute StrBetween
""")
# The commands that these define have a value which only LaTeX can work out.
_ASSIGNS = by_name("""
    {       pgfmathsetmacro pgfmathtruncatemacro FPeval
    {{      FPround FPtrunc FPadd FPsub FPmul FPdiv
    {{{     DTLgetvalue
""")


@command(" ".join(_READS_FILE | _COMPUTES))
def _unread(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments((_READS_FILE | _COMPUTES)[token.text])
    if token.text == "numexpr":
        engine.stream.skip(re.compile(r"[-+*/()\d ]*"))
    if token.text.startswith("Str") and (target := engine.stream.optional()):  # it defines this instead
        engine.define(target[0].text, Macro([], obstacle=_COMPUTED))
        return
    engine.unread(token, "It prints another file's content." if token.text in _READS_FILE else _COMPUTED)


@environment("markdown")
def _other_language(engine: Engine, token: Token) -> None:
    engine.stream.environment_body(token)
    engine.unread(token, "It is written in Markdown. Move it to a file, and list that in `manuscript`.")


@command("write newwrite closeout")
def _write_to_file(engine: Engine, token: Token) -> None:
    if not engine.stream.skip(re.compile(r"\s*-?\d+")):
        engine.stream.single()
    if token.text == "write":
        engine.stream.argument()


@environment("spreadtab")
def _spreadsheet(engine: Engine, token: Token) -> None:
    engine.stream.environment_body(token)
    engine.unread(token, _COMPUTED)


@command(" ".join(_ASSIGNS))
def _assign(engine: Engine, token: Token) -> None:
    name = engine.stream.word().removeprefix("\\")
    engine.stream.skip_arguments(_ASSIGNS[token.text])
    engine.define(name, Macro([], obstacle=_COMPUTED))


@command("read readline")
def _read(engine: Engine, token: Token) -> None:
    engine.stream.single()
    engine.stream.skip(re.compile(r"\d*\s*to\s*"))
    engine.define(engine.stream.command_name(), Macro([], obstacle="Its value is read from a file."))


@command("Sexpr")
def _inline_code(engine: Engine, token: Token) -> None:
    code = engine.stream.argument()
    end = code[-1].end + 1 if code and code[-1].source is token.source else token.end
    engine.builder.computed(token.span._replace(end=max(end, token.end)))


@command("the number")
def _register_value(engine: Engine, token: Token) -> None:
    following = engine.stream.peek()
    if following and following.kind == COMMAND and not engine.meanings.get(following.text):
        engine.stream.single()
        if following.text not in ("year", "month", "day"):
            engine.unread(token, _COMPUTED)
