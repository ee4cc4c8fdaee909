"""CatBoost, minimizing root-mean-square error (IV.8)."""

import catboost

from pipeline.learners.selection import Record, Regressor
from pipeline.learners.tuning import FRACTION, L2_PENALTY, LEARNING_RATE, PATIENCE, Booster, Prior, Samples


def train(parameters: Record, training: Samples, validation: Samples, rounds: int, seed: int) -> Regressor:
    model = catboost.CatBoostRegressor(**parameters, iterations=rounds, random_seed=seed)
    model.fit(*training, eval_set=validation, early_stopping_rounds=PATIENCE, use_best_model=True)
    return Regressor(
        lambda features: model.predict(features, thread_count=1), {"rounds": model.tree_count_}, model
    )


FAMILY = Booster(
    train=train,
    fixed={
        "loss_function": "RMSE",
        "eval_metric": "MAE",
        "thread_count": 1,
        "allow_writing_files": False,
        "logging_level": "Silent",
    },
    # Depth and the column fraction stop lower than the other boosters': CatBoost's cost grows fast with both.
    space={
        "learning_rate": LEARNING_RATE,
        "depth": Prior("integer", 3, 5),
        "l2_leaf_reg": L2_PENALTY,
        "subsample": FRACTION,
        "rsm": Prior("linear", 0.1, 0.5),
    },
)
