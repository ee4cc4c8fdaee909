"""Beyond the paper: the thresholds at other sizes, and in a field at five and six qubits.

At fixed gamma1 each sorted real part is a piecewise linear function of gammaphi / gamma1, with a kink where
two modes cross. A linear map recovers a rate only when some combination of the retained coordinates cancels
every kink. `linear_recovery` tests that without samples, noise or a cutoff, and so explains each threshold.
"""

from fractions import Fraction
from operator import eq

import numpy as np
import pandas as pd

from pipeline.fitting.threshold import held_out_errors, onsets
from pipeline.physics.closed_form import CountedModes
from pipeline.physics.coordinates import first_occurrences, quantize, rank, slowest_modes
from pipeline.physics.protocol import RATE_INTERVAL, TARGETS, Floats, rate_pairs
from pipeline.physics.routes import slow_spectrum
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import SIZES

FIELD_FREE_SIZES = (2, 7, 8, 9, 10)
SIZES_IN_FIELD = (5, 6)
MARGINAL_FIELD = 1e-2
# Slopes in gammaphi are even integers, so a smaller change is rounding.
SMALLEST_KINK = 1.0


def scanned_budget(n: int) -> int:
    """Scan to twice the dimension, or to the last mode."""
    return int(min(2 ** (n + 1), 4**n - 1))


def crossing_ratios(n: int) -> Floats:
    """List the ends of the sampled range of gammaphi / gamma1 and every ratio in it where modes can cross."""
    low, high = RATE_INTERVAL
    crossings = {Fraction(step, 4 * distance) for step in range(1, 2 * n + 1) for distance in range(1, n + 1)}
    inside = [float(ratio) for ratio in crossings if low / high < ratio < high / low]
    return np.unique(np.round([low / high, *inside, high / low], 12))


def linear_recovery(n: int) -> dict[str, int]:
    """Find the first budget whose coordinates span each rate, and count what stands in the way at k = D."""
    ratios, k = crossing_ratios(n), scanned_budget(n)
    rates = np.column_stack([np.ones_like(ratios), ratios])
    modes = CountedModes(n, k)
    real = slowest_modes(modes.eigenvalues(rates), k, modes.multiplicities).real
    new = first_occurrences(real)

    def ranks(budget: int, rate: Floats) -> tuple[int, int]:
        """Return the rank of the first coordinates, alone and with the rate."""
        columns = real[:, :budget][:, new[:budget]]
        # The ratios are rounded, so double precision is too fine. Independent columns differ by far more.
        return rank(columns, np.float32), rank(np.column_stack([columns, rate]), np.float32)

    record = {"n": n, "dimension": 2**n}
    for target, rate in zip(TARGETS, rates.T, strict=True):
        budgets = (np.flatnonzero(new) + 1).tolist()
        record[f"{target}_spanned_at"] = next(budget for budget in budgets if eq(*ranks(budget, rate)))
    alone, with_gammaphi = ranks(2**n, ratios)
    slopes = np.diff(real[:, : 2**n], axis=0) / np.diff(ratios)[:, None]
    return record | {
        "kinks_at_dimension": (np.abs(np.diff(slopes, axis=0)) > SMALLEST_KINK).any(axis=1).sum(),
        "rank_at_dimension": alone,
        "rank_with_gammaphi": with_gammaphi,
        "missing_dimensions": with_gammaphi - alone,
    }


def main() -> None:
    rates = rate_pairs()
    models = [(n, 0.0) for n in FIELD_FREE_SIZES] + [(n, MARGINAL_FIELD) for n in SIZES_IN_FIELD]
    errors = pd.concat(
        held_out_errors(
            rates, quantize(slow_spectrum(n, field, rates, scanned_budget(n)).real), n=n, field=field
        )
        for n, field in models
    )
    folder = ARTIFACTS / "beyond"
    write_table(folder / "onsets.csv", onsets(errors))
    write_table(folder / "errors_at_dimension.csv", errors[errors.k == 2**errors.n])
    write_table(
        folder / "linear_recovery.csv",
        pd.DataFrame(map(linear_recovery, sorted({*SIZES, *FIELD_FREE_SIZES}))),
    )


if __name__ == "__main__":
    main()
