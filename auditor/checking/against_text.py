"""Holds a claim's result against the sentences that print it."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from auditor.checking import display
from auditor.checking.comparison import compare
from auditor.checking.results import Result
from auditor.numbers.printed import parts_of
from auditor.numbers.rounding import rounded_like
from auditor.numbers.values import single
from auditor.places.bounds import Bound, worded_bound
from auditor.places.shortages import places_of
from auditor.places.ties import Tied
from auditor.schema.claims import Claim
from auditor.support.outcomes import Verdict

_MEASURING = ("count", "distinct", "sum", "mean")  # a least, greatest or middle value may be a cut-off


def with_bounds_checked(result: Result) -> Result:
    """0.897 rounds to 90%, but it does not "exceed 90%"."""
    if result.observed is None:
        return result
    for printing, _, spot in result.ties:
        if printing.printed is None or printing.printed.form not in ("number", "bound"):
            continue
        bound = worded_bound(spot)
        if bound is None:
            continue
        as_bound = printing.printed._replace(form="bound", comparator=_comparator(bound, result.claim))
        comparison = compare(as_bound, result.observed, result.rule)
        says = f"{places_of([spot])} says {bound.text!r}"
        if result.verdict.passes and comparison.verdict is Verdict.MISMATCH:
            value = display.scalar(result.observed.items[comparison.position], printing.printed)
            message = f"{says}, which is not true of {value}."
            return result._replace(verdict=Verdict.MISMATCH, message=message)
        if printing.printed.form == "number" and printing in result.misses and comparison.verdict.passes:
            advice = f"If that is a bound, give `printed: '{bound.comparator} {spot.text}'`."
            return result._replace(message=f"{result.message} {says}. {advice}")
    return result


def _comparator(bound: Bound, claim: Claim) -> str:
    """Ten is not "more than 10", unless the claim may read that very threshold."""
    is_measured = claim.source is not None and claim.source.reduce in _MEASURING
    if bound.is_strict and claim.kind == "result" and (bound.is_asserted or is_measured):
        return bound.comparator.removesuffix("=")
    return bound.comparator


def with_places_named(result: Result, tied: Tied) -> Result:
    """Adds to a mismatch where its number is, and where the old or the new one stands without a claim."""
    sentences = [result.message]
    missing = [tie.spot for tie in result.ties if result.is_missed_at(tie)]
    if missing:
        sentences.append(f"It is printed at {places_of(missing)}.")
    elif result.statements and result.comparison is None:
        sentences.append(f"It is stated at {result.statements[0].place}.")
    sentences += _unclaimed(result, tied)
    return result._replace(message=" ".join(filter(None, sentences)))


def _unclaimed(result: Result, tied: Tied) -> Iterator[str]:
    coverage = tied.coverages.get(tied.project.document_of(result.claim))
    if coverage is None or result.observed is None:
        return
    for printing in result.misses:
        assert printing.printed
        parts = parts_of(printing.printed)
        if len(parts) != len(result.observed.items):
            continue
        for part, value in zip(parts, result.observed.items, strict=True):
            if not isinstance(value, Decimal) or not part.numbers:
                continue
            if compare(part, single(value), result.rule).verdict is not Verdict.MISMATCH:
                continue
            if result.ties and (repeats := coverage.whereabouts.unclaimed(part)):
                yield f"{repeats[0].text} is also at {places_of(repeats)}, without a claim."
            updated = part._replace(numbers=(rounded_like(value, part),))
            if not result.ties and (newer := coverage.whereabouts.unclaimed(updated)):
                yield f"{places_of(newer)} prints {newer[0].text}, which is observed: update `printed`."
        return
