"""Decides which mismatches are mended, and which wait for a person."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from graphlib import TopologicalSorter
from typing import NamedTuple

from auditor.checking.checker import Checker
from auditor.checking.results import Report, Result
from auditor.fix import ambiguity, edits, meaning, saving, sense
from auditor.fix.claim_files import ClaimFile
from auditor.fix.corrections import Correction, HoldError, correction_of
from auditor.fix.edits import Edit
from auditor.fix.spelling import UnspellableError
from auditor.manuscript.document import Block
from auditor.numbers.printed import with_numbers
from auditor.places.spots import Spot
from auditor.project.model import Entry
from auditor.sources.artifacts import Artifacts
from auditor.stages.provenance import Provenance
from auditor.support.outcomes import Verdict
from auditor.support.transaction import Replacement

_Sentence = tuple[Block, int]  # and where it starts


class Mend(NamedTuple):
    correction: Correction
    in_text: list[Edit]
    in_claims: list[Edit]

    @property
    def is_in_place(self) -> bool:
        """A PDF cannot be edited, and a Word file gets a copy. Until the author acts, `printed` stays."""
        return all(edit.span.source.is_text_file for edit in self.in_text)


class Held(NamedTuple):
    result: Result
    reason: str  # goes on from "It"


@dataclass(frozen=True, kw_only=True)
class Plan:
    mends: list[Mend]
    held: list[Held]
    replacements: list[Replacement]  # of text files and claim files


class Planner:
    """Holding one claim back can hold others, so the plan is made again until nothing more is held."""

    def __init__(
        self, report: Report, chosen: Collection[str], artifacts: Artifacts, provenance: Provenance
    ) -> None:
        self._report = report
        self._chosen = chosen
        self._tied = report.tied
        self._project = report.project
        self._artifacts = artifacts
        self._provenance = provenance
        self._claim_files: dict[str, ClaimFile] = {}
        self._held: dict[str, Held] = {}
        self._doubtful: dict[_Sentence, str] = {}  # each with the claim that changes its meaning
        self._uses: dict[object, list[Spot]] = {}  # the spots that each typed number prints, through macros

    def plan(self) -> Plan:
        for coverage in self._tied.coverages.values():
            for spot in coverage.text.spots:
                if spot.mention.use:
                    self._uses.setdefault(spot.place, []).append(spot)
        while True:
            held_before = len(self._held)
            mends = self._mends()
            replacements = [] if len(self._held) > held_before else self._checked_replacements(mends)
            if len(self._held) == held_before:
                held = [held for name, held in self._held.items() if name in self._chosen]
                return Plan(mends=list(mends.values()), held=held, replacements=replacements)

    def _mends(self) -> dict[str, Mend]:
        """Claims that calculate with printed numbers are checked again once those have changed."""
        mends: dict[str, Mend] = {}
        entries = dict(self._project.entries)
        for wave in _waves(self._report.results):
            if any(other in mends for result in wave for other in result.entry.references):
                tied = replace(self._tied, project=replace(self._project, entries=entries))
                wave = Checker(tied, self._artifacts).check_all([result.entry for result in wave])
            for result in wave:
                if mend := self._mend(result):
                    mends[result.id] = mend
                    entries[result.id] = _as_corrected(mend.correction)
        self._hold_for_others(mends)
        return mends

    def _mend(self, result: Result) -> Mend | None:
        if result.id in self._held or result.known or result.claim.draft:
            return None
        if result.verdict is Verdict.ERROR and result.statements:
            self._doubt_sentences_of(result)
        if result.verdict is not Verdict.MISMATCH:
            return None
        try:
            for other in result.entry.references:
                if other in self._held or self._project.entries[other].claim.known:
                    raise HoldError(f"is calculated from {other}, which does not hold")
            correction = correction_of(result, self._tied)
            if result.id not in self._chosen:
                raise HoldError("was not chosen")
            return self._edits_for(correction)
        except (HoldError, UnspellableError) as hold:
            self._held[result.id] = Held(result, str(hold))
            if isinstance(hold, HoldError) and hold.changes_meaning:
                self._doubt_sentences_of(result)
            return None

    def _edits_for(self, correction: Correction) -> Mend:
        decimal = self._project.config.decimal
        in_text = [
            edit for spot, new in correction.spots.items() for edit in edits.in_text(spot, new, decimal)
        ]
        mend = Mend(correction, in_text, [])
        if mend.is_in_place:
            mend.in_claims.extend(self._claim_file(correction.result.entry.file).edits_for(correction))
        for name in {edit.span.source.file for edit in (*mend.in_text, *mend.in_claims)}:
            if stage := self._maker_of(name):
                raise HoldError(f"is in {name}, which stage {stage!r} makes. Mend what the stage reads")
        return mend

    def _claim_file(self, name: str) -> ClaimFile:
        if name not in self._claim_files:
            self._claim_files[name] = ClaimFile(self._project, name)
        return self._claim_files[name]

    def _maker_of(self, name: str) -> str | None:
        graph = self._project.graph
        return graph.producer(name) or graph.producer(self._provenance.real(name))

    def _doubt_sentences_of(self, result: Result) -> None:
        for tie in result.ties:
            self._doubtful.update(
                dict.fromkeys(map(_sentence_of, self._with_other_uses(tie.spot)), result.id)
            )
        for block, start in result.statements:
            self._doubtful[block, block.sentence_at(start)[0]] = result.id

    def _with_other_uses(self, spot: Spot) -> list[Spot]:
        return self._uses[spot.place] if spot.mention.use else [spot]

    def _changes(self, mends: Mapping[str, Mend]) -> dict[Spot, Decimal]:
        """Every number that would read differently, a macro's other uses among them."""
        changes = {}
        for mend in mends.values():
            for spot, new in mend.correction.spots.items():
                for use in self._with_other_uses(spot):
                    changes[use] = new.scaleb(_power_between(spot, use))
        return changes

    def _hold(self, mend: Mend, reason: str) -> None:
        result = mend.correction.result
        self._held.setdefault(result.id, Held(result, reason))

    def _hold_for_others(self, mends: Mapping[str, Mend]) -> None:
        changes = self._changes(mends)
        misleading = dict(meaning.upsetting_emphasis(self._tied, changes))
        for spot in sense.reversing_a_comparison(self._tied, changes):
            misleading[spot] = "would reverse the comparison that its sentence makes"
        for mend in mends.values():
            for reason in self._objections(mend, mends, misleading):
                self._hold(mend, reason)
            for spot in mend.correction.spots:
                for reason in ambiguity.objections(spot, changes, self._tied):
                    self._hold(mend, reason)

    def _objections(
        self, mend: Mend, mends: Mapping[str, Mend], misleading: Mapping[Spot, str]
    ) -> Iterator[str]:
        result = mend.correction.result
        for spot in mend.correction.spots:
            for use in self._with_other_uses(spot):
                if other := self._doubtful.get(_sentence_of(use)):
                    shared = "cell" if use.block.cell else "sentence"
                    yield f"shares a {shared} with {other}, which no longer holds"
                if use in misleading:
                    yield misleading[use]
                if use != spot:
                    yield from self._macro_objections(mend, spot, use, mends)
        for edit in mend.in_claims:
            for other in self._claim_file(result.entry.file).users[edit.span] - {result.id}:
                if other not in mends or edit not in mends[other].in_claims:
                    yield f"shares its `printed` with {other}, for which that would be wrong"

    def _macro_objections(
        self, mend: Mend, spot: Spot, use: Spot, mends: Mapping[str, Mend]
    ) -> Iterator[str]:
        for coverage in self._tied.coverages.values():
            owner = coverage.owners.get(use)
            if owner is None:
                continue
            name = owner.claim.id if isinstance(owner, Entry) else "a waiver"
            ours = mend.correction.spots[spot].scaleb(_power_between(spot, use))
            if name not in mends or mends[name].correction.spots.get(use) != ours:
                yield f"comes from a macro that also prints the number of {name}, at {use.mention.use}"

    def _checked_replacements(self, mends: Mapping[str, Mend]) -> list[Replacement]:
        in_place = {name: mend for name, mend in mends.items() if mend.is_in_place}
        files = saving.by_file(
            edit for mend in in_place.values() for edit in (*mend.in_text, *mend.in_claims)
        )
        replacements = [saving.edited(self._project.root, name, edits) for name, edits in files.items()]
        changes = self._changes(in_place)
        for coverage in self._tied.coverages.values():
            for spot in saving.misread(self._project, coverage.text, replacements, changes):
                for mend in in_place.values():
                    if not mend.correction.spots.keys().isdisjoint(self._with_other_uses(spot)):
                        self._hold(mend, "would not be read as meant once it is rewritten")
        return replacements


def _sentence_of(spot: Spot) -> _Sentence:
    return spot.block, spot.block.sentence_at(spot.mention.start)[0]


def _power_between(spot: Spot, use: Spot) -> int:
    """One use of a macro may have a percent sign after it, and another none."""
    return use.printed.numbers[0].adjusted() - spot.printed.numbers[0].adjusted()


def _waves(results: Sequence[Result]) -> Iterator[list[Result]]:
    """The claims in groups, each of which calculates only with the numbers of those before it."""
    by_id = {result.id: result for result in results}
    order = TopologicalSorter({result.id: result.entry.references for result in results})
    order.prepare()
    while ready := order.get_ready():
        yield [by_id[name] for name in ready if name in by_id]
        order.done(*ready)


def _as_corrected(correction: Correction) -> Entry:
    entry = correction.result.entry
    assert entry.claim.printed
    printed = with_numbers(entry.claim.printed, correction.printed[0])
    return entry._replace(claim=entry.claim.model_copy(update={"printed": printed, "also": ()}))
