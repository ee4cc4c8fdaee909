"""The four regions of the rate plane that are kept out of training (Figure 6)."""

import numpy as np
from numpy.typing import NDArray

from pipeline.physics.protocol import RATE_INTERVAL, TEST_FRACTION, Floats


def holdout_regions(rates: Floats) -> dict[str, NDArray[np.bool_]]:
    """Mark for each scheme the pairs deepest in its region, as many as a test set holds."""
    low, high = RATE_INTERVAL
    gamma1, gammaphi = rates.T
    distances = {
        "high gamma1": high - gamma1,
        "high gammaphi": high - gammaphi,
        "diagonal band": np.abs(gamma1 - gammaphi),
        "boundary rates": np.minimum(rates - low, high - rates).min(axis=1),
    }
    return {scheme: distance < np.quantile(distance, TEST_FRACTION) for scheme, distance in distances.items()}
