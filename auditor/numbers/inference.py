"""Tests, correlations, fits and intervals of samples, from SciPy."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Sequence
from decimal import Decimal
from importlib import import_module
from typing import Any, NamedTuple

from auditor.support.errors import ExpressionError

Sample = Sequence[float]
ALTERNATIVES = ("two-sided", "less", "greater")
_DIGITS = 14  # of a float's 16, so that an exact 0.0625 is not 0.06250000000000001


class Inference(NamedTuple):
    """What a procedure gives. It leaves out what it does not have."""

    statistic: float
    p: float | None = None
    df: float | None = None


def _stats() -> Any:
    return import_module("scipy.stats")  # it takes a second, so only an expression that needs it waits


def _outcome(result: Any) -> Inference:
    if not math.isfinite(result.statistic):  # SciPy would give p = 0 for values that do not vary
        raise ValueError
    return Inference(result.statistic, result.pvalue, getattr(result, "df", None))


def student(a: Sample, b: Sample, alternative: str) -> Inference:
    """Two groups with one variance."""
    return _outcome(_stats().ttest_ind(a, b, alternative=alternative))


def welch(a: Sample, b: Sample, alternative: str) -> Inference:
    """Two groups, each with its own variance."""
    return _outcome(_stats().ttest_ind(a, b, equal_var=False, alternative=alternative))


def t_against_zero(differences: Sample, alternative: str) -> Inference:
    """One sample, or the differences of pairs."""
    return _outcome(_stats().ttest_1samp(differences, 0, alternative=alternative))


def wilcoxon(differences: Sample, alternative: str) -> Inference:
    """The signed-rank test. Differences of zero are dropped."""
    if not any(differences):
        raise ExpressionError("every difference is zero, so there is nothing to rank.")
    return _outcome(_stats().wilcoxon(differences, alternative=alternative))


def mann_whitney(a: Sample, b: Sample, alternative: str) -> Inference:
    """The statistic is the first sample's U."""
    return _outcome(_stats().mannwhitneyu(a, b, alternative=alternative))


def pearson(x: Sample, y: Sample, alternative: str) -> Inference:
    return _outcome(_stats().pearsonr(x, y, alternative=alternative))._replace(df=len(x) - 2)


def spearman(x: Sample, y: Sample, alternative: str) -> Inference:
    return _outcome(_stats().spearmanr(x, y, alternative=alternative))._replace(df=len(x) - 2)


def kendall(x: Sample, y: Sample, alternative: str) -> Inference:
    """Tau-b."""
    return _outcome(_stats().kendalltau(x, y, alternative=alternative))


def line(x: Sample, y: Sample) -> Any:
    """The least-squares line of y on x."""
    return _stats().linregress(x, y)


def chi_square(counts: Sequence[Sample], *, yates: bool) -> Inference:
    """Independence in a table of counts. A single row is tested against equal counts."""
    if len(counts) == 1:
        return _outcome(_stats().chisquare(counts[0]))._replace(df=len(counts[0]) - 1)
    result = _stats().chi2_contingency(counts, correction=yates)
    return Inference(result.statistic, result.pvalue, result.dof)


def as_decimal(name: str, calculate: Callable[[], float | None]) -> Decimal:
    """The result of a calculation with SciPy, whose warnings and NaNs become errors."""
    undefined = f"{name} is undefined for these values: there are too few, or they do not vary."
    try:
        with warnings.catch_warnings(action="ignore"):
            value = calculate()
    except ValueError:
        raise ExpressionError(undefined) from None
    if value is None or not math.isfinite(value):
        raise ExpressionError(undefined)
    return Decimal(f"{value:.{_DIGITS}g}")
