"""Where the field-free spectra are kept between stages, in double precision."""

from pathlib import Path

import numpy as np

from pipeline.physics.protocol import QUBITS, Complexes
from pipeline.storage.files import ARTIFACTS

SIZES = (3, 4, 5, QUBITS)


def spectrum_path(n: int) -> Path:
    """Name the file of one size."""
    return ARTIFACTS / "spectra" / f"n{n}.npy"


def load_spectrum(n: int = QUBITS, k: int | None = None) -> Complexes:
    """Return the k slowest modes of each rate pair, or all that are stored."""
    return np.asarray(np.load(spectrum_path(n))[:, :k])
