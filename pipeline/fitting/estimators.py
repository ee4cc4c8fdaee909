"""The three simple baselines, and how a fit is scored (IV.8, IV.12)."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pipeline.physics.coordinates import first_occurrences
from pipeline.physics.protocol import TARGETS, Floats, Indices

# A scikit-learn regressor. The library has no type information.
Estimator = Any

# scikit-learn's default, stated because it has changed between versions. At machine epsilon the fit blows up.
SINGULAR_VALUE_CUTOFF = 1e-6
RIDGE_PENALTIES = np.logspace(-8, 3, 32)
FOREST_LEAF_SAMPLES = 2
# The diagnostics of IV.9 use the smallest matched budget.
DIAGNOSTIC_BUDGET = 80


def least_squares(cutoff: float = SINGULAR_VALUE_CUTOFF) -> Estimator:
    return make_pipeline(StandardScaler(), LinearRegression(tol=cutoff))


def ridge(leave_one_out: str = "auto") -> Estimator:
    return make_pipeline(StandardScaler(), RidgeCV(alphas=RIDGE_PENALTIES, gcv_mode=leave_one_out))


def forest(seed: int) -> Estimator:
    return make_pipeline(RandomForestRegressor(min_samples_leaf=FOREST_LEAF_SAMPLES, random_state=seed))


def errors(predicted: Floats, rates: Floats) -> dict[str, float]:
    mae = np.abs(predicted - rates).mean(axis=0)
    return {f"{target}_mae": value for target, value in zip(TARGETS, mae, strict=True)} | {
        "joint_mae": mae.mean()
    }


def fit_and_score(
    model: Estimator, features: Floats, rates: Floats, train: Indices, test: Indices
) -> dict[str, float]:
    """Return the test errors, the sizes of the problem, and the penalty if the model chose one."""
    sizes = {"train_rows": len(train), "test_rows": len(test), "predictors": features.shape[1]}
    if isinstance(model[-1], RandomForestRegressor):
        # Every split tries every column, so a repeated column adds time and nothing else.
        features = features[:, first_occurrences(features)]
    # Row-major or not changes the last bits of a fit, and with them the penalty that ridge selects.
    features = np.ascontiguousarray(features)
    model.fit(features[train], rates[train])
    penalty = {"alpha": model[-1].alpha_} if isinstance(model[-1], RidgeCV) else {}
    return sizes | errors(model.predict(features[test]), rates[test]) | penalty
