"""One module for each rule, with a line in `RULES` and this function:

    def check(paper: Paper) -> Iterator[Assessment]

It yields an Assessment for each number that it could judge, right or wrong, and passes over the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from auditor.lint.assessments import Assessment
from auditor.lint.reading.paper import Paper
from auditor.lint.rules import (
    change,
    column_percentage,
    estimate_in_interval,
    grim,
    impossible_value,
    interval_and_p,
    p_value,
    parts_and_whole,
    percentage,
    table_total,
    text_against_table,
)


class LintRule(NamedTuple):
    """A rule, with what a finding of it means."""

    check: Callable[[Paper], Iterator[Assessment]]
    title: str


# Waivers and SARIF alerts hold these names, so they never change.
RULES = {
    "impossible-value": LintRule(impossible_value.check, "A value cannot be what the paper says."),
    "p-value": LintRule(p_value.check, "A p-value does not fit its test statistic."),
    "estimate-in-interval": LintRule(
        estimate_in_interval.check, "An estimate lies outside its own interval."
    ),
    "interval-and-p": LintRule(interval_and_p.check, "A confidence interval and its p-value disagree."),
    "percentage": LintRule(percentage.check, "A percentage does not fit its counts."),
    "column-percentage": LintRule(column_percentage.check, "A percentage does not fit its column's size."),
    "parts-and-whole": LintRule(parts_and_whole.check, "Parts do not add up to their whole."),
    "table-total": LintRule(table_total.check, "A table's cells do not add up to their total."),
    "change": LintRule(
        change.check, "A difference, ratio or change does not fit the numbers that it compares."
    ),
    "grim": LintRule(grim.check, "No whole numbers could have this mean."),
    "text-against-table": LintRule(text_against_table.check, "The text and a table give different values."),
}
