"""Running text: characters, groups, spaces, lengths, symbols, and commands that the reader does not know."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex import formulas, tabular
from auditor.manuscript.readers.latex import tokens as kinds
from auditor.manuscript.readers.latex.conditionals import branch, doubt, is_unknown_conditional
from auditor.manuscript.readers.latex.engine import COMMANDS, KINDS, Command, Engine, command
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token, braced, spelled
from auditor.numbers.notation import DIGIT_GROUP, plain

_REGISTER = re.compile(
    r"(?:text|line|column|paper|label|tab|arrayrule|heavyrule|lightrule)(?:width|height)|[hv]size|[hv]badness"
    r"|\w*(?:skip|sep|penalty|indent|margin)|m?kern|looseness|tolerance|emergencystretch|raise|lower|z@|p@"
)
_FACTOR = re.compile(r"-?\d*\.?\d+\s?$")
_UNIT = r"(?:true)?(?:pt|em|ex|[cm]m|in|bp|pc|sp|mu|fil+)"
_AMOUNT = rf"\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:\s*{_UNIT})?"
_GLUE = re.compile(rf"\s*=?(?:{_AMOUNT}(?:\s*(?:plus|minus){_AMOUNT})*|\s*-$)?")
_ASSIGNMENT = re.compile(rf"\s*={_AMOUNT}(?:\s*(?:plus|minus){_AMOUNT})*|\s*-?[\d.]+(?:pt|em|ex)\b")
_CODES = re.compile(r"\s*\d*\s*=?\s*\d*")
_RULE_SIZE = re.compile(rf"(?:\s*(?:height|width|depth)(?:{_AMOUNT})?)*")
_LENGTH = re.compile(r"-?[\d.]*\s*(?:pt|em|ex|\\\w*(?:width|height|skip))")
_DATA_FILE = re.compile(r"[^\s{}]+\.(?:csv|tsv|dat|txt|tex|json|xlsx|ya?ml)")
_UNPRINTED_SPACE = re.compile(r"(?<=[\d.])\s+(?=\d)|\s+(?=-)|(?<=-)\s+")
_SIGNS = {sign: sign for sign in "%$&#_{}"} | {"|": "‖", "textdollar": "$", "pounds": "£", "euro": "€"}
_SIGNS |= {"nodata": "…", "arcsec": "″", "arcmin": "′", "arcdeg": "°", "textdegree": "°", "ast": "*"}
_SIGNS |= dict.fromkeys(("farcs", "farcm", "fdg"), ".")  # astronomers put the unit above the decimal point


def _text(engine: Engine, token: Token) -> None:
    text, following = token.text, engine.stream.peek()
    if (
        following
        and following.kind == COMMAND
        and text[-1:] in "0123456789 "
        and _is_register(engine, following)
    ):
        factor = _FACTOR.search(text, max(0, len(text) - 12))  # as in 0.5\textwidth
        token = token.part(0, factor.start()) if factor else token
    if not engine.math:
        engine.write(token.text, token)
        return
    # Spaces mean nothing in a formula. Those that would split a number, or part it from its sign, go.
    start = len(text) - len(text.lstrip()) if engine.builder.passage.last == "-" else 0
    for space in _UNPRINTED_SPACE.finditer(token.text, start):
        engine.write(token.text[start : space.start()], token.part(start, space.start()))
        start = space.end()
    engine.write(token.text[start:], token.part(start, len(token.text)))


def _is_register(engine: Engine, token: Token) -> bool:
    return token.text not in engine.meanings and bool(_REGISTER.fullmatch(token.text))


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
    is_narrow = token.text in (",", "~", "thinspace", ";", ":")
    if is_narrow and last.isdigit() and re.match(r"\d{3}(?!\d)", engine.stream.next_text):
        engine.write(DIGIT_GROUP, token)
    elif not (last in "-−" and (engine.math or token.text == ",")):
        engine.write(" ", token)


COMMANDS.update({space: Command(space, _space) for space in " \n\t"})


@command("xspace @apart")
def _xspace(engine: Engine, token: Token) -> None:
    following = engine.stream.peek()
    if following and (following.text[:1].isalnum() or following.text[:1] in ("(", "$")):
        engine.builder.space()


@command("catcode sfcode lccode uccode mathcode")
def _character_code(engine: Engine, token: Token) -> None:
    stream = engine.stream
    if stream.comes(TEXT, "‘"):  # as in \catcode`\@=11
        stream.single()
        stream.single()
    stream.skip(_CODES)


@command("hrule vrule")
def _rule(engine: Engine, token: Token) -> None:
    while engine.stream.skip(_RULE_SIZE) and engine.stream.comes(COMMAND):
        if not _is_register(engine, engine.stream.pending[-1]):
            break
        engine.stream.single()


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text  # slow to import, and most short papers do without

    return LatexNodes2Text()


@cache
def _symbol(name: str) -> str | None:
    """Signs that claims may print too are spelled as in a claim."""
    known = _SIGNS.get(name) or plain(f"\\{name}")
    if len(known) == 1 and not known.isspace():
        return known
    specification = _converter().latex_context.get_macro_spec(name)
    text = getattr(specification, "simplify_repl", None)
    return text if isinstance(text, str) and text.strip() and "%" not in text and name != "today" else None


@cache
def _accented(accent: str, letter: str) -> str:
    return str(_converter().latex_to_text(f"\\{accent}{{{letter}}}"))


@command("' ` \" ^ ~ = . c v u H r k")
def _accent(engine: Engine, token: Token) -> None:
    argument = engine.stream.argument()
    letter = spelled(argument).removeprefix("\\")
    if len(letter) == 1 and letter.isalpha():
        engine.write(_accented(token.text, letter), token._replace(end=token.start))
    else:
        engine.stream.push([token.made(TEXT, "∼"), *argument] if token.text == "~" else argument)


@command("@unknown")
def _unknown(engine: Engine, token: Token) -> None:
    stream, name = engine.stream, token.text
    head, at, _ = name.partition("@")
    if head and at and isinstance(engine.meanings.get(head), Macro) and not token.use:  # as in \recall@10
        whole = token.made(TEXT, f"\\{name}")
        stream.push(
            [whole.part(0, 1 + len(head)).made(COMMAND, head), whole.part(1 + len(head), 1 + len(name))]
        )
    elif is_unknown_conditional(token, stream.peek()):
        branch(engine, token, None)
    elif _REGISTER.fullmatch(name) and name not in ("noindent", "indent", "smallskip", "medskip", "bigskip"):
        stream.skip(_GLUE)
        engine.builder.space()
    elif not at and engine.builder is engine.output and (symbol := _symbol(name)):
        engine.write(symbol, token)
        if symbol[-1].isalpha() and (len(symbol) > 1 or stream.next_text[:1].isdigit()):
            engine.builder.space()
    elif re.fullmatch(r"[Ii]f[A-Za-z]{3,}", name):
        doubt(engine, token, [part for group in _groups(engine) for part in braced(token, group)])
    else:
        _other(engine, token)


def _groups(engine: Engine) -> list[list[Token]]:
    groups = []
    while engine.stream.comes(OPEN):
        groups.append(engine.stream.argument())
    return groups


def _other(engine: Engine, token: Token) -> None:
    """Its arguments are read as text, unless they are plainly settings."""
    stream, builder = engine.stream, engine.builder
    if builder.passage.last.isalnum():
        builder.space()
    if engine.math:
        engine.write(f"{token.text} ", token._replace(end=token.start))
        return
    stream.skip(_GLUE if "@" in token.text else _ASSIGNMENT)
    options = stream.optional() if stream.next_text == "[" else None
    if options is not None and not stream.comes(OPEN):
        stream.push([token.made(TEXT, "["), *options, token.made(TEXT, "]")])
        return
    groups = _groups(engine)
    if options and not re.search(r"[a-z]{2}\s*=", spelled(options)):
        groups.insert(0, options)
    if re.search(r"(?:set|setup|style|keys)$", token.text):
        return
    tokens = []
    for group in groups:
        text = spelled(group) if len(group) < 20 else ""
        if _DATA_FILE.fullmatch(text):
            engine.unread(token, f"It may print what {text} holds.")
        elif not _LENGTH.fullmatch(text):
            tokens += [*braced(token, group), token.made(TEXT, " ")]
    stream.push(tokens[:-1])


KINDS.update(
    {
        TEXT: _text,
        COMMAND: _unknown,
        OPEN: _open,
        kinds.CLOSE: _close,
        kinds.SPECIAL: _special,
        kinds.PARAGRAPH: _paragraph,
        kinds.CODE: _verbatim,
        kinds.ADDRESS: _verbatim,
        kinds.PARAMETER: lambda engine, token: engine.builder.space(),
    }
)
