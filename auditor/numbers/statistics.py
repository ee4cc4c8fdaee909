"""Summaries of several values, exact or known only to lie in intervals."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from decimal import Decimal

from auditor.numbers.intervals import Interval, Quantity, monotone
from auditor.support.errors import ExpressionError


def _quantile(values: Sequence[Decimal], share: Decimal) -> Decimal:
    """Linear between the order statistics, as in NumPy, pandas and R."""
    ordered = sorted(values)
    position = share * (len(ordered) - 1)
    below = int(position)
    if below == position:
        return ordered[below]
    return ordered[below] + (position - below) * (ordered[below + 1] - ordered[below])


def _std(values: Sequence[Decimal]) -> Decimal:
    if len(values) < 2:
        raise ExpressionError("std needs at least two values, and has one.")
    mean = _mean(values)
    return (_sum([(value - mean) ** 2 for value in values]) / (len(values) - 1)).sqrt()


def _sum(values: Sequence[Decimal]) -> Decimal:
    return sum(values, Decimal(0))


def _mean(values: Sequence[Decimal]) -> Decimal:
    return _sum(values) / len(values)


STATISTICS: dict[str, Callable[[Sequence[Decimal]], Decimal]] = {
    "sum": _sum,
    "mean": _mean,
    "median": lambda values: _quantile(values, Decimal("0.5")),
    "min": min,
    "max": max,
    "std": _std,
}


def statistic(name: str | Decimal, values: Sequence[Decimal]) -> Decimal:
    """A named statistic, or the quantile at a Decimal."""
    return _quantile(values, name) if isinstance(name, Decimal) else STATISTICS[name](values)


def interval_statistic(name: str, values: Sequence[Quantity]) -> Quantity:
    exact = [value for value in values if isinstance(value, Decimal)]
    if len(exact) == len(values):
        return statistic(name, exact)
    intervals = [Interval.of(value) for value in values]
    if name != "std":
        return monotone(STATISTICS[name], intervals)
    # The standard deviation is a seminorm, so it moves by no more than the norm of the change.
    centre = _std([interval.middle for interval in intervals])
    reach = (
        _sum([(interval.high - interval.middle) ** 2 for interval in intervals]) / (len(values) - 1)
    ).sqrt()
    return Interval(max(Decimal(0), centre - reach), centre + reach)
