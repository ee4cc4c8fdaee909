"""`where`: the rows of a table that pass each column's test."""

from __future__ import annotations

import operator
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import chain, product
from math import prod
from typing import Any

from auditor.sources import cells
from auditor.sources.tables import Column, Table
from auditor.support.errors import SelectionError
from auditor.support.wording import listed, suggestion
from auditor.support.yaml_text import Quoted

_ORDERINGS = {"gt": operator.gt, "ge": operator.ge, "lt": operator.lt, "le": operator.le}
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_FLAGS = dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True) | dict.fromkeys(
    ("false", "f", "no", "n", "0", "0.0"), False
)
_FEW_ROWS = 64  # fewer than this are quicker to test than to look up


def describe(where: dict[str, Any]) -> str:
    def shown(test: Any) -> str:
        if isinstance(test, dict):
            return " ".join(f"{name} {shown(value).removeprefix('= ')}" for name, value in test.items())
        return f"in [{listed(test)}]" if isinstance(test, list) else f"= {'null' if test is None else test}"

    return ", ".join(f"{column} {shown(test)}" for column, test in where.items())


def spellings_of(wanted: str | None, column: Column, *, several: bool) -> list[str]:
    """The cells of the column that a `where` value means. `several` says that many rows may match."""
    key = (wanted, type(wanted), several)
    if key not in column.meanings:
        column.meanings[key] = _meaning(wanted, column, several) or _spelled_otherwise(wanted or "", column)
    return column.meanings[key]


def _spelled_otherwise(wanted: str, column: Column) -> list[str]:
    """For a value that matches nothing: a count must not be zero just because of how the file spells it."""
    if _ISO_DATE.fullmatch(wanted) and (times := [cell for cell in column.spellings if cell[:10] == wanted]):
        return times
    number, flag = cells.number(wanted), _FLAGS.get(wanted.lower())
    is_flags = flag is not None and all(cell.lower() in _FLAGS for cell in column.spellings - {""})
    for cell in column.spellings:
        if cell.startswith(cells.UNDECIDED):
            raise SelectionError(f"the column {column.name!r} holds {_in_doubt(cell[1:])}")
        is_same_number = number is not None and cell[:1] == "0" and cells.number(cell) == number
        if is_same_number or (is_flags and _FLAGS.get(cell.lower()) is flag):
            raise SelectionError(
                f"the column {column.name!r} holds {cell}, not {wanted}. Use the file's spelling."
            )
    return []


def _meaning(wanted: str | None, column: Column, several: bool) -> list[str]:
    if wanted is None:
        return [cell for cell in ("", "null") if cell in column.spellings]
    text = column.respelled.get(wanted, wanted)
    exact = [text] if text in column.spellings else []
    if isinstance(wanted, Quoted) and exact and not text.isdigit():
        return exact
    if (value := cells.label_number(text)) is not None:
        alike = column.equal_to(value)
        same = [cell for cell in alike if cells.without_point_zero(cell) == cells.without_point_zero(text)]
        if len(same) == len(alike) or isinstance(wanted, Quoted):
            return same
        if not column.keeps_apart(alike):
            return alike
        if same and not several:
            return same
    elif exact and not several and text.lower() not in cells.TRUTH:
        return exact
    else:
        alike = column.by_letters.get(cells.letters(text), [])
        if len(set(map(cells.as_seen, alike))) < 2 or text.lower() in cells.TRUTH:
            return alike
    raise SelectionError(
        f"the column {column.name!r} holds {listed(sorted(alike))}, which may be one value or "
        "different labels. Put the one that you mean in quotes, or list them all in quotes."
    )


