"""Equation 1 against QuTiP's generator, and what its eigenvalues depend on (II.1, IV.2, IV.3)."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from pipeline.parallel import map_on_cores
from pipeline.physics.closed_form import CHECKED_PAIRS, every_eigenvalue, mode_labels, real_part
from pipeline.physics.model import dense_eigenvalues, generator
from pipeline.physics.protocol import QUBITS, Complexes, Floats, rate_pairs
from pipeline.physics.triangular import Diagonal, upper_residual
from pipeline.storage.files import ARTIFACTS, write_json, write_table
from pipeline.storage.spectra import SIZES

ENTRYWISE_QUBITS = 4
# A dense spectrum of six qubits takes over a second.
MULTISET_PAIRS = 2
SORTING_DECIMALS = 9


def multiset_deviation(first: Complexes, second: Complexes) -> float:
    """Sort both on rounded values, so that a last bit cannot reorder degenerate modes, and compare."""
    a, b = (values[np.argsort(values.round(SORTING_DECIMALS))] for values in (first, second))
    return float(np.abs(a - b).max())


def distance_to_nearest(points: Complexes, others: Complexes) -> float:
    """Return the largest distance from a point to the nearest of the others: zero if the sets are equal."""
    tree, queries = (np.column_stack([values.real, values.imag]) for values in (others, points))
    return float(KDTree(tree).query(queries)[0].max())


def entrywise(index: int, pair: Floats) -> dict[str, float]:
    n = ENTRYWISE_QUBITS
    diagonal = generator(n, 0.0, pair).diag()
    closed_form = every_eigenvalue(n, pair[None])[0]
    left, right, distance = mode_labels(n)
    # The misreading of IV.3 counts set bits, which are the qubits that are not excited.
    misread = real_part(pair[None], 2 * n - left - right, distance)[0] + 1j * closed_form.imag
    return {
        "n": n,
        "pair": index,
        "deviation": np.abs(closed_form - diagonal).max(),
        "upper_residual": upper_residual(n, pair),
        "popcount_real_deviation": np.abs(misread.real - diagonal.real).max(),
        "popcount_imag_deviation": np.abs(misread.imag - diagonal.imag).max(),
        "popcount_real_multiset_deviation": np.abs(np.sort(misread.real) - np.sort(diagonal.real)).max(),
        "popcount_distance_from_spectrum": distance_to_nearest(misread, diagonal),
    }


def multiset(n: int, index: int, pair: Floats) -> dict[str, float]:
    deviation = multiset_deviation(dense_eigenvalues(n, 0.0, pair), every_eigenvalue(n, pair[None])[0])
    return {"n": n, "pair": index, "deviation": deviation}


def dependence(rates: Floats) -> dict[str, object]:
    """Measure on the generator's diagonal how eigenvalues vary with the rates and within a class of modes."""
    route = Diagonal(QUBITS)
    eigenvalues = route.eigenvalues(rates)
    origin, damped, dephased = route.eigenvalues(np.vstack([np.zeros(2), np.eye(2)]))
    slopes = np.stack([damped - origin, dephased - origin])
    left, right, distance = mode_labels(QUBITS)
    classes = pd.DataFrame({"real": eigenvalues[0].real, "imag": eigenvalues[0].imag}).groupby(
        [left + right, distance]
    )
    width = (classes.max() - classes.min()).max()
    populations = distance == 0
    return {
        "n": QUBITS,
        "affine_residual": np.abs(origin + rates @ slopes - eigenvalues).max(),
        "imag_variation_over_rates": np.ptp(eigenvalues.imag, axis=0).max(),
        "damping_slope_per_excitation": np.unique(
            -damped.real[left + right > 0] / (left + right)[left + right > 0]
        ),
        "dephasing_slope_per_distance": np.unique(-dephased.real[~populations] / distance[~populations]),
        "population_dephasing_slope": np.abs(slopes[1, populations]).max(),
        "population_residual": np.abs(eigenvalues + rates[:, [0]] * left)[:, populations].max(),
        "modes": eigenvalues.shape[1],
        "classes": classes.ngroups,
        "real_width_within_class": width["real"],
        "imag_width_within_class": width["imag"],
    }


def main() -> None:
    rates = rate_pairs(CHECKED_PAIRS)
    folder = ARTIFACTS / "closed_form"
    write_table(folder / "entrywise.csv", pd.DataFrame(entrywise(*item) for item in enumerate(rates)))
    jobs = [(n, index, rates[index]) for n in SIZES for index in range(MULTISET_PAIRS)]
    write_table(
        folder / "multiset.csv", pd.DataFrame(map_on_cores(lambda job: multiset(*job), jobs, "dense spectra"))
    )
    write_json(folder / "dependence.json", dependence(rates))


if __name__ == "__main__":
    main()
