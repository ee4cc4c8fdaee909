"""Every remark as data. The page's script searches it, and draws evidence only when that is opened."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from auditor.numbers.printed import parts_of
from auditor.reports import evidence, overview, phrases
from auditor.reports.evidence import Fact
from auditor.reports.review.model import Extent, Remark, Review
from auditor.reports.review.states import ReviewState

_MOST_ROWS = 12
_DECIMAL = re.compile(r"\d*\.\d+")


def filters(review: Review) -> dict[str, str]:
    """The kinds of remark that a reader can ask for, by their names in the address."""
    present = {remark.state for remark in review.remarks}
    found = {state.key: state.label.capitalize() for state in ReviewState if state in present}
    if review.report:
        found |= {standing.value: overview.HEADINGS[standing] for standing in review.report.standings}
    return found


def lookup(review: Review, figures: list[str]) -> dict[str, Any]:
    """Many claims share a source or an assumption, so each fact is stored once and named by its position."""
    facts: dict[Fact, int] = {}
    figure_numbers = {path: number for number, path in enumerate(figures)}
    remarks = []
    for remark in review.in_reading_order:
        entry: dict[str, Any] = {key: review.shareable(text) for key, text in _texts(remark).items() if text}
        entry["numbers"] = list(dict.fromkeys(_numbers(remark)))
        entry["facts"] = [facts.setdefault(fact, len(facts)) for fact in _facts(remark, review)]
        if remark.result and remark.result.claim.figure:
            entry["figures"] = [figure_numbers[path] for path in remark.result.claim.figure]
        remarks.append(entry)
    return {
        "states": {state.key: _described(state) for state in ReviewState},
        "remarks": remarks,
        "facts": [(label, review.shareable(text)) for label, text in facts],
    }


def _described(state: ReviewState) -> dict[str, str | bool]:
    return {"sign": state.sign, "label": state.label, "meaning": state.meaning, "isProblem": state.is_problem}


def _texts(remark: Remark) -> dict[str, str]:
    texts = {
        "anchor": remark.anchor,
        "state": remark.state.key,
        "subject": remark.subject,
        "name": remark.name,
        "case": remark.case,
        "reason": remark.reason,
        "place": remark.place,
        "section": remark.section,
    }
    if remark.result:
        texts |= {"standing": remark.result.standing.value, "printed": phrases.printed(remark.result)}
    return texts


def _facts(remark: Remark, review: Review) -> list[Fact]:
    if remark.result is None or review.report is None:
        facts = [("Why", remark.reason), ("Section", remark.section), ("Place", remark.place)]
        return [(label, text) for label, text in facts if text]
    facts = evidence.facts(remark.result, review.report, _MOST_ROWS)
    if remark.markings and remark.markings[0].extent is Extent.SECTION:
        facts.insert(1, ("Place", f"the section that starts at {remark.markings[0].block.place()}"))
    return facts


def _numbers(remark: Remark) -> Iterator[str]:
    """Its values, and its digits without their scale: 92.1% is found as 0.921 and as 92.1."""
    for printed in remark.printed:
        yield from _DECIMAL.findall(printed.text)
        for part in parts_of(printed):
            for number in part.numbers:
                yield str(number)
                if part.percent:
                    yield str(number.scaleb(2))
    if remark.result:
        for observed in phrases.observed(remark.result).split(", "):
            with suppress(ValueError):
                yield str(float(observed.removesuffix("%")))
