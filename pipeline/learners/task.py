"""One run as a self-contained task: it carries its data, so workers need no shared disk."""

import importlib
import time
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from pipeline.learners.partitions import FittingData
from pipeline.learners.protocol import TARGETS, Profile, Run
from pipeline.learners.selection import Record, Selection


class Family(Protocol):
    def describe(self) -> Record:
        """The settings that hold for every run."""

    def select(self, data: FittingData, profile: Profile, seed: int) -> Selection:
        """Search, fit and choose."""


def load_family(name: str) -> Family:
    """Import a family by name, so that its stage does not depend on the others' code."""
    family: Family = importlib.import_module(f"pipeline.learners.families.{name}").FAMILY
    return family


@dataclass(frozen=True, kw_only=True)
class Outcome:
    chosen: Record
    trace: list[Record]
    predictions: dict[str, list[float]]  # by column: the row in the table of features, and each target
    cpu_seconds: float


@dataclass(frozen=True, eq=False)
class Task:
    run: Run
    profile: Profile
    data: FittingData
    test_features: pd.DataFrame

    def execute(self) -> Outcome:
        """Choose the settings on the validation rows, then predict the test rows."""
        family = load_family(self.run.family)
        started = time.process_time()
        selection = family.select(self.data, self.profile, self.run.seed)
        predictions = {"row": self.test_features.index.tolist()}
        for target in TARGETS:
            predicted = selection.regressors[target].predict(self.test_features)
            predictions[f"{target}_predicted"] = np.asarray(predicted, dtype=np.float64).tolist()
        sizes = {
            "predictors": self.test_features.shape[1],
            "training_rows": len(self.data.train.features),
            "validation_rows": len(self.data.validation.features),
        }
        return Outcome(
            chosen=sizes | selection.chosen,
            trace=selection.trace,
            predictions=predictions,
            cpu_seconds=time.process_time() - started,
        )
