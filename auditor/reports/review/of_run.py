"""The review that `audit run` gives. Its summary has the order and the words of the terminal's."""

from __future__ import annotations

from collections.abc import Collection

from auditor.checking.results import Report, Standing
from auditor.lint.findings import LintReport
from auditor.lint.linter import lint
from auditor.reports import overview, phrases
from auditor.reports.review.claims import remarks_on_claims
from auditor.reports.review.model import Listing, Remark, Review
from auditor.reports.review.of_lint import add_findings
from auditor.reports.review.unchecked import remarks_on_gaps, remarks_on_numbers

_NEED_A_REASON = (Standing.NOT_REPRODUCED, Standing.UNVERIFIABLE)


def review_of_run(report: Report, listed: Collection[Standing]) -> Review:
    """`listed` names the claims that the summary lists, beyond those that fail."""
    claims = remarks_on_claims(report)
    in_summary = _listings(report, claims, {*listed, Standing.PAPER_ERROR})
    # Without a paper to mark them in, the claims that hold are listed too.
    explained = _listings(report, claims, _NEED_A_REASON if report.coverage else list(Standing))
    review = Review(
        title=overview.title(report),
        headlines=[(claims[result.id], phrases.statement(result)) for result in overview.headlines(report)],
        listings=list(in_summary.values()),
        counts=overview.counts(report),
        caveats=overview.caveats(report),
        conclusion=overview.conclusion(report),
        failed=bool(report.exit_code),
        appendix=[listing for standing, listing in explained.items() if standing not in in_summary],
        remarks=list(claims.values()),
        root=report.project.root,
        document=None,
        report=report,
    )
    if coverage := report.coverage:
        review.document = coverage.document
        waived = {gap: waiver.why for gap, waiver in coverage.unread if waiver}
        review.remarks += remarks_on_numbers(coverage)
        _add_lint(review, lint(coverage.document, report.project.config.lint.waivers))
        review.add_listed("Unread", remarks_on_gaps(coverage.document, waived))
    return review


def _add_lint(review: Review, linted: LintReport) -> None:
    add_findings(review, linted)
    if linted.findings:
        review.caveats.append("The outcome leaves out the lint findings, on which `audit lint` fails.")


def _listings(
    report: Report, claims: dict[str, Remark], wanted: Collection[Standing]
) -> dict[Standing, Listing]:
    return {
        standing: Listing(overview.heading(standing, results), [claims[result.id] for result in results])
        for standing, results in overview.listings(report, wanted).items()
    }
