"""The heads and feet of longtable, and astronomy's deluxetable."""

from __future__ import annotations

from dataclasses import dataclass

from auditor.manuscript.readers.latex.columns import ColumnSpec, read_columns
from auditor.manuscript.readers.latex.engine import COMMANDS, Engine, command, environment
from auditor.manuscript.readers.latex.floats import begin_float
from auditor.manuscript.readers.latex.tabular import begin_table, current_table
from auditor.manuscript.readers.latex.tokens import COMMAND, Token, braced


@dataclass
class _Deluxe:
    columns: list[ColumnSpec] | None = None  # of a deluxetable whose rows have not begun


@command("endfirsthead endhead")
def _end_head(engine: Engine, token: Token) -> None:
    """What longtable repeats on later pages is read once."""
    stream, table = engine.stream, current_table(engine)
    if table is None:
        return
    table.builder.table.declared_header_rows = len(table.builder.table.rows) - 1 or None
    body = stream.environment_body(token.made(COMMAND, engine.groups[table.depth - 1].name)) or []
    with stream.only(body):
        stream.until("endhead")
        foot = stream.until("endfoot")
        last_foot = stream.until("endlastfoot") or foot or []
        body = stream.cut(len(stream.pending))
    stream.push([*body, token.made(COMMAND, "cr"), *last_foot])


@environment("deluxetable splitdeluxetable planotable")
def _deluxetable(engine: Engine, token: Token) -> None:
    engine.state(_Deluxe).columns = read_columns(engine)
    engine.stream.optional()
    begin_float(engine, "Table")


@command("tablehead startdata")
def _deluxe_rows(engine: Engine, token: Token) -> None:
    state = engine.state(_Deluxe)
    head = engine.stream.argument() if token.text == "tablehead" else []
    columns, state.columns = state.columns, None
    if columns is None:
        engine.stream.push(head)
        return
    if head:
        between = engine.stream.until("startdata", before="end") or []
        rows = [*head, token.made(COMMAND, "cr"), token.made(COMMAND, "@body")]
        state.columns = columns
        engine.stream.push([*between, token.made(COMMAND, "startdata"), *rows])
        return
    engine.enter("data", token)
    begin_table(engine, token, columns)


@command("@body")
def _body(engine: Engine, token: Token) -> None:
    if table := current_table(engine):
        table.builder.table.declared_header_rows = len(table.builder.table.rows) - 1


@command("enddata")
def _enddata(engine: Engine, token: Token) -> None:
    engine.leave("data")


@command("cutinhead sidehead")
def _group_row(engine: Engine, token: Token) -> None:
    if table := current_table(engine):
        table.span = max(1, len(table.columns))
    engine.stream.push([*braced(token, engine.stream.argument()), token.made(COMMAND, "cr")])


@command("tablenum")
def _tablenum(engine: Engine, token: Token) -> None:
    """It numbers a deluxetable, and elsewhere is siunitx's."""
    if engine.state(_Deluxe).columns is not None and engine.builder.float:
        engine.builder.float.number = engine.word()
    else:
        engine.perform(COMMANDS["num"], token)
