"""Everything that `audit fix` would do for a report. Nothing here writes."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module

from auditor.checking.results import Report, Result
from auditor.checking.sections import in_sections
from auditor.fix import requoting, saving
from auditor.fix.plan import Plan, Planner
from auditor.fix.requoting import Offer
from auditor.project import lookup
from auditor.sources.artifacts import Artifacts
from auditor.stages.provenance import Provenance
from auditor.support.outcomes import ExitCode, Verdict
from auditor.support.transaction import Replacement


@dataclass(frozen=True, kw_only=True)
class Fixes:
    plan: Plan
    copies: list[Replacement]  # of Word files, with tracked changes
    offers: list[Offer]
    errors: list[Result]
    outdated: list[Result]  # marked `known`, though they hold now

    def exit_code(self, *, written: bool) -> ExitCode:
        if self.errors:
            return ExitCode.ERROR
        remaining = [mend for mend in self.plan.mends if not (written and mend.is_in_place)]
        return ExitCode.FAILED if remaining or self.plan.held or self.outdated else ExitCode.OK


def prepare(report: Report, only: Collection[str], sections: Collection[str]) -> Fixes:
    """`report` is of every claim. Only the chosen ones are mended."""
    project = report.project
    entries = lookup.choose(project, only)
    if sections:
        entries = in_sections(report.tied, entries, sections)
    chosen = {entry.claim.id for entry in entries}
    provenance = Provenance(project.root, project.graph)
    artifacts = Artifacts(project.root, provenance)
    plan = Planner(report, chosen, artifacts, provenance).plan()
    in_word = [edit for mend in plan.mends for edit in mend.in_text if edit.span.source.paragraph is not None]
    copies = [
        import_module("auditor.fix.tracking").tracked_copy(project.root, name, edits)
        for name, edits in saving.by_file(in_word).items()
    ]
    results = [result for result in report.results if result.id in chosen]
    errors = [result for result in results if result.verdict is Verdict.ERROR]
    return Fixes(
        plan=plan,
        copies=copies,
        offers=[offer for result in errors for offer in requoting.offers(result, report.tied, artifacts)],
        errors=errors,
        outdated=[result for result in results if result.known and result.exit_code() is ExitCode.FAILED],
    )
