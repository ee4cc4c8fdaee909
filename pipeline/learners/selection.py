"""Choose a run's settings by the mean of the two validation MAEs (IV.11)."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from pipeline.learners.partitions import Labelled
from pipeline.learners.protocol import TARGETS

Record = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Regressor:
    """A fitted model of one target."""

    predict: Callable[[pd.DataFrame], Any]
    details: Record  # what the fit settled on, such as its number of rounds
    native: Any  # the library's own object


class Selection:
    """The trace of a search, and the best pair of regressors in it. The earliest wins a tie."""

    def __init__(self, validation: Labelled) -> None:
        self._validation = validation
        self._errors: WeakKeyDictionary[Regressor, float] = WeakKeyDictionary()
        self.trace: list[Record] = []
        self.chosen: Record = {}
        self.regressors: dict[str, Regressor] = {}

    def consider(self, settings: Record, regressors: dict[str, Regressor]) -> float:
        """Record one evaluation and return its loss."""
        errors = {target: self._mae(regressors[target], target) for target in TARGETS}
        loss = sum(errors.values()) / len(errors)
        entry: Record = {"evaluation": len(self.trace) + 1, **settings, "validation_joint_mae": loss}
        entry |= {f"validation_{target}_mae": error for target, error in errors.items()}
        self.trace.append(entry)
        if not self.chosen or loss < self.chosen["validation_joint_mae"]:
            self.regressors = regressors
            self.chosen = entry | {
                f"{target}_{name}": value
                for target in TARGETS
                for name, value in regressors[target].details.items()
            }
        return loss

    def _mae(self, regressor: Regressor, target: str) -> float:
        # AutoGluon offers the same few regressors many times, and is slow to predict.
        if regressor not in self._errors:
            predicted = np.asarray(regressor.predict(self._validation.features), dtype=np.float64)
            errors = np.abs(predicted - self._validation.targets[target].to_numpy())
            self._errors[regressor] = float(errors.mean())
        return self._errors[regressor]
