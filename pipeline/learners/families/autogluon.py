"""AutoGluon at a fixed preset, with the estimator seed as the only choice (IV.8, IV.11)."""

import shutil
import tempfile
import weakref

import numpy as np
from autogluon.tabular import TabularPredictor
from autogluon.tabular.configs.hyperparameter_configs import get_hyperparameter_config

from pipeline.learners.partitions import FittingData
from pipeline.learners.protocol import FULL, TARGETS, Profile
from pipeline.learners.selection import Record, Regressor, Selection

ESTIMATOR_SEEDS = (0, 1, 2, 3)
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
# Neither changes a fit. Forests ignore `num_cpus`, and LightGBM would pick a layout by timing both.
ONE_THREAD: dict[str, Record] = {"RF": {"n_jobs": 1}, "XT": {"n_jobs": 1}, "GBM": {"force_col_wise": True}}
# What each member calls the length of its training.
ROUNDS = {"GBM": "num_boost_round", "CAT": "iterations", "XGB": "n_estimators"}
TREES_OR_EPOCHS = {"RF": "n_estimators", "XT": "n_estimators", "NN_TORCH": "num_epochs", "FASTAI": "epochs"}
QUICK_TREES_OR_EPOCHS = 3


def members(profile: Profile) -> dict[str, list[Record]]:
    """List the preset's members, with the profile's cap on the rounds of the boosted ones."""
    listed = {}
    for name, preset in get_hyperparameter_config("default").items():
        changes = dict(ONE_THREAD.get(name, {}))
        if name in ROUNDS:
            changes[ROUNDS[name]] = profile.max_rounds
        elif profile != FULL:
            changes[TREES_OR_EPOCHS[name]] = QUICK_TREES_OR_EPOCHS
        variants = preset if isinstance(preset, list) else [preset]
        listed[name] = [variant | changes for variant in variants]
    return listed


def train(data: FittingData, target: str, profile: Profile, estimator_seed: int) -> Regressor:
    """Fit the preset to one target, giving AutoGluon the seed through its own option."""
    folder = tempfile.mkdtemp(prefix="autogluon-")
    predictor = TabularPredictor(
        target, path=folder, verbosity=0, learner_kwargs={"random_state": estimator_seed}, **PROBLEM
    )
    # A predictor loads its members from disk, so the folder lives as long as it does.
    weakref.finalize(predictor, shutil.rmtree, folder, ignore_errors=True)
    training, validation = (
        part.features.join(part.targets[target]) for part in (data.train, data.validation)
    )
    predictor.fit(training, tuning_data=validation, hyperparameters=members(profile), **FIT)
    # Not `model_best`: AutoGluon breaks ties between models by their measured speed.
    scores = predictor.leaderboard().set_index("model")["score_val"][predictor.model_names()]
    best = scores.idxmax()
    details = {
        "model": best,
        "best_member": scores.drop("WeightedEnsemble_L2").idxmax(),
        "members": " ".join(predictor.model_names()),
        "columns": len(predictor.features()),
    }
    return Regressor(lambda features: predictor.predict(features, model=best), details, predictor)


class FixedPreset:
    """The estimator seed reaches no member, so all draws give the same fit and only the first is made.

    The autogluon-seeds stage tests that on a sample of runs.
    """

    def describe(self) -> Record:
        """The settings that hold for every run."""
        return {
            "search": "the first draw of an estimator seed",
            "estimator_seeds": ESTIMATOR_SEEDS,
            "fixed": PROBLEM | FIT,
            "member_options": ONE_THREAD,
        }

    def select(self, data: FittingData, profile: Profile, seed: int) -> Selection:
        """Fit one predictor for each target."""
        estimator_seed = int(np.random.default_rng(seed).choice(ESTIMATOR_SEEDS))
        selection = Selection(data.validation)
        regressors = {target: train(data, target, profile, estimator_seed) for target in TARGETS}
        selection.consider({"estimator_seed": estimator_seed}, regressors)
        return selection


FAMILY = FixedPreset()
