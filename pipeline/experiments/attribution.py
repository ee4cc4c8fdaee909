"""TreeSHAP and permutation importance of XGBoost at the smallest matched budget, first split (IV.14).

The models are refitted from their chosen settings, and must give the saved predictions.
"""

from typing import Any

import numpy as np
import pandas as pd
import xgboost
from sklearn.dummy import DummyRegressor
from sklearn.inspection import permutation_importance
from sklearn.metrics import mean_absolute_error

from pipeline.learners.families.xgboost import FAMILY
from pipeline.learners.partitions import partition, read_table
from pipeline.learners.protocol import FEATURES, FULL, RESULTS, LearnerError
from pipeline.learners.results import RUN_COLUMNS
from pipeline.learners.running.command import run_stage
from pipeline.learners.selection import Regressor
from pipeline.storage.files import write_table

RUN = min(FULL.runs("xgboost"))
PERMUTATION_REPEATS = 10


def saved_rows(name: str) -> pd.DataFrame:
    """Return the explained run's rows of one of its family's tables."""
    table = read_table(RESULTS / RUN.family / f"{name}.csv")
    return table[(table["k"] == RUN.k) & (table["seed"] == RUN.seed)]


def shap_values(regressor: Regressor, features: pd.DataFrame) -> pd.DataFrame:
    """Return each row's TreeSHAP contributions."""
    contributions = regressor.native.predict(xgboost.DMatrix(features, nthread=1), pred_contribs=True)
    table = pd.DataFrame(contributions.astype(np.float64), columns=[*features.columns, "base_value"])
    table.insert(0, "row", features.index)
    return table


def permutation_effects(regressor: Regressor, features: pd.DataFrame, truth: pd.Series) -> pd.DataFrame:
    """Return how much each shuffle of each coordinate adds to the error."""

    def score(_: Any, shuffled: pd.DataFrame, target: pd.Series) -> float:
        return -float(mean_absolute_error(target, regressor.predict(shuffled)))

    # scikit-learn asks for an estimator, but only hands it to `score`.
    effects = permutation_importance(
        DummyRegressor(), features, truth, scoring=score, n_repeats=PERMUTATION_REPEATS, random_state=RUN.seed
    )
    wide = pd.DataFrame(
        effects.importances, index=features.columns, columns=range(1, PERMUTATION_REPEATS + 1)
    )
    return wide.rename_axis(index="feature", columns="repeat").stack().reset_index(name="mae_increase")


def main() -> None:
    table = read_table(FEATURES)
    data, test_features = partition(table, RUN, FEATURES)
    (chosen,) = saved_rows("chosen").to_dict("records")
    saved = saved_rows("predictions")
    shap, permutation = {}, {}
    for target, regressor in FAMILY.fit(
        {name: chosen[name] for name in FAMILY.space}, data, FULL, RUN.seed
    ).items():
        if not np.array_equal(regressor.predict(test_features), saved[f"{target}_predicted"]):
            raise LearnerError(f"{RUN}: the refitted {target} model does not give the saved predictions")
        features = test_features[regressor.native.feature_names]
        key = (RUN.family, RUN.k, RUN.seed, target)
        shap[key] = shap_values(regressor, features)
        permutation[key] = permutation_effects(regressor, features, table.loc[features.index, target])
    keys = [*RUN_COLUMNS, "target"]
    for name, frames in (("shap", shap), ("permutation", permutation)):
        write_table(RESULTS / "attribution" / f"{name}.csv", pd.concat(frames, names=keys).reset_index(keys))


if __name__ == "__main__":
    raise SystemExit(run_stage(main, RUN.family))
