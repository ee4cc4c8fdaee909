"""Writes a table's rows out as statements, so that its results are read as those in sentences are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator

from auditor.lint.reading.figures import NUMBER
from auditor.lint.reading.names import INTERVAL_WORDS, INTERVALS, TESTS, Role
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.statements import Piece, Statement
from auditor.lint.reading.terms import terms_in
from auditor.manuscript.document import Block
from auditor.manuscript.tables import Cell, Table

PlainText = Callable[[Block], str]

_NOTE_MARKS = deferred(r"(?:[*†‡§¶]|\^\{[^2{}]{1,5}\})+")
_INTERVAL = deferred(rf"(?:\d\d ?% ?)?(?:{'|'.join(INTERVAL_WORDS.values())})")
_LOWER = deferred(r"(?i:(?:9\d ?% )?(?:CI )?(?:lower|LL|low|LCL|LLCI)(?: bound| limit| CI)?|2\.5 ?%)")
_UPPER = deferred(r"(?i:(?:9\d ?% )?(?:CI )?(?:upper|UL|high|UCL|ULCI)(?: bound| limit| CI)?|97\.5 ?%)")
_WITH_BRACKETS = deferred(r"(?P<outside>.+?),? ?[(\[](?P<inside>[^\d()][^()]*|\d\d ?%[^()]*)[)\]]")
_TWO_NUMBERS = deferred(rf"{NUMBER}\** ?(?:\(|± ?)(?P<inside>{NUMBER})\)?\**")
_QUALIFIERS = deferred(
    r"\A(?i:(?:(?:un)?adjusted|adj\.?|crude|mean(?= diff)|risk(?= diff)|(?:un)?standardi[sz]ed"
    r"|partial|Cohen's"
    r"|Pearson(?:'s)?|Spearman(?:'s)?|Wald|robust|pooled|estimated|treatment) )+"
)
_NAMES_ITSELF = deferred(r"[^\W\d].{0,20}[=<>]")


def _role(name: str) -> Role | None:
    """What the numbers under this header are."""
    if _INTERVAL.fullmatch(name.strip("()[]")) or _LOWER.fullmatch(name):
        return Role.CONFIDENCE
    name = _QUALIFIERS.sub("", name)
    whole = (0, len(f"{name} = 1"))
    return next((term.role for term in terms_in(f"{name} = 1") if (term.start, term.end) == whole), None)


class _Column:
    """What a column's header says of its cells."""

    def __init__(self, table: Table, index: int, plain: PlainText) -> None:
        cells = [table.grid.get((row, index)) for row in range(table.header_rows)]
        self.headers = [
            _NOTE_MARKS.sub("", plain(cell.block)).strip() for cell in cells if cell and cell.block
        ]
        self.name, self.in_brackets = (self.headers or [""])[-1], ""
        if parts := _WITH_BRACKETS.fullmatch(self.name):
            self.name, self.in_brackets = parts["outside"], parts["inside"]
        elif "±" in self.name:
            self.name, self.in_brackets = (part.strip() for part in self.name.split("±", 1))
        self.role = _role(self.name)
        self.has_interval = self.role in INTERVALS or bool(_INTERVAL.fullmatch(self.in_brackets))


def _p_has_one_owner(columns: list[_Column]) -> bool:
    """With more intervals or tests than p-values, a p-value may compare the columns."""
    counts = Counter(column.role for column in columns)
    intervals = sum(column.has_interval for column in columns)
    return max(intervals, counts[Role.ERROR], *(counts[role] for role in TESTS)) <= counts[Role.P]


def _written_out(
    cells: list[tuple[_Column, Block]], plain: PlainText, joins_p: bool
) -> tuple[str, list[Piece]]:
    text = ""
    pieces: list[Piece] = []
    for column, block in cells:
        content = plain(block)
        if _UPPER.fullmatch(column.name):
            text += " to "
        elif _NAMES_ITSELF.match(content):
            text += ", "
        elif column.role is None or (column.role is Role.P and not joins_p):
            text += " | p = " if column.role else " | "
        elif _LOWER.fullmatch(column.name):
            level = _INTERVAL.search(" ".join(column.headers))
            text += f", {level[0] if level else 'CI'} = "
        else:
            text += f", {column.name} = "
        offset = 0
        if _role(column.in_brackets) and not column.has_interval and (two := _TWO_NUMBERS.fullmatch(content)):
            offset = two.start("inside")
            pieces.append(Piece(len(text), block, 0))
            text += f"{content[:offset]}{column.in_brackets} = "
        elif _INTERVAL.fullmatch(column.in_brackets) and (opening := re.search(r"[(\[]", content)):
            offset = opening.end()
            pieces.append(Piece(len(text), block, 0))
            text += f"{content[:offset]}{column.in_brackets} "
        pieces.append(Piece(len(text), block, offset))
        text += content[offset:]
    return text, pieces


def _filled(table: Table, row: int) -> list[Cell]:
    return [cell for cell in table.rows[row] if cell.block and cell.column >= table.header_columns]


def statements_of(table: Table, plain: PlainText) -> Iterator[Statement]:
    """A statement for each row, if a header names a statistic, and else for each cell."""
    columns = [_Column(table, index, plain) for index in range(table.width)]
    is_of_results = any(column.role or column.has_interval for column in columns[table.header_columns :])
    joins_p = _p_has_one_owner(columns[table.header_columns :])
    for row in table.body_rows:
        headers = " ".join(table.row_headers(row))
        cells = [(columns[cell.column], cell.block) for cell in _filled(table, row) if cell.block]
        if is_of_results and cells:
            yield Statement(*_written_out(cells, plain, joins_p), is_row=True, headers=headers)
            continue
        for column, block in cells:
            yield Statement(plain(block), [Piece(0, block, 0)], headers=" ".join([*column.headers, headers]))
