"""The decimal arithmetic that every calculation shares."""

from __future__ import annotations

from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow

# Far more digits than any result has, so that arithmetic never decides a tie.
DECIMAL_CONTEXT = Context(
    prec=80, Emax=99_999, Emin=-99_999, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow]
)


def last_place(number: Decimal) -> int:
    return int(number.as_tuple().exponent)
