"""LightGBM's chosen settings, refitted without the round cap where the paper has it lead (II.4)."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import mean_absolute_error

from pipeline.learners.families.lightgbm import FAMILY
from pipeline.learners.partitions import partition, read_table
from pipeline.learners.protocol import FEATURES, FULL, RESULTS, TARGETS, Run
from pipeline.learners.running.command import run_stage
from pipeline.learners.selection import Record
from pipeline.storage.files import write_table

# So many rounds that early stopping ends every fit.
UNCAPPED = replace(FULL, max_rounds=10_000)
LARGEST_BUDGETS = FULL.matched_budgets[-2:]


def refit(table: pd.DataFrame, chosen: Record) -> Record:
    """Give one run's joint test error, and the rounds of its longer fit."""
    run = Run("lightgbm", chosen["k"], chosen["seed"])
    print(run, flush=True)
    data, test_features = partition(table, run, FEATURES)
    regressors = FAMILY.fit({name: chosen[name] for name in FAMILY.space}, data, UNCAPPED, run.seed)
    predicted = np.column_stack([regressors[target].predict(test_features) for target in TARGETS])
    return {
        "k": run.k,
        "seed": run.seed,
        "rounds": max(regressor.details["rounds"] for regressor in regressors.values()),
        "max_rounds": UNCAPPED.max_rounds,
        "joint_mae": mean_absolute_error(table.loc[test_features.index, list(TARGETS)], predicted),
    }


def main() -> None:
    table, chosen = read_table(FEATURES), read_table(RESULTS / "lightgbm" / "chosen.csv")
    runs = chosen[chosen["k"].isin(LARGEST_BUDGETS)].to_dict("records")
    write_table(RESULTS / "lightgbm_rounds.csv", pd.DataFrame(refit(table, run) for run in runs))


if __name__ == "__main__":
    raise SystemExit(run_stage(main, "lightgbm"))
