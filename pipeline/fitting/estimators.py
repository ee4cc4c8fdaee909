"""The three simple baselines, and how a fit is scored (IV.8, IV.12)."""

from typing import Any, Self

import numpy as np
import scipy.linalg
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from pipeline.physics.coordinates import first_occurrences
from pipeline.physics.protocol import TARGETS, Floats, Indices

# A scikit-learn regressor. The library has no type information.
Estimator = Any

RIDGE_PENALTIES = np.logspace(-8, 3, 32)
FOREST_LEAF_SAMPLES = 2
# The diagnostics of IV.9 use the smallest matched budget.
DIAGNOSTIC_BUDGET = 80


class TruncatedLeastSquares(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """Least squares that drops singular values below a chosen share of the largest, on centred columns."""

    def __init__(self, cutoff: float) -> None:
        self.cutoff = cutoff

    def fit(self, features: Floats, rates: Floats) -> Self:
        """Fit the intercept and the minimum-norm weights."""
        self.intercept_ = rates.mean(axis=0)
        self.weights_ = scipy.linalg.lstsq(features, rates - self.intercept_, cond=self.cutoff)[0]
        return self

    def predict(self, features: Floats) -> Floats:
        """Return both rates for each row."""
        return np.asarray(features @ self.weights_ + self.intercept_)


def least_squares() -> Estimator:
    """scikit-learn 1.7 drops singular values below epsilon times the longer side of the design."""
    return make_pipeline(StandardScaler(), LinearRegression())


def truncated_least_squares(cutoff: float) -> Estimator:
    """Least squares with another cutoff, which scikit-learn 1.7 gives no way to set."""
    return make_pipeline(StandardScaler(), TruncatedLeastSquares(cutoff))


def ridge() -> Estimator:
    """Ridge with one penalty for both rates, chosen by leave-one-out cross-validation."""
    return make_pipeline(StandardScaler(), RidgeCV(alphas=RIDGE_PENALTIES))


def column_major_ridge() -> Estimator:
    """The same ridge, with its inputs in the memory order of a pandas table."""
    return make_pipeline(FunctionTransformer(np.asfortranarray), *ridge())


def forest(seed: int) -> Estimator:
    """One random forest for both rates."""
    return make_pipeline(RandomForestRegressor(min_samples_leaf=FOREST_LEAF_SAMPLES, random_state=seed))


def errors(predicted: Floats, rates: Floats) -> dict[str, float]:
    """Return each rate's mean absolute error, and the mean of the two."""
    mae = np.abs(predicted - rates).mean(axis=0)
    by_target = {f"{target}_mae": value for target, value in zip(TARGETS, mae, strict=True)}
    return by_target | {"joint_mae": mae.mean()}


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
