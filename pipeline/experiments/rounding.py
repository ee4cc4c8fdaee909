"""The measured spread of the linear baselines over equally valid readings of the protocol.

Real parts are massively degenerate, so the last bit of each decides the order of tied modes, and with it the
imaginary columns. The paper fixes neither that bit, nor how floats are read back, nor the solvers' options.
"""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, Estimator, fit_and_score, least_squares, ridge
from pipeline.fitting.partitions import benchmark_partition
from pipeline.parallel import map_on_cores
from pipeline.physics.closed_form import every_eigenvalue
from pipeline.physics.coordinates import STORAGE, predictors, slowest_modes
from pipeline.physics.model import channels
from pipeline.physics.protocol import BUDGETS, PAIRS, QUBITS, SPLIT_SEEDS, Floats, rate_pairs
from pipeline.physics.triangular import Diagonal
from pipeline.storage.files import ARTIFACTS, read_table, write_table
from pipeline.storage.spectra import load_spectrum

SOLVERS: dict[tuple[str, str], Callable[[], Estimator]] = {
    ("least_squares", "default cutoff"): least_squares,
    ("least_squares", "cutoff of size times epsilon"): partial(
        least_squares, PAIRS * float(np.finfo(float).eps)
    ),
    ("ridge", "default leave-one-out"): ridge,
    ("ridge", "leave-one-out by SVD"): partial(ridge, "svd"),
}
# The budgets at which the paper prints a result of each model that rounding decides.
SPREAD_BUDGETS = {"least_squares": [k for k in BUDGETS if k >= 60], "ridge": [70, 80, 320, 400]}


def through_shortest_text(stored: Floats) -> Floats:
    """Read each stored float's shortest decimal text as a double, as a plain CSV round trip would."""
    values, positions = np.unique(stored.astype(STORAGE), return_inverse=True)
    return values.astype(str).astype(np.float64)[positions]


def readings(rates: Floats) -> dict[tuple[str, str], Floats]:
    """Build the largest budget's predictors in every way."""
    damping_first = sorted(channels(QUBITS), key=lambda channel: channel[0])
    constructions = {
        "operators qubit by qubit": load_spectrum(),
        "all damping first": slowest_modes(Diagonal(QUBITS, damping_first).eigenvalues(rates), max(BUDGETS)),
        "equation 1": slowest_modes(every_eigenvalue(QUBITS, rates), max(BUDGETS)),
    }
    tables = {}
    for construction, modes in constructions.items():
        tables[construction, "widened exactly"] = stored = predictors(modes)
        tables[construction, "shortest text"] = through_shortest_text(stored)
    return tables


def advantage(errors: pd.Series, forest_errors: Floats) -> dict[str, float]:
    """Return the noise-free ratios of II.5: of the mean errors, and the extremes over the splits."""
    ratios = forest_errors / errors
    return {
        "forest_ratio": forest_errors.mean() / errors.mean(),
        "forest_ratio_min": ratios.min(),
        "forest_ratio_max": ratios.max(),
    }


def main() -> None:
    rates = rate_pairs()
    tables = readings(rates)
    noise = read_table(ARTIFACTS / "robustness" / "noise.csv")
    forest_errors = noise.query("model == 'forest' and eta == 0").joint_mae.to_numpy()
    partitions = [benchmark_partition(len(rates), seed) for seed in SPLIT_SEEDS]

    def run(job: tuple[tuple[str, str], tuple[str, str], int]) -> dict[str, object]:
        reading, solver, k = job
        features = np.hstack([part[:, :k] for part in np.hsplit(tables[reading], 2)])
        fits = pd.DataFrame(
            fit_and_score(SOLVERS[solver](), features, rates, train, test) for train, _, test in partitions
        )
        labels = dict(
            zip(("construction", "read_back", "model", "solver", "k"), (*reading, *solver, k), strict=True)
        )
        penalties = {"alpha_min": fits.alpha.min(), "alpha_max": fits.alpha.max()} if "alpha" in fits else {}
        advantages = advantage(fits.joint_mae, forest_errors) if k == DIAGNOSTIC_BUDGET else {}
        return {**labels, **fits.filter(like="_mae").mean(), **penalties, **advantages}

    jobs = [
        (reading, solver, k)
        for reading, solver in product(tables, SOLVERS)
        for k in SPREAD_BUDGETS[solver[0]]
    ]
    table = pd.DataFrame(map_on_cores(run, jobs, "readings"))
    previous = table.groupby(["construction", "read_back", "solver"]).joint_mae.shift()
    table["orders_below_previous_budget"] = np.log10(previous / table.joint_mae)
    write_table(ARTIFACTS / "baselines" / "spread.csv", table)


if __name__ == "__main__":
    main()
