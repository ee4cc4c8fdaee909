"""What one claim's numbers should become."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from auditor.checking.comparison import compare
from auditor.checking.results import Result
from auditor.fix.edits import has_own_exponent
from auditor.fix.sense import threshold_crossed
from auditor.numbers.intervals import Interval, middle
from auditor.numbers.printed import Printed, parts_of
from auditor.numbers.rounding import has_exponent, rounded_like
from auditor.numbers.unit_names import unit_symbol
from auditor.numbers.values import Values, in_order
from auditor.places import likeness
from auditor.places.bounds import worded_bound
from auditor.places.scopes import scope_of
from auditor.places.spots import Spot, Tie
from auditor.places.ties import Tied
from auditor.schema.claims import Printing
from auditor.support.outcomes import Verdict

_USUAL_SCALES = (
    2,
    -2,
    3,
    -3,
    6,
    -6,
    9,
    -9,
)  # powers of ten between a fraction and a percentage, or two units


class HoldError(Exception):
    """A person must decide. The message goes on from "It"."""

    def __init__(self, reason: str, *, changes_meaning: bool = False) -> None:
        super().__init__(reason)
        self.changes_meaning = changes_meaning  # so the other numbers of its sentence wait too


@dataclass
class Correction:
    result: Result
    spots: dict[Spot, Decimal] = field(default_factory=dict)  # the numbers of the text that change
    printed: list[list[Decimal]] = field(default_factory=list)  # all that each printing then prints


def correction_of(result: Result, tied: Tied) -> Correction:
    """For a mismatch. Raises HoldError if new digits alone would not put it right."""
    if result.comparison is None or result.observed is None:
        raise HoldError("no longer holds, and has no number to update", changes_meaning=True)
    if result.rule.spread:
        raise HoldError("is compared with a spread, which gives no one value to print")
    correction = Correction(result)
    for printing in result.entry.printings:
        correction.printed.append(_corrected(printing, correction, tied))
    printed = [_numbers(printing) for printing in result.entry.printings]
    if not correction.spots and correction.printed == printed:
        reason = f"has the right digits. {result.message.rstrip('.')}"
        raise HoldError(reason, changes_meaning=bool(result.ties))
    return correction


def _numbers(printing: Printing) -> list[Decimal]:
    return (
        [number for part in parts_of(printing.printed) for number in part.numbers] if printing.printed else []
    )


def _corrected(printing: Printing, correction: Correction, tied: Tied) -> list[Decimal]:
    result = correction.result
    assert printing.printed
    parts = parts_of(printing.printed)
    ties = [tie for tie in result.ties if tie.printing.is_same_place(printing)]
    if printing not in result.misses and (not printing.quote or len(ties) != len(parts)):
        return _numbers(printing)
    if any(part.form == "label" for part in parts):
        raise HoldError("prints a name or a version, and no number")
    if printing.printed.form == "range" and result.rule.each:
        raise HoldError("is a range that no longer takes in every value", changes_meaning=True)
    numbers = []
    for position, part in enumerate(parts):
        values = _values_for(result, position, len(parts))
        own = [tie for tie in ties if tie.position == position]
        if own:
            numbers.append(_at_spots(own, part, values, correction))
        else:
            numbers.append(_already_printed(printing, part, values, result, tied))
    if printing.printed.form == "range" and (numbers[0] < numbers[1]) != (
        parts[0].numbers < parts[1].numbers
    ):
        raise HoldError("would run the other way", changes_meaning=True)
    return numbers


def _values_for(result: Result, position: int, parts: int) -> Values:
    assert result.observed
    return result.observed if parts == 1 else in_order([result.observed.items[position]])


def _holds(part: Printed, values: Values, result: Result) -> bool:
    return compare(part, values, result.rule).verdict is not Verdict.MISMATCH


def _at_spots(ties: list[Tie], part: Printed, values: Values, correction: Correction) -> Decimal:
    result = correction.result
    for tie in ties:
        spot = tie.spot
        in_text = part._replace(numbers=spot.printed.numbers, percent=spot.printed.percent, text=spot.text)
        new = spot.printed.numbers[0]
        if _holds(in_text, values, result):
            continue
        if part.form == "bound":
            raise HoldError("is a bound that the result no longer fits", changes_meaning=True)
        if bound := worded_bound(spot):
            raise HoldError(f"is a bound, since the text says {bound.text!r}", changes_meaning=True)
        if difference := likeness.difference(part, spot, may_be_limit=True):
            raise HoldError(f"is printed {difference}, unlike the claim's `printed`")
        _require_same_scale(spot, in_text, values)
        keeps_place = spot.part.exponent is not None and not has_own_exponent(spot)
        new = correction.spots[spot] = _updated(in_text, values, result, keeps_place=keeps_place)
        if threshold := threshold_crossed(spot, new):
            raise HoldError(f"would cross {threshold}, to {new}", changes_meaning=True)
    return new


def _require_same_scale(spot: Spot, part: Printed, values: Values) -> None:
    """The paper's 89.7 is not put right by the data's 0.897."""
    old, value = part.numbers[0], values.items[0]
    is_telling = len(old.normalize().as_tuple().digits) > 1 or part.percent or unit_symbol(spot.mention.unit)
    if not (old and is_telling and isinstance(value, Decimal)) or has_exponent(part):
        return
    for power in _USUAL_SCALES:
        if Interval.around(old).meets(value.scaleb(power)):
            factor = Decimal(1).scaleb(power)
            raise HoldError(f"has the observed digits, so its source may only lack `scale: {factor:f}`")


def _updated(part: Printed, values: Values, result: Result, *, keeps_place: bool = False) -> Decimal:
    old, first = part.numbers[0], values.items[0]
    if not isinstance(first, Decimal | Interval):
        raise HoldError("observes text, and no number")
    value = middle(first)
    new = value.quantize(old, ROUND_HALF_UP) if keeps_place else rounded_like(value, part)
    if old * value < 0 or (not old and new < 0):
        raise HoldError("would change its sign", changes_meaning=True)
    if value and not new:
        raise HoldError("would print as zero with so few digits")
    if compare(part._replace(numbers=(new,)), values, result.rule).verdict is not Verdict.VERIFIED:
        raise HoldError("cannot be one number with so few digits")
    return new


def _already_printed(
    printing: Printing, part: Printed, values: Values, result: Result, tied: Tied
) -> Decimal:
    """The text may have been brought up to date before the claim."""
    coverage = tied.coverages.get(tied.project.document_of(printing))
    if coverage is None:
        raise HoldError("is printed in a manuscript that was not given")
    if part.form != "bound":
        new = part.numbers[0] if _holds(part, values, result) else _updated(part, values, result)
        free = coverage.whereabouts.unclaimed(part._replace(numbers=(new,)))
        if any(scope_of(printing) in coverage.scopes.around(spot.block) for spot in free):
            return new
    fault = tied.faults.get(result.id)
    cause = f". {fault.cause.rstrip('.')}" if fault else ""
    raise HoldError(f"is not printed where its claim says{cause}")
