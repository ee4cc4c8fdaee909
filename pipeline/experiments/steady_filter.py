"""What the non-steady filter removes from each sample, and how near it comes to a slow mode (IV.2)."""

import numpy as np
import pandas as pd

from pipeline.physics.protocol import FIELD_QUBITS, FIELDS, STEADY_CUTOFF, Complexes, Floats, rate_pairs
from pipeline.physics.routes import choose_route, in_batches
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import SIZES


def census(n: int, field: float, rates: Floats) -> dict[str, float]:
    """Count the modes that the filter removes and keeps, and find the slowest that it keeps."""
    route = choose_route(n, field, 4**n)

    def count(eigenvalues: Complexes) -> Floats:
        decaying = eigenvalues.real < STEADY_CUTOFF
        gap = np.where(decaying, -eigenvalues.real, np.inf).min(axis=1)
        return np.column_stack([~decaying @ route.multiplicities, decaying @ route.multiplicities, gap])

    removed, retained, gap = np.vstack(in_batches(route, rates, count, f"filter, n={n}, h={field:g}")).T
    nearest = gap.argmin()
    return {
        "n": n,
        "field": field,
        "samples": len(rates),
        "cutoff": STEADY_CUTOFF,
        "removed_min": int(removed.min()),
        "removed_max": int(removed.max()),
        "retained_min": int(retained.min()),
        "retained_max": int(retained.max()),
        "smallest_gap": gap[nearest],
        "gamma1_at_smallest_gap": rates[nearest, 0],
    }


def main() -> None:
    models = [(n, 0.0) for n in SIZES] + [(FIELD_QUBITS, field) for field in FIELDS if field]
    table = pd.DataFrame(census(n, field, rate_pairs()) for n, field in models)
    write_table(ARTIFACTS / "model" / "steady_filter.csv", table)


if __name__ == "__main__":
    main()
