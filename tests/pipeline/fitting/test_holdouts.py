"""The held-out regions of the rate plane."""

import numpy as np

from pipeline.fitting.holdouts import holdout_regions
from pipeline.physics.protocol import rate_pairs


def test_the_boundary_is_each_rates_lowest_and_highest_hundred():
    rates = rate_pairs()
    order = np.argsort(rates, axis=0)
    expected = np.unique([order[:100], order[-100:]])
    np.testing.assert_array_equal(np.flatnonzero(holdout_regions(rates)["boundary rates"]), expected)


def test_holdouts_lie_where_their_names_say():
    rates = rate_pairs()
    regions = holdout_regions(rates)
    assert [held.sum() for held in regions.values()] == [200, 200, 200, 359]
    for column, scheme in enumerate(["high gamma1", "high gammaphi"]):
        assert rates[regions[scheme], column].min() > rates[~regions[scheme], column].max()
    assert np.ptp(rates[regions["diagonal band"]], axis=1).max() < 0.006
