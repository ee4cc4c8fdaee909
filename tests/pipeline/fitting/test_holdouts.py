"""The held-out regions of the rate plane."""

import numpy as np

from pipeline.fitting.holdouts import holdout_regions
from pipeline.physics.protocol import rate_pairs


def test_the_boundary_is_each_rates_lowest_and_highest_hundred():
    rates = rate_pairs()
    order = np.argsort(rates, axis=0)
    expected = np.unique([order[:100], order[-100:]])
    np.testing.assert_array_equal(np.flatnonzero(holdout_regions(rates)["boundary rates"]), expected)