def matching_rows(
    table: Table, where: dict[str, Any], *, several: bool, drop: bool
) -> tuple[Sequence[int], int]:
    """The rows, in the order of any listed values and then of the file, and how many gaps were dropped."""
    equal: dict[str, list[str]] = {}
    listings: dict[str, list[list[str]]] = {}
    tests: list[tuple[Column, str, Any]] = []
    for name, test in where.items():
        column = table.column(name)
        if isinstance(test, dict):
            tests += [(column, kind, wanted) for kind, wanted in test.items()]
        elif isinstance(test, list):
            listings[name] = [spellings_of(wanted, column, several=several) for wanted in test]
            equal[name] = list(dict.fromkeys(chain(*listings[name])))
        else:
            equal[name] = spellings_of(test, column, several=several)
    rows = _equal_rows(table, equal) if equal else range(table.size)
    dropped = 0
    if tests:
        rows, dropped = _tested(table, rows, equal, tests, drop)
    for name, groups in reversed(listings.items()):
        plain = table.column(name).plain
        present = {plain[row] for row in rows}
        for wanted, group in zip(where[name], groups, strict=True):
            if present.isdisjoint(group):
                raise no_match(table, where | {name: wanted})
        rank = {cell: position for position, group in enumerate(groups) for cell in group}
        rows = sorted(rows, key=lambda row: rank[plain[row]])
    return rows, dropped


