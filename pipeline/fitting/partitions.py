"""The two ways in which the samples are split (IV.7)."""

import numpy as np
from sklearn.model_selection import train_test_split

from pipeline.physics.protocol import TEST_FRACTION, VALIDATION_FRACTION, Indices


def scan_partition(samples: int, seed: int) -> tuple[Indices, Indices]:
    """Return the training and held-out rows of the threshold scan."""
    train, test = train_test_split(np.arange(samples), test_size=TEST_FRACTION, random_state=seed)
    return train, test


def benchmark_partition(samples: int, seed: int) -> tuple[Indices, Indices, Indices]:
    """Return the training, validation and test rows of the baselines and the learners."""
    rest, test = scan_partition(samples, seed)
    train, validation = train_test_split(rest, test_size=VALIDATION_FRACTION, random_state=seed)
    return train, validation, test
