"""What sources select and expressions compute: values, each under a key."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from auditor.numbers.intervals import Interval, Quantity
from auditor.support.errors import ExpressionError

Scalar = Decimal | Interval | bool | str
Key = tuple[Decimal | str | int, ...]

POSITION = "position"  # what keys a list


class Values(NamedTuple):
    items: Sequence[Scalar]
    dimensions: tuple[str, ...] = ()  # what the parts of a key stand for; none for a single value
    keys: Sequence[Key] = ((),)

    def describe_key(self, position: int) -> str:
        if self.dimensions == (POSITION,):
            return f"value {position + 1} of {len(self.items)}"
        # Normalized, so that a key reads the same whether a file spells it 42 or 42.0.
        parts = [
            f"{part.normalize():f}" if isinstance(part, Decimal) else part for part in self.keys[position]
        ]
        return ", ".join(f"{name} {part}" for name, part in zip(self.dimensions, parts, strict=True))


def single(value: Scalar) -> Values:
    return Values((value,))


def in_order(items: Sequence[Scalar]) -> Values:
    return Values(items, (POSITION,), list(zip(range(len(items)))))


def quantity(value: Scalar) -> Quantity:
    if isinstance(value, str):
        raise ExpressionError(f"{value!r} is text, where a number is needed.")
    return Decimal(value) if isinstance(value, bool) else value


def reference_name(claim_id: str) -> str:
    """The name under which an expression's inputs hold another claim's printed value."""
    return f'printed("{claim_id}")'
