"""`where`: the rows of a table that pass each column's test."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any, NamedTuple

from auditor.sources import cells, compound, equality, ordering, quantities
from auditor.sources.cells import Doubt
from auditor.sources.columns import Column
from auditor.sources.storage import ORDERINGS, Cells, Rows, Test, concatenated
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError
from auditor.support.wording import listed, suggestion
from auditor.support.yaml_text import Quoted

_MOST_SHOWN = 10_000  # rows whose cells a message draws on


class _Unjudged(NamedTuple):
    """Cells that a test let through because it could not judge them."""

    column: Column
    texts: Cells
    spellings: Collection[str]


def describe(where: dict[str, Any]) -> str:
    """The tests in words."""
    return ", ".join(f"{column} {_shown(test)}" for column, test in where.items())


def _shown(test: Any) -> str:
    if isinstance(test, dict):
        return " ".join(f"{name} {_shown(value).removeprefix('= ')}" for name, value in test.items())
    if isinstance(test, list):
        return f"in [{listed(test)}]"
    return "= null" if test is None else f"= {test}"


def values_of(test: Any) -> list[Any]:
    """A value or a list of values, as a list."""
    return test if isinstance(test, list) else [test]


def matching_rows(table: Table, where: dict[str, Any], *, several: bool, drop: bool) -> tuple[Rows, int]:
    """The rows, in the order of any listed values and then of the file, and how many gaps were dropped."""
    rows: Rows = range(table.size)
    unjudged: list[_Unjudged] = []
    tested, listings = [], []
    for name, test in where.items():
        column = table.column(name)
        if isinstance(test, dict):
            tested.append((column, test))
            continue
        if isinstance(test, list):
            meanings = [equality.meaning(wanted, column, several=several) for wanted in test]
            listings.append((name, meanings))
            spellings, doubts = (list(chain(*part)) for part in zip(*meanings, strict=True))
        else:
            spellings, doubts = equality.meaning(test, column, several=several)
        if doubts:
            unjudged.append(_Unjudged(column, column.plain, set(doubts) - set(spellings)))
            spellings = spellings + doubts
        rows = column.plain.among(rows, spellings)
    for column, tests in tested:
        for subject, texts, test in _tests(column, tests):
            rows, undecided = texts.passing(rows, test)
            unjudged.append(_Unjudged(subject, texts, undecided))
    matched = len(rows)
    for each in unjudged:
        rows = _without_unjudged(table, rows, each, drop)
    for name, meanings in reversed(listings):
        rows = _in_listed_order(table, where, name, meanings, rows)
    return rows, matched - len(rows)


def _tests(column: Column, tests: dict[str, Any]) -> Iterator[tuple[Column, Cells, Test]]:
    if limits := {name: wanted for name, wanted in tests.items() if name in ORDERINGS}:
        converted, test = ordering.range_test(column, limits)
        yield converted, converted.plain, test
    if "ne" in tests:
        yield column, column.plain, _differs(column, values_of(tests["ne"]))
    if "contains" in tests:
        yield column, column.written, _contains(column, tests["contains"])


def _differs(column: Column, values: list[str]) -> Test:
    meanings = [equality.meaning(value, column, several=True) for value in values]
    answers: dict[str, bool | None] = {doubt: None for meaning in meanings for doubt in meaning.doubts}
    answers |= {cell: False for meaning in meanings for cell in meaning.spellings}
    return lambda cell: answers.get(cell, True)


def _contains(column: Column, wanted: str) -> Test:
    """In any letter case, unless the value is in quotes and the column has that spelling."""
    is_exact = isinstance(wanted, Quoted) and column.remembered(
        ("contains", wanted), lambda: any(wanted in cell for cell in column.written)
    )
    folded = cells.folded(wanted)

    def test(cell: str) -> bool | None:
        if isinstance(cell, Doubt):
            return None
        return wanted in cell if is_exact else folded in cells.folded(cell)

    return test


def _without_unjudged(table: Table, rows: Rows, unjudged: _Unjudged, drop: bool) -> Rows:
    """A cell that could not be judged matters only in a row that passed every other test."""
    column, texts, spellings = unjudged
    if not spellings:
        return rows
    gaps = {cell for cell in spellings if drop and cells.is_gap(cell, among_numbers=True)}
    if remaining := texts.among(rows, set(spellings) - gaps):
        raise unusable(table, column, remaining[0])
    return without(texts, rows, gaps)


def without(texts: Cells, rows: Rows, spellings: Collection[str]) -> Rows:
    """The rows that have none of these cells."""
    if not spellings:
        return rows
    return texts.passing(rows, lambda cell: cell not in spellings)[0]


def _in_listed_order(
    table: Table, where: dict[str, Any], name: str, meanings: list[equality.Meaning], rows: Rows
) -> Rows:
    ranks = {cell: rank for rank, meaning in enumerate(meanings) for cell in meaning.spellings}
    groups = table.column(name).plain.grouped(rows, ranks)
    for wanted, meaning in zip(where[name], meanings, strict=True):
        if not any(ranks[cell] in groups for cell in meaning.spellings):
            raise no_match(table, where | {name: wanted})
    return concatenated([groups[rank] for rank in sorted(groups)])


def unusable(table: Table, column: Column, row: int) -> SelectionError:
    """The error for a cell that is needed and is no number."""
    written, plain = column.written[row], column.plain[row]
    subject = f"{table.place(row)}: {'the value' if table.headless else column.name}"
    if isinstance(plain, Doubt):
        return SelectionError(f"{subject} is {plain.cause}")
    if cells.is_gap(plain, among_numbers=True):
        found = repr(written) if written else "empty"
        return SelectionError(
            f"{subject} is {found}, a missing value. To leave such rows out, add missing: drop."
        )
    if cells.number(plain) is not None:
        return SelectionError(f"{subject} is {written}, not a date.")
    if len(compound.numbers_in(plain)) == 1 and plain.startswith("("):
        return SelectionError(
            f"{subject} is {written!r}, and the brackets may mean minus. If they do not, add part: 1."
        )
    if compound.numbers_in(plain):
        return SelectionError(f"{subject} is {written!r}, not one bare number. Choose one, as with part: 1.")
    if amount := quantities.amount(plain):
        return SelectionError(
            f"{subject} is {written!r}, not a finite number. If {amount.unit} is its unit, "
            f"give that with the limit in `where`, or say unit: {amount.unit} for a value."
        )
    return SelectionError(f"{subject} is {written!r}, not a finite number or a date that can be compared.")


def no_match(table: Table, where: dict[str, Any]) -> SelectionError:
    """Names the first test that leaves no row, and the values that its column holds at that point."""
    rows: Rows = range(table.size)
    passed: dict[str, Any] = {}
    for name, test in sorted(where.items(), key=lambda item: isinstance(item[1], list)):
        remaining, _ = matching_rows(table, passed | {name: test}, several=False, drop=True)
        if rows and not remaining:
            held = dict.fromkeys(
                cell or "(empty)" for cell in table.column(name).written.at(rows[:_MOST_SHOWN])
            )
            hint = suggestion(test, held) if isinstance(test, str) and len(held) > 12 else ""
            among = f"Where {describe(passed)}, the" if passed else "The"
            some = ", in its first rows," if len(rows) > _MOST_SHOWN else ""
            return SelectionError(
                f"no row of {table.name} has {describe(where)}. "
                f"{among} column {name!r} holds{some} {listed(held)}.{hint}"
            )
        rows, passed = remaining, passed | {name: test}
    return SelectionError(f"{table.name} has no rows.")
