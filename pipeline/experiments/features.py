"""The table that the learners train on: the largest budget's predictors and each split (IV.5 to IV.7).

It is committed, so that hours of training never hang on the last bits of a regenerated spectrum.
"""

from pipeline.fitting.learner_table import learner_table
from pipeline.physics.coordinates import slowest_modes
from pipeline.physics.protocol import BUDGETS, QUBITS, rate_pairs
from pipeline.physics.triangular import Diagonal
from pipeline.storage.files import ARTIFACTS, write_table


def main() -> None:
    rates = rate_pairs()
    modes = slowest_modes(Diagonal(QUBITS).eigenvalues(rates), max(BUDGETS))
    write_table(ARTIFACTS / "learners" / "features.csv.xz", learner_table(rates, modes))


if __name__ == "__main__":
    main()
