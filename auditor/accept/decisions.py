"""The decisions that are open in a project. Each is saved as soon as it is made."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from auditor.accept.yaml_edits import YamlFile
from auditor.checking import checker
from auditor.checking.results import Report, Result
from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.survey import Choice, survey
from auditor.draft.writing.calculations import calculation_of
from auditor.draft.writing.drafts import context_of, says_of
from auditor.places.scopes import scope_of
from auditor.places.spots import Spot
from auditor.places.tying import cover
from auditor.project import loading
from auditor.project.model import Entry, Project
from auditor.schema.claims import Printing
from auditor.support.errors import AuditError
from auditor.support.layout import CONFIG
from auditor.support.wording import suggestion

_NO_RESULT = "not a result of this work"
_NO_RESULTS = "its other numbers are not results of this work"


class Draft(NamedTuple):
    """A draft as it is written, and what it would give if it were accepted. A table has a result a cell."""

    entry: Entry
    results: list[Result]
    notes: list[str]  # the comments above it

    @property
    def spots(self) -> list[Spot]:
        return [tie.spot for result in self.results for tie in result.ties]


class OpenPart(NamedTuple):
    """A section or table with numbers that nothing accounts for."""

    name: str
    spots: list[Spot]  # all that a waiver of it would cover


def drafts_named(project: Project, patterns: Sequence[str]) -> list[Entry]:
    """Each id or glob must name a draft."""
    drafts = {name: entry for name, entry in project.entries.items() if entry.claim.draft}
    for pattern in patterns:
        if pattern in project.entries and pattern not in drafts:
            raise AuditError(f"{pattern} is not a draft, so nothing was accepted.")
        if not any(name == pattern or fnmatchcase(name, pattern) for name in drafts):
            raise AuditError(
                f"There is no draft {pattern!r}, so nothing was accepted.{suggestion(pattern, drafts)}"
            )
    return [
        entry for name, entry in drafts.items() if any(name == p or fnmatchcase(name, p) for p in patterns)
    ]


def accept_all(project: Project, entries: Sequence[Entry]) -> None:
    """No file is written unless every one can be."""
    changes: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
    for entry in entries:
        changes[entry.file][entry.claim.id] = {"draft": None}
    opened = {name: YamlFile(project.root, name) for name in changes}
    for name, file in opened.items():
        file.set_keys(changes[name])
    for file in opened.values():
        file.save()


class Decisions:
    """Goes through one project."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._entries = [entry for entry in project.entries.values() if entry.claim.draft]
        self._waived: set[Spot] = set()

    @cached_property
    def report(self) -> Report:
        """Of the drafts, as if they were accepted."""
        accepted = {
            entry.claim.id: entry._replace(claim=entry.claim.model_copy(update={"draft": False}))
            for entry in self._entries
        }
        project = replace(self._project, entries=self._project.entries | accepted)
        places = {entry.location for entry in self._entries}
        return checker.check(
            project, lambda tied: [one for one in tied.entries.values() if one.location in places]
        )

    def drafts(self) -> list[Draft]:
        """Those that disagree with the results come first."""
        if not self._entries:
            return []
        opened = {entry.file: YamlFile(self._project.root, entry.file) for entry in self._entries}
        at_line = defaultdict(list)
        for result in self.report.results:
            at_line[result.entry.location].append(result)
        drafts = []
        for entry in self._entries:
            own = [
                result
                for result in at_line[entry.location]
                if f"{result.id}.".startswith(f"{entry.claim.id}.")
            ]
            drafts.append(Draft(entry, own, opened[entry.file].comments_above(entry.line)))
        return sorted(drafts, key=lambda draft: all(result.verdict.passes for result in draft.results))

    def accept(self, draft: Draft) -> None:
        accept_all(self._project, [draft.entry])

    def discard(self, draft: Draft) -> None:
        file = YamlFile(self._project.root, draft.entry.file)
        file.remove_claim(draft.entry.claim.id)
        file.save()

    def waive(self, draft: Draft) -> None:
        """The waivers are saved first, so that an interruption leaves no number unaccounted for."""
        claim, file = draft.entry.claim, YamlFile(self._project.root, draft.entry.file)
        file.remove_claim(claim.id)
        waivers = list(map(_waiver_of, draft.spots))
        if claim.table:
            waivers = [{"table": claim.table.name}]
        if claim.document:
            waivers = [waiver | {"document": claim.document} for waiver in waivers]
        self._add_waivers([waiver | {"why": _NO_RESULT} for waiver in waivers])
        file.save()

    def other_sources(self, draft: Draft) -> list[Link]:
        """For a draft with one source, the other values that its number may be."""
        spot = draft.spots[0]
        link = self._links.get((spot.place, spot.text))
        if not link or not link.reading:
            return []
        options = [Link.to(link.number, one, LinkStatus.LINKED, "") for one in (link.reading, *link.others)]
        return [option for option in options if "source" in calculation_of([option]).keys]

    @cached_property
    def _links(self) -> dict[object, Link]:
        links = survey(self._project, Choice(), lambda _: None).links
        return {(link.number.spot.place, link.number.text): link for link in links}

    def pick(self, draft: Draft, link: Link) -> None:
        """Accepts a draft with another source."""
        file = YamlFile(self._project.root, draft.entry.file)
        file.set_keys(
            {draft.entry.claim.id: {"draft": None, "says": says_of(link), **calculation_of([link]).keys}}
        )
        file.save()

    def open_parts(self) -> Iterator[OpenPart]:
        """In reading order. A waiver of a section takes in its subsections, which are then not offered."""
        project = loading.load(self._project.root)
        if not project.config.manuscripts:
            return
        coverage = cover(project, drafts=True)
        spots = [
            spot for spot in coverage.text.spots if spot not in coverage.owners and not spot.mention.optional
        ]
        for name in dict.fromkeys(spot.block.home for spot in spots if spot.block.home):
            scope = scope_of(Printing(section=name))
            covered = [
                spot for spot in spots if spot not in self._waived and coverage.scopes.owns(scope, spot.block)
            ]
            if covered:
                yield OpenPart(name, covered)

    def waive_part(self, part: OpenPart) -> None:
        self._add_waivers([{"section": part.name, "why": _NO_RESULTS}])
        self._waived.update(part.spots)

    def _add_waivers(self, waivers: list[dict[str, str]]) -> None:
        config = YamlFile(self._project.root, CONFIG)
        config.append("waivers", waivers)
        config.save()


def _waiver_of(spot: Spot) -> dict[str, str]:
    """With the words next to the number, so that it takes no equal number's place."""
    keys = {"section": spot.block.home, "printed": spot.text, "context": context_of(spot)}
    return {key: value for key, value in keys.items() if value}
