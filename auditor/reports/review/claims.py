"""A remark for each claim, marked wherever the paper prints or states it."""

from __future__ import annotations

import os.path
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from auditor.checking.comparison import compare
from auditor.checking.results import Report, Result, Standing
from auditor.numbers.decimals import decimal_arithmetic
from auditor.numbers.printed import parts_of
from auditor.numbers.values import single
from auditor.places.coverage import Coverage
from auditor.places.spots import Tie
from auditor.reports import phrases, sections
from auditor.reports.review.model import Extent, Marking, Remark
from auditor.reports.review.states import ReviewState
from auditor.support.outcomes import Verdict

_STATE_OF_STANDING = {
    Standing.ERROR: ReviewState.ERROR,
    Standing.MISMATCH: ReviewState.MISMATCH,
    Standing.OUTDATED: ReviewState.OUTDATED,
    Standing.PAPER_ERROR: ReviewState.PAPER_ERROR,
    Standing.NOT_REPRODUCED: ReviewState.NOT_REPRODUCED,
}
_STATE_OF_VERDICT = {
    Verdict.VERIFIED: ReviewState.VERIFIED,
    Verdict.CONSISTENT: ReviewState.CONSISTENT,
    Verdict.UNVERIFIABLE: ReviewState.UNVERIFIABLE,
}


@decimal_arithmetic()
def remarks_on_claims(report: Report) -> dict[str, Remark]:
    """By claim id."""
    cases = _cases(report.results)
    remarks = {result.id: _remark(result, cases.get(result.id, "")) for result in report.results}
    if coverage := report.coverage:
        blocks = set(coverage.document.blocks)  # a claim may be printed in other documents too
        for result in report.results:
            remark = remarks[result.id]
            markings = [marking for marking in _markings(result, remark.state) if marking.block in blocks]
            remark.markings = markings or list(_at_headings(result, remark.state, coverage))
    return remarks


def _remark(result: Result, case: str) -> Remark:
    return Remark(
        anchor="claim-" + quote(result.id, safe="", errors="replace"),
        state=_STATE_OF_STANDING.get(result.standing) or _STATE_OF_VERDICT[result.verdict],
        subject=result.claim.says,
        name=result.id,
        case=case,
        values=phrases.values(result),
        reason=phrases.reason(result),
        brief=phrases.finding(result) if result.standing is Standing.PAPER_ERROR else "",
        place=phrases.where_printed(result),
        section=sections.section_of(result),
        printed=[printing.printed for printing in result.entry.printings if printing.printed],
        result=result,
    )


def _cases(results: list[Result]) -> dict[str, str]:
    """For claims that say the same, the end of each id from where the ids differ."""
    alike: dict[str, list[str]] = {}
    for result in results:
        alike.setdefault(result.claim.says, []).append(result.id)
    cases: dict[str, str] = {}
    for names in alike.values():
        if len(names) > 1:
            shared = len(os.path.commonprefix([name.split(".")[:-1] for name in names]))  # noqa: RUF071
            cases |= {name: ".".join(name.split(".")[shared:]) for name in names}
    return cases


def _markings(result: Result, state: ReviewState) -> Iterator[Marking]:
    for mention, ties in groupby(result.ties, lambda tie: tie.spot.mention):
        states = {tie.spot.position: _state_at(tie, result) or state for tie in ties}
        first, *others = states.values()
        if len(states) == len(mention.parts) and all(other is first for other in others):
            yield Marking(mention.block, mention.start, mention.end, first)
        else:
            yield from (Marking.of_part(mention, position, own) for position, own in states.items())
    for statement in result.statements:
        start, _ = statement.block.sentence_at(statement.start)
        yield Marking(statement.block, start, start + len(statement.sentence), state, Extent.SENTENCE)


def _state_at(tie: Tie, result: Result) -> ReviewState | None:
    """A number that holds is not marked as wrong just because its claim misses elsewhere."""
    printed, observed = tie.printing.printed, result.observed
    if not result.misses or printed is None or observed is None or result.verdict is not Verdict.MISMATCH:
        return None
    if tie.printing in result.misses:
        parts = parts_of(printed)
        if result.rule.each or not 1 < len(parts) == len(observed.items):
            return None
        printed, observed = parts[tie.position], single(observed.items[tie.position])
    return _STATE_OF_VERDICT.get(compare(printed, observed, result.rule).verdict)


def _at_headings(result: Result, state: ReviewState, coverage: Coverage) -> Iterator[Marking]:
    for printing in result.entry.printings:
        if printing.section and not printing.document:
            for heading in coverage.scopes.named(printing.section)[:1]:
                yield Marking.of_section(heading, state)
