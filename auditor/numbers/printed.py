"""A number as a paper prints it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from auditor.numbers.notation import plain

Form = Literal["number", "bound", "range", "pair", "list", "label"]


class Printed(NamedTuple):
    text: str
    form: Form
    numbers: tuple[Decimal, ...] = ()  # each keeps its last printed digit as its exponent
    comparator: str = ""  # of a bound: <, <=, > or >=
    percent: bool = False
    items: tuple[Printed, ...] = ()  # of a list


def parts_of(printed: Printed) -> list[Printed]:
    """The single numbers, bounds and labels that a printed form consists of."""
    if printed.form == "list":
        return [part for item in printed.items for part in parts_of(item)]
    if printed.form in ("range", "pair"):
        return [printed._replace(form="number", numbers=(number,)) for number in printed.numbers]
    return [printed]


def printed_text(printed: Printed) -> str:
    """Without LaTeX."""
    return (
        re.sub(r"\s*×\s*10\^\{([-+]?\d+)\}", r"e\1", plain(printed.text))
        .replace("^{", "^(")
        .replace("}", ")")
    )


def with_numbers(printed: Printed, numbers: Sequence[Decimal]) -> Printed:
    """The same form with other numbers, in order. Its text stays."""
    if not printed.items:
        return printed._replace(numbers=tuple(numbers))
    items = []
    for item in printed.items:
        count = len(item.numbers)
        items.append(with_numbers(item, numbers[:count]))
        numbers = numbers[count:]
    return printed._replace(items=tuple(items))
