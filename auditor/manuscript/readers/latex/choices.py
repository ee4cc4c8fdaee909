"""Conditionals that take their branches as arguments, as those of ifthen, etoolbox and xparse do."""

from __future__ import annotations

import re
from decimal import Decimal

from auditor.manuscript.readers.latex.conditionals import RELATIONS, declare_switch, doubt, set_switch
from auditor.manuscript.readers.latex.engine import Builtin, Engine, command
from auditor.manuscript.readers.latex.macros import NO_VALUE, Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token, spelled

_COMPARISON = re.compile(r"([-+]?[0-9]*\.?[0-9]+)\s*(?:pt)?\s*([<=>])\s*([-+]?[0-9]*\.?[0-9]+)\s*(?:pt)?")


def choose(engine: Engine, token: Token, holds: bool | None) -> None:
    """Reads the first of the next two arguments if the condition holds, and otherwise the second."""
    first, second = engine.stream.argument(), engine.stream.argument()
    if holds is None:
        doubt(engine, token, [*first, token.made(TEXT, " "), *second])
    else:
        engine.stream.push(first if holds else second)


def _negated(holds: bool | None) -> bool | None:
    return None if holds is None else not holds


def _switch(engine: Engine, name: str) -> bool | None:
    meaning = engine.meanings.get(f"if{name}")
    if not isinstance(meaning, Builtin):
        return None
    return {"iftrue": True, "iffalse": False}.get(meaning.name)


def _switch_name(engine: Engine, token: Token) -> str:
    """Toggles have names of their own, apart from the switches of \\newif."""
    return f"toggle {engine.word()}" if "toggle" in token.text else engine.word()


@command("newboolean provideboolean newbool providebool newtoggle providetoggle")
def _declare(engine: Engine, token: Token) -> None:
    name = _switch_name(engine, token)
    if _switch(engine, name) is None:
        declare_switch(engine, name)


@command("setboolean setbool settoggle booltrue boolfalse toggletrue togglefalse")
def _set(engine: Engine, token: Token) -> None:
    name = _switch_name(engine, token)
    value = engine.word().lower() if token.text.startswith("set") else token.text
    set_switch(engine, token, name, value.endswith("true"))


@command("ifbool iftoggle notbool nottoggle", expands=True)
def _ifbool(engine: Engine, token: Token) -> None:
    holds = _switch(engine, _switch_name(engine, token))
    choose(engine, token, holds if token.text.startswith("if") else _negated(holds))


def _compared(text: str) -> bool | None:
    match = _COMPARISON.fullmatch(re.sub(r"\\@(?:count|sum) |[{}]", "", text))
    return RELATIONS[match[2]](Decimal(match[1]), Decimal(match[3])) if match else None


def _term(engine: Engine) -> bool | None:
    """One test of \\ifthenelse, from the stream."""
    stream = engine.stream
    if not stream.comes(COMMAND) or isinstance(engine.meanings.get(stream.pending[-1].text), Macro):
        return _compared(spelled(engine.expanded(stream.cut(len(stream.pending)))))
    token = stream.pending.pop()
    if token.is_command("not", "NOT"):
        return _negated(_term(engine))
    if token.is_command("boolean"):
        name = engine.word()
        return _switch(engine, name) if name not in ("true", "false") else name == "true"
    if token.is_command("equal"):
        return engine.word() == engine.word()
    if token.is_command("isempty"):
        return not stream.argument()
    if token.is_command("isundefined"):
        return engine.meanings.get(stream.command_name()) is None
    if token.is_command("lengthtest"):
        return _compared(engine.word())
    return _compared(spelled(engine.expanded([token, *stream.cut(len(stream.pending))])))


@command("ifthenelse")
def _ifthenelse(engine: Engine, token: Token) -> None:
    stream = engine.stream
    with stream.only(stream.argument()):
        holds = _term(engine)
        while holds is not None and stream.comes(COMMAND):
            joint, other = stream.pending.pop().text.lower(), _term(engine)
            if other is None or joint not in ("and", "or"):
                holds = None
            else:
                holds = (holds and other) if joint == "and" else (holds or other)
    choose(engine, token, holds)


@command("ifdef ifundef ifcsdef ifcsundef @ifundefined", expands=True)
def _ifdef(engine: Engine, token: Token) -> None:
    name = engine.stream.command_name() if token.text in ("ifdef", "ifundef") else engine.word()
    is_defined = engine.meanings.get(name) is not None
    choose(engine, token, is_defined != ("undef" in token.text))


@command("ifstrequal ifdefstring IfStrEq IfEq", expands=True)
def _ifequal(engine: Engine, token: Token) -> None:
    word = engine.stream.word if token.text == "ifstrequal" else engine.word
    choose(engine, token, word() == word())


@command("pdfstrcmp strcmp", expands=True)
def _compare_strings(engine: Engine, token: Token) -> None:
    first, second = engine.word(), engine.word()
    order = "-1" if first < second else "1"
    engine.stream.push([token.made(TEXT, "0" if first == second else order)])


@command("IfEqCase IfStrEqCase")
def _cases(engine: Engine, token: Token) -> None:
    stream, wanted = engine.stream, engine.word()
    cases: dict[str, list[Token]] = {}
    with stream.only(stream.argument()):
        while stream.comes(OPEN):
            cases.setdefault(engine.word(), stream.argument())
    stream.push(cases.get(wanted, stream.optional() or []))


@command("ifblank ifstrempty ifdefempty", expands=True)
def _ifempty(engine: Engine, token: Token) -> None:
    word = engine.word if token.text == "ifdefempty" else engine.stream.word
    choose(engine, token, not word())


@command("ifnumcomp ifdimcomp ifnumequal ifnumgreater ifnumless ifdimgreater ifdimless", expands=True)
def _ifnumber(engine: Engine, token: Token) -> None:
    first = engine.word()
    relation = {"equal": "=", "greater": ">", "less": "<"}.get(token.text[5:]) or engine.word()
    choose(engine, token, _compared(first + relation + engine.word()))


@command("IfNoValueTF IfNoValueT IfNoValueF IfValueTF IfValueT IfValueF", expands=True)
@command("IfBooleanTF IfBooleanT IfBooleanF", expands=True)
def _ifgiven(engine: Engine, token: Token) -> None:
    value = engine.stream.command_name()
    if "Boolean" in token.text:
        holds = value == "BooleanTrue"
    else:
        holds = (value == NO_VALUE) == ("NoValue" in token.text)
    if token.text.endswith("TF"):
        choose(engine, token, holds)
        return
    only = engine.stream.argument()
    if holds == token.text.endswith("T"):
        engine.stream.push(only)


@command("@firstoftwo @secondoftwo texorpdfstring", expands=True)
def _fixed(engine: Engine, token: Token) -> None:
    choose(engine, token, token.text != "@secondoftwo")


@command("@ifstar @ifnextchar")
def _ifnext(engine: Engine, token: Token) -> None:
    stream = engine.stream
    wanted = stream.argument() if token.text == "@ifnextchar" else []
    first, second = stream.argument(), stream.argument()
    holds = stream.comes(wanted[0].kind, wanted[0].text) if wanted else stream.flag()
    stream.push(first if holds else second)


@command("@ifpackageloaded @ifclassloaded IfPackageLoadedTF IfClassLoadedTF")
def _ifloaded(engine: Engine, token: Token) -> None:
    engine.stream.argument()
    choose(engine, token, None)
