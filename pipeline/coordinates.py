"""From eigenvalues to predictors: filter, sort, truncate and quantize (IV.2, IV.5, IV.6)."""

import numpy as np
import pandas as pd

from pipeline.protocol import STEADY_CUTOFF, TARGETS, Complexes, Floats

STORAGE = np.float32


def slowest_modes(eigenvalues: Complexes, k: int) -> Complexes:
    """Keep each row's k slowest non-steady modes, by falling real part and then rising imaginary part."""
    decaying = eigenvalues.real < STEADY_CUTOFF
    available = int(decaying.sum(axis=1).min())
    if k > available:
        raise ValueError(f"asked for {k} modes, but a sample has only {available} that are not steady")
    # NumPy orders complex numbers by real part and then imaginary part, both rising.
    keys = np.where(decaying, -eigenvalues.conj(), np.inf)
    slowest = np.sort(np.partition(keys, k - 1, axis=1)[:, :k], axis=1)
    return np.asarray(-slowest.conj())


def quantize(values: Floats) -> Floats:
    """Round to the stored precision and widen again exactly. Adding zero clears negative zeros."""
    return values.astype(STORAGE).astype(np.float64) + 0.0


def column_names(part: str, k: int) -> list[str]:
    """Name the first k columns of the `real` or the `imag` part."""
    return [f"eig_{part}_{index:03d}" for index in range(k)]


def predictor_table(rates: Floats, modes: Complexes) -> pd.DataFrame:
    """Lay out the two targets, the stored real parts and the stored imaginary parts."""
    k = modes.shape[1]
    return pd.DataFrame(
        np.hstack([rates, quantize(modes.real), quantize(modes.imag)]),
        columns=[*TARGETS, *column_names("real", k), *column_names("imag", k)],
    )
