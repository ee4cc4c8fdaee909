"""AutoGluon at a fixed preset, with the estimator seed as the only choice (IV.8, IV.11)."""

import logging
import shutil
import tempfile
import weakref

import numpy as np
from autogluon.tabular import TabularPredictor
from autogluon.tabular.configs.hyperparameter_configs import get_hyperparameter_config

from pipeline.learners.partitions import FittingData
from pipeline.learners.protocol import TARGETS, Profile
from pipeline.learners.selection import Record, Regressor, Selection

ESTIMATOR_SEEDS = (0, 1, 2, 3)
NEED_PYTORCH = ("NN_TORCH", "FASTAI")
PROBLEM = {"problem_type": "regression", "eval_metric": "mean_absolute_error"}
FIT = {
    "presets": "medium_quality",
    "num_bag_folds": 0,
    "num_stack_levels": 0,
    "refit_full": False,
    "num_cpus": 1,
    "num_gpus": 0,
    "raise_on_model_failure": True,  # otherwise a member that fails is skipped in silence
}

# PyTorch is absent on purpose, and AutoGluon says so at every fit.
logging.getLogger("autogluon.common.utils.resource_utils").addFilter(
    lambda record: "Failed to import torch" not in record.getMessage()
)


def members(profile: Profile, seed: int) -> dict[str, list[Record]]:
    """The preset's members, each seeded and capped: AutoGluon's own seed options do not reach them."""
    forest = {"random_state": seed, "n_estimators": profile.forest_trees, "n_jobs": 1}
    overrides = {
        "GBM": {"seed": seed, "num_boost_round": profile.max_rounds, "force_col_wise": True},
        "CAT": {"random_seed": seed, "iterations": profile.max_rounds},
        "XGB": {"seed": seed, "n_estimators": profile.max_rounds},
        "RF": forest,
        "XT": forest,
    }
    return {
        name: [variant | overrides[name] for variant in (preset if isinstance(preset, list) else [preset])]
        for name, preset in get_hyperparameter_config("default").items()
        if name not in NEED_PYTORCH
    }


def train(data: FittingData, target: str, profile: Profile, seed: int) -> Regressor:
    folder = tempfile.mkdtemp(prefix="autogluon-")
    predictor = TabularPredictor(target, path=folder, verbosity=0, **PROBLEM)
    # A predictor loads its members from disk, so the folder lives as long as it does.
    weakref.finalize(predictor, shutil.rmtree, folder, ignore_errors=True)
    training, validation = (
        part.features.join(part.targets[target]) for part in (data.train, data.validation)
    )
    predictor.fit(training, tuning_data=validation, hyperparameters=members(profile, seed), **FIT)
    # Not `model_best`: AutoGluon breaks ties between models by their measured speed.
    scores = predictor.leaderboard().set_index("model")["score_val"][predictor.model_names()]
    best = scores.idxmax()
    return Regressor(
        lambda features: predictor.predict(features, model=best),
        {"model": best, "members": " ".join(predictor.model_names()), "columns": len(predictor.features())},
        predictor,
    )


class FixedPreset:
    def describe(self) -> Record:
        return {
            "search": "draws with replacement",
            "estimator_seeds": ESTIMATOR_SEEDS,
            "fixed": PROBLEM | FIT,
            "members_left_out": NEED_PYTORCH,
        }

    def select(self, data: FittingData, profile: Profile, seed: int) -> Selection:
        draws = np.random.default_rng(seed).choice(ESTIMATOR_SEEDS, profile.evaluations).tolist()
        # Equal draws give equal fits, so each is made once.
        fits = {
            draw: {target: train(data, target, profile, draw) for target in TARGETS}
            for draw in sorted(set(draws))
        }
        selection = Selection(data.validation)
        for draw in draws:
            selection.consider({"estimator_seed": draw}, fits[draw])
        return selection


FAMILY = FixedPreset()
