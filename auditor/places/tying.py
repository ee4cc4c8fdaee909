"""Ties the claims of a project to its texts."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from auditor.manuscript import reading
from auditor.manuscript.document import Document
from auditor.manuscript.tables import Cell
from auditor.numbers.printed import parts_of, printed_text
from auditor.places import contexts, emphasis, likeness, quoting, tables
from auditor.places.coverage import Absence, Coverage, covering
from auditor.places.matching import Matcher, Need, Owner, sought
from auditor.places.scopes import Scopes, scope_of
from auditor.places.shortages import Whereabouts, places_of
from auditor.places.spots import Spot, Statement, Tie, printed_at
from auditor.places.text import Text
from auditor.places.ties import Fault, Tied
from auditor.project.model import Entry, Project
from auditor.schema.claims import Printing
from auditor.schema.config import Waiver
from auditor.sources.artifacts import Artifacts
from auditor.support.errors import FileError, PlaceError
from auditor.support.layout import CONFIG
from auditor.support.outcomes import Verdict

_NO_MANUSCRIPT = f"Its number is read from the paper. Pass --manuscript, or set `manuscript:` in {CONFIG}."


def read_and_tie(
    project: Project, artifacts: Artifacts, given: Path | None, entries: Collection[Entry]
) -> Tied:
    """Each text is read once. A `document` that cannot be read is an error of the claims that name it."""
    documents: dict[str | None, Document] = {}
    unreadable: dict[str | None, str] = {}
    if given or project.config.manuscripts:
        documents[None] = reading.read(project, given)
    named = {project.document_of(printing) for entry in entries for printing in entry.printings}
    for path in sorted(filter(None, named)):
        try:
            documents[path] = reading.read_named(project, [path])
        except FileError as error:
            unreadable[path] = str(error)
    tied = tie_to(project, artifacts, documents)
    for entry in entries:
        for printing in entry.printings:
            name = project.document_of(printing)
            if name in unreadable:
                tied.faults[entry.claim.id] = Fault(Verdict.ERROR, unreadable[name])
            elif name not in documents and (entry.claim.table or printing.is_read_from_text):
                tied.faults[entry.claim.id] = Fault(Verdict.ERROR, _NO_MANUSCRIPT)
    return tied


def cover(project: Project, given: Path | None = None, *, drafts: bool = False) -> Coverage:
    """Of the project's manuscript, a copy of it, or a `document` that claims name."""
    name = reading.name_in(project, given) if given else None
    if name not in map(project.document_of, _places_in(project)):
        name = None
    artifacts = Artifacts(project.root, project.provenance())
    return tie_to(project, artifacts, {name: reading.read(project, given)}, drafts=drafts).coverages[name]


def _places_in(project: Project) -> Iterator[Printing | Waiver]:
    for entry in project.entries.values():
        yield from entry.printings
    yield from project.config.waivers


def tie_to(
    project: Project, artifacts: Artifacts, documents: Mapping[str | None, Document], *, drafts: bool = False
) -> Tied:
    """`documents` are by the `document` of claims. A draft covers its number only with `drafts`."""
    tied = Tied(project=project)
    # Every quote is read before any number is handed out, since a claim may print in several texts.
    tiers = [_Tier(tied, name, document, drafts) for name, document in documents.items()]
    for tier in tiers:
        tier.read_numbers(artifacts)
    for tier in tiers:
        tier.hand_out()
    return tied


