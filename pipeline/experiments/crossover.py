"""Where populations and coherences change places in the sorted spectrum, and the two lower bounds (II.2)."""

import numpy as np
import pandas as pd
from scipy.integrate import quad

from pipeline.physics.coordinates import quantize, rank, slowest_modes
from pipeline.physics.protocol import RATE_INTERVAL, STEADY_CUTOFF, Complexes, Floats, Indices, rate_pairs
from pipeline.physics.routes import in_batches
from pipeline.physics.triangular import Diagonal
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import SIZES

BOUND_SIZES = (*SIZES, max(SIZES) + 1)


def area_below(ratio: float) -> float:
    """Return the share of the sampled rectangle in which gammaphi / gamma1 is below the ratio."""
    low, high = RATE_INTERVAL
    area = quad(lambda gamma1: np.clip(ratio * gamma1, low, high) - low, low, high, points=[low / ratio])[0]
    return float(area / (high - low) ** 2)


def bounds(n: int, rates: Floats) -> dict[str, float]:
    """Find from the generator alone which modes feel dephasing, and where they sort in each sample."""
    route = Diagonal(n)
    damping, dephasing = -route.eigenvalues(np.eye(2)).real
    coherence = dephasing > 0
    population = ~coherence & (damping > 0)
    slowest_coherence = np.argmin(np.where(coherence, damping + dephasing, np.inf))
    # The ratios gammaphi / gamma1 at which that coherence passes the slowest and the fastest population.
    extremes = np.array([damping[population].min(), damping[population].max()])
    lower, upper = (extremes - damping[slowest_coherence]) / dephasing[slowest_coherence]

    def first_positions(eigenvalues: Complexes) -> Indices:
        real = eigenvalues.real
        leaders = (real[:, kind].max(axis=1, keepdims=True) for kind in (coherence, population))
        return np.column_stack(
            [((real > leader) & (real < STEADY_CUTOFF)).sum(axis=1) + 1 for leader in leaders]
        )

    first_coherence, first_population = np.vstack(
        in_batches(route, rates, first_positions, f"crossover, n={n}")
    ).T
    ratio = rates[:, 1] / rates[:, 0]
    populations_first, coherences_first = first_coherence > population.sum(), first_population > 1

    def real_parts(pairs: Floats) -> Floats:
        return slowest_modes(route.eigenvalues(pairs), 2**n).real

    # The same gamma1 with twice the gammaphi stays populations-first.
    twins = [quantize(real_parts(rates[populations_first] * [1, factor])) for factor in (1, 2)]
    first_difference = (twins[0] != twins[1]).argmax(axis=1) + 1
    entry = first_population[coherences_first]
    head = real_parts(rates[coherences_first])
    return {
        "n": n,
        "dimension": 2**n,
        "pairs": len(rates),
        "blind_modes": (~coherence).sum(),
        "blind_non_steady_modes": population.sum(),
        "slowest_coherence_damping": damping[slowest_coherence],
        "slowest_coherence_dephasing": dephasing[slowest_coherence],
        "lower_ratio": lower,
        "upper_ratio": upper,
        "populations_first": populations_first.sum(),
        "coherences_first": coherences_first.sum(),
        "upper_ratio_exceptions": (populations_first != (ratio > upper)).sum(),
        "lower_ratio_exceptions": (coherences_first != (ratio < lower)).sum(),
        "area_below_lower_ratio": area_below(lower),
        "first_coherence_min": first_coherence.min(),
        "first_coherence_median": float(np.median(first_coherence)),
        "first_coherence_max": first_coherence.max(),
        "twins_first_differ_min": first_difference.min(),
        "twins_first_differ_max": first_difference.max(),
        "first_population_min": entry.min(),
        "first_population_max": entry.max(),
        "rank_before_first_population": rank(head[:, : entry.min() - 1], np.float64),
        "rank_with_first_population": rank(head[:, : entry.min()], np.float64),
    }


def main() -> None:
    write_table(
        ARTIFACTS / "bounds" / "crossover.csv", pd.DataFrame(bounds(n, rate_pairs()) for n in BOUND_SIZES)
    )


if __name__ == "__main__":
    main()
