"""LaTeX's counters, which number sections and floats, and which some authors keep a result in."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from string import ascii_uppercase

from auditor.manuscript.document import Style
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.macros import Macro
from auditor.manuscript.readers.latex.tokens import COMMAND, TEXT, Token, braced, spelled

INTEGER = re.compile(r"[-+]?[0-9]{1,10}")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@dataclass
class Counters:
    values: dict[str, int] = field(default_factory=dict)
    typed: dict[str, list[Token]] = field(default_factory=dict)  # of those that still have the value set
    summed: set[str] = field(default_factory=set)  # those whose value was computed

    def step(self, name: str) -> int:
        self.typed.pop(name, None)
        self.values[name] = self.values.get(name, 0) + 1
        return self.values[name]


def roman(number: int) -> str:
    """As far as sections and tables go."""
    return "X" * (number // 10) + _ROMAN_UNITS[number % 10] if 0 < number < 40 else str(number)


def letter(number: int) -> str:
    return ascii_uppercase[(number - 1) % 26]


def restyled_number(engine: Engine, counter: str, token: Token) -> str | None:
    """The counter's value, if the author has defined how it is printed, as in S\\arabic{table}."""
    if not isinstance(engine.meanings.get(f"the{counter}"), Macro):
        return None
    tokens = engine.expanded([token.made(COMMAND, f"the{counter}")])
    if any(part.kind == COMMAND and part.text != "@count" for part in tokens):
        return None
    return "".join(part.text for part in tokens if part.kind == TEXT).strip()


@command("newcounter")
def _new(engine: Engine, token: Token) -> None:
    name = engine.word()
    engine.stream.optional()
    engine.state(Counters).values[name] = 0
    body = [token.made(COMMAND, "arabic"), *braced(token, [token.made(TEXT, name)])]
    engine.define(f"the{name}", Macro(body), everywhere=True)


@command("setcounter addtocounter")
def _set(engine: Engine, token: Token) -> None:
    counters, name = engine.state(Counters), engine.word()
    value = engine.expanded(engine.stream.argument())
    counters.typed.pop(name, None)
    if not INTEGER.fullmatch(spelled(value)):
        counters.summed.add(name)
    elif token.text == "setcounter":
        counters.values[name], counters.typed[name] = int(spelled(value)), value
        counters.summed.discard(name)
    else:
        counters.values[name] = counters.values.get(name, 0) + int(spelled(value))
        counters.summed.add(name)


@command("stepcounter refstepcounter")
def _step(engine: Engine, token: Token) -> None:
    engine.state(Counters).step(engine.word())


@command("arabic value roman Roman alph Alph", expands=True)
def _print(engine: Engine, token: Token) -> None:
    counters, name = engine.state(Counters), engine.word()
    value = counters.values.get(name, 0)
    text = {"roman": roman(value), "alph": letter(value)}.get(token.text.lower())
    if text:
        engine.stream.push([token.made(TEXT, text if token.text.istitle() else text.lower())])
    elif name in counters.typed:
        engine.stream.push([part._replace(use=token.origin) for part in counters.typed[name]])
    else:
        wrapper = "@sum" if name in counters.summed and name not in ("table", "figure") else "@count"
        engine.stream.push([token.made(COMMAND, wrapper), *braced(token, [token.made(TEXT, str(value))])])


@command("@count")
def _count(engine: Engine, token: Token) -> None:
    """A counter that was only stepped numbers rows or items, and is no result."""
    engine.enter_argument(token)
    engine.style(Style.REFERENCE, token)


@command("@sum")
def _sum(engine: Engine, token: Token) -> None:
    engine.stream.argument()
    engine.unread(token, "LaTeX computes this counter's value.")
