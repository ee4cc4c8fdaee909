"""The table that a learner trains on: the rates, each split's roles, and the predictors (IV.5 to IV.7)."""

import numpy as np
import pandas as pd

from pipeline.fitting.partitions import benchmark_partition
from pipeline.physics.coordinates import predictor_table
from pipeline.physics.protocol import SPLIT_SEEDS, TARGETS, Complexes, Floats


def learner_table(rates: Floats, modes: Complexes) -> pd.DataFrame:
    """Lay out the predictors, with a column for each split that says what each row is used for."""
    table = predictor_table(rates, modes)
    for position, seed in enumerate(SPLIT_SEEDS, start=len(TARGETS)):
        _, validation, test = benchmark_partition(len(rates), seed)
        roles = np.full(len(rates), "train", dtype=object)
        roles[validation], roles[test] = "validation", "test"
        table.insert(position, f"split_{seed}", roles)
    return table
