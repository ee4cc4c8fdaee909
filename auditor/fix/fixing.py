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
from auditor.places.likeness import digits_of
from auditor.places.spots import Spot
from auditor.places.ties import Tied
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
    repeats: list[Spot]  # that print an old number too, and have no claim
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
        repeats=_repeats(plan, report.tied),
        errors=errors,
        outdated=[result for result in results if result.known and result.exit_code() is ExitCode.FAILED],
    )


def _repeats(plan: Plan, tied: Tied) -> list[Spot]:
    """Once the claim's own number has changed, nothing else would point to these."""
    changed = [spot for mend in plan.mends for spot in mend.correction.spots]
    # A number of one digit, such as 3 or 0.5, is repeated by chance.
    telling = [spot for spot in changed if len(spot.printed.numbers[0].normalize().as_tuple().digits) > 1]
    found: dict[Spot, None] = {}
    for coverage in tied.coverages.values():
        for printed in {digits_of(spot.printed): spot.printed for spot in telling}.values():
            found |= dict.fromkeys(coverage.whereabouts.unclaimed(printed))
    edited = {spot.place for spot in changed} if found else set()
    return [spot for spot in found if spot.place not in edited]
