"""Which of a manuscript's numbers have a claim, and which claims have lost their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, NamedTuple

from auditor.manuscript.document import Document, Gap
from auditor.manuscript.mentions import Mention
from auditor.numbers.decimals import last_place
from auditor.places.matching import Owner
from auditor.places.scopes import Scopes, scope_of
from auditor.places.shortages import Whereabouts
from auditor.places.spots import Spot
from auditor.places.text import Text
from auditor.project.model import Entry
from auditor.schema.config import Waiver
from auditor.support.layout import CONFIG
from auditor.support.outcomes import ExitCode, Verdict

Status = Literal["covered", "waived", "uncovered"]


class Number(NamedTuple):
    mention: Mention
    owners: tuple[Owner | None, ...]  # one for each part, since a range prints two

    @property
    def status(self) -> Status:
        if any(owner is None for owner in self.owners):
            return "uncovered"
        return "covered" if self.claim_ids else "waived"

    @property
    def claim_ids(self) -> list[str]:
        return list(dict.fromkeys(owner.claim.id for owner in self.owners if isinstance(owner, Entry)))

    def surroundings(self, reach: int = 30) -> tuple[str, str]:
        """The text before and after it, in its paragraph or row."""
        text, offset = self.mention.block.line
        start, end = offset + self.mention.start, offset + self.mention.end
        return text[max(0, start - reach) : start], text[end : end + reach]

    def as_dict(self) -> dict[str, Any]:
        mention, (before, after) = self.mention, self.surroundings()
        use = {"used_at": mention.use.as_dict()} if mention.use else {}
        return {
            "text": mention.printed.text,
            "values": [_json_number(number) for number in mention.printed.numbers],
            **mention.place.as_dict(),
            **use,
            "status": self.status,
            "section": mention.block.home,
            "claims": self.claim_ids,
            "context": before + mention.printed.text + after,
        }


def _json_number(number: Decimal) -> int | float | str:
    """One that no float can hold is given as text."""
    if not -300 < number.adjusted() < 300:
        return str(number) if number else 0
    return int(number) if last_place(number) == 0 else float(number)


class Unread(NamedTuple):
    gap: Gap
    waiver: Waiver | None

    def as_dict(self) -> dict[str, Any]:
        return self.gap.as_dict() | {"status": "waived" if self.waiver else "unread"}


class Absence(NamedTuple):
    """A claim or waiver whose number the text does not print, or not often enough."""

    owner: Owner
    cause: str
    verdict: Verdict = Verdict.MISMATCH  # that this gives a claim

    @property
    def name(self) -> str:
        return self.owner.claim.id if isinstance(self.owner, Entry) else f"waiver of {self.owner.subject}"

    @property
    def location(self) -> str:
        return self.owner.location if isinstance(self.owner, Entry) else CONFIG


@dataclass(frozen=True, kw_only=True)
class Coverage:
    """One text, with the claim or waiver that accounts for each of its numbers."""

    text: Text
    scopes: Scopes
    owners: dict[Spot, Owner]
    numbers: list[Number]
    absences: list[Absence]
    unread: list[Unread]
    own: str | None = None  # set if this is not the paper, but a file that claims name as their `document`

    @property
    def document(self) -> Document:
        return self.text.document

    @property
    def name(self) -> str:
        return self.document.name

    @cached_property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.text, self.scopes, self.owners)

    @cached_property
    def summary(self) -> dict[str, Any]:
        counts = Counter(number.status for number in self.numbers)
        missing = sum(isinstance(absence.owner, Entry) for absence in self.absences)
        return {
            "file": self.name,
            "total": len(self.numbers),
            **{status: counts[status] for status in ("covered", "waived", "uncovered")},
            "claims_not_in_text": missing,
            "unused_waivers": len(self.absences) - missing,
            "unread": sum(unread.waiver is None for unread in self.unread),
            "computed": len(self.document.computed),
        }

    @property
    def exit_code(self) -> ExitCode:
        fails = self.absences or self.summary["uncovered"] or self.summary["unread"]
        return ExitCode.FAILED if fails else ExitCode.OK


def covering(
    text: Text,
    scopes: Scopes,
    owners: dict[Spot, Owner],
    waivers: Sequence[Waiver],
    absences: Sequence[Absence],
    own: str | None,
) -> Coverage:
    """Sums up a text whose numbers are handed out, after the waivers of whole parts have taken the rest."""
    document = text.document
    waivers = [waiver for waiver in waivers if not waiver.printed]
    for waiver in waivers:
        if waiver.is_whole:
            _waive_rest(waiver, text, scopes, owners)
    numbers = []
    for mention, spots in groupby(text.spots, lambda spot: spot.mention):
        number = Number(mention, tuple(map(owners.get, spots)))
        if any(number.owners) or not mention.optional:
            numbers.append(number)
    unread = []
    for gap in document.unread:
        unread.append(
            Unread(gap, next((waiver for waiver in waivers if _excuses(waiver, gap, scopes)), None))
        )
    absences = list(absences)
    for waiver in waivers:
        if waiver.unread and not any(_excuses(waiver, gap, scopes) for gap in document.unread):
            absences.append(Absence(waiver, f"Nothing like that is unread in {document.name}."))
    if first := next((entry.gap for entry in unread if not entry.waiver), None):
        doubt = f" It may be in {first.text} at {first.place}, which is unread."
        absences = [absence._replace(cause=absence.cause + doubt) for absence in absences]
    return Coverage(
        text=text, scopes=scopes, owners=owners, numbers=numbers, absences=absences, unread=unread, own=own
    )


def _waive_rest(waiver: Waiver, text: Text, scopes: Scopes, owners: dict[Spot, Owner]) -> None:
    scope = scope_of(waiver)
    for block in scopes.blocks.get(scope, ()):
        if scopes.owns(scope, block):
            for spot in text.by_block.get(block, ()):
                if not spot.mention.optional:
                    owners.setdefault(spot, waiver)


def _excuses(waiver: Waiver, gap: Gap, scopes: Scopes) -> bool:
    is_within = not (waiver.section or waiver.table) or scopes.owns(scope_of(waiver), gap)
    return is_within and (waiver.unread or "") in gap.text
