"""What `printed("id")` stands for in an expression."""

from __future__ import annotations

from decimal import Decimal

from auditor.checking.results import Result
from auditor.numbers.decimals import last_place
from auditor.numbers.intervals import Interval
from auditor.numbers.printed import Printed, parts_of
from auditor.numbers.values import Scalar, Values, in_order, single
from auditor.schema.claims import Claim
from auditor.support.errors import ComparisonError
from auditor.support.outcomes import Verdict


def may_be_a_count(claim: Claim) -> bool:
    """Whether only the claim's own result can tell if its number is exact or rounded."""
    if claim.printed is None or claim.tolerance == "exact":
        return False
    return any(map(_is_whole, parts_of(claim.printed)))


def printed_values(claim: Claim, result: Result | None) -> Values:
    """The interval behind each printed number, or the number itself where it is exact.

    `result` is the claim's own, if it `may_be_a_count`.
    """
    if claim.printed is None:
        raise ComparisonError(f"the number of the claim {claim.id!r} could not be read from the text.")
    parts = parts_of(claim.printed)
    items: list[Scalar] = []
    for position, part in enumerate(parts):
        if part.form == "bound":
            text = claim.printed.text
            raise ComparisonError(f"{text} is a bound, which stands for no interval to calculate with.")
        if part.form == "label":
            items.append(part.text)
        elif claim.tolerance == "exact" or (result and _is_count(part, position, len(parts), result)):
            items.append(part.numbers[0])
        else:
            items.append(Interval.around(part.numbers[0]))
    return in_order(items) if len(items) > 1 else single(items[0])


def _is_whole(part: Printed) -> bool:
    return part.form == "number" and last_place(part.numbers[0]) >= 0


def _is_count(part: Printed, position: int, parts: int, result: Result) -> bool:
    if not _is_whole(part):
        return False
    if result.observed is None:
        # Where that cannot be told, the stricter reading keeps a wrong number from passing.
        return result.verdict is Verdict.ERROR
    observed = result.observed.items
    if parts > 1 and len(observed) == parts:
        observed = observed[position : position + 1]
    return all(isinstance(value, Decimal) and value == part.numbers[0] for value in observed)
