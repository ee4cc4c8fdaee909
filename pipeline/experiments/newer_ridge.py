"""Ridge under a later scikit-learn, the only reading that selects the penalties of II.1.

It runs in the environment of newer_ridge.txt.
"""

import sklearn

from pipeline.fitting.readings import all_readings, predictor_tables
from pipeline.fitting.spreads import errors_by_budget
from pipeline.physics.protocol import rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table


def main() -> None:
    rates = rate_pairs()
    table = errors_by_budget(all_readings(predictor_tables(rates), "ridge"), rates)
    write_table(ARTIFACTS / "spread" / "newer_ridge.csv", table.assign(scikit_learn=sklearn.__version__))


if __name__ == "__main__":
    main()
