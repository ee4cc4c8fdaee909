"""Tail probabilities. SciPy is loaded on first use, since that takes longer than most commands do."""

from __future__ import annotations

import math
from functools import cache
from importlib import import_module
from statistics import NormalDist
from types import ModuleType


@cache
def _special() -> ModuleType:
    return import_module("scipy.special")  # a third of the time of scipy.stats


def p_of_z(z: float) -> float:
    """Two-tailed."""
    return math.erfc(abs(z) / math.sqrt(2))


def z_of_p(p: float) -> float:
    """The positive z that has this two-tailed p."""
    return -NormalDist().inv_cdf(p / 2)


def p_of_t(t: float, degrees: float) -> float:
    """Two-tailed."""
    if math.isinf(degrees):
        return p_of_z(t)
    return 2 * float(_special().stdtr(degrees, -abs(t)))


def t_of_p(p: float, degrees: float) -> float:
    """The positive t that has this two-tailed p."""
    return -float(_special().stdtrit(degrees, p / 2))


def p_of_r(r: float, degrees: float) -> float:
    """Two-tailed, for a correlation."""
    if abs(r) >= 1:
        return 0.0
    return p_of_t(r * math.sqrt(degrees / (1 - r * r)), degrees)


def p_of_f(f: float, numerator: float, denominator: float) -> float:
    """The upper tail."""
    return float(_special().fdtrc(numerator, denominator, f))


def p_of_chi_square(chi_square: float, degrees: float) -> float:
    """The upper tail."""
    return float(_special().chdtrc(degrees, chi_square))
