"""XGBoost, minimizing squared error (IV.8)."""

import xgboost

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
    stopped = xgboost.train(
        parameters | {"seed": seed},
        xgboost.DMatrix(*training, nthread=1),
        rounds,
        evals=[(xgboost.DMatrix(*validation, nthread=1), "validation")],
        early_stopping_rounds=PATIENCE,
        verbose_eval=False,
    )
    best = stopped[: stopped.best_iteration + 1]
    return Regressor(
        lambda features: best.predict(xgboost.DMatrix(features, nthread=1)),
        {"rounds": best.num_boosted_rounds()},
        best,
    )


FAMILY = Booster(
    train=train,
    fixed={"objective": "reg:squarederror", "eval_metric": "mae", "tree_method": "hist", "nthread": 1},
    space={
        "learning_rate": LEARNING_RATE,
        "max_depth": Prior("integer", 3, 10),
        "min_child_weight": Prior("integer", 1, 10),
        "reg_alpha": L1_PENALTY,
        "reg_lambda": L2_PENALTY,
        "subsample": FRACTION,
        "colsample_bytree": FRACTION,
    },
)
