"""Offers a new quote for a claim whose sentence was reworded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from auditor.checking.checker import Checker
from auditor.checking.results import Result
from auditor.places import quotes, quoting
from auditor.places.coverage import Coverage
from auditor.places.spots import Spot, spots_of
from auditor.places.ties import Tied
from auditor.schema.claims import Printing
from auditor.sources.artifacts import Artifacts
from auditor.support.errors import PlaceError


class Offer(NamedTuple):
    result: Result
    old: str
    new: str
    spot: Spot


def offers(result: Result, tied: Tied, artifacts: Artifacts) -> Iterator[Offer]:
    """The words choose the sentence, and the observed value only chooses among its numbers."""
    for printing in result.entry.printings:
        coverage = tied.coverages.get(tied.project.document_of(printing))
        is_lost = not any(tie.printing.is_same_place(printing) for tie in result.ties)
        if not (coverage and printing.quote and printing.has_number and is_lost):
            continue
        by_sentence = _candidates(printing, coverage)
        fitting = [spots for own in by_sentence for spots in own if _verifies(result, spots, tied, artifacts)]
        if not fitting and by_sentence and len(by_sentence[0]) == 1:
            fitting = by_sentence[0]
        if fitting and (quote := quoting.quote_for(fitting[0], coverage.text)):
            yield Offer(result, printing.quote, quote, fitting[0][0])


def _candidates(printing: Printing, coverage: Coverage) -> list[list[list[Spot]]]:
    """For each sentence like the quote, the numbers and pairs in it that no other claim has."""
    assert printing.quote
    try:
        sentences = quoting.nearest_sentences(quotes.pieces_of(printing.quote), coverage.text)
    except PlaceError:
        return []
    found = []
    for block, start in sentences:
        end = block.sentence_at(start)[1]
        spots = [spot for spot in coverage.text.by_block[block] if start <= spot.mention.start < end]
        free = [spot for spot in spots if spot not in coverage.owners and not spot.mention.optional]
        pairs = [spots_of(spot.mention) for spot in free if spot.position == 1]
        found.append([*pairs, *([spot] for spot in free)])
    return found


def _verifies(result: Result, spots: list[Spot], tied: Tied, artifacts: Artifacts) -> bool:
    claim = result.claim.model_copy(update={"printed": quoting.as_claimed(spots, result.entry), "also": ()})
    checker = Checker(replace(tied, coverages={}, faults={}), artifacts)
    (trial,) = checker.check_all([result.entry._replace(claim=claim)])
    return trial.verdict.passes
