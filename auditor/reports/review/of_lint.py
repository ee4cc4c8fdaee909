"""The review that `audit lint` gives."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from auditor.lint.findings import LintReport
from auditor.lint.rules import RULES
from auditor.manuscript.mentions import numbers_in
from auditor.reports import findings, overview
from auditor.reports.review.model import Marking, Remark, Review
from auditor.reports.review.states import ReviewState
from auditor.reports.review.unchecked import remarks_on_gaps


def review_of_lint(report: LintReport, root: Path) -> Review:
    review = Review(
        title=overview.title_of(report.document),
        listings=[],
        caveats=findings.notes(report),
        conclusion=findings.conclusion(report),
        failed=bool(report.exit_code),
        remarks=[],
        root=root,
        document=report.document,
    )
    add_findings(review, report)
    review.add_listed("Unread", remarks_on_gaps(report.document, {}))
    return review


def add_findings(review: Review, report: LintReport) -> None:
    """Marks each in the paper, and lists those that are not waived."""
    review.add_listed("Lint findings", _remarks(report))


def _remarks(report: LintReport) -> Iterator[Remark]:
    for position, finding in enumerate([*report.findings, *report.waived], 1):
        state, reason = ReviewState.FINDING, f"{RULES[finding.rule].title} {finding.message}"
        if finding.waived is not None:
            state, reason = ReviewState.WAIVED, f"{reason} Waived: {finding.waived}"
        yield Remark(
            anchor=f"finding-{position}",
            state=state,
            subject=finding.text,
            name=finding.rule,
            reason=reason,
            place=str(finding.place),
            section=finding.block.home,
            printed=[printed for printed, _ in numbers_in(finding.text)],
            markings=[Marking(finding.block, finding.start, finding.end, state)],
        )
