"""A table's "57 (23.8%)" against the size of its column, as in "Placebo (n = 240)"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from auditor.lint.judgements import Judgement
from auditor.lint.reading.counts import COUNT, count_in
from auditor.lint.reading.figures import Figure, figure_in
from auditor.lint.reading.grids import NumericCell, entries_of
from auditor.lint.reading.paper import Paper
from auditor.lint.reading.patterns import deferred
from auditor.lint.rules.percentage import judge, share_of
from auditor.manuscript.tables import PrintedTable

_SIZE = deferred(rf"\b[nN] ?= ?(?P<size>{COUNT})")
_COUNT_AND_SHARE = deferred(r"[\d,\u202f]+ ?\((?P<share>\d{1,3}(?:\.\d{1,3})?) ?(?P<sign>%?)\)[*†‡]*")
_OF_SHARES = deferred(r"%|(?i:percent)")
_OF_SPREAD = deferred(r"\b(?:SD|SE|SEM|IQR|(?i:mean|median|range))\b")


class _Share(NamedTuple):
    entry: NumericCell
    share: Figure

    def fits(self, whole: float) -> bool:
        return whole > 0 and self.share.fits(share_of(self.entry.figure.value, whole))


def _shares(paper: Paper, table: PrintedTable) -> dict[int, list[_Share]]:
    """Those of each column."""
    columns = defaultdict(list)
    everywhere = " ".join(table.column_headers(0)) + (table.float.caption if table.float else "")
    for (_, column), entry in entries_of(paper, table).items():
        found = _COUNT_AND_SHARE.fullmatch(entry.sentence.text)
        if not found:
            continue
        row = " ".join(entry.cell.row_headers)
        is_said = found["sign"] or _OF_SHARES.search(" ".join([row, *entry.cell.column_headers]) + everywhere)
        if is_said and (found["sign"] or not _OF_SPREAD.search(row)):
            columns[column].append(_Share(entry, figure_in(found, "share")))
    return columns


def _is_in_complete_set(share: _Share, by_row: dict[int, _Share], whole: float) -> bool:
    """Whether neighbouring rows that fit the column's size add up to it with this one."""
    row = share.entry.cell.row
    for first in range(row, row - 12, -1):
        total = 0.0
        for at in range(first, first + 12):
            if at not in by_row or (at != row and not by_row[at].fits(whole)):
                break
            total += by_row[at].entry.figure.value
            if total == whole and at >= row and at > first:
                return True
    return False


def _may_lack_data(share: _Share, whole: float) -> bool:
    """A row with missing data, or of a subgroup, has a smaller whole."""
    count, printed = share.entry.figure.value, share.share.range
    if printed.high <= 0:
        return False
    smallest = max(1, int(100 * count / printed.high))
    return any(share.fits(size) for size in range(smallest, min(int(whole), smallest + 3)))


def _check_column(shares: list[_Share], whole: Figure) -> Iterator[Judgement]:
    fitting = sum(share.fits(whole.value) for share in shares)
    by_row = {share.entry.cell.row: share for share in shares}
    is_of_column = fitting >= max(2, 0.75 * len(shares))
    for share in shares:
        entry = share.entry
        if (
            entry.figure.value > whole.value
            or share.share.value > 100
            or _SIZE.search(" ".join(entry.cell.row_headers))
        ):
            continue
        is_certain = is_of_column and not _may_lack_data(share, whole.value)
        if share.fits(whole.value) or is_certain or _is_in_complete_set(share, by_row, whole.value):
            yield judge(entry.sentence, share.share, entry.figure, whole, entry.span)


def check(paper: Paper) -> Iterator[Judgement]:
    for table in paper.document.tables:
        for column, shares in _shares(paper, table).items():
            sizes = list(_SIZE.finditer(" ".join(table.column_headers(column))))
            if sizes and (whole := count_in(sizes[-1], "size")).value:
                yield from _check_column(shares, whole)
