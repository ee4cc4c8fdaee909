"""One run as a self-contained task: it carries its data, so workers need no shared disk."""

import hashlib
import importlib
import json
import time
from dataclasses import asdict, dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from pipeline.learners.environment import identity
from pipeline.learners.partitions import FittingData
from pipeline.learners.protocol import TARGETS, Profile, Run
from pipeline.learners.selection import Record, Selection


class Family(Protocol):
    def describe(self) -> Record:
        """The settings that hold for every run."""

    def select(self, data: FittingData, profile: Profile, seed: int) -> Selection:
        """Search, fit and choose."""


def load_family(name: str) -> Family:
    # By name, so that one family's stage does not depend on the others' code.
    family: Family = importlib.import_module(f"pipeline.learners.{name}_family").FAMILY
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

    def key(self) -> str:
        """A name that changes with the run, its data, the code and the pins."""
        digest = hashlib.sha256(json.dumps([identity(), asdict(self.run), asdict(self.profile)]).encode())
        train, validation = self.data.train, self.data.validation
        for frame in (
            train.features,
            train.targets,
            validation.features,
            validation.targets,
            self.test_features,
        ):
            digest.update(frame.index.to_numpy().tobytes() + frame.to_numpy().tobytes())
        return f"{self.run.family}-k{self.run.k}-seed{self.run.seed}-{digest.hexdigest()[:16]}"

    def execute(self) -> Outcome:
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
