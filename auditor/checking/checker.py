"""Checks claims: select, evaluate, compare. One claim's error never stops another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal, localcontext
from pathlib import Path

from auditor.checking import display
from auditor.checking.comparison import Comparison, Rule, compare, intervals_of, worst
from auditor.checking.hints import hints
from auditor.checking.results import Report, Result
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.intervals import Interval
from auditor.numbers.printed import parts_of
from auditor.numbers.values import Values, in_order, single
from auditor.project.model import Entry, Project
from auditor.sources.artifacts import Artifacts
from auditor.sources.selection import Kind, Selection
from auditor.stages.provenance import Provenance, Record
from auditor.support.errors import AuditError, ComparisonError
from auditor.support.outcomes import Verdict
from auditor.support.wording import listed

SOURCE = "source"  # the name of a claim's only source
SPREAD = "the spread"


def check(
    project: Project, entries: Sequence[Entry], *, manuscript: Path | None = None, strict: bool = False
) -> Report:
    provenance = Provenance(project.root, project.graph)
    checker = Checker(project, Artifacts(project.root, provenance))
    with localcontext(DECIMAL_CONTEXT):
        results = [checker.check(entry) for entry in entries]
    coverage = None
    if manuscript or project.config.manuscript:
        from auditor.manuscript.coverage import misprints

        coverage, faults = misprints(project, entries, manuscript)
        results = [
            _misprinted(result, *faults[result.id]) if result.id in faults else result for result in results
        ]
    stages = {
        stage for result in results for selection in result.selections.values() for stage in selection.stages
    }
    records: dict[str, Record] = {
        name: record for name in project.graph.ancestry(stages) if (record := provenance.record(name))
    }
    return Report(project=project, results=results, strict=strict, coverage=coverage, records=records)


def _misprinted(result: Result, verdict: Verdict, cause: str) -> Result:
    verdict = Verdict.ERROR if result.verdict is Verdict.ERROR else verdict
    return replace(result, verdict=verdict, excused=False, message=f"{cause} {result.message}".strip())


class Checker:
    def __init__(self, project: Project, artifacts: Artifacts) -> None:
        self._project = project
        self._artifacts = artifacts

    def check(self, entry: Entry) -> Result:
        result = self._compared(entry)
        claim = entry.claim
        if claim.draft:
            message = "This is a draft. Check its source against the sentence, then delete `draft: true`."
            return replace(result, verdict=Verdict.ERROR, message=message)
        if claim.known is None or result.verdict is Verdict.ERROR:
            return result
        if result.outdated_known:
            return replace(
                result, message="It is marked as a known mismatch, but it holds now. Remove `known`."
            )
        entries = self._project.entries
        failing = [
            other
            for other in claim.known.shown_by
            if entries[other].claim.draft or not self._compared(entries[other]).verdict.passes
        ]
        if failing and result.verdict is Verdict.MISMATCH:
            return replace(
                result, message=f"{result.message} Its demonstration does not hold: {listed(failing)}."
            )
        return replace(result, excused=result.verdict is Verdict.MISMATCH)

    def _compared(self, entry: Entry) -> Result:
        claim = entry.claim
        if not (claim.source or entry.expression):
            return Result(entry=entry, verdict=Verdict.UNVERIFIABLE, message=claim.unverifiable or "")
        selections: dict[str, Selection] = {}
        try:
            inputs = self._inputs(entry, selections)
            rule = self._rule(entry, selections)
            observed = observe(entry, inputs)
            verdict, comparison = judge(entry, observed, rule)
            message = (
                ""
                if verdict is Verdict.VERIFIED
                else _explained(entry, observed, rule, comparison, selections)
            )
        except AuditError as error:
            return Result(entry=entry, verdict=Verdict.ERROR, message=str(error), selections=selections)
        except ArithmeticError:
            message = "a value is too large or too small to calculate with."
            return Result(entry=entry, verdict=Verdict.ERROR, message=message, selections=selections)
        return Result(
            entry=entry,
            verdict=verdict,
            message=message,
            observed=observed,
            inputs=inputs,
            selections=selections,
            rule=rule,
            comparison=comparison,
        )

    def _inputs(self, entry: Entry, selections: dict[str, Selection]) -> dict[str, Values]:
        claim = entry.claim
        if claim.source and claim.printed:
            parts = parts_of(claim.printed)
            kind: Kind = "text" if any(part.form == "label" for part in parts) else "numbers"
            selections[SOURCE] = self._artifacts.select(claim.source, kind, several=len(parts) > 1)
            return {SOURCE: selections[SOURCE].values}
        from auditor.numbers.expressions import reference_name

        assert entry.expression
        for name, source in (claim.sources or {}).items():
            selections[name] = self._artifacts.select(source, "any", several=True)
        inputs = {name: selection.values for name, selection in selections.items()}
        for other_id in entry.expression.references:
            other = self._project.entries[other_id].claim
            assert other.printed
            items = list(intervals_of(other.printed, exact=other.tolerance == "exact"))
            inputs[reference_name(other_id)] = in_order(items) if len(items) > 1 else single(items[0])
        return inputs

    def _rule(self, entry: Entry, selections: dict[str, Selection]) -> Rule:
        claim, spread = entry.claim, None
        if entry.band and entry.band.spread:
            selections[SPREAD] = self._artifacts.select(entry.band.spread, "numbers", several=True)
            readings = [item for item in selections[SPREAD].values.items if isinstance(item, Decimal)]
            spread = Interval(min(readings), max(readings))
        sources = [claim.source] if claim.source else (claim.sources or {}).values()
        is_list = entry.expression and entry.expression.is_list  # [min(x), max(x)], however x was selected
        each = not is_list and any(source.reduce == "each" for source in sources)
        return Rule(claim.tolerance == "exact", entry.band, spread, each)


def observe(entry: Entry, inputs: dict[str, Values]) -> Values:
    return entry.expression.evaluate(inputs) if entry.expression else inputs[SOURCE]


def judge(entry: Entry, observed: Values, rule: Rule) -> tuple[Verdict, Comparison | None]:
    claim = entry.claim
    if claim.printed is None:
        if not all(isinstance(item, bool) for item in observed.items):
            raise ComparisonError(
                f"`holds` gives {display.values(observed)}, not true or false. Compare it with something."
            )
        return Verdict.VERIFIED if all(observed.items) else Verdict.MISMATCH, None
    comparison = compare(claim.printed, observed, rule)
    if claim.also:
        comparison = worst(
            [comparison, *(compare(place.printed, observed, rule) for place in claim.also if place.printed)]
        )
    return comparison.verdict, comparison


def _explained(
    entry: Entry,
    observed: Values,
    rule: Rule,
    comparison: Comparison | None,
    selections: dict[str, Selection],
) -> str:
    def where(position: int) -> str:
        for selection in selections.values():
            if (
                observed.dimensions == (selection.table.row_dimension,)
                and observed.keys == selection.values.keys
            ):
                return selection.table.place(selection.rows[position])
        return observed.describe_key(position)

    if comparison is None:
        failing = [i for i, item in enumerate(observed.items) if not item]
        places = f" for {listed([f'({where(i)})' for i in failing[:50]], 4)}" if observed.dimensions else ""
        return f"`{entry.expression and entry.expression.text}` is false{places}."
    target, value = comparison.target, observed.items[comparison.position]
    if comparison.verdict is not Verdict.MISMATCH:
        assert rule.band
        wide = ", which spans more than a factor of ten and so checks little" if target.too_wide else ""
        return f"Holds only within {display.accepted(target, wider=True)}{wide}: {rule.band.why}."
    subject = display.scalar(value, target.printed)
    if observed.dimensions:
        subject += f" ({where(comparison.position)})"
    accepted = display.accepted(target, wider=bool(target.wider and not rule.spread))
    sentences = [f"Accepted: {accepted}. Observed: {subject}."]
    if comparison.misses > 1:
        sentences.append(f"{comparison.misses:,} of {len(observed.items):,} values miss.")
    if rule.spread:
        sentences.append(
            f"The readings span {display.accepted(target, wider=True)}, which must take in both."
        )
    if entry.claim.printed and target.printed.text not in entry.claim.printed.text:
        place = next(
            place for place in entry.claim.also if place.printed and target.printed.text in place.printed.text
        )
        sentences.append(f"This is about the {target.printed.text} in {place.section or 'another place'}.")
    return " ".join([*sentences, *hints(target, value, selections.get(SOURCE))])
