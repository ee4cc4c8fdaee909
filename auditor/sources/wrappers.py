"""Numbers inside something that does not change them, such as np.float64(0.5) or $1,200."""

from __future__ import annotations

import re
from functools import partial

from auditor.sources import cells, marks
from auditor.sources.columns import Column

_OF_A_PROGRAM = (
    rf"(?:(?:np|numpy)\.(?:float|u?int)\d+|tensor|array)\(({cells.NUMBER.pattern})(?:, \w+=[^()]*)?\)"
)
_CURRENCIES = "$£€¥₹"
_MONEY = rf"[-−]?[{_CURRENCIES}] ?[-−]?[0-9][0-9.,]*"


def unwrapped(column: Column) -> Column:
    """A currency's sign is dropped only if the column has no other, since two cannot be added."""
    amounts = column.plain.matching(_MONEY, numbers=False)
    signs = {sign for cell in amounts for sign in cell if sign in _CURRENCIES}
    currency = signs.pop() if len(signs) == 1 else ""
    if not currency and not any(column.plain.matching(_OF_A_PROGRAM, numbers=False)):
        return column
    return column.derived("unwrapped", partial(_inside, currency=currency))


def _inside(cell: str, currency: str) -> str:
    if found := re.fullmatch(_OF_A_PROGRAM, cell):
        return found[1]
    if not currency or not re.fullmatch(_MONEY, cell):
        return cell
    digits = cell.replace(currency, "").replace(" ", "")
    with_point, with_comma = marks.bare(digits, "."), marks.bare(digits, ",")
    if currency == "€" and with_point and with_comma and with_point != with_comma:
        return cell  # €1,200 is written with either decimal mark
    return with_point or with_comma or cell
