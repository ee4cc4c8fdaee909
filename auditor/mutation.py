"""Shows that a claim can fail, by spoiling in memory the values that it reads."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator
from decimal import Decimal, localcontext
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from auditor.checking.checker import judge, observe
from auditor.checking.results import Result
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.intervals import Interval, middle
from auditor.numbers.values import Key, Scalar, Values
from auditor.sources import cells
from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode, Verdict

# The relative errors that are tried: two digits up to 1000%, then whole powers of ten.
_ERRORS = [Decimal(digits).scaleb(power) for power in range(-31, 0) for digits in range(10, 100)]
_ERRORS += [Decimal(1).scaleb(power) for power in range(1, 400)]
_FOOTHOLDS = [_ERRORS.index(Decimal(error)) for error in ("0.99", "0.1", "0.001")]
_Mutant = Callable[[Decimal], Values]  # the spoiled values, for a relative error


class Status(StrEnum):
    CAN_FAIL = "can fail"
    CANNOT_FAIL = "cannot fail"
    ALREADY_FAILING = "already failing"
    UNVERIFIABLE = "unverifiable"
    ERROR = "error"


_EXIT_CODES = {Status.CANNOT_FAIL: ExitCode.FAILED, Status.ERROR: ExitCode.ERROR}


class Sensitivity(NamedTuple):
    """Whether one claim can fail, and how easily."""

    result: Result
    status: Status
    smallest: Decimal | None = None  # the relative error, if a proportional change is caught
    how: str = ""

    @property
    def exit_code(self) -> ExitCode:
        return _EXIT_CODES.get(self.status, ExitCode.OK)

    def as_dict(self) -> dict[str, Any]:
        return {
            "id": self.result.id,
            "status": self.status.value,
            "smallest_relative_error": self.smallest and min(float(self.smallest), 1e308),
            "how": self.how,
            "file": self.result.entry.file,
            "line": self.result.entry.line,
        }


def mutate(result: Result) -> Sensitivity:
    """The smallest change to what a claim reads that makes it a mismatch."""
    if result.verdict is Verdict.ERROR:
        return Sensitivity(result, Status.ERROR, how=result.message)
    if result.observed is None:
        return Sensitivity(result, Status.UNVERIFIABLE, how=result.message)
    with localcontext(DECIMAL_CONTEXT):
        if judge(result.entry, result.observed, result.rule).verdict is Verdict.MISMATCH:
            return Sensitivity(result, Status.ALREADY_FAILING)
        best, how = len(_ERRORS), ""
        for name, values in result.inputs.items():
            for what, mutant in _proportional(values):
                caught = partial(_is_caught, result, name, mutant)
                if (found := _smallest(caught, best)) < best:
                    best, how = found, f"{name}: {what}"
        if how:
            return Sensitivity(result, Status.CAN_FAIL, _ERRORS[best], how)
        for name, values in result.inputs.items():
            for what, spoiled in _outright(values):
                if _fails(result, name, spoiled):
                    return Sensitivity(result, Status.CAN_FAIL, how=f"{name}: {what}")
    reads = "No change to what it reads makes it a mismatch." if result.inputs else "It reads nothing."
    return Sensitivity(result, Status.CANNOT_FAIL, how=reads)


def _smallest(caught: Callable[[Decimal], bool], limit: int) -> int:
    """The position of the first error below the limit that is caught."""
    starts = [limit - 1]
    if limit == len(_ERRORS):
        starts += _FOOTHOLDS  # a large error may leave a function's domain, and go uncaught
    for top in starts:
        if top >= 0 and caught(_ERRORS[top]):
            return bisect_left(_ERRORS, True, hi=top, key=caught)
    return limit


def _fails(result: Result, name: str, values: Values) -> bool:
    try:
        observed = observe(result.entry, {**result.inputs, name: values})
        return judge(result.entry, observed, result.rule).verdict is Verdict.MISMATCH
    except (AuditError, ArithmeticError):
        return False


def _is_caught(result: Result, name: str, mutant: _Mutant, error: Decimal) -> bool:
    return _fails(result, name, mutant(error))


def _moved(item: Scalar, factor: Decimal, offset: Decimal = Decimal(0)) -> Scalar:
    if isinstance(item, Interval):
        return Interval(*sorted(end * factor + offset for end in item))
    return item * factor + offset if isinstance(item, Decimal) else item


def _changed(values: Values, position: int | None, change: Callable[[Scalar], Scalar]) -> Values:
    """With one value changed, or all of them."""
    if position is None:
        return values._replace(items=list(map(change, values.items)))
    return values._replace(
        items=[*values.items[:position], change(values.items[position]), *values.items[position + 1 :]]
    )


def _positions(values: Values) -> dict[int | None, str]:
    """Which values to spoil, each with its name. None stands for all of them together."""
    if len(values.items) == 1:
        return {None: "the value"}
    positions = {None: "every value", 0: "the first", len(values.items) - 1: "the last"}
    numbers = {i: middle(item) for i, item in enumerate(values.items) if isinstance(item, Decimal | Interval)}
    if numbers:
        positions[max(numbers, key=numbers.__getitem__)] = "the greatest"
        positions[min(numbers, key=numbers.__getitem__)] = "the least"
    return positions


def _scaled(values: Values, position: int | None, sign: int, error: Decimal) -> Values:
    return _changed(values, position, partial(_moved, factor=1 + sign * error))


def _proportional(values: Values) -> Iterator[tuple[str, _Mutant]]:
    if any(isinstance(item, Decimal | Interval) for item in values.items):
        for position, which in _positions(values).items():
            yield f"{which} too large", partial(_scaled, values, position, 1)
            yield f"{which} too small", partial(_scaled, values, position, -1)


def _other(item: Scalar) -> Scalar:
    if isinstance(item, bool):
        return not item
    if isinstance(item, str) and (bound := cells.bound(item)):
        return Decimal("1e30" if bound[0] == "<" else "-1e30")
    return f"{item}?" if isinstance(item, str) else item


def _outright(values: Values) -> Iterator[tuple[str, Values]]:
    """For what no proportional change can move: zeros, labels, truth values and lengths."""
    for position, which in _positions(values).items():
        yield f"{which} replaced", _changed(values, position, _other)
        yield f"{which} set to zero", _changed(values, position, partial(_moved, factor=Decimal(0)))
        for offset in map(Decimal, ("1e-12", "1", "-1", "1e30", "-1e30")):
            yield (
                f"{which} moved by {offset:g}",
                _changed(values, position, partial(_moved, factor=Decimal(1), offset=offset)),
            )
    if len(values.items) > 1:
        yield "all but the first left out", Values(values.items[:1], values.dimensions, values.keys[:1])
        yield "every value set to the first", _changed(values, None, lambda _: values.items[0])
    extra = tuple("?" for _ in values.dimensions) or ("?",)
    keys: list[Key] = [*values.keys, extra] if values.dimensions else [(0,), extra]
    yield "one value repeated", Values([*values.items, values.items[0]], values.dimensions or ("row",), keys)
