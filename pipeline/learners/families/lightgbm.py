"""LightGBM, minimizing absolute error (IV.8)."""

import lightgbm

from pipeline.learners.selection import Record, Regressor
from pipeline.learners.tuning import (
    FRACTION,
    L1_PENALTY,
    L2_PENALTY,
    LEARNING_RATE,
    PATIENCE,
    Booster,
    Prior,
    Samples,
)


def train(parameters: Record, training: Samples, validation: Samples, rounds: int, seed: int) -> Regressor:
    model = lightgbm.train(
        parameters | {"seed": seed},
        lightgbm.Dataset(*training),
        rounds,
        valid_sets=[lightgbm.Dataset(*validation)],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
    return Regressor(
        lambda features: model.predict(features, num_iteration=model.best_iteration, num_threads=1),
        {"rounds": model.best_iteration},
        model,
    )


FAMILY = Booster(
    train=train,
    fixed={
        "objective": "regression_l1",
        "metric": "mae",
        "bagging_freq": 1,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,  # otherwise LightGBM picks a layout by timing both
        "verbosity": -1,
    },
    space={
        "learning_rate": LEARNING_RATE,
        "max_depth": Prior("integer", 3, 8),
        "num_leaves": Prior("integer", 8, 32),
        "min_data_in_leaf": Prior("integer", 2, 30),
        "lambda_l1": L1_PENALTY,
        "lambda_l2": L2_PENALTY,
        "bagging_fraction": FRACTION,
        "feature_fraction": FRACTION,
    },
)
