"""The threshold scan: the fewest real coordinates from which least squares recovers a rate (IV.10)."""

import numpy as np
import pandas as pd

from pipeline.fitting.partitions import scan_partition
from pipeline.parallel import map_on_cores
from pipeline.physics.coordinates import first_occurrences
from pipeline.physics.protocol import SPLIT_SEEDS, TARGETS, Floats

RECOVERY_CUTOFF = 1e-7
# The last budget scanned at each size, and in a field.
SCANNED_BUDGETS = {3: 24, 4: 40, 5: 72, 6: 80}
BUDGET_IN_FIELD = 32


def held_out_errors(rates: Floats, real_parts: Floats, **labels: object) -> pd.DataFrame:
    """Fit an intercept and the first k columns for every k, and return each seed's and target's MAE.

    The `labels` become the table's first columns.
    """
    # A column that repeats an earlier one changes no prediction, and most do. Fit only where one is new.
    new = first_occurrences(real_parts)
    design = np.column_stack([np.ones(len(rates)), real_parts[:, new]])
    partitions = {seed: scan_partition(len(rates), seed) for seed in SPLIT_SEEDS}

    def fit(job: tuple[int, int]) -> Floats:
        seed, width = job
        train, test = partitions[seed]
        weights = np.linalg.lstsq(design[train, : width + 1], rates[train])[0]
        return np.asarray(np.abs(design[test, : width + 1] @ weights - rates[test]).mean(axis=0))

    jobs = [(seed, width) for seed in SPLIT_SEEDS for width in range(1, design.shape[1])]
    errors = dict(zip(jobs, map_on_cores(fit, jobs, "threshold scan"), strict=True))
    return pd.DataFrame(
        {**labels, "seed": seed, "target": target, "k": k, "mae": errors[seed, width][column]}
        for seed in SPLIT_SEEDS
        for column, target in enumerate(TARGETS)
        for k, width in enumerate(new.cumsum(), start=1)
    )


def onsets(errors: pd.DataFrame) -> pd.DataFrame:
    """Find the first budget below the cutoff for each seed, target and whatever else labels the rows.

    Where no budget gets there, `k_star` is empty and `k_star_at_least` is one past the last budget.
    """
    labels = [name for name in errors if name not in ("k", "mae")]
    table = (
        errors.assign(recovered=errors.k.where(errors.mae < RECOVERY_CUTOFF))
        .groupby(labels, sort=False, as_index=False)
        .agg(k_star=("recovered", "min"), k_scanned=("k", "max"))
        .astype({"k_star": "Int64"})
    )
    return table.assign(k_star_at_least=table.k_star.fillna(table.k_scanned + 1), cutoff=RECOVERY_CUTOFF)
