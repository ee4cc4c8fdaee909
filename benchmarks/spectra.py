"""Times the pipeline's spectra against the paper's method, and checks that the two agree."""

import statistics
import sys
import time
from typing import NamedTuple

import numpy as np

from benchmarks.timing import table_header
from pipeline.physics.coordinates import slowest_modes
from pipeline.physics.model import dense_eigenvalues
from pipeline.physics.protocol import rate_pairs
from pipeline.physics.routes import slow_spectrum

AGREEMENT = 1e-11
REPEATS = 3


class Case(NamedTuple):
    n: int
    field: float
    dense_pairs: int
    target: int


CASES = (Case(6, 0.0, 3, 400), Case(4, 0.01, 21, 50), Case(6, 0.01, 2, 2000))


def measure(case: Case) -> tuple[float, float, float]:
    """Return the seconds for one pair by each method, and the largest difference between their spectra."""
    rates, modes = rate_pairs(), 4**case.n - 1
    ours = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        fast = slow_spectrum(case.n, case.field, rates, modes)
        ours.append((time.perf_counter() - start) / len(rates))
    baseline, difference = [], 0.0
    for pair, row in zip(rates[: case.dense_pairs], fast, strict=False):
        start = time.perf_counter()
        dense = slowest_modes(dense_eigenvalues(case.n, case.field, pair)[None], modes)[0]
        baseline.append(time.perf_counter() - start)
        # Rounding orders tied modes, so each part is compared as a sorted list of its own.
        for part in (np.real, np.imag):
            difference = max(difference, np.abs(np.sort(part(dense)) - np.sort(part(row))).max())
    return statistics.median(baseline), statistics.median(ours), difference


def main() -> int:
    table_header(
        "Spectra", "Dense QuTiP, one pair", "Ours, one pair", "Speed-up", "Target", "Largest difference"
    )
    disagreed = False
    for case in CASES:
        baseline, ours, difference = measure(case)
        verdict = "met" if baseline / ours >= case.target else "missed"
        print(
            f"| n={case.n}, h={case.field:g} | {baseline * 1e3:,.0f} ms | {ours * 1e3:.2f} ms "
            f"| {baseline / ours:,.0f}× | {case.target}× ({verdict}) | {difference:.0e} |",
            flush=True,
        )
        disagreed |= not difference <= AGREEMENT
    if disagreed:
        print(f"error: the two methods differ by more than {AGREEMENT:g}", file=sys.stderr)
    return int(disagreed)


if __name__ == "__main__":
    sys.exit(main())
