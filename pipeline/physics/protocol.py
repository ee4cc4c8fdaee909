"""The constants that define the data set, its rate pairs and its partitions (IV.1, IV.2, IV.4 to IV.7)."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Complexes = NDArray[np.complex128]
Indices = NDArray[np.intp]

QUBITS = 6
OMEGA = 1.0
COUPLING = 0.05
STEADY_CUTOFF = -1e-10

FIELD_QUBITS = 4
FIELDS = (0.0, 1e-4, 1e-3, 1e-2, 1e-1, 5e-1)

TARGETS = ("gamma1", "gammaphi")
RATE_INTERVAL = (0.005, 0.05)
RATE_SEED = 0
PAIRS = 1000

LOW_BUDGETS = (10, 20, 30, 40, 50, 60, 70)
MATCHED_BUDGETS = (80, 160, 240, 320, 400)
BUDGETS = LOW_BUDGETS + MATCHED_BUDGETS

SPLIT_SEEDS = (42, 43, 44)
TEST_FRACTION = 0.2
VALIDATION_FRACTION = 0.25


def rate_pairs(pairs: int = PAIRS) -> Floats:
    """Draw one (gamma1, gammaphi) row for each sample. A shorter draw is a prefix of a longer one.

    This is `uniform` as a processor with a fused multiply-add computes it: rounded once, not twice.
    """
    low, high = RATE_INTERVAL
    start, width = Fraction(low), Fraction(high - low)
    draws = np.random.default_rng(RATE_SEED).random(pairs * len(TARGETS))
    rates = [float(start + width * Fraction(draw)) for draw in draws.tolist()]
    return np.reshape(rates, (pairs, len(TARGETS)))
