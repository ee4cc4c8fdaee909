"""Each learner run's test errors, computed from its saved predictions (IV.12)."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline.learners.partitions import partition
from pipeline.learners.protocol import (
    FAMILIES,
    FEATURES,
    FULL,
    LOW_BUDGET_FAMILY,
    RESULTS,
    TARGETS,
    LearnerError,
)
from pipeline.learners.results import RUN_COLUMNS
from pipeline.storage.files import read_table


def _family_file(family: str, name: str) -> Path:
    path = RESULTS / family / name
    if not path.is_file():
        raise LearnerError(f"{path}: missing. `audit reproduce {family}` makes it.")
    return path


def _full_table(family: str, name: str) -> pd.DataFrame:
    """One of a family's tables, refused unless it holds the full profile's runs."""
    protocol = _family_file(family, "protocol.json")
    if (profile := json.loads(protocol.read_bytes())["profile"]["name"]) != FULL.name:
        raise LearnerError(f"{protocol}: these results come from the {profile} profile, not the full one")
    path = _family_file(family, name)
    table = read_table(path)
    found = set(table[RUN_COLUMNS].itertuples(index=False, name=None))
    if odd := found ^ {(run.family, run.k, run.seed) for run in FULL.runs(family)}:
        _, k, seed = min(odd)
        raise LearnerError(
            f"{path}: the run k={k} seed={seed} is {'extra' if min(odd) in found else 'missing'}"
        )
    return table


def read_predictions(features: pd.DataFrame) -> pd.DataFrame:
    """Every run's test predictions, with the true rates and the residuals."""
    tables = []
    for family in FAMILIES:
        table = _full_table(family, "predictions.csv")
        for (k, seed), run in table.groupby(["k", "seed"]):
            test_rows = features.index[features[f"split_{seed}"] == "test"]
            predicted = run[[f"{target}_predicted" for target in TARGETS]].to_numpy()
            if sorted(run["row"]) != list(test_rows) or not np.isfinite(predicted).all():
                raise LearnerError(
                    f"{RESULTS / family / 'predictions.csv'}: the run k={k} seed={seed} "
                    "does not have one finite prediction for each test row"
                )
        tables.append(table)
    predictions = pd.concat(tables, ignore_index=True).join(features[list(TARGETS)], on="row")
    for target in TARGETS:
        predictions[f"{target}_residual"] = predictions[f"{target}_predicted"] - predictions[target]
    return predictions


def _test_errors(run: pd.DataFrame) -> dict[str, float]:
    truth = run[list(TARGETS)].to_numpy()
    residuals = run[[f"{target}_residual" for target in TARGETS]].to_numpy()
    mae, mse = np.abs(residuals).mean(axis=0), (residuals**2).mean(axis=0)
    metrics = {
        "mae": [*mae, mae.mean()],
        "rmse": np.sqrt([*mse, mse.mean()]),
        "r2": 1 - mse / truth.var(axis=0),  # the paper defines no joint R²
    }
    return {
        f"{target}_{metric}": value
        for metric, values in metrics.items()
        for target, value in zip((*TARGETS, "joint"), values, strict=False)
    }


def run_metrics(predictions: pd.DataFrame) -> pd.DataFrame:
    """One row for each run: its test errors, and the size of its search."""
    runs = pd.DataFrame(
        dict(zip(RUN_COLUMNS, key, strict=True)) | _test_errors(run) | {"test_rows": len(run)}
        for key, run in predictions.groupby(RUN_COLUMNS, sort=False)
    )
    traces = pd.concat(_full_table(family, "trace.csv") for family in FAMILIES)
    evaluations = traces.groupby(RUN_COLUMNS).size().rename("evaluations")
    grid = np.where(runs["k"].isin(FULL.matched_budgets), "matched", "low")
    return runs.join(evaluations, on=RUN_COLUMNS).assign(grid=grid)


def run_inputs(features: pd.DataFrame) -> pd.DataFrame:
    """One row for each budget and split: what the learners are given to train on."""
    rows = []
    for run in FULL.runs(LOW_BUDGET_FAMILY):
        given = partition(features, run, FEATURES)[0].train.features.to_numpy()
        varying = given[:, np.ptp(given, axis=0) > 0]
        rows.append(
            {
                "k": run.k,
                "seed": run.seed,
                "bits": np.finfo(given.dtype).bits,
                "predictors": given.shape[1],
                "distinct_predictors": np.unique(varying, axis=1).shape[1],
            }
        )
    return pd.DataFrame(rows)
