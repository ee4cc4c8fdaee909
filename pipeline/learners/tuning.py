"""Tune a gradient booster with Hyperopt's tree-structured Parzen estimator (IV.11)."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from hyperopt import fmin, hp, tpe

from pipeline.learners.partitions import FittingData, informative_columns
from pipeline.learners.protocol import TARGETS, Profile
from pipeline.learners.selection import Record, Regressor, Selection

PATIENCE = 50  # rounds without a better validation MAE before a fit stops

Samples = tuple[pd.DataFrame, pd.Series]


@dataclass(frozen=True)
class Prior:
    scale: Literal["linear", "log", "integer"]
    low: float
    high: float

    def expression(self, name: str) -> Any:
        if self.scale == "log":
            return hp.loguniform(name, np.log(self.low), np.log(self.high))
        if self.scale == "integer":
            # Half a step more at each end, or rounding would draw the ends half as often.
            return hp.quniform(name, self.low - 0.499, self.high + 0.499, 1)
        return hp.uniform(name, self.low, self.high)

    def cast(self, value: float) -> float:
        return int(value) if self.scale == "integer" else float(value)


LEARNING_RATE = Prior("log", 0.01, 0.3)
L1_PENALTY = Prior("log", 1e-8, 1e-1)
L2_PENALTY = Prior("log", 1e-3, 10)
FRACTION = Prior("linear", 0.5, 1)


@dataclass(frozen=True, kw_only=True)
class Booster:
    fixed: Record
    space: dict[str, Prior]
    # (parameters, training samples, validation samples, most rounds, seed)
    train: Callable[[Record, Samples, Samples, int, int], Regressor]

    def describe(self) -> Record:
        return {
            "search": "hyperopt.tpe",
            "patience": PATIENCE,
            "fixed": self.fixed,
            "space": {name: asdict(prior) for name, prior in self.space.items()},
        }

    def fit(self, settings: Record, data: FittingData, profile: Profile, seed: int) -> dict[str, Regressor]:
        """Fit one regressor for each target."""
        return self._fit(settings, data, informative_columns(data.train.features), profile, seed)

    def select(self, data: FittingData, profile: Profile, seed: int) -> Selection:
        selection = Selection(data.validation)
        columns = informative_columns(data.train.features)

        def loss(draw: Record) -> float:
            settings = {name: prior.cast(draw[name]) for name, prior in self.space.items()}
            return selection.consider(settings, self._fit(settings, data, columns, profile, seed))

        fmin(
            loss,
            {name: prior.expression(name) for name, prior in self.space.items()},
            algo=tpe.suggest,
            max_evals=profile.evaluations,
            rstate=np.random.default_rng(seed),
            verbose=False,
        )
        return selection

    def _fit(
        self, settings: Record, data: FittingData, columns: list[str], profile: Profile, seed: int
    ) -> dict[str, Regressor]:
        def fit_target(target: str) -> Regressor:
            train, validation = (
                (part.features[columns], part.targets[target]) for part in (data.train, data.validation)
            )
            fitted = self.train(self.fixed | settings, train, validation, profile.max_rounds, seed)
            return replace(
                fitted,
                predict=lambda features: fitted.predict(features[columns]),
                details=fitted.details | {"columns": len(columns)},
            )

        return {target: fit_target(target) for target in TARGETS}
