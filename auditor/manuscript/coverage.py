"""Which of a manuscript's numbers have a claim, and which claims have lost their number."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from auditor import manuscript
from auditor.manuscript.blocks import Block, unmarked
from auditor.manuscript.matching import Matcher, Need, Owner
from auditor.manuscript.mentions import Mention
from auditor.project.model import Entry, Project
from auditor.support import paths
from auditor.support.errors import AuditError, FileError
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
        text, start, end = self.mention.block.text, self.mention.start, self.mention.end
        before, after = text[max(0, start - reach) : start], text[end : end + reach]
        return re.sub(r"\s+", " ", unmarked(before)), re.sub(r"\s+", " ", unmarked(after))

    def as_dict(self) -> dict[str, Any]:
        mention, (before, after) = self.mention, self.surroundings()
        return {
            "text": mention.printed.text,
            "file": mention.block.file,
            "line": mention.line,
            "status": self.status,
            "section": mention.block.section.name,
            "claims": self.claim_ids,
            "context": before + mention.printed.text + after,
        }


class Absence(NamedTuple):
    """A claim or waiver whose number the text does not print, or not often enough."""

    owner: Owner
    cause: str

    @property
    def name(self) -> str:
        return (
            self.owner.claim.id if isinstance(self.owner, Entry) else f"waiver of {self.owner.printed.text}"
        )

    @property
    def location(self) -> str:
        return self.owner.location if isinstance(self.owner, Entry) else CONFIG


@dataclass(frozen=True, kw_only=True)
class Coverage:
    name: str
    document: str | None = (
        None  # set if this is not the paper, but a file that claims name as their `document`
    )
    blocks: list[Block]
    numbers: list[Number]
    absences: list[Absence]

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
        }

    @property
    def exit_code(self) -> ExitCode:
        return ExitCode.FAILED if self.absences or self.summary["uncovered"] else ExitCode.OK


def cover(project: Project, given: Path | None = None, *, drafts: bool = False) -> Coverage:
    """Of the project's manuscript, a copy of it, or a `document` that claims name."""
    if given is None:
        if project.config.manuscript is None:
            raise AuditError(f"Name the manuscript, or set `manuscript:` in {CONFIG}.")
        return _cover(project, project.config.manuscript, None, drafts)
    real = given.resolve()
    if not real.is_relative_to(project.root):
        return _matched(
            str(given), manuscript.read(real, str(given), real.parent), _needs(project, None, drafts)
        )
    name = real.relative_to(project.root).as_posix()
    is_document = name != project.config.manuscript and bool(_needs(project, name, drafts))
    return _cover(project, name, name if is_document else None, drafts)


def _cover(project: Project, name: str, document: str | None, drafts: bool = False) -> Coverage:
    blocks = manuscript.read(paths.inside(project.root, name), name, project.root)
    return _matched(name, blocks, _needs(project, document, drafts), document)


def _matched(name: str, blocks: list[Block], needs: list[Need], document: str | None = None) -> Coverage:
    matcher = Matcher(name, blocks, needs)
    absences = [Absence(*lack) for lack in matcher.assign()]
    numbers = [Number(*owned) for owned in matcher.owners()]
    return Coverage(name=name, document=document, blocks=blocks, numbers=numbers, absences=absences)


def misprints(
    project: Project, entries: Sequence[Entry], given: Path | None
) -> tuple[Coverage, dict[str, tuple[Verdict, str]]]:
    """The manuscript's coverage, and the claims whose number is gone from it or from their `document`."""
    main = cover(project, given)
    faults: dict[str, tuple[Verdict, str]] = {}
    absences = list(main.absences)
    documents = {place.document for entry in entries for place in entry.places} - {project.config.manuscript}
    for document in sorted(filter(None, documents)):
        try:
            absences += _cover(project, document, document).absences
        except FileError as error:
            users = [entry for entry in entries if any(place.document == document for place in entry.places)]
            faults |= {entry.claim.id: (Verdict.ERROR, str(error)) for entry in users}
    for absence in absences:
        if isinstance(absence.owner, Entry):
            faults.setdefault(absence.owner.claim.id, (Verdict.MISMATCH, absence.cause))
    return main, faults


def _needs(project: Project, document: str | None, drafts: bool) -> list[Need]:
    wanted = {document} if document else {None, project.config.manuscript}
    needs = [Need(waiver, waiver, waiver.printed) for waiver in project.config.waivers]
    for entry in project.entries.values():
        if drafts or not entry.claim.draft:
            needs += [Need(entry, place, place.printed) for place in entry.places]
    return [need for need in needs if need.place.document in wanted]
