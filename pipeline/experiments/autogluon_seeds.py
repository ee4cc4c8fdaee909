"""Fit all four of AutoGluon's estimator seeds on the smallest run of each collection (IV.11).

The benchmark fits one seed a run. This shows what the other three would change.
"""

import numpy as np
import pandas as pd

from pipeline.learners.families.autogluon import ESTIMATOR_SEEDS, train
from pipeline.learners.partitions import partition, read_table
from pipeline.learners.protocol import FEATURES, FULL, RESULTS, TARGETS, Run
from pipeline.learners.running.command import run_stage
from pipeline.learners.selection import Selection
from pipeline.storage.files import write_table

SAMPLE = {
    "low": Run("autogluon", min(FULL.low_budgets), min(FULL.split_seeds)),
    "matched": Run("autogluon", min(FULL.matched_budgets), min(FULL.split_seeds)),
}


def fit_every_seed(run: Run) -> pd.DataFrame:
    """Give each seed's validation loss, and how far its test predictions are from the first seed's."""
    data, test_features = partition(read_table(FEATURES), run, FEATURES)
    selection = Selection(data.validation)
    predictions = []
    for estimator_seed in ESTIMATOR_SEEDS:
        print(f"{run}: estimator seed {estimator_seed}", flush=True)
        regressors = {target: train(data, target, FULL, estimator_seed) for target in TARGETS}
        selection.consider({"k": run.k, "seed": run.seed, "estimator_seed": estimator_seed}, regressors)
        predictions.append([regressors[target].predict(test_features) for target in TARGETS])
    gaps = np.abs(np.subtract(predictions, predictions[0])).max(axis=(1, 2))
    return pd.DataFrame(selection.trace).assign(largest_prediction_gap=gaps)


def main() -> None:
    traces = {collection: fit_every_seed(run) for collection, run in SAMPLE.items()}
    table = pd.concat(traces, names=["collection"]).reset_index("collection")
    write_table(RESULTS / "autogluon_seeds.csv", table)


if __name__ == "__main__":
    raise SystemExit(run_stage(main, "autogluon"))
