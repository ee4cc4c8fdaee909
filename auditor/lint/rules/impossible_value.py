"""Values that cannot be, such as a correlation above 1."""

from __future__ import annotations

import re
from collections.abc import Iterator

from auditor.lint.checks import Check
from auditor.lint.reading.figures import NUMBER, PERCENT, figure_in
from auditor.lint.reading.names import CONTRASTS, INTERVALS, TESTS, Role
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.reading.results import Result
from auditor.lint.reading.terms import Term

_CORRELATES = deferred(r"(?i:correlat(?!ion (?:length|function|time|radius))|pearson|spearman)")
_OF_SIGNIFICANCE = deferred(r"\b(?:significan\w+|differ|differed|difference|associated)\b[^=]*[(,;] ?\Z")
_NO_UNIT = deferred(r"[,;.)\]*]|\Z| ?[(\[|]| (?:and|for|with|in|between|was)\b")
_SHARE_OF_CASES = deferred(
    r"(?i:\b(?P<name>accuracy|sensitivity|specificity|precision|prevalence|response rate)"
    r"(?: was| is| of| ?=) ?)"
    rf"(?P<number>{NUMBER}){PERCENT}(?! (?:higher|more|greater|better|larger|above|of))"
)


def _is_statistical(result: Result) -> bool:
    """In a formula, p and r may be anything."""
    p = result.first(Role.P)
    if (
        p
        and p.figure.decimals > 1
        and _OF_SIGNIFICANCE.search(result.statement.text, max(0, p.start - 100), p.start)
    ):
        return True
    tests = result.having(TESTS | {Role.CORRELATION})
    if any(result.degrees_of(test) for test in tests):
        return True
    return bool(result.having(CONTRASTS)) and bool(result.having([Role.CONFIDENCE, Role.ERROR]))


def _is_spelled_out(p: Term) -> bool:
    """ "P-value 2" names a second p-value."""
    return len(p.name) > 3 and p.figure.decimals > 0


def _is_correlation(result: Result, r: Term) -> bool:
    text = result.statement.text
    if not r.figure.decimals or not _NO_UNIT.match(text, r.end) or r.name == "R":
        return False
    p = result.first(Role.P)
    if p and p.figure.value <= 1 and (r.degrees or (r.name == "r" and p.figure.decimals > 1)):
        return True
    return bool(_CORRELATES.search(text, max(0, r.start - 150), r.end + 50))


def _limits(result: Result, term: Term) -> tuple[bool, str] | None:
    """Whether the term keeps to the limits of its kind, and those limits in words. None if it has none."""
    value, text = term.figure.value, result.statement.text
    is_plain = bool(_NO_UNIT.match(text, term.end))
    match term.role:
        case Role.P if is_plain and (_is_spelled_out(term) or _is_statistical(result)):
            return 0 <= value <= 1, "A p-value lies between 0 and 1"
        case Role.CORRELATION if _is_correlation(result, term):
            return abs(value) <= 1, "A correlation lies between -1 and 1"
        case Role.F | Role.CHI_SQUARE if term.degrees and result.first(Role.P) and term.name[0] != "Δ":
            return value >= 0, "This statistic is never negative"
        case Role.SHARE if is_plain and term.figure.decimals > 1 and term.name[0] != "r" and value < 10:
            return value <= 1, f"{term.name} is at most 1"
        case Role.DEVIATION | Role.ERROR if len(result.terms) > 1 and "=" in result.quote(term):
            return value >= 0, "A standard deviation or error is never negative"
        case Role.RATIO if (
            term.name and result.first(Role.CONFIDENCE) and not re.search(r"log|ln|%", text[: term.end + 1])
        ):
            return value >= 0 or term.name in (
                "HR",
                "RR",
            ), "A ratio of odds, risks or hazards is never negative"
    return None


def _order_of_ends(result: Result, interval: Term) -> Check | None:
    low, high = interval.figures
    span = (interval.start, interval.end)
    if low.value <= high.value:
        return Check(result.statement, low, span)
    if interval.role is Role.EXTREMES or not interval.name or high.value < 0:  # -2 to -5 orders by size
        return None
    return Check(
        result.statement, low, span, f"The lower end, {low.text}, is above the upper end, {high.text}."
    )


def check(paper: Paper) -> Iterator[Check]:
    for result in paper.results:
        for term in result.terms:
            if term.role in INTERVALS:
                if outcome := _order_of_ends(result, term):
                    yield outcome
            elif term.relation == "=" and (limits := _limits(result, term)) and not limits[0]:
                message = f"{limits[1]}, but the paper says {result.quote(term)}."
                yield Check(result.statement, term.figure, result.span, message)
    for sentence in paper.sentences:
        for found in _SHARE_OF_CASES.finditer(sentence.text):
            number = figure_in(found, "number")
            if number.value > 100:
                message = f"A share of the cases is at most 100%, but the paper says {number.text}%."
                yield Check(sentence, number, found.span(), message)
