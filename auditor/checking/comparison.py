"""Compares observed values with what is printed, and names the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from auditor.numbers.intervals import INFINITY, Interval, Quantity, with_noise
from auditor.numbers.printed import Printed, parts_of
from auditor.numbers.values import Scalar, Values
from auditor.schema.claims import Tolerance
from auditor.sources import cells
from auditor.support.errors import ComparisonError
from auditor.support.outcomes import Verdict
from auditor.support.wording import counted

WIDEST_FACTOR = 10  # a band that spans more than this checks nothing
MISSES_KEPT = 20  # to show as evidence

_SEVERITY = {verdict: rank for rank, verdict in enumerate(Verdict)}


class Rule(NamedTuple):
    """How much room a claim allows."""

    exact: bool = False
    band: Tolerance | None = None
    spread: Interval | None = None  # the least and greatest reading, if the band is a spread
    each: bool = False  # a range then holds every value, and is not a pair


PRINTED_PRECISION = Rule()


class Target(NamedTuple):
    """What one observed value must meet."""

    printed: Printed  # a number, a bound, a label, or a range that holds every value
    interval: Interval | None = None  # at the printed precision; none for a label
    wider: Interval | None = None  # within the band
    too_wide: bool = False


class Comparison(NamedTuple):
    """How a printed form fares against the observed values."""

    verdict: Verdict
    target: Target  # that the worst value was compared with
    position: int  # of the worst value
    misses: int  # how many values do not hold
    first_misses: tuple[int, ...] = ()  # the positions of the first few


def worst(comparisons: Sequence[Comparison]) -> Comparison:
    return max(comparisons, key=lambda comparison: _SEVERITY[comparison.verdict])


def targets(printed: Printed, rule: Rule) -> list[Target]:
    """One target for every value, or one for each value in order."""
    parts = [printed] if printed.form == "range" and rule.each else parts_of(printed)
    return [_target(part, rule) for part in parts]


def _target(printed: Printed, rule: Rule) -> Target:
    if printed.form == "label":
        return Target(printed)
    if printed.form == "number" and not (rule.exact or rule.band):  # by far the most common
        return Target(printed, Interval.around(printed.numbers[0]))
    low, high = min(printed.numbers), max(printed.numbers)
    if printed.form == "bound":
        interval = _opened(Interval(low, high), printed.comparator)
    elif rule.exact:
        interval = Interval(low, high)
    else:
        interval = Interval(Interval.around(low).low, Interval.around(high).high)
    if rule.spread:
        return Target(printed, interval, rule.spread, _is_too_wide(rule.spread))
    if rule.band is None:
        return Target(printed, interval)
    lower, upper = _band(low, rule.band), _band(high, rule.band)
    wider = Interval(lower.low, upper.high)
    if printed.form == "bound":
        wider = _opened(wider, printed.comparator)
    return Target(printed, interval, wider, _is_too_wide(lower) or _is_too_wide(upper))


def _opened(interval: Interval, comparator: str) -> Interval:
    return Interval(-INFINITY, interval.high) if "<" in comparator else Interval(interval.low, INFINITY)


def _band(number: Decimal, band: Tolerance) -> Interval:
    if band.factor:
        return Interval(*sorted((number / band.factor, number * band.factor)))
    if band.sigfigs:
        return Interval.around(number, number.adjusted() - band.sigfigs + 1)
    reach = band.abs or abs(number - (band.origin or 0)) * (band.rel or 0)
    return Interval(number - reach, number + reach)


def _is_too_wide(band: Interval) -> bool:
    near, far = sorted(map(abs, band))
    return band.low < 0 < band.high or far > WIDEST_FACTOR * near


def compare(printed: Printed, observed: Values, rule: Rule) -> Comparison:
    """The verdict of the worst value. Raises ComparisonError if the two sides differ in shape."""
    items = observed.items
    if printed.form == "number" and len(items) == 1:  # by far the most common
        target = _target(printed, rule)
        verdict = _judge(target, items[0], rule)
        misses = 1 if verdict is Verdict.MISMATCH else 0
        return Comparison(verdict, target, 0, misses)
    wanted = targets(printed, rule)
    if len(wanted) == 1 and printed.form != "list":
        wanted *= len(items)
    elif len(wanted) != len(items):
        prints, gives = counted(len(wanted), "number"), counted(len(items), "value")
        message = f"{printed.text} prints {prints}, but the claim gives {gives}."
        if printed.form == "range":
            message += ' Give a pair with value: "[min(x), max(x)]", or use reduce: each.'
        raise ComparisonError(message)
    verdicts = [_judge(target, item, rule) for target, item in zip(wanted, items, strict=True)]
    verdict = max(verdicts, key=_SEVERITY.__getitem__)
    position = verdicts.index(verdict)
    if verdict is not Verdict.MISMATCH:
        return Comparison(verdict, wanted[position], position, 0)
    missing = (index for index, own in enumerate(verdicts) if own is Verdict.MISMATCH)
    first_misses = tuple(islice(missing, MISSES_KEPT))
    return Comparison(verdict, wanted[position], position, verdicts.count(verdict), first_misses)


def _judge(target: Target, value: Scalar, rule: Rule) -> Verdict:
    printed = target.printed
    if target.interval is None:
        return Verdict.VERIFIED if _same_label(printed.text, value) else Verdict.MISMATCH
    if isinstance(value, str):
        if bound := cells.bound(value):
            return _judge_bound(target, *bound)
        if (parsed := cells.number(value)) is None:
            raise ComparisonError(f"{printed.text} is a number, but the observed {value!r} is text.")
        value = parsed
    if isinstance(value, bool):
        raise ComparisonError(
            f"{printed.text} is a number, but the observed value is {str(value).lower()}. Use `holds`."
        )
    if _meets(target.interval, value, printed.comparator):
        return Verdict.VERIFIED
    if target.wider is None:
        return Verdict.MISMATCH
    if rule.spread:
        # Readings that do not take in our own result say nothing about it.
        holds_printed = _meets(target.interval, rule.spread, printed.comparator)
        is_within = holds_printed and with_noise(rule.spread).meets(value)
    else:
        is_within = target.wider.meets(value)
    if not is_within:
        return Verdict.MISMATCH
    return Verdict.UNVERIFIABLE if target.too_wide else Verdict.CONSISTENT


def _judge_bound(target: Target, comparator: str, limit: Decimal) -> Verdict:
    """A file that gives only <0.001 shows < 0.05 to be true and 0.02 to be false, and leaves 0.0004 open."""
    assert target.interval
    accepted, band = target.interval, target.wider or target.interval
    tolerated = Interval(min(accepted.low, band.low), max(accepted.high, band.high))
    possible = _opened(Interval(limit, limit), comparator)
    if accepted.low <= possible.low and possible.high <= accepted.high:
        return Verdict.VERIFIED
    if tolerated.high <= possible.low or possible.high <= tolerated.low:
        return Verdict.MISMATCH
    given = f"{comparator}{limit}"
    raise ComparisonError(f"the source gives only {given}, which does not decide {target.printed.text}.")


def _meets(interval: Interval, value: Quantity, comparator: str) -> bool:
    if comparator == "<":
        return Interval.of(value).low < interval.high
    if comparator == ">":
        return Interval.of(value).high > interval.low
    return interval.meets(value)


def _same_label(text: str, value: Scalar) -> bool:
    if not isinstance(value, str | bool):
        raise ComparisonError(f"{text!r} is not read as a number, but the observed value is one.")
    observed = str(value)
    return text == observed or (text.lower() == observed.lower() and text.lower() in ("true", "false"))
