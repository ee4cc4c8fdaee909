"""Makes an entry of a valid claim: compiles its expression, and finds what its keys contradict."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING

from auditor.project.inheritance import Layered
from auditor.project.model import Entry
from auditor.project.validation import line_of
from auditor.schema.claims import SLOT, Claim, Tolerance
from auditor.schema.config import Config
from auditor.support.errors import ExpressionError, Problem
from auditor.support.layout import CONFIG
from auditor.support.wording import listed, suggestion

if TYPE_CHECKING:
    from auditor.numbers.expressions import Expression

_Fault = tuple[str, str]  # a key of the claim, and what is wrong with it
_WAYS_TO_CHECK = ("source", "value", "holds", "unverifiable", "table")
_GIVEN_WAYS = attrgetter(*_WAYS_TO_CHECK)


def entry_of(claim: Claim, layered: Layered, config: Config | None, problems: list[Problem]) -> Entry:
    """Without a `config`, because audit.yaml is invalid, the names that refer to it are let be."""
    faults = list(_contradictions(claim))
    expression = None
    if text := claim.value or claim.holds:
        try:
            expression = compiled(text, tuple(claim.sources or ()))
        except ExpressionError as error:
            faults.append(("value" if claim.value else "holds", str(error)))
    if claim.table:
        faults += _table_faults(claim, config)
    band = None
    if config and (claim.tolerance or claim.assumes):
        faults += _unknown_names(claim.tolerance, claim.assumes, config)
        band = config.band(claim.tolerance)
    for key, cause in faults:
        problems.append(Problem(layered.file, line_of(layered.layers, (key,)), cause))
    return Entry(claim, layered.file, layered.line, expression, band)


@lru_cache(maxsize=1024)
def compiled(text: str, sources: tuple[str, ...]) -> Expression:
    """Cases and table cells share their expression, which is compiled once."""
    # Projects without expressions do not wait for Python's parser.
    from auditor.numbers.expressions import Expression

    return Expression(text, sources)


def _unknown_names(
    tolerance: str | Tolerance | None, assumptions: Collection[str], config: Config
) -> Iterator[_Fault]:
    if isinstance(tolerance, str) and tolerance != "exact" and tolerance not in config.tolerances:
        hint = suggestion(tolerance, ["exact", *config.tolerances])
        hint = hint or " Define it there, or write a band such as {rel: 0.1, why: ...}."
        yield "tolerance", f"{CONFIG} has no tolerance {tolerance!r}.{hint}"
    for name in assumptions:
        if name not in config.assumptions:
            hint = suggestion(name, config.assumptions) or " Add it under `assumptions`."
            yield "assumes", f"{CONFIG} has no assumption {name!r}.{hint}"


def _contradictions(claim: Claim) -> Iterator[_Fault]:
    ways = list(compress(_WAYS_TO_CHECK, _GIVEN_WAYS(claim)))
    if len(ways) > 1:
        hint = " An expression reads `sources`, which names each source." if "source" in ways else ""
        yield ways[1], f"a claim takes only one of {listed(ways)}.{hint}"
    elif claim.sources and not (claim.value or claim.holds):
        yield "sources", "`sources` needs a `value` or `holds` expression that uses them."
    elif not ways and not claim.draft:
        yield "id", "nothing checks this claim. Give it a source, value, holds or unverifiable."
    elif claim.holds and any(printing.has_number for printing in (claim, *claim.also)):
        key = "quote" if claim.quote else "printed"
        yield key, "`holds` would leave the printed number unchecked. Use `value`, or a claim for each."
    elif (claim.source or claim.value) and not claim.has_number:
        yield "id", "`printed` is missing. Give the number as the paper prints it, a `quote`, or use `holds`."
    if claim.known and claim.unverifiable:
        yield "known", "an unverifiable claim cannot be a known mismatch. Keep one of the two."
    if claim.quote or claim.also:
        yield from _quote_faults(claim)


def _quote_faults(claim: Claim) -> Iterator[_Fault]:
    for printing in (claim, *claim.also):
        if printing.quote is None:
            continue
        key = "quote" if printing is claim else "also"
        if printing.times != 1:
            yield key, "a quote fits one place, so it takes no `times`. List the others under `also`."
        if SLOT not in printing.quote and (printing.printed or claim.has_number or claim.source):
            yield key, f"the quote {printing.quote!r} lacks the {{}} that stands for its number."


def _table_faults(claim: Claim, config: Config | None) -> Iterator[_Fault]:
    table = claim.table
    assert table
    for key in ("printed", "quote", "also"):
        if getattr(claim, key):
            yield key, f"a table's numbers are read from its cells, so it takes no `{key}`."
    if not any(table.rows) and not any(table.columns):
        yield "table", "say what the headers stand for, with `rows` and `columns`."
    named = [name for measure in table.measures for name in measure.sources]
    for measure in table.measures:
        try:
            if measure.value and compiled(measure.value, tuple(named)).references:
                yield "table", "a cell is calculated from its `sources`, and cannot use `printed`."
        except ExpressionError as error:
            yield "table", str(error)
        if config:
            yield from (("table", cause) for _, cause in _unknown_names(measure.tolerance, (), config))
    for cell in table.cells.values():
        if config:
            yield from (("table", cause) for _, cause in _unknown_names(cell.tolerance, cell.assumes, config))
