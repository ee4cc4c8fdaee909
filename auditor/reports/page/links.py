"""The marks of a page, each of which opens the evidence of one or more remarks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter

from auditor.manuscript.document import Block
from auditor.reports.review.model import Extent, Marking, Remark, Review
from auditor.reports.review.states import ReviewState


@dataclass(eq=False)
class MarkedSpan:
    """The markings that overlap at `start:end` of a block."""

    start: int
    end: int
    states: dict[Remark, ReviewState]

    @property
    def remarks(self) -> list[Remark]:
        """The most pressing first."""
        return sorted(self.states, key=lambda remark: self.states[remark].rank)

    @property
    def state(self) -> ReviewState:
        return min(self.states.values(), key=attrgetter("rank"))


class Links:
    """`notes` numbers the remarks that the page lists, so that a mark on paper can refer to its reason."""

    def __init__(self, review: Review, notes: Mapping[Remark, int]) -> None:
        self._notes = notes
        self._positions = {remark: position for position, remark in enumerate(review.in_reading_order)}
        self._markings: dict[Block, list[tuple[Marking, Remark]]] = defaultdict(list)
        for remark in review.remarks:
            for marking in remark.markings:
                self._markings[marking.block].append((marking, remark))

    def _of(self, block: Block, *extents: Extent) -> list[tuple[Marking, Remark]]:
        found = [pair for pair in self._markings.get(block, ()) if pair[0].extent in extents]
        return sorted(found, key=lambda pair: pair[0].start)

    def around_text(self, block: Block) -> list[MarkedSpan]:
        """For numbers and unread content. They are in order, and none overlaps another."""
        links: list[MarkedSpan] = []
        for marking, remark in self._of(block, Extent.NUMBER, Extent.GAP):
            if not links or links[-1].end <= marking.start:
                links.append(MarkedSpan(marking.start, marking.end, {}))
            link = links[-1]
            link.end = max(link.end, marking.end)
            link.states[remark] = min(
                marking.state, link.states.get(remark, marking.state), key=attrgetter("rank")
            )
        return links

    def badges(self, block: Block) -> list[MarkedSpan]:
        """For statements, whose words may hold marked numbers. Those of one state at one place share one."""
        badges: dict[tuple[int, int], MarkedSpan] = {}
        for marking, remark in self._of(block, Extent.SENTENCE, Extent.SECTION):
            end = marking.end
            start = marking.start if marking.extent is Extent.SENTENCE else end
            badge = badges.setdefault((end, marking.state.rank), MarkedSpan(start, end, {}))
            badge.states[remark] = marking.state
        return [badges[key] for key in sorted(badges)]

    def attributes(self, link: MarkedSpan, kind: str) -> dict[str, str]:
        """Those of the element that shows it, whose class is `kind`."""
        remarks, state = link.remarks, link.state
        attributes = {
            "class": f"{kind} {state.key}",
            "href": f"#{remarks[0].anchor}",
            "title": state.label,
            "data-remarks": " ".join(str(self._positions[remark]) for remark in remarks),
        }
        if notes := self.notes(link):
            attributes["data-notes"] = notes
        return attributes

    def notes(self, link: MarkedSpan) -> str:
        """The numbers of the notes that explain it, with commas between."""
        own = [remark for remark in link.remarks if link.states[remark] is remark.state]
        return ",".join(str(self._notes[remark]) for remark in own if remark in self._notes)
