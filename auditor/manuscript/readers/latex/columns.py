"""What a table's column specification does to the cells: math, bold, siunitx, or joining two of them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from auditor.manuscript.readers.latex.definitions import counted_parameters
from auditor.manuscript.readers.latex.engine import Engine, command
from auditor.manuscript.readers.latex.macros import Macro, expansion, with_parameters
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, TEXT, Token
from auditor.support import limits

_SIGNATURES = {"p": "{", "m": "{", "b": "{", "D": "{{{", "w": "{{", "W": "{{", "X": "[", "Q": "["}


@dataclass
class ColumnSpec:
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    joint: list[Token] = field(default_factory=list)  # printed between it and the next, as in r@{.}l
    number_options: list[Token] | None = None  # of an S column

    @property
    def is_hidden(self) -> bool:
        return any(token.is_command("setbox") for token in self.before)


@command("newcolumntype")
def _newcolumntype(engine: Engine, token: Token) -> None:
    name, parameters = engine.stream.word(), counted_parameters(engine)
    engine.define(f"column {name}", Macro(with_parameters(engine.stream.argument()), parameters))


def read_columns(engine: Engine) -> list[ColumnSpec]:
    """The columns that the next argument specifies."""
    stream, columns, before = engine.stream, list[ColumnSpec](), list[Token]()
    with stream.only(stream.argument()):
        while len(columns) < limits.TABLE_COLUMNS and (token := stream.single()):
            custom = engine.meanings.get(f"column {token.text}")
            if token.kind == COMMAND:
                engine.expand(token)
            elif token.kind == OPEN:  # the argument of a type of column that a package defines
                stream.push([token])
                stream.argument()
            elif isinstance(custom, Macro):
                stream.push(expansion(custom, token, stream))
            elif token.text == "*":
                count, repeated = engine.word(), stream.argument()
                times = int(count) if re.fullmatch("[0-9]{1,3}", count) else 1
                for _ in range(times):
                    stream.push(repeated)
            elif token.text == ">":
                before = stream.argument() + before
            elif token.text in ("<", "@", "!"):
                _add_after(engine, token, columns[-1] if columns else ColumnSpec())
            elif token.kind == TEXT and token.text.isalpha():
                options = (stream.optional() or []) if token.text == "S" else None
                stream.skip_arguments(_SIGNATURES.get(token.text, "["))
                columns.append(ColumnSpec(before, number_options=options))
                before = []
    return columns


def _add_after(engine: Engine, token: Token, column: ColumnSpec) -> None:
    tokens = engine.stream.argument()
    if token.text == "<":
        column.after += tokens
    elif any(
        part.is_command("pm", "textpm", "times") or part.text.strip() in (".", "±", "–") for part in tokens
    ):
        column.joint = tokens
