"""Cut the table of features into what one run may see (IV.6, IV.7)."""

import lzma
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from pipeline.learners.protocol import TARGETS, LearnerError, Run

PARTITIONS = ("train", "validation", "test")


@dataclass(frozen=True)
class Labelled:
    features: pd.DataFrame
    targets: pd.DataFrame


@dataclass(frozen=True)
class FittingData:
    """All that fitting and selection may use."""

    train: Labelled
    validation: Labelled


def read_table(path: Path) -> pd.DataFrame:
    try:
        return pd.read_csv(path, float_precision="round_trip")
    except (OSError, EOFError, ValueError, lzma.LZMAError) as error:
        raise LearnerError(f"{path}: cannot be read as a table: {error}") from error


def partition(table: pd.DataFrame, run: Run, path: Path) -> tuple[FittingData, pd.DataFrame]:
    """Return the run's fitting data and its test features. The test targets are left behind."""
    predictors = [f"eig_{part}_{index:03d}" for part in ("real", "imag") for index in range(run.k)]
    split = f"split_{run.seed}"
    for column in (split, *TARGETS, *predictors):
        if column not in table:
            raise LearnerError(f"{path}: no column {column}, which {run} needs")
    if set(table[split]) != set(PARTITIONS):
        raise LearnerError(f"{path}: column {split} must hold {', '.join(PARTITIONS)} and nothing else")
    numbers = table[[*TARGETS, *predictors]].apply(pd.to_numeric, errors="coerce")
    for row, position in np.argwhere(~np.isfinite(numbers.to_numpy())):
        raise LearnerError(f"{path}, line {row + 2}: {numbers.columns[position]} is not a finite number")

    train, validation, test = (numbers[table[split] == name] for name in PARTITIONS)

    def labelled(rows: pd.DataFrame) -> Labelled:
        return Labelled(rows[predictors].astype(np.float32), rows[list(TARGETS)])

    return FittingData(labelled(train), labelled(validation)), test[predictors].astype(np.float32)


def informative_columns(features: pd.DataFrame) -> list[str]:
    """The columns that are neither constant nor a copy of an earlier one."""
    return list(features.columns[(features.nunique() > 1) & ~features.T.duplicated()])