class _Tier:
    """Ties claims to one text."""

    def __init__(self, tied: Tied, name: str | None, document: Document, drafts: bool) -> None:
        self._tied = tied
        self._name = name
        self._drafts = drafts
        project = tied.project
        self._waivers = [waiver for waiver in project.config.waivers if self._is_here(waiver)]
        places = list(filter(self._is_here, _places_in(project)))
        claimed: set[Decimal] = set()
        for place in places:
            if place.printed:
                claimed.update(number for part in parts_of(place.printed) for number in part.numbers)
        self._text = Text(document, claimed)
        self._scopes = Scopes(document, set(map(scope_of, places)))
        self._owners: dict[Spot, Owner] = {}
        self._absences: list[Absence] = []
        self._cells: set[str] = set()  # the claims that a table has tied already

    def _is_here(self, place: Printing | Waiver) -> bool:
        return self._tied.project.document_of(place) == self._name

    def read_numbers(self, artifacts: Artifacts) -> None:
        """Expands the table claims, and fills in what each quote prints."""
        entries: dict[str, Entry] = {}
        for entry in self._tied.project.entries.values():
            if entry.claim.table and self._is_here(entry.claim):
                read = self._cells_of(entry, artifacts)
            else:
                read = [entry]
            entries |= {one.claim.id: self._with_quotes_read(one) for one in read}
        self._tied.project = replace(self._tied.project, entries=entries)

    def _cells_of(self, entry: Entry, artifacts: Artifacts) -> list[Entry]:
        project = self._tied.project
        try:
            expansion = tables.expand(entry, self._text, project, artifacts)
            for cell_claim in expansion.cells:
                if taken := project.entries.get(cell_claim.entry.claim.id):
                    raise PlaceError(
                        f"a cell's id is {taken.claim.id!r}, as at {taken.location}. Rename one."
                    )
        except PlaceError as error:
            self._lack(entry, str(error), Verdict.ERROR)
            return [entry]
        objections: dict[Cell, str] = {}
        for contest in expansion.contests:
            values = [rival.value for rival in contest]
            objections |= {rival.cell: cause for rival, cause in emphasis.faults(contest, values)}
        for cell_entry, cell, spots, cause in expansion.cells:
            claim = cell_entry.claim
            self._cells.add(claim.id)
            self._pin(cell_entry, claim, spots)
            if not spots and cell.block:
                self._tied.statements[claim.id] = [Statement(cell.block, 0)]
            if cause:
                self._tied.faults[claim.id] = Fault(Verdict.ERROR, cause)
            elif spots and cell in objections:
                self._tied.faults[claim.id] = Fault(Verdict.MISMATCH, objections[cell], can_be_known=True)
        if self._covers(entry):
            self._owners |= expansion.header_spots
        self._tied.contests += expansion.contests
        return [cell.entry for cell in expansion.cells]

    def _with_quotes_read(self, entry: Entry) -> Entry:
        if not entry.claim.quote and not any(other.quote for other in entry.claim.also):
            return entry
        claim, *also = (self._read(entry, printing) for printing in (entry.claim, *entry.claim.also))
        return entry._replace(claim=claim.model_copy(update={"also": tuple(also)}))  # type: ignore[arg-type]

    def _read(self, entry: Entry, printing: Printing) -> Printing:
        document = printing.document or entry.claim.document
        if not printing.quote or not self._is_here(printing.model_copy(update={"document": document})):
            return printing
        try:
            spots, statement = quoting.locate(entry, printing, self._text, self._scopes)
        except PlaceError as error:
            self._lack(entry, str(error), Verdict.ERROR)
            return printing
        if not spots:
            self._tied.statements.setdefault(entry.claim.id, []).append(statement)
            return printing
        if printing.printed is None:
            printing = printing.model_copy(update={"printed": quoting.as_claimed(spots, entry)})
        elif not _prints(Need(entry, printing, printing.printed), spots):
            found, wanted = printed_text(printed_at(spots)), printed_text(printing.printed)
            self._lack(entry, f"{places_of(spots)} prints {found}, where the claim's `printed` is {wanted}.")
        self._pin(entry, printing, spots)
        return printing

    def _covers(self, entry: Entry) -> bool:
        return self._drafts or not entry.claim.draft

    def _pin(self, entry: Entry, printing: Printing, spots: Collection[Spot]) -> None:
        ties = self._tied.ties.setdefault(entry.claim.id, [])
        ties += [Tie(printing, position, spot) for position, spot in enumerate(spots)]
        if self._covers(entry):
            self._owners |= dict.fromkeys(spots, entry)

    def _lack(self, owner: Owner, cause: str, verdict: Verdict = Verdict.MISMATCH) -> None:
        if isinstance(owner, Waiver) or self._covers(owner):
            self._absences.append(Absence(owner, cause, verdict))

    def hand_out(self) -> None:
        """Finds the places of everything that has only a `printed` number or a `context`."""
        matcher = Matcher(self._text, self._scopes, self._needs(), self._owners)
        shortages = matcher.assign()
        for need, position, spot in matcher.taken:
            self._tied.needs[spot] = need
            if isinstance(need.owner, Entry) and isinstance(need.place, Printing):
                self._tied.ties.setdefault(need.owner.claim.id, []).append(Tie(need.place, position, spot))
        for shortage in shortages:
            self._lack(shortage.need.owner, self._whereabouts.explain(shortage))
        coverage = covering(self._text, self._scopes, self._owners, self._waivers, self._absences, self._name)
        self._tied.coverages[self._name] = coverage
        for owner, cause, verdict in coverage.absences:
            known = self._tied.faults.get(owner.claim.id) if isinstance(owner, Entry) else None
            if isinstance(owner, Entry) and (known is None or known.can_be_known):
                self._tied.faults[owner.claim.id] = Fault(verdict, cause)

    def _needs(self) -> list[Need]:
        places: list[tuple[Owner, Printing | Waiver]] = [(waiver, waiver) for waiver in self._waivers]
        for entry in filter(self._covers, self._tied.project.entries.values()):
            printings = entry.printings[1:] if entry.claim.id in self._cells else entry.printings
            places += [(entry, one) for one in printings if self._is_here(one) and not one.quote]
        needs = []
        for owner, place in places:
            if absence := self._scopes.absence(place):
                self._lack(owner, self._with_new_home(absence, place))
            elif place.printed:
                needs.append(Need(owner, place, place.printed))
            elif isinstance(owner, Entry) and place.context:
                self._find_statement(owner, place, place.context)
        return needs

    def _with_new_home(self, absence: str, place: Printing | Waiver) -> str:
        """After a heading is renamed, the number is still there."""
        parts = sought(place.printed) if place.printed else []
        spots = self._whereabouts.unclaimed(parts[0]) if parts else []
        return f"{absence} The number is at {places_of(spots)} ({spots[0].block.home})." if spots else absence

    @cached_property
    def _whereabouts(self) -> Whereabouts:
        return Whereabouts(self._text, self._scopes, self._owners)

    def _find_statement(self, entry: Entry, place: Printing | Waiver, context: str) -> None:
        found = list(contexts.statements(context, self._scopes.blocks[scope_of(place)]))
        self._tied.statements.setdefault(entry.claim.id, []).extend(found)
        if not found:
            self._lack(entry, f"{self._scopes.describe(place)} does not say {context!r}.")


def _prints(need: Need, spots: Collection[Spot]) -> bool:
    parts = sought(need.printed)
    return len(parts) == len(spots) and all(
        likeness.digits_of(part) == likeness.digits_of(spot.printed)
        and not likeness.difference(part, spot, may_be_limit=need.may_be_limit)
        for part, spot in zip(parts, spots, strict=True)
    )
