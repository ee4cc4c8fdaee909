"""Rows of totals or means, which a reduction would take for data."""

from __future__ import annotations

import re
from decimal import Decimal

from auditor.numbers.intervals import Interval, with_noise
from auditor.schema.source import Source
from auditor.sources import filters
from auditor.sources.columns import Column
from auditor.sources.storage import Rows
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError

_MEAN = r"mean|average|avg\.?"
_TOTAL = (
    r"(?:grand |sub-?)?totals?|sum|overall|Σ|mean ?± ?(?:sd|sem?|std)"
    r"|gesamt|insgesamt|summe|totale|totaal|合计|合計|总计"
)
_SCATTER = r"(?i)median|sd|std|stdev|se|sem"  # labels too, unless they stand below a mean
_WORD = (
    rf"{_TOTAL}|{_MEAN}|all|both|whole|entire|everyone|pooled|combined|aggregate|median|sd|std|stdev|se|sem"
)
# Ordinary labels hold these words too, so the numbers must bear them out.
_SUSPECT = rf"(?i)(?:|(?:.*[ (_])?(?:{_WORD})(?:[ :(_)].*)?)"
# Labels that are rarely data in a last row, whose value may be a mean with weights that the table lacks.
_MARGIN = (
    r"(?:All|ALL|[Oo]verall|Total|TOTAL)(?:[ :(].*)?"
    r"|(?:Mean|MEAN|Average|AVERAGE|Avg\.?|AVG|Pooled|Median):?(?: ?[(±].*)?"
    rf"|(?i:(?:weighted|macro|micro|grand|overall)[ _](?:{_MEAN}))"
)
_LAST_ROWS = 3
_MOST_SUSPECTS = 20  # more labels than this with such words are prose
_MOST_COLUMNS = 10


def refuse(source: Source, table: Table, rows: Rows) -> None:
    """Raises SelectionError if one of the rows may sum up others among them."""
    for name in table.label_names:
        if not isinstance((source.where or {}).get(name, {}), dict):
            continue  # the source has chosen its labels
        column = table.column(name)
        if (row := _summary_row(source, table, rows, column)) is not None:
            label = column.written[row]
            raise SelectionError(
                f"{table.place(row)}: the row {label!r} may sum up the others. Leave it out with "
                f"where: {{{name}: {{ne: {label!r}}}}}, or keep it with rows: {len(rows)}."
            )


def _summary_row(source: Source, table: Table, rows: Rows, column: Column) -> int | None:
    labels = column.written
    suspects = column.remembered("suspects", _suspects, column)
    # An empty label marks a total only where labels stand. Among measurements it is a gap.
    is_first = column.name == table.label_names[0]
    if "" in suspects and (column.name == source.column or not (is_first or column.holds_labels)):
        suspects = suspects - {""}
    suspect_rows = labels.among(rows, suspects) if suspects else []
    if not suspect_rows:
        return None
    groups = labels.grouped(suspect_rows, {label: label for label in suspects})
    for label, own in groups.items():
        if len(own) < len(rows) and re.fullmatch(f"(?i)(?:{_TOTAL}):?", label):
            return own[0]
    if len(groups) > _MOST_SUSPECTS:
        return None
    ordinary = filters.without(labels, rows, suspects)
    for label, own in groups.items():
        is_at_the_foot = len(own) == 1 and own[0] >= table.size - _LAST_ROWS
        if re.fullmatch(_SCATTER, label) and is_at_the_foot and _follows_a_mean(column, own[0]):
            return own[0]
        is_below = bool(ordinary) and own[0] > ordinary[-1]
        if is_below and re.fullmatch(f"{_SCATTER}|{_MEAN}", label) and _are_numbers(column, ordinary):
            return own[0]  # as below a column of seeds
        if not label and not is_at_the_foot:
            continue
        is_margin = bool(re.fullmatch(_MARGIN, label)) and (
            is_at_the_foot or own[0] == 0 or own[-1] == rows[-1]
        )
        rivals = [ordinary]
        if len(own) == 1 and len(groups) > 1:
            rivals.append(filters.without(labels, rows, [label]))
        if is_at_the_foot and len(rows) < table.size:  # `where` may have left out some of what it sums
            rivals.append(filters.without(labels, range(own[0]), suspects))
        if any(_sums_up(source, table, own, others, is_margin) for others in rivals):
            return own[0]
    return None


def _suspects(column: Column) -> set[str]:
    return set(column.written.matching(_SUSPECT, numbers=False))


def _follows_a_mean(column: Column, row: int) -> bool:
    return (
        row > 2
        and row == len(column.written) - 1
        and bool(re.fullmatch(f"(?i){_MEAN}", column.written[row - 1]))
    )


def _sums_up(source: Source, table: Table, own: Rows, others: Rows, is_margin: bool) -> bool:
    """Whether the numbers of some rows are the sum or the mean of the others, to their own last digit."""
    names = [*filter(None, [source.column]), *reversed(table.names_at_hand[-_MOST_COLUMNS:])]
    is_first = True  # the claim's own column, or else the last one that holds numbers
    for name in dict.fromkeys(names):
        column = table.column(name)
        held = filters.without(column.plain, others, column.gaps)
        if len(held) < 2 or not _are_numbers(column, own) or not _are_numbers(column, held):
            continue
        value = _statistic("sum", column, own)
        rounding = with_noise(Interval.around(value))
        low, high, total = (_statistic(how, column, held) for how in ("min", "max", "sum"))
        if rounding.meets(total) and not (rounding.meets(high) and low == high):
            return True
        is_last = len(own) == 1 and own[0] > others[-1]
        if is_first and is_last and low < high and rounding.meets(total / len(held)):
            return True
        if not is_margin:
            return False
        if is_first and low <= value / len(own) <= high:
            return True
        is_first = False
    return False


def _are_numbers(column: Column, rows: Rows) -> bool:
    return next(column.plain.others_than_numbers(rows), None) is None


def _statistic(how: str, column: Column, rows: Rows) -> Decimal:
    return next(column.plain.statistics(how, [rows]))
