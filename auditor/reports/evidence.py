"""Everything behind one claim, as labelled facts. The spot check and the page both show these."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import localcontext

from auditor.checking import display
from auditor.checking.comparison import targets
from auditor.checking.results import SOURCE, SPREAD, Group, Report, Result
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.printed import printed_text
from auditor.reports import phrases, rows
from auditor.reports.sections import section_of
from auditor.schema.claims import Printing
from auditor.schema.source import Source
from auditor.sources import filters
from auditor.sources.selection import Selection
from auditor.support.outcomes import Verdict
from auditor.support.wording import counted, duration, listed, too_old

Fact = tuple[str, str]  # a label, or none to go on from the line above
_ROWS_ON_A_SCREEN = 6
_MOST_TARGETS = 4


def facts(result: Result, report: Report, most_rows: int = _ROWS_ON_A_SCREEN) -> list[Fact]:
    """`most_rows` counts the rows of all its sources."""
    with localcontext(DECIMAL_CONTEXT):
        found = [
            *_whereabouts(result),
            *_comparison(result),
            *_expression(result, report),
            *_sources(result, most_rows),
            *_makers(result, report),
            *_assumptions(result, report),
            ("Claim", result.entry.location),
        ]
    return [(label, text) for label, text in found if text]


def _whereabouts(result: Result) -> Iterator[Fact]:
    sections = _section(result.claim)
    if result.places and not sections:
        sections = section_of(result)
    if result.claim.also:
        sections += f" (also {'; '.join(map(_other_printing, result.claim.also))})"
    yield "Section", sections
    yield "Place", listed(dict.fromkeys(map(str, result.places)), 4)


def _section(printing: Printing) -> str:
    return ", ".join(filter(None, (printing.document, printing.section)))


def _other_printing(printing: Printing) -> str:
    if printing.printed:
        return f"{_section(printing)} as {printed_text(printing.printed)}"
    return _section(printing)


def _comparison(result: Result) -> Iterator[Fact]:
    comparison, band = result.comparison, result.rule.band
    yield "Printed", phrases.printed(result)
    accepted = ""
    if comparison and result.claim.printed:
        wanted = targets(result.claim.printed, result.rule)[:_MOST_TARGETS]
        accepted = "; ".join(map(display.accepted, wanted))
        yield "Accepted", accepted
        if band:
            wider = "; ".join(display.accepted(target, wider=True) for target in wanted)
            yield "Tolerated", f"{wider}: {band.why}"
    yield "Observed", phrases.observed(result)
    if comparison and result.observed:
        yield "Off by", display.distance(comparison.target, result.observed.items[comparison.position])
    if result.excused:
        yield "Known", phrases.explanation(result)
    elif result.verdict is not Verdict.CONSISTENT or result.outdated_known:
        said_above = f"Accepted: {accepted}. Observed: {phrases.observed(result)}."
        yield "Why", phrases.reason(result).removeprefix(said_above).lstrip()


def _expression(result: Result, report: Report) -> Iterator[Fact]:
    expression = result.entry.expression
    if not expression:
        return
    text = expression.text
    if result.group is Group.AGAINST_ITSELF:
        text += " (reads no artifact: the paper against itself)"
    yield "Holds" if result.claim.holds else "Value", text
    for name in dict.fromkeys(expression.references):
        other = report.project.entries.get(name)
        if other and other.claim.printed:
            yield "", f"{name} prints {printed_text(other.claim.printed)}"


def _sources(result: Result, most_rows: int) -> Iterator[Fact]:
    sources = result.claim.sources or {}
    if result.claim.source:
        sources = {SOURCE: result.claim.source}
    for name, source in sources.items():
        selection = result.selections.get(name)
        yield "Source", _introduction(name, selection) + _address(source, selection)
        if selection:
            for line in rows.described(result, selection, max(1, most_rows // len(sources))):
                yield "", line
    if spread := result.selections.get(SPREAD):
        yield "Readings", _address(spread.source, spread)


def _introduction(name: str, selection: Selection | None) -> str:
    """What an expression calls a source, and its value."""
    if name == SOURCE:
        return ""
    if selection is None:
        return f"{name}: "
    return f"{name} = {display.values(selection.values)}: "


def _address(source: Source, selection: Selection | None) -> str:
    parts = [selection.table.name if selection else source.artifact, _measure(source)]
    if source.by:
        parts.append(f"by {listed(source.by)}")
    if source.pattern:
        parts.append(f"pattern {source.pattern}")
    if source.where:
        parts.append(f"where {filters.describe(source.where)}")
    if source.part:
        parts.append(f"number {source.part} of each cell")
    if selection and selection.unit:
        parts.append(f"in {selection.unit}")
    if source.scale:
        parts.append(f"times {source.scale}")
    if selection and source.missing:
        parts.append(f"{counted(selection.dropped, 'missing value')} dropped")
    return ", ".join(filter(None, parts))


def _measure(source: Source) -> str:
    """Such as "mean of accuracy"."""
    how = source.reduce
    if how is None:
        return source.column or ""
    if how == "count":
        return f"count of {source.column or 'rows'}"
    if not isinstance(how, str):
        return f"quantile {how} of {source.column or 'the values'}"
    return f"{how} of {source.column or 'the values'}"


def _makers(result: Result, report: Report) -> Iterator[Fact]:
    selections = result.selections.values()
    stages = dict.fromkeys(stage for selection in selections for stage in selection.stages)
    if stages:
        made = [f"stage {name} ({duration(report.records[name].seconds)})" for name in stages]
        ancestry, accepted = report.project.graph.ancestry(stages), report.accepted
        inputs = "today's inputs" if report.unwatched.keys().isdisjoint(ancestry) else "the recorded inputs"
        yield "Made by", f"{', '.join(made)}, from {inputs}"
        for name in ancestry:
            if name in report.unwatched:
                yield "", too_old(name, report.unwatched[name])
            if name in accepted:
                yield "", f"stage {name} was accepted without a rerun: {'; '.join(accepted[name])}"
    if given := dict.fromkeys(name for selection in selections for name in selection.given):
        yield "Given", f"no stage makes {listed(given, 3)}, which is taken as given"


def _assumptions(result: Result, report: Report) -> Iterator[Fact]:
    label = "Assumes"
    for name in result.claim.assumes:
        yield label, f"{name}: {report.project.config.assumptions[name]}"
        label = ""
    if result.claim.assumes:
        yield "", "Any number that these were inferred from is weaker evidence."
