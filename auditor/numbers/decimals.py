"""The decimal arithmetic that every calculation shares."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow, localcontext

# Far more digits than any result has, so that arithmetic never decides a tie.
DECIMAL_CONTEXT = Context(
    prec=80, Emax=99_999, Emin=-99_999, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow]
)


@contextmanager
def decimal_arithmetic() -> Iterator[None]:
    """Calculates in our own context, whatever the caller's is. It also serves as a decorator."""
    with localcontext(DECIMAL_CONTEXT):
        yield


def last_place(number: Decimal) -> int:
    return int(number.as_tuple().exponent)
