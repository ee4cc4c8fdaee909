"""The four regions of the rate plane that are kept out of training (Figure 6)."""

import numpy as np
from numpy.typing import NDArray

from pipeline.physics.protocol import RATE_INTERVAL, TEST_FRACTION, Floats, Indices

BOUNDARY_MARGIN = 0.1


def boundary_region(rates: Floats, margin: float) -> NDArray[np.bool_]:
    """Mark the pairs with either rate among its lowest or its highest, the margin being each end's share."""
    lowest, highest = np.quantile(rates, [margin, 1 - margin], axis=0)
    return np.asarray(((rates < lowest) | (rates > highest)).any(axis=1))


def holdout_regions(rates: Floats) -> dict[str, NDArray[np.bool_]]:
    """Mark each scheme's pairs. But for the boundary, a region holds as many as a test set does."""
    gamma1, gammaphi = rates.T
    highest = max(RATE_INTERVAL)
    distances = {
        "high gamma1": highest - gamma1,
        "high gammaphi": highest - gammaphi,
        "diagonal band": np.abs(gamma1 - gammaphi),
    }
    regions = {
        scheme: distance < np.quantile(distance, TEST_FRACTION) for scheme, distance in distances.items()
    }
    return regions | {"boundary rates": boundary_region(rates, BOUNDARY_MARGIN)}


def split_by_region(held: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """Return the training rows, which are all those outside the region, and the test rows."""
    return np.flatnonzero(~held), np.flatnonzero(held)
