"""From eigenvalues to predictors: filter, sort, truncate and quantize (IV.2, IV.5, IV.6)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pipeline.physics.protocol import STEADY_CUTOFF, TARGETS, Complexes, Floats, Indices

STORAGE = np.float32


def slowest_modes(eigenvalues: Complexes, k: int, multiplicities: Indices | int = 1) -> Complexes:
    """Keep each row's k slowest non-steady modes, by falling real part and then rising imaginary part.

    Each column of `eigenvalues` stands for as many modes as its multiplicity.
    """
    decaying = eigenvalues.real < STEADY_CUTOFF
    counts = decaying * multiplicities
    available = int(counts.sum(axis=1).min())
    if k > available:
        raise ValueError(f"asked for {k} modes, but a sample has only {available} that are not steady")
    # NumPy orders complex numbers by real part and then imaginary part, both rising.
    keys = np.where(decaying, -eigenvalues.conj(), np.inf)
    rows = np.arange(len(keys))[:, None]
    columns = np.argpartition(keys, min(k, keys.shape[1]) - 1, axis=1)[:, :k]
    columns = columns[rows, np.argsort(keys[rows, columns], axis=1)]
    kept = np.diff(np.minimum(counts[rows, columns].cumsum(axis=1), k), axis=1, prepend=0)
    return np.repeat(eigenvalues[rows, columns].ravel(), kept.ravel()).reshape(-1, k)


def quantize(values: Floats) -> Floats:
    """Round to the stored precision and widen again exactly. Adding zero clears negative zeros."""
    return values.astype(STORAGE).astype(np.float64) + 0.0


def first_occurrences(columns: Floats) -> NDArray[np.bool_]:
    """Mark the columns that repeat no earlier one. Degeneracy makes them a small minority."""
    return ~np.asarray(pd.Series([column.tobytes() for column in columns.T]).duplicated())


def rank(columns: Floats, precision: type[np.floating]) -> int:
    """Count the singular values that stand out from rounding at this precision, by NumPy's usual rule."""
    return int(np.linalg.matrix_rank(columns, rtol=max(columns.shape) * float(np.finfo(precision).eps)))


def column_names(part: str, k: int) -> list[str]:
    """Name the first k columns of the `real` or the `imag` part."""
    return [f"eig_{part}_{index:03d}" for index in range(k)]


def predictors(modes: Complexes) -> Floats:
    """Return the stored real parts followed by the stored imaginary parts (equation 5)."""
    return quantize(np.hstack([modes.real, modes.imag]))


def predictor_table(rates: Floats, modes: Complexes) -> pd.DataFrame:
    """Lay out the two targets and the predictors under the paper's column names."""
    k = modes.shape[1]
    return pd.DataFrame(
        np.hstack([rates, predictors(modes)]),
        columns=[*TARGETS, *column_names("real", k), *column_names("imag", k)],
    )
