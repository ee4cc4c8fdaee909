"""Remarks on what no claim checks: numbers without one, waived numbers, and unread content."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from auditor.manuscript.document import Block, Document, Gap, Style
from auditor.manuscript.outline import Section
from auditor.reports.review.model import Extent, Marking, Remark
from auditor.reports.review.states import ReviewState

if TYPE_CHECKING:
    from auditor.places.coverage import Coverage, Number


def remarks_on_numbers(coverage: Coverage) -> Iterator[Remark]:
    """One for each number that has no claim."""
    for position, number in enumerate(coverage.numbers, 1):
        if number.status == "covered":
            continue
        mention, (before, after) = number.mention, number.surroundings(50)
        state, reason = ReviewState.UNCLAIMED, ""
        if number.status == "waived":
            state, reason = ReviewState.WAIVED, getattr(number.owners[0], "why", "")
        yield Remark(
            anchor=f"number-{position}",
            state=state,
            subject=f"…{before}{mention.printed.text}{after}…",
            reason=reason,
            place=str(mention.use or mention.place),
            section=mention.block.home,
            printed=[mention.printed],
            markings=_markings(number, state),
        )


def _markings(number: Number, state: ReviewState) -> list[Marking]:
    mention = number.mention
    if state is ReviewState.WAIVED or not any(number.owners):
        return [Marking(mention.block, mention.start, mention.end, state)]
    return [Marking.of_part(mention, part, state) for part, owner in enumerate(number.owners) if not owner]


def remarks_on_gaps(document: Document, waived: Mapping[Gap, str]) -> Iterator[Remark]:
    """One for each piece of unread content. `waived` gives the reasons for those that are set aside."""
    shown = {
        block.place(mark.start): Marking(block, mark.start, mark.end, ReviewState.UNREAD, Extent.GAP)
        for block in document.blocks
        for mark in block.marks
        if mark.style is Style.UNREAD
    }
    openings: dict[Section, Block] = {block.section: block for block in reversed(document.blocks)}
    for position, gap in enumerate(document.unread, 1):
        remark = Remark(
            anchor=f"unread-{position}",
            state=ReviewState.WAIVED if gap in waived else ReviewState.UNREAD,
            subject=gap.text,
            reason=f"{gap.cause} {waived.get(gap, '')}".strip(),
            place=str(gap.place),
            section=gap.section.name,
        )
        if gap.place in shown:
            remark.markings = [shown[gap.place]._replace(state=remark.state)]
        elif gap.section in openings:
            remark.markings = [Marking.of_section(openings[gap.section], remark.state)]
        yield remark
