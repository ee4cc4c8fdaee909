"""Which of a manuscript's numbers have a claim, and which claims have lost their number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from auditor.manuscript import reading
from auditor.manuscript.document import Document, Gap
from auditor.manuscript.matching import Matcher, Need, Owner
from auditor.manuscript.mentions import Mention
from auditor.manuscript.scopes import Scopes, scope_of
from auditor.numbers.decimals import last_place
from auditor.project.model import Entry, Project
from auditor.schema.config import Waiver
from auditor.support.errors import FileError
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

    @property
    def name(self) -> str:
        return self.owner.claim.id if isinstance(self.owner, Entry) else f"waiver of {self.owner.subject}"

    @property
    def location(self) -> str:
        return self.owner.location if isinstance(self.owner, Entry) else CONFIG


@dataclass(frozen=True, kw_only=True)
class Coverage:
    document: Document
    numbers: list[Number]
    absences: list[Absence]
    unread: list[Unread]
    own: str | None = None  # set if this is not the paper, but a file that claims name as their `document`

    @property
    def name(self) -> str:
        return self.document.name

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


def cover(project: Project, given: Path | None = None, *, drafts: bool = False) -> Coverage:
    """Of the project's manuscript, a copy of it, or a `document` that claims name."""
    document = reading.read(project, given)
    name = reading.name_in(project, given) if given else None
    is_own = name and name not in project.config.manuscripts and _needs(project, name, drafts)
    return _matched(project, document, name if is_own else None, drafts)


def _matched(project: Project, document: Document, own: str | None, drafts: bool = False) -> Coverage:
    needs = _needs(project, own, drafts)
    matcher = Matcher(document, needs)
    absences = [Absence(*lack) for lack in matcher.assign()]
    numbers = [Number(*owned) for owned in matcher.owners()]
    waivers = [need.owner for need in needs if isinstance(need.owner, Waiver) and not need.printed]
    unread = []
    for gap in document.unread:
        waiver = next((waiver for waiver in waivers if _excuses(waiver, gap, matcher.scopes)), None)
        unread.append(Unread(gap, waiver))
    for waiver in waivers:
        if waiver.unread and not any(_excuses(waiver, gap, matcher.scopes) for gap in document.unread):
            absences.append(Absence(waiver, f"Nothing like that is unread in {document.name}."))
    if first := next((entry.gap for entry in unread if not entry.waiver), None):
        doubt = f" It may be in {first.text} at {first.place}, which is unread."
        absences = [absence._replace(cause=absence.cause + doubt) for absence in absences]
    return Coverage(document=document, numbers=numbers, absences=absences, unread=unread, own=own)


def _excuses(waiver: Waiver, gap: Gap, scopes: Scopes) -> bool:
    is_within = not (waiver.section or waiver.table) or scopes.owns(scope_of(waiver), gap)
    return is_within and (waiver.unread or "") in gap.text


def misprints(
    project: Project, entries: Sequence[Entry], given: Path | None
) -> tuple[Coverage, dict[str, tuple[Verdict, str]]]:
    """The manuscript's coverage, and the claims whose number is gone from it or from their `document`."""
    main = cover(project, given)
    faults: dict[str, tuple[Verdict, str]] = {}
    absences = list(main.absences)
    documents = {place.document for entry in entries for place in entry.places} - set(
        project.config.manuscripts
    )
    for document in sorted(filter(None, documents)):
        try:
            absences += _matched(project, reading.read_named(project, [document]), document).absences
        except FileError as error:
            users = [entry for entry in entries if any(place.document == document for place in entry.places)]
            faults |= {entry.claim.id: (Verdict.ERROR, str(error)) for entry in users}
    for absence in absences:
        if isinstance(absence.owner, Entry):
            faults.setdefault(absence.owner.claim.id, (Verdict.MISMATCH, absence.cause))
    return main, faults


def _needs(project: Project, document: str | None, drafts: bool) -> list[Need]:
    wanted = {document} if document else {None, *project.config.manuscripts}
    needs = [Need(waiver, waiver, waiver.printed) for waiver in project.config.waivers]
    for entry in project.entries.values():
        if drafts or not entry.claim.draft:
            needs += [Need(entry, place, place.printed) for place in entry.places]
    return [need for need in needs if need.place.document in wanted]
