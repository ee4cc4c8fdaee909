"""Equally valid readings of the baselines' protocol.

Real parts are massively degenerate, so the last bit of each decides the order of tied modes, and with it the
imaginary columns. The paper fixes neither that bit, nor how floats are read back, nor the solvers' details.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import (
    Estimator,
    column_major_ridge,
    fit_and_score,
    least_squares,
    ridge,
    truncated_least_squares,
)
from pipeline.fitting.partitions import benchmark_partition
from pipeline.physics.closed_form import every_eigenvalue
from pipeline.physics.coordinates import STORAGE, predictors, slowest_modes
from pipeline.physics.model import channels
from pipeline.physics.protocol import BUDGETS, QUBITS, SPLIT_SEEDS, Complexes, Floats
from pipeline.physics.triangular import Diagonal

SOLVERS: dict[str, dict[str, Callable[[], Estimator]]] = {
    "least_squares": {
        "default cutoff": least_squares,
        "cutoff of 1e-6": partial(truncated_least_squares, 1e-6),
    },
    "ridge": {"row-major": ridge, "column-major": column_major_ridge},
}

# The largest budget's predictors, by how the spectrum is built and how its floats are read back.
PredictorTables = Mapping[tuple[str, str], Floats]


@dataclass(frozen=True)
class Reading:
    """One way to build the predictors and to solve for a model."""

    labels: dict[str, str]
    table: Floats
    estimator: Callable[[], Estimator]

    def features(self, k: int) -> Floats:
        """Return the real and the imaginary columns of the first k modes."""
        return np.hstack([part[:, :k] for part in np.hsplit(self.table, 2)])

    def fit_splits(self, features: Floats, rates: Floats) -> pd.DataFrame:
        """Fit and score each benchmark split."""
        partitions = [benchmark_partition(len(rates), seed) for seed in SPLIT_SEEDS]
        return pd.DataFrame(
            fit_and_score(self.estimator(), features, rates, train, test) for train, _, test in partitions
        )


def through_shortest_text(stored: Floats) -> Floats:
    """Read each stored float's shortest decimal text as a double, as a plain CSV round trip would."""
    values, positions = np.unique(stored.astype(STORAGE), return_inverse=True)
    return values.astype(str).astype(np.float64)[positions]


def predictor_tables(rates: Floats) -> PredictorTables:
    """Build the largest budget's predictors in every way. The first is the one that other stages use."""
    damping_first = sorted(channels(QUBITS), key=lambda channel: channel[0])
    constructions: dict[str, Callable[[Floats], Complexes]] = {
        "operators qubit by qubit": Diagonal(QUBITS).eigenvalues,
        "all damping first": Diagonal(QUBITS, damping_first).eigenvalues,
        "equation 1": partial(every_eigenvalue, QUBITS),
    }
    tables = {}
    for construction, eigenvalues in constructions.items():
        # Ten pairs at a time stay in the processor's cache.
        batches = np.array_split(rates, len(rates) // 10)
        stored = predictors(np.vstack([slowest_modes(eigenvalues(batch), max(BUDGETS)) for batch in batches]))
        tables[construction, "widened exactly"] = stored
        tables[construction, "shortest text"] = through_shortest_text(stored)
    return tables


def all_readings(tables: PredictorTables, model: str) -> list[Reading]:
    """Pair each table with each of the model's solvers."""
    return [
        Reading(
            {"construction": construction, "read_back": read_back, "model": model, "solver": solver},
            table,
            estimator,
        )
        for (construction, read_back), table in tables.items()
        for solver, estimator in SOLVERS[model].items()
    ]
