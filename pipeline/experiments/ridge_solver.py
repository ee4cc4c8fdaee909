"""Ridge at fixed penalties, solved by SVD, to tell the penalty's error from the solver's (II.1, II.5)."""

from itertools import product

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, RIDGE_PENALTIES, fit_and_score
from pipeline.fitting.partitions import benchmark_partition
from pipeline.parallel import map_on_cores
from pipeline.physics.coordinates import predictors
from pipeline.physics.protocol import SPLIT_SEEDS, rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import load_spectrum

# One far below the cross-validated grid, the grid's least, and two that bracket what it selects.
PENALTIES = (1e-12, RIDGE_PENALTIES[0], 1e-6, 1e-3)
FIRST_UNDERDETERMINED_BUDGET = 320


def main() -> None:
    rates, modes = rate_pairs(), load_spectrum()
    diagnostic = predictors(modes[:, :DIAGNOSTIC_BUDGET])
    designs = {
        (DIAGNOSTIC_BUDGET, "both"): diagnostic,
        (DIAGNOSTIC_BUDGET, "real"): np.hsplit(diagnostic, 2)[0],
        (FIRST_UNDERDETERMINED_BUDGET, "both"): predictors(modes[:, :FIRST_UNDERDETERMINED_BUDGET]),
    }

    def run(job: tuple[tuple[int, str], float, int]) -> dict[str, object]:
        (k, coordinates), penalty, seed = job
        train, _, test = benchmark_partition(len(rates), seed)
        model = make_pipeline(StandardScaler(), Ridge(penalty, solver="svd"))
        scores = fit_and_score(model, designs[k, coordinates], rates, train, test)
        return {"k": k, "coordinates": coordinates, "penalty": penalty, "seed": seed, **scores}

    rows = map_on_cores(run, list(product(designs, PENALTIES, SPLIT_SEEDS)), "fixed penalties")
    write_table(ARTIFACTS / "baselines" / "fixed_penalties.csv", pd.DataFrame(rows))


if __name__ == "__main__":
    main()
