"""Tuned XGBoost against least squares on the same inputs, with and without a field (Abstract).

The paper says that the linear advantage weakens in a field, but trains no learner in one.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pipeline.learners.families.xgboost import FAMILY
from pipeline.learners.partitions import partition, read_table
from pipeline.learners.protocol import FULL, TARGETS, Run
from pipeline.learners.running.command import run_stage
from pipeline.storage.files import ARTIFACTS, write_table

FOLDER = ARTIFACTS / "field"


def compare(path: Path) -> Iterator[dict[str, object]]:
    """Give both models' joint test error on each split of one table."""
    table = read_table(path)
    field, k = table["field"].iloc[0], table.filter(like="eig_real_").shape[1]
    for seed in FULL.split_seeds:
        print(f"h={field:g}: split {seed}", flush=True)
        data, test_features = partition(table, Run("xgboost", k, seed), path)
        boosters = FAMILY.select(data, FULL, seed).regressors
        linear = make_pipeline(StandardScaler(), LinearRegression())
        linear.fit(data.train.features.astype(np.float64), data.train.targets)
        predictions = {
            "xgboost": np.column_stack([boosters[target].predict(test_features) for target in TARGETS]),
            "least_squares": linear.predict(test_features.astype(np.float64)),
        }
        truth = table.loc[test_features.index, list(TARGETS)]
        for model, predicted in predictions.items():
            error = mean_absolute_error(truth, predicted)
            yield {"field": field, "k": k, "seed": seed, "model": model, "joint_mae": error}


def main() -> None:
    rows = [row for path in sorted(FOLDER.glob("features/h*.csv.xz")) for row in compare(path)]
    write_table(FOLDER / "advantage.csv", pd.DataFrame(rows))


if __name__ == "__main__":
    raise SystemExit(run_stage(main, "xgboost"))
