"""Styles, list items, citations and cross-references."""

from __future__ import annotations

import re
from dataclasses import dataclass

from auditor.manuscript.document import UNRESOLVED, Style
from auditor.manuscript.outline import QUOTES_RESULT
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.layout import by_name
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token, braced, spelled


@dataclass
class Citations:
    are_used: bool = False


_STYLES = by_name("""
    bold       textbf mathbf bm boldsymbol pmb
    italic     emph textit textsl
    underline  underline uline ul
""")
_SWITCHES = by_name("""
    bold       bf bfseries boldmath
    italic     it em itshape sl slshape
""")
_CITATIONS = by_name("""
    *[[{  cite citep citet citealp citealt citeauthor citeyear citeyearpar citenum citetalias citepalias
    *[[{  Cite Citep Citet parencite Parencite textcite Textcite autocite Autocite footcite onlinecite
    *[[{  supercite shortcite citeA citeNP newcite citeonline fullcite smartcite bibentry
    {{    citeproc
""")
_REFERENCES = by_name("""
    *{    ref eqref autoref Autoref cref Cref pageref nameref subref vref Vref labelcref cpageref
    {{    crefrange Crefrange
""")


@command("item State STATE par")
def _item(engine: Engine, token: Token) -> None:
    engine.builder.end_block()
    if token.text == "item" and (label := engine.stream.optional()):
        engine.stream.push([*braced(token, label), token.made(TEXT, " ")])
        if len(label) == 1 and re.fullmatch(r"\(?\d{1,2}[.)]?", label[0].text):
            engine.stream.push([token.made(COMMAND, "@count")])


@command(" ".join(_STYLES))
@command("text textrm textsf texttt textsc textnormal textup textmd mbox hbox fbox intertext")
def _styled(engine: Engine, token: Token) -> None:
    if token.text == "hbox" and not engine.stream.comes(OPEN):  # as in \hbox to 2cm{...}
        while engine.stream.pending and engine.stream.pending[-1].kind in (TEXT, COMMAND):
            if engine.stream.pending.pop().text == "bgroup":
                engine.enter("{", token)
                return
    engine.enter_argument(token)
    if token.text in _STYLES:
        engine.style(Style(_STYLES[token.text]), token)
    if token.text.startswith("text") or token.text.endswith(("box", "text")):
        engine.math = False


@command(" ".join(_SWITCHES))
def _switch(engine: Engine, token: Token) -> None:
    engine.style(Style(_SWITCHES[token.text]), token)


@command("fontseries")
def _series(engine: Engine, token: Token) -> None:
    if engine.word().startswith("b"):
        engine.style(Style.BOLD, token)


@command("mdseries normalfont")
def _not_bold(engine: Engine, token: Token) -> None:
    engine.builder.close(Style.BOLD)


@command(" ".join(_CITATIONS | _REFERENCES))
def _reference(engine: Engine, token: Token) -> None:
    signature = (_CITATIONS | _REFERENCES)[token.text]
    write_reference(engine, token, signature, is_citation=token.text in _CITATIONS)


def write_reference(engine: Engine, token: Token, signature: str, *, is_citation: bool) -> None:
    """The mark's detail is the key or label."""
    stream = engine.stream
    stream.skip_arguments(signature[:-1].replace("[", ""))
    notes = [stream.optional() or [] for _ in range(signature.count("["))]
    engine.state(Citations).are_used |= is_citation
    with engine.builder.styled(Style.CITATION if is_citation else Style.REFERENCE, stream.word()):
        engine.write(UNRESOLVED, token._replace(end=token.start))
    for note in reversed(notes):
        if QUOTES_RESULT.search(spelled(note)):
            stream.push(braced(token, [token.made(TEXT, " "), *note]))


@command("gls Gls glspl Glspl ac Ac acs acl acf acp acrshort acrlong acrfull")
def _abbreviation(engine: Engine, token: Token) -> None:
    """Its key stands for it, and a digit in that is no number."""
    engine.stream.skip_arguments("*[")
    if engine.stream.comes(OPEN):
        _address(engine, token)


@command("url nolinkurl path")
def _address(engine: Engine, token: Token) -> None:
    engine.enter_argument(token)
    engine.style(Style.REFERENCE, token)
