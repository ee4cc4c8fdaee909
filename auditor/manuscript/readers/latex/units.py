"""Units as siunitx prints them."""

from __future__ import annotations

import re

from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, SPECIAL, TEXT, Token, braced

_PREFIXES = "femto f pico p nano n micro μ milli m centi c deci d kilo k mega M giga G tera T peta P"
_UNITS = """metre m meter m second s minute min hour h day d gram g kilogram kg litre L liter L mole mol
    kelvin K ampere A volt V watt W joule J newton N pascal Pa hertz Hz ohm Ω tesla T electronvolt eV
    byte B bit bit decibel dB percent % degree ° celsius °C degreeCelsius °C angstrom Å bar bar
    per / kibi Ki mebi Mi gibi Gi squared ² cubed ³ um μm us μs"""
_SYMBOLS = dict(re.findall(r"(\S+)\s+(\S+)", f"{_PREFIXES} {_UNITS}"))


@command("si unit @unit")
def _unit(engine: Engine, token: Token) -> None:
    engine.stream.optional()
    tokens = []
    for part in engine.stream.argument():
        is_ours = part.kind == COMMAND and not isinstance(engine.meanings.get(part.text), Macro)
        if part.is_command("tothe"):
            tokens.append(part.made(SPECIAL, "^"))
        elif part.is_command("of"):
            tokens.append(part.made(SPECIAL, "_"))
        elif part.is_command("raiseto"):
            tokens.append(part.made(COMMAND, "phantom"))
        elif is_ours and part.text in _SYMBOLS:
            tokens.append(part.made(TEXT, _SYMBOLS[part.text]))
        elif is_ours and part.text not in engine.meanings and re.fullmatch("[A-Za-z]{1,3}", part.text):
            tokens.append(part.made(TEXT, part.text))  # an abbreviation, such as \ms or \GHz
        elif not part.is_command("square", "cubic"):
            tokens.append(part)
    if token.text == "@unit" and tokens and tokens[0].text not in ("%", "°"):
        engine.builder.space()
    engine.stream.push(braced(token, tokens))
    engine.enter_argument(token)
    engine.math = True


@command("DeclareSIUnit")
def _declare_unit(engine: Engine, token: Token) -> None:
    engine.stream.optional()
    name = engine.stream.command_name()
    engine.define(name, Macro(engine.stream.argument()))
