"""Checks claims: select, evaluate, compare. One claim's error never stops another."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from auditor.checking import display
from auditor.checking.comparison import PRINTED_PRECISION, Comparison, Rule, compare, worst
from auditor.checking.explanation import explain
from auditor.checking.references import may_be_a_count, printed_values
from auditor.checking.results import SOURCE, SPREAD, Report, Result
from auditor.checking.sections import in_sections
from auditor.numbers.decimals import decimal_arithmetic
from auditor.numbers.intervals import Interval
from auditor.numbers.printed import parts_of
from auditor.numbers.values import Values, reference_name
from auditor.places.ties import Tied, tie
from auditor.project.model import Entry, Project
from auditor.schema.claims import Printing
from auditor.sources.artifacts import Artifacts
from auditor.sources.reading import Kind
from auditor.sources.selection import Selection, require_one_unit
from auditor.support.errors import AuditError, ComparisonError
from auditor.support.outcomes import Verdict
from auditor.support.wording import listed, suggestion


@decimal_arithmetic()
def check(
    project: Project,
    choose: Callable[[Project], Sequence[Entry]],
    *,
    sections: Collection[str] = (),
    manuscript: Path | None = None,
    strict: bool = False,
) -> Report:
    """Checks the claims that `choose` picks, once the text has completed the project."""
    provenance = project.provenance()
    artifacts = Artifacts(project.root, provenance)
    to_tie: Sequence[Entry] = list(project.entries.values())
    if not any(entry.is_completed_by_text for entry in to_tie):
        to_tie = choose(project)
    tied = tie(project, artifacts, manuscript, to_tie)
    entries = choose(tied.project)
    if sections:
        entries = in_sections(tied, entries, sections)
    results = Checker(tied, artifacts).check_all(entries)
    if provenance is None:
        return Report(tied=tied, results=results, strict=strict)
    stages = {
        stage for result in results for selection in result.selections.values() for stage in selection.stages
    }
    records = {name: record for name in project.graph.ancestry(stages) if (record := provenance.record(name))}
    unwatched = {name: paths for name in records if (paths := provenance.inputs.unwatched(name))}
    return Report(tied=tied, results=results, strict=strict, records=records, unwatched=unwatched)


class Checker:
    def __init__(self, tied: Tied, artifacts: Artifacts) -> None:
        self._tied = tied
        self._project = tied.project
        self._artifacts = artifacts
        self._counts: dict[str, Result] = {}  # of the claims whose whole numbers others calculate with

    def check_all(self, entries: Sequence[Entry]) -> list[Result]:
        self._artifacts.expect(source for entry in entries for source in entry.sources)
        return [self._checked(entry) for entry in entries]

    def _checked(self, entry: Entry) -> Result:
        result, claim = self._in_its_places(entry), entry.claim
        if claim.draft:
            message = "This is a draft. Check its source against the sentence, as with `audit accept`."
            return result._replace(verdict=Verdict.ERROR, message=message)
        if claim.known is None:
            return result
        fault = self._tied.faults.get(claim.id)
        if result.verdict is Verdict.ERROR or (fault and not fault.can_be_known):
            return result
        if result.outdated_known:
            return result._replace(
                message="It is marked as a known mismatch, but it holds now. Remove `known`."
            )
        failing = [other for other in claim.known.shown_by if not self._demonstrates(other)]
        if failing and result.verdict is Verdict.MISMATCH:
            return result._replace(
                message=f"{result.message} Its demonstration does not hold: {listed(failing)}."
            )
        return result._replace(excused=result.verdict is Verdict.MISMATCH)

    def _demonstrates(self, claim_id: str) -> bool:
        entry = self._project.entries.get(claim_id)
        return entry is not None and not entry.claim.draft and self._compared(entry).verdict.passes

    def _in_its_places(self, entry: Entry) -> Result:
        """The result, with whatever the text has against it."""
        result = self._compared(entry)
        if not self._tied.coverages:
            return result
        tied, claim_id = self._tied, entry.claim.id
        # Only a run that reads a text waits for these.
        from auditor.checking.against_text import with_bounds_checked, with_places_named

        result = result._replace(
            ties=tied.ties.get(claim_id, ()), statements=tied.statements.get(claim_id, ())
        )
        result = with_bounds_checked(result)
        fault = tied.faults.get(claim_id)
        if fault and fault.verdict is Verdict.MISMATCH:
            verdict = Verdict.ERROR if result.verdict is Verdict.ERROR else Verdict.MISMATCH
            result = result._replace(verdict=verdict, message=f"{fault.cause} {result.message}".strip())
        return with_places_named(result, tied) if result.verdict is Verdict.MISMATCH else result

    def _compared(self, entry: Entry) -> Result:
        if not entry.references:
            return self._counts.get(entry.claim.id) or self._evaluated(entry)
        self._settle_counts(entry)
        result = self._counts.get(entry.claim.id) or self._evaluated(entry)
        counts = [self._counts[other] for other in entry.references if other in self._counts]
        unchecked = [count for count in counts if count.verdict is Verdict.ERROR]
        if unchecked and result.verdict is Verdict.MISMATCH:
            cause = f"It depends on whether {unchecked[0].id} is exact, and that could not be checked."
            return result._replace(verdict=Verdict.ERROR, message=cause)
        return result

    def _settle_counts(self, entry: Entry) -> None:
        """Checks the claims whose whole numbers this one uses. A chain may be too long for recursion."""
        pending = self._unsettled(entry)
        while pending:
            if waits_for := self._unsettled(pending[-1]):
                pending += waits_for
            elif (ready := pending.pop()).claim.id not in self._counts:
                self._counts[ready.claim.id] = self._evaluated(ready)

    def _unsettled(self, entry: Entry) -> list[Entry]:
        others = [self._project.entries.get(name) for name in entry.references if name not in self._counts]
        return [other for other in others if other and may_be_a_count(other.claim)]

    def _evaluated(self, entry: Entry) -> Result:
        claim, fault = entry.claim, self._tied.faults.get(entry.claim.id)
        if fault and fault.verdict is Verdict.ERROR:
            return Result(entry=entry, verdict=Verdict.ERROR, message=fault.cause)
        if not (claim.source or entry.expression):
            return Result(entry=entry, verdict=Verdict.UNVERIFIABLE, message=claim.unverifiable or "")
        selections: dict[str, Selection] = {}
        try:
            inputs = self._inputs(entry, selections)
            rule = self._rule(entry, selections)
            observed = observe(entry, inputs)
            verdict, comparison, misses = judge(entry, observed, rule)
            result = Result(entry, verdict, "", observed, inputs, selections, rule, comparison, misses)
            return result if verdict is Verdict.VERIFIED else result._replace(message=explain(result))
        except AuditError as error:
            message = str(error)
        except ArithmeticError:
            message = "a value is too large or too small to calculate with."
        return Result(entry=entry, verdict=Verdict.ERROR, message=message, selections=selections)

    def _inputs(self, entry: Entry, selections: dict[str, Selection]) -> dict[str, Values]:
        claim = entry.claim
        if claim.source and claim.printed:
            parts = parts_of(claim.printed)
            kind: Kind = "text" if "label" in [part.form for part in parts] else "numbers"
            selections[SOURCE] = self._artifacts.select(
                claim.source, kind, several=len(parts) > 1, printed=claim.printed
            )
            return {SOURCE: selections[SOURCE].values}
        for name, source in (claim.sources or {}).items():
            selections[name] = self._artifacts.select(source, "any", several=True, printed=claim.printed)
        require_one_unit(selections)
        inputs = {name: selection.values for name, selection in selections.items()}
        for other in entry.references:
            if other not in self._project.entries:
                raise ComparisonError(
                    f"its table has no cell {other!r}.{suggestion(other, self._project.entries)}"
                )
            inputs[reference_name(other)] = printed_values(
                self._project.entries[other].claim, self._counts.get(other)
            )
        return inputs

    def _rule(self, entry: Entry, selections: dict[str, Selection]) -> Rule:
        claim, spread = entry.claim, None
        if claim.tolerance is None and not _holds_each(entry):
            return PRINTED_PRECISION
        if entry.band and entry.band.spread:
            selections[SPREAD] = self._artifacts.select(
                entry.band.spread, "numbers", several=True, printed=claim.printed
            )
            readings = [item for item in selections[SPREAD].values.items if isinstance(item, Decimal)]
            spread = Interval(min(readings), max(readings))
        return Rule(claim.tolerance == "exact", entry.band, spread, _holds_each(entry))


def _holds_each(entry: Entry) -> bool:
    claim = entry.claim
    if claim.source:
        return claim.source.reduce == "each"
    if entry.expression and entry.expression.is_list:  # [min(x), max(x)], however x was selected
        return False
    return any(source.reduce == "each" for source in (claim.sources or {}).values())


def observe(entry: Entry, inputs: dict[str, Values]) -> Values:
    return entry.expression.evaluate(inputs) if entry.expression else inputs[SOURCE]


class Judgement(NamedTuple):
    verdict: Verdict
    comparison: Comparison | None = None  # of the worst value, in the worst place
    misses: tuple[Printing, ...] = ()


def judge(entry: Entry, observed: Values, rule: Rule) -> Judgement:
    """Holds the observed values against every place that prints them."""
    if entry.claim.printed is None:
        if not all(isinstance(item, bool) for item in observed.items):
            raise ComparisonError(
                f"`holds` gives {display.values(observed)}, not true or false. Compare it with something."
            )
        return Judgement(Verdict.VERIFIED if all(observed.items) else Verdict.MISMATCH)
    if not entry.claim.also:
        comparison = compare(entry.claim.printed, observed, rule)
        return Judgement(comparison.verdict, comparison, (entry.claim,) if comparison.misses else ())
    compared = [(place, compare(place.printed, observed, rule)) for place in entry.printings if place.printed]
    comparison = worst([comparison for _, comparison in compared])
    misses = tuple(place for place, comparison in compared if comparison.verdict is Verdict.MISMATCH)
    return Judgement(comparison.verdict, comparison, misses)
