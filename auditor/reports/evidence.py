"""Everything behind one claim, as labelled facts. The spot check and the HTML report both show these."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import localcontext

from auditor.checking import display
from auditor.checking.comparison import targets
from auditor.checking.results import SOURCE, SPREAD, Group, Report, Result
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.printed import printed_text
from auditor.reports import phrases
from auditor.schema.claims import Printing
from auditor.schema.source import Source
from auditor.sources import filters
from auditor.sources.selection import Selection
from auditor.sources.tables import VALUE
from auditor.support.outcomes import Verdict
from auditor.support.wording import counted, duration, listed, shortened

Fact = tuple[str, str]  # a label, or none to go on from the line above
_ROWS_SHOWN = 6  # across all sources, so that a spot check fits one screen


def facts(result: Result, report: Report) -> list[Fact]:
    with localcontext(DECIMAL_CONTEXT):
        return [fact for fact in (*_comparison(result), *_origins(result, report)) if fact[1]]


def _place(place: Printing) -> str:
    name = ", ".join(filter(None, (place.document, place.section)))
    return name + (f" as {printed_text(place.printed)}" if place.printed else "")


def _comparison(result: Result) -> Iterator[Fact]:
    claim, comparison = result.claim, result.comparison
    others = f" (also {'; '.join(map(_place, claim.also))})" if claim.also else ""
    yield "Section", _place(claim.model_copy(update={"printed": None})) + others
    yield "Place", listed(result.places, 4)
    yield "Printed", phrases.printed(result)
    if comparison and claim.printed:
        wanted = targets(claim.printed, result.rule)[:4]
        yield "Accepted", "; ".join(map(display.accepted, wanted))
        if band := result.rule.band:
            wider = "; ".join(display.accepted(target, wider=True) for target in wanted)
            yield "Tolerated", f"{wider}: {band.why}"
    yield "Observed", phrases.observed(result)
    if comparison and result.observed:
        yield "Off by", display.distance(comparison.target, result.observed.items[comparison.position])
    if (result.verdict is not Verdict.CONSISTENT and not result.excused) or result.outdated_known:
        yield "Why", result.message
    if result.excused:
        yield "Known", phrases.explanation(result)


def _origins(result: Result, report: Report) -> Iterator[Fact]:
    claim, expression = result.claim, result.entry.expression
    if expression:
        itself = (
            " (reads no artifact: the paper against itself)" if result.group is Group.AGAINST_ITSELF else ""
        )
        yield "Holds" if claim.holds else "Value", expression.text + itself
        for name in dict.fromkeys(expression.references):
            printed = report.project.entries[name].claim.printed
            yield "", f"{name} prints {printed and printed_text(printed)}"
    sources = {SOURCE: claim.source} if claim.source else claim.sources or {}
    for name, source in sources.items():
        selection = result.selections.get(name)
        value = f" = {display.values(selection.values)}" if selection and name != SOURCE else ""
        yield "Source", (f"{name}{value}: " if name != SOURCE else "") + _address(source, selection)
        if selection:
            yield from (("", row) for row in _rows(selection, max(1, _ROWS_SHOWN // len(sources))))
    if spread := result.selections.get(SPREAD):
        yield "Readings", _address(spread.source, spread)
    stages = dict.fromkeys(stage for selection in result.selections.values() for stage in selection.stages)
    made = [f"stage {name} ({duration(report.records[name].seconds)})" for name in stages]
    yield "Made by", ", ".join(made) + (", from today's inputs" if made else "")
    for name in report.project.graph.ancestry(stages):
        if name in report.accepted:
            yield "", f"stage {name} was accepted without a rerun: {'; '.join(report.accepted[name])}"
    given = dict.fromkeys(name for selection in result.selections.values() for name in selection.given)
    yield "Given", f"no stage makes {listed(given, 3)}, which is taken as given" if given else ""
    for position, name in enumerate(claim.assumes):
        yield "" if position else "Assumes", f"{name}: {report.project.config.assumptions[name]}"
    yield "", "Any number that these were inferred from is weaker evidence." if claim.assumes else ""
    yield "Claim", result.entry.location


def _address(source: Source, selection: Selection | None) -> str:
    parts = [selection.table.name if selection else source.artifact]
    how = source.reduce if isinstance(source.reduce, str | None) else f"quantile {source.reduce}"
    parts += [
        f"{how} of {source.column or ('rows' if how == 'count' else 'the values')}"
        if how
        else source.column or ""
    ]
    parts += [
        f"by {listed(source.by)}" if source.by else "",
        f"pattern {source.pattern}" if source.pattern else "",
    ]
    parts += [
        f"where {filters.describe(source.where)}" if source.where else "",
        f"times {source.scale}" if source.scale else "",
    ]
    if selection and source.missing:
        parts.append(f"{counted(selection.dropped, 'missing value')} dropped")
    return ", ".join(filter(None, parts))


def _rows(selection: Selection, most: int) -> Iterator[str]:
    source, table, rows = selection.source, selection.table, selection.rows
    varying = [name for name, test in (source.where or {}).items() if isinstance(test, list | dict)]
    names = list(
        dict.fromkeys(
            [*source.by, *varying, *filter(None, [source.column or (VALUE if table.headless else None)])]
        )
    )
    shown = rows if len(rows) <= most else rows[: most - 1]
    for row in shown:
        cells = ", ".join(f"{name} = {shortened(table.column(name).written[row])}" for name in names)
        yield f"{_short_place(selection, row)}: {cells}".rstrip(": ")
    if rest := rows[len(shown) :]:
        places = listed([_short_place(selection, row).removeprefix("line ") for row in rest[:6]])
        noun = "lines " if _short_place(selection, rest[0]).startswith("line ") else ""
        places += ", ..." if len(rest) > 6 else ""
        yield f"{'and ' if shown else ''}{counted(len(rest), 'row')}: {noun}{places}"


def _short_place(selection: Selection, row: int) -> str:
    place, prefix = selection.table.place(row), selection.table.name + ":"
    return "line " + place.removeprefix(prefix) if place.startswith(prefix) else place
