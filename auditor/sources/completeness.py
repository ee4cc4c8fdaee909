"""Signs that a selection has lost a row or gained one. Stating `rows` makes both checks needless."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from auditor.numbers.intervals import Interval, with_noise
from auditor.numbers.statistics import statistic
from auditor.schema.source import Source
from auditor.sources import cells, filters
from auditor.sources.tables import Table
from auditor.support.errors import SelectionError

_TOTALS = ("total", "totals", "subtotal", "grand total", "sum", "overall")
_MEANS = ("mean", "average", "avg")
_MAYBE_SUMMARIES = (*_MEANS, "all", "")  # also ordinary labels, so the numbers must bear it out
_SCATTER = ("median", "sd", "std", "stdev", "se", "sem")  # only right below a mean
_LAST_ROWS = 3
_FIRST_COLUMNS = 3


def require_every_combination(source: Source, table: Table, rows: Sequence[int]) -> None:
    """With seeds listed, each model needs each seed. A count may well find none for some."""
    listed = {name: test for name, test in (source.where or {}).items() if isinstance(test, list)}
    grouping = [name for name in source.by if name not in listed]
    if not listed or len(listed) + bool(grouping) < 2 or source.reduce in ("count", "distinct"):
        return
    parts = []
    for name, values in listed.items():
        column = table.column(name)
        meant = {
            cell: value for value in values for cell in filters.spellings_of(value, column, several=True)
        }
        parts.append([meant[column.plain[row]] for row in rows])
    keys = [table.column(name).plain for name in grouping]
    groups: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for row, combination in zip(rows, zip(*parts, strict=True), strict=True):
        groups.setdefault(tuple(key[row] for key in keys), set()).add(combination)
    if source.reduce in (None, "each") and all(len(present) == 1 for present in groups.values()):
        return  # `by` names the rows, and groups nothing
    for key, present in groups.items():
        wanted = product(*(dict.fromkeys(part) for part in parts))
        if absent := next((combination for combination in wanted if combination not in present), None):
            where = filters.describe(dict(zip([*grouping, *listed], (*key, *absent), strict=True)))
            raise SelectionError(
                f"no row of {table.name} has {where}. If that is as it should be, say rows: {len(rows)}."
            )


def refuse_summary_rows(source: Source, table: Table, rows: Sequence[int]) -> None:
    """A spreadsheet's rows of totals or means would be counted as data."""
    for name in () if table.headless else table.usable_names[:_FIRST_COLUMNS]:
        is_chosen = not isinstance((source.where or {}).get(name, {}), dict)
        if is_chosen or name == source.column:
            continue
        labels = table.column(name).written
        if (row := _summary_row(source, table, rows, labels)) is not None:
            raise SelectionError(
                f"{table.place(row)}: the row {labels[row]!r} may sum up the others. Leave it out with "
                f"where: {{{name}: {{ne: {labels[row]!r}}}}}, or keep it with rows: {len(rows)}."
            )


def _summary_row(source: Source, table: Table, rows: Sequence[int], labels: list[str]) -> int | None:
    words = {label: label.lower().rstrip(":") for label in {labels[row] for row in rows}}
    if len(words) < 2:
        return None
    if not set(_TOTALS).isdisjoint(words.values()):
        return next(row for row in rows if words[labels[row]] in _TOTALS)
    for position in range(max(1, len(rows) - _LAST_ROWS), len(rows)):
        row = rows[position]
        word, follows_mean = words[labels[row]], labels[row - 1].lower() in _MEANS and table.size > 3
        if word in _SCATTER and follows_mean and row == table.size - 1 and labels.count(labels[row]) == 1:
            return row
        if word in _MAYBE_SUMMARIES and position > 1 and _sums_up(source, table, row, rows[:position]):
            return row
    return None


def _sums_up(source: Source, table: Table, row: int, above: Sequence[int]) -> bool:
    """Whether a row holds the sum or the mean of those above it, to its own last digit."""
    name = source.column or table.usable_names[-1]
    if row < table.size - _LAST_ROWS:
        return False
    plain = table.column(name).plain
    value, others = cells.number(plain[row]), [cells.number(plain[other]) for other in above]
    numbers = [number for number in others if number is not None]
    if value is None or len(set(numbers)) < 2:
        return False
    rounding = with_noise(Interval.around(value))
    return rounding.meets(statistic("sum", numbers)) or rounding.meets(statistic("mean", numbers))
