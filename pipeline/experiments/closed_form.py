"""Equation 1 against QuTiP's generator, and what its eigenvalues depend on (II.1, IV.2, IV.3)."""

import numpy as np
import pandas as pd

from pipeline.parallel import map_on_cores
from pipeline.physics.closed_form import CHECKED_PAIRS, every_eigenvalue, frequency, mode_labels, real_part
from pipeline.physics.model import dense_eigenvalues, generator
from pipeline.physics.protocol import QUBITS, Complexes, Floats, rate_pairs
from pipeline.physics.triangular import upper_residual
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


def entrywise(index: int, pair: Floats) -> dict[str, float]:
    """Compare equation 1, and the misreading of it in IV.3, with the generator's diagonal."""
    n = ENTRYWISE_QUBITS
    diagonal = generator(n, 0.0, pair).diag()
    left, right, distance = mode_labels(n)
    # The misreading counts set bits, the qubits that are not excited, in the decay rates and the energies.
    left, right = n - left, n - right
    misread = real_part(pair[None], left + right, distance)[0] + 1j * frequency(n, left, right)
    return {
        "n": n,
        "pair": index,
        "deviation": np.abs(every_eigenvalue(n, pair[None])[0] - diagonal).max(),
        "upper_residual": upper_residual(n, pair),
        "popcount_deviation": np.abs(misread - diagonal).max(),
        "popcount_imag_deviation": np.abs(misread.imag - diagonal.imag).max(),
        "popcount_multiset_deviation": multiset_deviation(misread, diagonal),
    }


def multiset(n: int, index: int, pair: Floats) -> dict[str, float]:
    """Compare equation 1 with the dense eigensolver."""
    deviation = multiset_deviation(dense_eigenvalues(n, 0.0, pair), every_eigenvalue(n, pair[None])[0])
    return {"n": n, "pair": index, "deviation": deviation}


def dependence(rates: Floats) -> dict[str, object]:
    """Measure how eigenvalues vary with the rates and within a class of modes.

    They come from QuTiP's own generator for each pair. The fast routes are affine by construction.
    """

    def diagonals(pairs: Floats) -> Complexes:
        return np.array([generator(QUBITS, 0.0, pair).diag() for pair in pairs])

    eigenvalues = diagonals(rates)
    origin, damped, dephased = diagonals(np.vstack([np.zeros(2), np.eye(2)]))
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
        "distinct_real_parts": len(np.unique(eigenvalues[0].real.round(SORTING_DECIMALS))),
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
