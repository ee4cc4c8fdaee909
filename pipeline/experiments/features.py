"""The table that the learners train on: the largest budget's predictors and each split (IV.5 to IV.7).

It is committed, so that hours of training never hang on the last bits of a regenerated spectrum.
"""

import numpy as np

from pipeline.fitting.partitions import benchmark_partition
from pipeline.physics.coordinates import predictor_table, slowest_modes
from pipeline.physics.protocol import BUDGETS, QUBITS, SPLIT_SEEDS, TARGETS, rate_pairs
from pipeline.physics.triangular import Diagonal
from pipeline.storage.files import ARTIFACTS, write_table


def main() -> None:
    rates = rate_pairs()
    table = predictor_table(rates, slowest_modes(Diagonal(QUBITS).eigenvalues(rates), max(BUDGETS)))
    for position, seed in enumerate(SPLIT_SEEDS, start=len(TARGETS)):
        _, validation, test = benchmark_partition(len(rates), seed)
        roles = np.full(len(rates), "train", dtype=object)
        roles[validation], roles[test] = "validation", "test"
        table.insert(position, f"split_{seed}", roles)
    write_table(ARTIFACTS / "learners" / "features.csv.xz", table)


if __name__ == "__main__":
    main()
