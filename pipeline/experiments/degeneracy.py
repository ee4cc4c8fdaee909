"""How little the sorted real coordinates differ: their rank and adjacent ties (II.4, II.5, Figure 3)."""

import numpy as np
import pandas as pd

from pipeline.physics.coordinates import STORAGE, quantize, rank
from pipeline.physics.protocol import MATCHED_BUDGETS, Floats
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import load_spectrum

LEADING_COORDINATES = 40
# Above the storage precision, and far below the smallest rate.
NEAR_DEGENERATE = 1e-6


def ranks(real: Floats) -> dict[str, float]:
    """Give the rank before storage, and after it at either tolerance."""
    stored = quantize(real)
    singular_values, exact = np.linalg.svdvals(stored), rank(real, np.float64)
    return {
        "k": real.shape[1],
        "rank_before_storage": exact,
        "rank_at_stored_precision": rank(stored, STORAGE),
        "rank_at_double_precision": rank(stored, np.float64),
        "last_real_singular_value": singular_values[exact - 1],
        "first_rounding_singular_value": singular_values[exact],
    }


def main() -> None:
    real = load_spectrum().real
    folder = ARTIFACTS / "degeneracy"
    write_table(folder / "ranks.csv", pd.DataFrame(ranks(real[:, :k]) for k in MATCHED_BUDGETS))
    tied = np.abs(np.diff(quantize(real[:, :LEADING_COORDINATES]))) < NEAR_DEGENERATE
    first = np.arange(1, LEADING_COORDINATES)
    adjacent = pd.DataFrame({"first": first, "second": first + 1, "fraction_degenerate": tied.mean(axis=0)})
    write_table(folder / "adjacent.csv", adjacent)


if __name__ == "__main__":
    main()
