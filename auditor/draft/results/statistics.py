"""The statistics that papers print, for many groups and columns at once."""

from __future__ import annotations

import numpy as np

from auditor.draft.results.grids import Floats, Integers

# Each statistic, with how often papers print it beside a mean.
STATISTICS = {
    "mean": 1.0,
    "median": 0.5,
    "std": 0.4,
    "population std": 0.2,
    "se": 0.2,
    "sum": 0.2,
    "min": 0.15,
    "max": 0.15,
    "lower quartile": 0.1,
    "upper quartile": 0.1,
}


class Sample:
    """Columns of values, sorted once for any grouping of their rows."""

    def __init__(self, values: Floats) -> None:
        self._order = np.argsort(values, axis=0, kind="stable")  # NaN comes last
        self._sorted = np.take_along_axis(values, self._order, axis=0)

    def statistics(self, groups: Integers) -> Floats:
        """A row for each group, and for each column its statistics side by side.

        `groups` numbers each row's group from 0. A statistic that only repeats another is NaN.
        """
        sizes = np.bincount(groups)
        starts = np.cumsum(sizes) - sizes
        small = groups.astype(np.min_scalar_type(len(sizes)))  # which numpy sorts in linear time
        values = np.take_along_axis(
            self._sorted, np.argsort(small[self._order], axis=0, kind="stable"), axis=0
        )
        counts = np.add.reduceat(~np.isnan(values), starts, dtype=np.int64)

        def ranked(rank: Integers) -> Floats:
            return np.take_along_axis(values, starts[:, None] + np.maximum(rank, 0), axis=0)

        def quantile(level: float, fewest: int) -> Floats:
            """Between the two nearest values, as a source's `reduce` has it."""
            below, weight = np.divmod(level * (counts - 1), 1)
            low = ranked(below.astype(np.int64))
            high = ranked(np.minimum(below.astype(np.int64) + 1, counts - 1))
            return np.where(varies & (counts >= fewest), low + weight * (high - low), np.nan)

        with np.errstate(all="ignore"):
            total = np.add.reduceat(np.nan_to_num(values), starts)
            mean = total / counts
            squares = np.add.reduceat(np.nan_to_num(values - np.repeat(mean, sizes, axis=0)) ** 2, starts)
            std = np.sqrt(squares / (counts - 1))
            least, greatest = ranked(0 * counts), ranked(counts - 1)
            varies = least < greatest
            found = {
                "mean": mean,
                "median": quantile(0.5, 3),
                "std": std,
                "population std": np.sqrt(squares / counts),
                "se": std / np.sqrt(counts),
                "sum": total,
                "min": np.where(varies, least, np.nan),
                "max": np.where(varies, greatest, np.nan),
                "lower quartile": quantile(0.25, 8),
                "upper quartile": quantile(0.75, 8),
            }
        stacked = np.stack([found[name] for name in STATISTICS], axis=2)
        stacked[counts < 2] = np.nan
        return stacked.reshape(len(sizes), -1)


def of_all(values: Floats) -> Floats:
    """The statistics of each whole column, with a row for each column."""
    return Sample(values).statistics(np.zeros(len(values), dtype=np.int64)).reshape(-1, len(STATISTICS))
