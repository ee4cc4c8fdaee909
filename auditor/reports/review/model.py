"""The parts of a review."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.manuscript.document import Block, Document
from auditor.manuscript.mentions import Mention
from auditor.numbers.printed import Printed
from auditor.reports.review.states import ReviewState
from auditor.support.wording import inert

if TYPE_CHECKING:
    from auditor.checking.results import Report, Result
    from auditor.reports.overview import Count


class Extent(Enum):
    """What a marking covers."""

    NUMBER = auto()
    SENTENCE = auto()
    SECTION = auto()  # its heading, where no nearer place is known
    GAP = auto()  # words that stand for unread content


class Marking(NamedTuple):
    """Says that a remark is about `block.text[start:end]`. A claim may hold in one place and not another."""

    block: Block
    start: int
    end: int
    state: ReviewState
    extent: Extent = Extent.NUMBER

    @classmethod
    def of_section(cls, heading: Block, state: ReviewState) -> Marking:
        return cls(heading, 0, len(heading.text), state, Extent.SECTION)

    @classmethod
    def of_part(cls, mention: Mention, position: int, state: ReviewState) -> Marking:
        """One number of a pair, range or list, with its own power of ten and percent sign."""
        part, text = mention.parts[position], mention.block.text
        is_last = position == len(mention.parts) - 1
        limit = mention.end if is_last else mention.parts[position + 1].digits[0]
        end = part.digits[1]
        if part.exponent and part.exponent[1] <= limit:
            end = part.exponent[1]
        if text.startswith(("}", "%"), end):
            end += 1
        return cls(mention.block, (part.sign or part.digits)[0], end, state)


@dataclass(eq=False, kw_only=True)
class Remark:
    """What a review says of one claim, lint finding, number without a claim or piece of unread content."""

    anchor: str  # its name in the page's address
    state: ReviewState
    subject: str
    name: str = ""  # the claim's id, or the rule
    case: str = ""  # what tells it from other claims that say the same
    values: str = ""  # the printed and the observed number
    reason: str = ""
    brief: str = ""  # stands for the values and the reason in the summary
    place: str = ""
    section: str = ""
    printed: Sequence[Printed] = ()  # the numbers that a search finds it by
    markings: list[Marking] = field(default_factory=list)
    result: Result | None = None


class Listing(NamedTuple):
    heading: str
    remarks: list[Remark]


@dataclass(eq=False, kw_only=True)
class Review:
    """The fields from `title` to `conclusion` are the summary, in its order."""

    title: str
    headlines: list[tuple[Remark, str]] = field(default_factory=list)  # each with its statement
    listings: list[Listing]
    counts: list[Count] = field(default_factory=list)
    caveats: list[str]
    conclusion: str
    failed: bool
    appendix: list[Listing] = field(default_factory=list)  # what the summary only counts
    remarks: list[Remark]
    root: Path
    document: Document | None
    report: Report | None = None  # if claims were checked

    def add_listed(self, heading: str, remarks: Iterable[Remark]) -> None:
        """Adds remarks, and lists the problems among them in the summary."""
        added = list(remarks)
        self.remarks += added
        if problems := [remark for remark in added if remark.state.is_problem]:
            self.listings.append(Listing(f"{heading} ({len(problems):,})", problems))

    @cached_property
    def in_reading_order(self) -> list[Remark]:
        """Each where it is first marked in its own state. Those without a place come last."""
        blocks = self.document.blocks if self.document else []
        order = {block: index for index, block in enumerate(blocks)}

        def position(remark: Remark) -> tuple[int, int]:
            own = [marking for marking in remark.markings if marking.state is remark.state]
            places = [(order[marking.block], marking.start) for marking in own or remark.markings]
            return min(places, default=(len(order), 0))

        return sorted(self.remarks, key=position)

    @cached_property
    def _folders(self) -> re.Pattern[str]:
        folders = {self.root}
        if self.document and Path(self.document.files[0]).is_absolute():
            folders.add(Path(self.document.files[0]).parent)
        names = sorted((re.escape(str(folder)) for folder in folders), key=len, reverse=True)
        return re.compile(rf"(?<![\w./\\#])(?:{'|'.join(names)})[/\\]")

    def shareable(self, text: str) -> str:
        """One line, without control characters or the folders of this machine."""
        return self._folders.sub("", inert(text))
