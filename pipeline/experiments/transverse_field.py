"""What a transverse field does to the thresholds and to the spectrum (II.3, Table 1, IV.2, IV.10)."""

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from pipeline.fitting.threshold import BUDGET_IN_FIELD, held_out_errors, onsets
from pipeline.parallel import map_on_cores
from pipeline.physics.closed_form import CHECKED_PAIRS, every_eigenvalue
from pipeline.physics.coordinates import quantize, slowest_modes
from pipeline.physics.model import dense_eigenvalues
from pipeline.physics.protocol import FIELD_QUBITS, FIELDS, RATE_INTERVAL, Complexes, Floats, rate_pairs
from pipeline.physics.routes import slow_spectrum
from pipeline.storage.files import ARTIFACTS, write_table

DENSE_PAIRS = 2
# Far above the eigensolver's error and far below any splitting that these fields cause.
SAME_EIGENVALUE = 1e-12


def dephasing_sensitivity(field: float) -> float:
    """Return how far the first D - 1 real parts move with gammaphi, where all of them are populations."""
    low, high = RATE_INTERVAL
    pairs = np.array([[low, high], [low, high / 2]])
    return float(np.ptp(slow_spectrum(FIELD_QUBITS, field, pairs, 2**FIELD_QUBITS - 1).real, axis=0).max())


def describe(field: float, rates: Floats, modes: Complexes) -> dict[str, float]:
    """Compare a whole spectrum with equation 1 and with the dense eigensolver."""
    closed_form = slowest_modes(every_eigenvalue(FIELD_QUBITS, rates[:CHECKED_PAIRS]), modes.shape[1]).real
    real = modes[:CHECKED_PAIRS].real
    dense = np.array(
        map_on_cores(
            lambda pair: dense_eigenvalues(FIELD_QUBITS, field, pair), list(rates[:DENSE_PAIRS]), "dense"
        )
    )
    coincide = np.abs(np.subtract.outer(dense[0], dense[0])) < SAME_EIGENVALUE
    return {
        "n": FIELD_QUBITS,
        "field": field,
        "dimension": 2**FIELD_QUBITS,
        "pairs_compared": len(real),
        "deviation_stored": np.abs(quantize(real) - closed_form).max(),
        "deviation_double": np.abs(real - closed_form).max(),
        "closed_form_storage_error": np.abs(quantize(closed_form) - closed_form).max(),
        "deviation_from_dense": np.abs(slowest_modes(dense, modes.shape[1]).real - real[:DENSE_PAIRS]).max(),
        "eigenvalues": dense.shape[1],
        "distinct_eigenvalues": connected_components(coincide)[0],
        "dephasing_sensitivity": dephasing_sensitivity(field),
    }


def main() -> None:
    rates = rate_pairs()
    spectra = {field: slow_spectrum(FIELD_QUBITS, field, rates, 4**FIELD_QUBITS - 1) for field in FIELDS}
    errors = pd.concat(
        held_out_errors(rates, quantize(modes[:, :BUDGET_IN_FIELD].real), n=FIELD_QUBITS, field=field)
        for field, modes in spectra.items()
    )
    folder = ARTIFACTS / "field"
    write_table(folder / "thresholds.csv", errors)
    write_table(folder / "onsets.csv", onsets(errors))
    write_table(
        folder / "spectra.csv", pd.DataFrame(describe(h, rates, modes) for h, modes in spectra.items())
    )


if __name__ == "__main__":
    main()
