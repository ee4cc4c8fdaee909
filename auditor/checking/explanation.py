"""Says in words why a claim did not simply verify."""

from __future__ import annotations

from decimal import Decimal

from auditor.checking import display
from auditor.checking.comparison import Comparison
from auditor.checking.hints import hints
from auditor.checking.results import SOURCE, Result
from auditor.support.outcomes import Verdict
from auditor.support.wording import listed

_MOST_ROWS = 50


def explain(result: Result) -> str:
    """For a claim whose observed value was worked out."""
    if result.comparison is None:
        return _false_statement(result)
    if result.verdict is Verdict.MISMATCH:
        return _wrong_number(result, result.comparison)
    assert result.rule.band
    target = result.comparison.target
    band = display.accepted(target, wider=True)
    if target.too_wide:
        assert target.wider
        reach = "takes in zero" if target.wider.meets(Decimal(0)) else "spans more than a factor of ten"
        band += f", which {reach} and so checks little"
    return f"Holds only within {band}: {result.rule.band.why}."


def _false_statement(result: Result) -> str:
    assert result.observed
    assert result.entry.expression
    statement = f"`{result.entry.expression.text}` is false"
    if not result.observed.dimensions:
        return f"{statement}."
    failing = [position for position, holds in enumerate(result.observed.items) if not holds]
    origins = [f"({_origin(result, position)})" for position in failing[:_MOST_ROWS]]
    return f"{statement} for {listed(origins, 4)}."


def _wrong_number(result: Result, comparison: Comparison) -> str:
    assert result.observed
    observed, target, rule = result.observed, comparison.target, result.rule
    value = observed.items[comparison.position]
    subject = display.scalar(value, target.printed)
    if observed.dimensions:
        subject += f" ({_origin(result, comparison.position)})"
    if isinstance(value, Decimal) and target.printed.form == "number":
        rounded = display.as_printed(value, target.printed)
        if not f"{subject} ".startswith(f"{rounded} "):
            subject += f", which prints as {rounded}"
    accepted = display.accepted(target, wider=bool(target.wider and not rule.spread))
    sentences = [f"Accepted: {accepted}. Observed: {subject}."]
    if comparison.misses > 1:
        sentences.append(f"{comparison.misses:,} of {len(observed.items):,} values miss.")
    if rule.spread:
        readings = display.accepted(target, wider=True)
        sentences.append(f"The readings span {readings}, which must take in both.")
    if result.claim.also:
        sentences.append(display.misses(result.misses))
    return " ".join([*sentences, *hints(target, value, result.selections.get(SOURCE))])


def _origin(result: Result, position: int) -> str:
    """The row that an observed value comes from, or else its key."""
    assert result.observed
    observed = result.observed
    for selection in result.selections.values():
        is_by_row = observed.dimensions == (selection.table.row_dimension,)
        if is_by_row and observed.keys == selection.values.keys:
            return selection.table.place(selection.rows[position])
    return observed.describe_key(position)
