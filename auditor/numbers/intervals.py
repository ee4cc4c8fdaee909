"""Closed intervals: what a rounded number stands for, and arithmetic on them."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from auditor.numbers.decimals import last_place
from auditor.support.errors import ExpressionError

INFINITY = Decimal("Infinity")


class Interval(NamedTuple):
    low: Decimal
    high: Decimal

    @staticmethod
    def of(value: Quantity) -> Interval:
        return value if isinstance(value, Interval) else Interval(value, value)

    @staticmethod
    def around(number: Decimal, place: int | None = None) -> Interval:
        """Half a unit either side, in the given decimal place or the number's last one."""
        half = _half_unit(last_place(number) if place is None else place)
        return Interval(number - half, number + half)

    @property
    def middle(self) -> Decimal:
        return (self.low + self.high) / 2

    def meets(self, other: Quantity) -> bool:
        if isinstance(other, Interval):
            return other.low <= self.high and self.low <= other.high
        return self.low <= other <= self.high


Quantity = Decimal | Interval


@cache
def _half_unit(place: int) -> Decimal:
    return Decimal((0, (5,), place - 1))


def middle(value: Quantity) -> Decimal:
    return value.middle if isinstance(value, Interval) else value


def monotone(function: Callable[[Sequence[Decimal]], Decimal], intervals: Sequence[Interval]) -> Interval:
    return Interval(function([one.low for one in intervals]), function([one.high for one in intervals]))


def unary(function: Callable[[Decimal], Decimal], value: Quantity) -> Quantity:
    """For functions that are monotone on either side of zero."""
    if isinstance(value, Decimal):
        return function(value)
    results = [function(point) for point in _turning_points(value)]
    return Interval(min(results), max(results))


def binary(function: Callable[[Decimal, Decimal], Decimal], left: Quantity, right: Quantity) -> Quantity:
    if isinstance(left, Decimal) and isinstance(right, Decimal):
        return function(left, right)
    left, right = Interval.of(left), Interval.of(right)
    divides_by_right = function is operator.truediv and right.meets(Decimal(0))
    divides_by_left = function is operator.pow and right.low < 0 and left.meets(Decimal(0))
    if divides_by_right or divides_by_left:
        raise ExpressionError("it divides by a printed number that may be zero.")
    results = [function(a, b) for a in _turning_points(left) for b in right]
    return Interval(min(results), max(results))


def _turning_points(interval: Interval) -> list[Decimal]:
    return [*interval, Decimal(0)] if interval.low < 0 < interval.high else [*interval]


def compare(function: Callable[[Decimal, Decimal], bool], left: Quantity, right: Quantity) -> bool:
    """Intervals are equal if they meet, and ordered only if all of their points are."""
    if isinstance(left, Decimal) and isinstance(right, Decimal):
        return function(left, right)
    left, right = Interval.of(left), Interval.of(right)
    if function in (operator.eq, operator.ne):
        return left.meets(right) == (function is operator.eq)
    answers = {function(a, b) for a in left for b in right}
    if len(answers) > 1:
        raise ExpressionError("the printed numbers have too few digits to decide the comparison.")
    return answers.pop()


def with_noise(interval: Interval) -> Interval:
    """Widened by what the last bits of a floating-point calculation can move."""
    noise = min(max(map(abs, interval)) * Decimal("1e-9"), (interval.high - interval.low) / 100 or INFINITY)
    return Interval(interval.low - noise, interval.high + noise)
