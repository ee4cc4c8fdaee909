"""The rows and cells of tabular, longtable and their relatives."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.latex.columns import ColumnSpec, read_columns
from auditor.manuscript.readers.latex.counters import INTEGER
from auditor.manuscript.readers.latex.engine import Engine, command, environment
from auditor.manuscript.readers.latex.floats import before_table, begin_float
from auditor.manuscript.readers.latex.siunitx import number_cell
from auditor.manuscript.readers.latex.tokens import COMMAND, OPEN, SPECIAL, TEXT, Token, braced, spelled
from auditor.manuscript.tables import Cell
from auditor.support import limits

_CELL = "table cell"  # the name of its group
_SIGNATURES = {"tabular*": "{[", "tabularx": "{[", "tabulary": "{[", "xltabular": "[{", "NiceTabularX": "{["}
_SKIP = re.compile(r"\s*[-+]?[\d.,]*\s*(?:pt|em|ex|[cm]m|in|bp|pc|\\.*)\s*")
_TRIM = re.compile(r"\s*\([^)]*\)?")


@dataclass(eq=False)
class OpenTable:
    """A table that is being read, and where in it the reader is."""

    builder: Builder
    columns: list[ColumnSpec]
    depth: int  # of the groups of its cells
    column: int = 0
    span: int = 1
    rows: int = 1  # that the cell spans, upwards if negative
    is_started: bool = False  # whether the cell has had what its column puts first
    is_ending: bool = False  # whether it has had what its column puts last
    tall: list[tuple[Cell, int]] = field(default_factory=list)

    @property
    def current(self) -> ColumnSpec:
        index = self.column + self.span - 1
        return self.columns[index] if index < len(self.columns) else ColumnSpec()


@dataclass
class Tables:
    open: list[OpenTable] = field(default_factory=list)


def current_table(engine: Engine) -> OpenTable | None:
    """The table whose cell is being read, outside any braces."""
    tables = engine.state(Tables).open
    if not tables or len(engine.groups) <= tables[-1].depth:
        return None
    inner = [group.name for group in engine.groups[tables[-1].depth + 1 :]]
    return tables[-1] if inner in ([], ["$"]) else None


def begin_table(engine: Engine, token: Token, columns: list[ColumnSpec]) -> None:
    """Makes the rest of the group a table."""
    builder, tables = engine.builder, engine.state(Tables).open
    if tables and len(columns) <= 1:  # it only breaks a cell's text into lines
        builder.space()
        return
    before_table(engine)
    builder.begin_table()
    table = OpenTable(builder, columns, len(engine.groups))
    tables.append(table)
    engine.math = False

    def end() -> None:
        _end_cell(table)
        _end_row(table)
        for cell, rows in table.tall:
            builder.table.stretch(cell, rows)
        builder.end_table()
        tables.remove(table)

    engine.at_end(end)
    _begin_cell(engine, token, table)


@command("tabular longtable")
@environment("tabular longtable supertabular xtabular NiceTabular tblr longtblr talltblr tabu longtabu")
@environment(" ".join(_SIGNATURES))
def _tabular(engine: Engine, token: Token) -> None:
    stream = engine.stream
    if stream.skip(re.compile(r"\s*(?:to|spread)\b[^\\]*")) and stream.comes(COMMAND):
        stream.single()
    stream.skip_arguments(_SIGNATURES.get(token.text, "["))
    if token.text.startswith(("long", "xl")) and not engine.builder.float:
        begin_float(engine, "Table")
    columns = read_columns(engine)
    if token.text.endswith("tblr"):  # its argument holds settings, and not only columns
        columns = [ColumnSpec(), ColumnSpec()]
    begin_table(engine, token, columns)


def _begin_cell(engine: Engine, token: Token, table: OpenTable) -> None:
    engine.enter(_CELL, token)
    table.is_started = table.is_ending = False
    column = table.current
    if column.before or column.number_options is not None:
        engine.stream.push([token.made(COMMAND, "@cell")])
    else:
        table.is_started = True


@command("@cell")
def _start_cell(engine: Engine, token: Token) -> None:
    """Puts in what the column has for its cells, once rules are past and unless \\multicolumn follows."""
    stream, table = engine.stream, current_table(engine)
    while table and stream.comes(COMMAND):
        following = stream.pending.pop()
        meaning = engine.meanings.get(following.text)
        if meaning and (following.text in _BETWEEN_ROWS or meaning.expands):
            engine.perform(meaning, following)
            continue
        stream.push([following])
        if following.is_command("multicolumn", "end", "enddata", "colhead"):
            return
        break
    if table:
        table.is_started, column = True, table.current
        if column.is_hidden:
            engine.mute()
            return
        if column.number_options is not None:
            number_cell(engine, token, column.number_options)
        stream.push(column.before)


def _end_cell(table: OpenTable) -> None:
    table.builder.end_cell(table.span)
    if table.rows != 1:
        table.tall.append((table.builder.table.rows[-1][-1], table.rows))
    table.column, table.span, table.rows = table.column + table.span, 1, 1


def _end_row(table: OpenTable) -> None:
    if any(cell.text for cell in table.builder.table.rows[-1]):
        table.builder.end_row()
    else:
        table.builder.table.clear_last_row()
    table.column = 0


def _is_postponed(engine: Engine, token: Token, table: OpenTable) -> bool:
    """Reads what the column puts after its cells first, if it has anything."""
    column = table.current
    if table.is_ending or not table.is_started or not column.after or column.is_hidden:
        return False
    table.is_ending = True
    engine.stream.push([*column.after, token])
    return True


def next_cell(engine: Engine, token: Token) -> None:
    """Acts on &."""
    table = current_table(engine)
    if table is None:
        engine.builder.space()
    elif table.is_started and table.current.joint and not engine.stream.comes(SPECIAL, "&"):
        engine.builder.passage.trim()
        engine.stream.skip_spaces()
        engine.stream.push(table.current.joint)
        table.span += 1
    elif not _is_postponed(engine, token, table):
        engine.unwind(table.depth)
        _end_cell(table)
        _begin_cell(engine, token, table)


@command("\\ tabularnewline cr crcr nl")
def _next_row(engine: Engine, token: Token) -> None:
    stream, table = engine.stream, current_table(engine)
    if table and _is_postponed(engine, token, table):
        return
    if stream.next_text.startswith("*"):
        stream.flag()
    skip = stream.optional()
    if skip and not _SKIP.fullmatch(spelled(skip)):  # the next row starts with an interval
        stream.push([token.made(TEXT, "["), *skip, token.made(TEXT, "]")])
    if table:
        _finish_row(engine, token, table)
    else:
        engine.builder.space()


def _finish_row(engine: Engine, token: Token, table: OpenTable) -> None:
    engine.unwind(table.depth)
    _end_cell(table)
    _end_row(table)
    _begin_cell(engine, token, table)


@command("multicolumn")
def _multicolumn(engine: Engine, token: Token) -> None:
    count, table = engine.word(), current_table(engine)
    columns = read_columns(engine) or [ColumnSpec()]
    if table:
        span = int(count) if INTEGER.fullmatch(count) else 1
        table.span = min(max(1, span), limits.TABLE_COLUMNS)
        table.is_started = False
        engine.stream.spend(table.span, token)
    content = engine.stream.argument()
    engine.stream.push(braced(token, [*columns[0].before, *content, *columns[0].after]))


@command("multirow multirowcell multirowthead")
def _multirow(engine: Engine, token: Token) -> None:
    engine.stream.optional()
    count, tables = engine.word().partition(".")[0], engine.state(Tables).open
    engine.stream.skip_arguments("[{[" if token.text == "multirow" else "[[")
    if tables and INTEGER.fullmatch(count):
        tables[-1].rows = int(count)


_RULES = {"hline": "", "tableline": "", "colrule": "", "botrule": "", "specialrule": "{{{", "Xhline": "{"}
_RULES |= {"toprule": "[", "midrule": "[", "bottomrule": "[", "hdashline": "[", "hlineB": "{"}
_BETWEEN_ROWS = {
    *_RULES,
    "cmidrule",
    "cline",
    "addlinespace",
    "noalign",
    "rowcolor",
    "endhead",
    "endfirsthead",
}


@command(" ".join(_RULES))
def _rule(engine: Engine, token: Token) -> None:
    engine.stream.skip_arguments(_RULES[token.text])
    if table := current_table(engine):
        table.builder.rule()


@command("cmidrule")
def _cmidrule(engine: Engine, token: Token) -> None:
    stream = engine.stream
    stream.optional()
    trim = stream.skip(_TRIM)
    while trim and not trim.endswith(")") and stream.comes(OPEN):  # as in (l{2pt}r{2pt})
        stream.argument()
        trim = stream.skip(re.compile(r"[lr]*\)?"))
    stream.argument()
