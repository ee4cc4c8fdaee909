"""What an audit found. Every report format, and claims.lock, is made from these."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from auditor.checking import display
from auditor.checking.comparison import Comparison, Rule
from auditor.numbers.printed import printed_text
from auditor.numbers.values import Values
from auditor.project.model import Entry, Project
from auditor.schema.claims import Claim, Known
from auditor.sources.selection import Selection
from auditor.stages.provenance import Record
from auditor.support.outcomes import ExitCode, Verdict

if TYPE_CHECKING:
    import pandas as pd

    from auditor.manuscript.coverage import Coverage

AGAINST_RESULTS = "The paper against the results"
AGAINST_ITSELF = "The paper against itself"
OWN = "The project's own claims"


@dataclass(frozen=True, kw_only=True)
class Result:
    """The outcome of checking one claim."""

    entry: Entry  # the claim, and where it is written
    verdict: Verdict
    message: str = ""  # why it did not simply verify
    observed: Values | None = None  # none if it could not be worked out
    inputs: dict[str, Values] = field(default_factory=dict)  # what `observed` was worked out from
    selections: dict[str, Selection] = field(default_factory=dict)  # the rows behind each source
    rule: Rule = Rule()  # noqa: RUF009
    comparison: Comparison | None = None  # of the worst value, in the worst place
    excused: bool = False  # a mismatch that `known` accounts for

    @property
    def claim(self) -> Claim:
        return self.entry.claim

    @property
    def id(self) -> str:
        return self.entry.claim.id

    @property
    def known(self) -> Known | None:
        return self.entry.claim.known

    @property
    def printed(self) -> str | None:
        """As the claim file spells it."""
        return self.claim.printed.text if self.claim.printed else None

    @property
    def printed_text(self) -> str:
        return printed_text(self.claim.printed) if self.claim.printed else ""

    @property
    def observed_text(self) -> str:
        return display.values(self.observed, self.claim.printed) if self.observed else ""

    @property
    def group(self) -> str:
        expression = self.entry.expression
        return (
            OWN
            if self.claim.document
            else AGAINST_ITSELF
            if expression and not expression.names
            else AGAINST_RESULTS
        )

    @property
    def outdated_known(self) -> bool:
        """Marked as a known mismatch, though it is none. Rounding may decide that for a spread."""
        if self.entry.claim.known is None or self.rule.spread:
            return False
        return self.verdict not in (Verdict.MISMATCH, Verdict.ERROR)

    @property
    def label(self) -> str:
        """The verdict, with what changes its exit code."""
        return (
            f"{self.verdict} (known)"
            if self.excused
            else "no longer a mismatch"
            if self.outdated_known
            else self.verdict
        )

    def exit_code(self, strict: bool = False) -> ExitCode:
        if self.verdict is Verdict.MISMATCH:
            return ExitCode.OK if self.excused and not strict else ExitCode.FAILED
        if self.verdict is Verdict.ERROR:
            return ExitCode.ERROR
        return ExitCode.FAILED if self.outdated_known else ExitCode.OK

    def as_dict(self) -> dict[str, Any]:
        claim = self.claim
        return {
            "id": claim.id,
            "says": claim.says,
            "verdict": self.verdict.value,
            "printed": self.printed,
            "observed": display.as_data(self.observed),
            "known": claim.known and {"kind": claim.known.kind, "why": claim.known.why},
            "message": self.message,
            "file": self.entry.file,
            "line": self.entry.line,
            "section": claim.section,
            "document": claim.document,
            "self_consistency": self.group == AGAINST_ITSELF,
            "artifacts": list(dict.fromkeys(source.artifact for source in self.entry.sources)),
            "assumes": list(claim.assumes),
        }


def tally(results: Iterable[Result]) -> dict[str, int]:
    counts = Counter(result.verdict for result in results)
    return {verdict.value: counts[verdict] for verdict in Verdict}


@dataclass(frozen=True, kw_only=True)
class Report:
    """The results of one run."""

    project: Project
    results: list[Result]
    strict: bool = False  # known mismatches fail too
    coverage: Coverage | None = None  # of the manuscript, if its text was checked
    records: dict[str, Record] = field(default_factory=dict)  # of the stages that the results rest on

    @cached_property
    def exit_code(self) -> ExitCode:
        return max((result.exit_code(self.strict) for result in self.results), default=ExitCode.ERROR)

    @cached_property
    def groups(self) -> dict[str, list[Result]]:
        groups: dict[str, list[Result]] = {AGAINST_RESULTS: [], AGAINST_ITSELF: [], OWN: []}
        for result in self.results:
            groups[result.group].append(result)
        return {name: results for name, results in groups.items() if results}

    @cached_property
    def given(self) -> list[str]:
        """The artifacts that no stage makes."""
        lists = {selection.given for result in self.results for selection in result.selections.values()}
        return sorted({name for names in lists for name in names})

    @property
    def accepted(self) -> dict[str, list[str]]:
        """The stages that were accepted without a rerun, with the reasons."""
        return {
            name: [a.why for a in record.accepted] for name, record in self.records.items() if record.accepted
        }

    @property
    def summary(self) -> dict[str, Any]:
        def counts(name: str) -> dict[str, int]:
            return {"total": len(self.groups.get(name, [])), **tally(self.groups.get(name, []))}

        return {
            "total": len(self.results),
            **tally(self.results),
            "known": sum(result.excused for result in self.results),
            "against_results": counts(AGAINST_RESULTS),
            "self_consistency": counts(AGAINST_ITSELF),
            "own": counts(OWN),
            "manuscript": self.coverage and self.coverage.summary,
            "taken_as_given": self.given,
            "accepted_stages": self.accepted,
            "exit_code": int(self.exit_code),
        }

    def to_pandas(self) -> pd.DataFrame:
        """One row for each claim, with the columns of the JSON report."""
        try:
            import pandas as pd
        except ImportError as error:
            raise ImportError("to_pandas needs pandas. Install the extra claims-audit[pandas].") from error
        return pd.DataFrame([result.as_dict() for result in self.results])