def _index(table: Table, names: tuple[str, ...]) -> tuple[list[str], dict[Any, list[int]]]:
    """The rows by the cells of as few of the columns as leave few rows to test."""
    if names not in table.indexes:
        # A finer index costs time for every row, and saves it only for the rows that claims look at.
        few = min(_FEW_ROWS, 1 + table.size // 10_000)
        keyed: list[str] = []
        for name in sorted(names, key=lambda name: -len(table.column(name).spellings)):
            keyed.append(name)
            if prod(len(table.column(key).spellings) for key in keyed) * few >= table.size:
                break
        index = defaultdict(list)
        for row, key in enumerate(zip(*(table.column(name).plain for name in keyed), strict=True)):
            index[key].append(row)
        table.indexes[names] = keyed, index
    found: tuple[list[str], dict[Any, list[int]]] = table.indexes[names]
    return found


def _equal_rows(table: Table, equal: dict[str, list[str]]) -> Sequence[int]:
    keyed, index = _index(table, tuple(equal))
    wanted = [equal[name] for name in keyed]
    if prod(map(len, wanted)) <= len(index):
        found = [index[key] for key in product(*wanted) if key in index]
    else:
        allowed = list(map(set, wanted))
        found = [rows for key, rows in index.items() if all(map(operator.contains, allowed, key))]
    rows = found[0] if len(found) == 1 else sorted(chain(*found))
    if len(keyed) == len(equal):
        return rows
    return _among(table, rows, {name: spellings for name, spellings in equal.items() if name not in keyed})


def _among(table: Table, rows: list[int], equal: dict[str, list[str]]) -> list[int]:
    for name, spellings in equal.items():
        plain, allowed = table.column(name).plain, set(spellings)
        rows = [row for row in rows if plain[row] in allowed]
    return rows


def _ordered_as(wanted: str, column: Column) -> Callable[[str], Any]:
    """What turns a cell into something to order against `wanted`, or into None."""
    if _ISO_DATE.match(wanted):
        return _day if _ISO_DATE.fullmatch(wanted) else _date
    if cells.number(wanted) is None:
        raise SelectionError(
            f"the column {column.name!r} is compared with {wanted!r}, which is no number or ISO date."
        )
    return cells.number


def _day(cell: str) -> str | None:
    return cell[:10] if _ISO_DATE.match(cell) else None


def _date(cell: str) -> str | None:
    return cell.replace("T", " ") if _ISO_DATE.match(cell) else None


def _rows_in_range(table: Table, column: Column, tests: list[tuple[Column, str, Any]]) -> list[int]:
    """Narrows by bisection, keeping every row that cannot be ordered so that its test still complains."""
    bounds = [(kind, wanted) for other, kind, wanted in tests if other is column and kind in _ORDERINGS]
    read = _ordered_as(bounds[0][1], column)
    if (column.name, read) not in table.indexes:
        by_spelling = {cell: read(cell) for cell in column.spellings}
        values = list(map(by_spelling.__getitem__, column.plain))
        order = sorted((row for row, value in enumerate(values) if value is not None), key=values.__getitem__)
        unordered = [row for row, value in enumerate(values) if value is None]
        table.indexes[column.name, read] = (order, [values[row] for row in order], unordered)
    order, values, unordered = table.indexes[column.name, read]
    start, stop = 0, len(order)
    for kind, wanted in bounds:
        if _ordered_as(wanted, column) is read:
            limit = read(wanted)
            if kind in ("gt", "ge"):
                start = max(start, bisect_left(values, limit))
            else:
                stop = min(stop, bisect_right(values, limit))
    return [*order[start:stop], *unordered]


def _tested(
    table: Table,
    rows: Sequence[int],
    equal: dict[str, list[str]],
    tests: list[tuple[Column, str, Any]],
    drop: bool,
) -> tuple[list[int], int]:
    ranged = next((column for column, kind, _ in tests if kind in _ORDERINGS), None)
    if ranged and len(rows) > _FEW_ROWS and len(narrow := _rows_in_range(table, ranged, tests)) < len(rows):
        rows = _among(table, sorted(narrow), equal)
    undecided: dict[int, Column] = {}
    for column, kind, wanted in tests:
        test, texts = _test(column, kind, wanted), column.written if kind == "contains" else column.plain
        answers = {cell: test(cell) for cell in {texts[row] for row in rows}}
        rows = [row for row in rows if answers[texts[row]] is not False]
        if None in answers.values():
            undecided |= {row: column for row in rows if answers[texts[row]] is None}
    for row in rows if undecided else ():
        if (gapped := undecided.get(row)) and not (
            drop and cells.is_gap(gapped.plain[row], among_numbers=True)
        ):
            raise unusable(table, gapped, row)
    kept = [row for row in rows if row not in undecided]
    return kept, len(rows) - len(kept)


def _test(column: Column, kind: str, wanted: Any) -> Callable[[str], bool | None]:
    """Answers None for a cell that the test cannot judge."""
    if kind == "contains":
        return lambda cell: wanted in cell
    if kind == "ne":
        values = wanted if isinstance(wanted, list) else [wanted]
        excluded = set(chain(*(spellings_of(value, column, several=True) for value in values)))
        return lambda cell: cell not in excluded
    read = _ordered_as(wanted, column)
    limit: Decimal | str = read(wanted)
    return lambda cell: None if (value := read(cell)) is None else bool(_ORDERINGS[kind](value, limit))


def _in_doubt(written: str) -> str:
    if re.search(r"\d[-/]\d", written):
        return f"{written!r}, where day and month could be either way round. Use the file's spelling."
    return f"{written!r}, where the decimal mark is in doubt. Say which with decimal: '.' or decimal: ','."


def unusable(table: Table, column: Column, row: int) -> SelectionError:
    written, plain = column.written[row], column.plain[row]
    subject = f"{table.place(row)}: {'the value' if table.headless else column.name}"
    if plain.startswith(cells.UNDECIDED):
        return SelectionError(f"{subject} is {_in_doubt(written)}")
    if cells.is_gap(plain, among_numbers=True):
        found = repr(written) if written else "empty"
        return SelectionError(
            f"{subject} is {found}, a missing value. To leave such rows out, add missing: drop."
        )
    return SelectionError(f"{subject} is {written!r}, not a finite number.")


def no_match(table: Table, where: dict[str, Any]) -> SelectionError:
    """Names the first test that leaves no row, and the values that its column holds at that point."""
    rows: Sequence[int] = range(table.size)
    passed: dict[str, Any] = {}
    for name, test in sorted(where.items(), key=lambda item: isinstance(item[1], list)):
        remaining = matching_rows(table, passed | {name: test}, several=False, drop=True)[0]
        if not remaining and rows:
            written = table.column(name).written
            held = dict.fromkeys(written[row] or "(empty)" for row in rows)
            hint = suggestion(test, held) if isinstance(test, str) and 12 < len(held) < 10_000 else ""
            among = f"Where {describe(passed)}, the" if passed else "The"
            return SelectionError(
                f"no row of {table.name} has {describe(where)}. "
                f"{among} column {name!r} holds {listed(held)}.{hint}"
            )
        rows, passed = remaining, passed | {name: test}
    return SelectionError(f"{table.name} has no rows.")
