"""The measured spread of the linear baselines over equally valid readings of the protocol (II.1, II.5)."""

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, fit_and_score
from pipeline.fitting.holdouts import holdout_regions, split_by_region
from pipeline.fitting.readings import (
    LEAST_SQUARES_BUDGETS,
    RIDGE_BUDGETS,
    Reading,
    errors_by_budget,
    predictor_tables,
    readings,
)
from pipeline.parallel import map_on_cores
from pipeline.physics.protocol import Floats, rate_pairs
from pipeline.storage.files import ARTIFACTS, read_table, write_table

SPREAD_BUDGETS = {"least_squares": LEAST_SQUARES_BUDGETS, "ridge": RIDGE_BUDGETS}


def ridge_diagnostics(reading: Reading, rates: Floats, forest_errors: Floats) -> dict[str, object]:
    """Repeat the noise-free diagnostics of II.5 under one reading."""
    features = reading.features(DIAGNOSTIC_BUDGET)
    by_split = reading.fit_splits(features, rates).joint_mae
    ratios = forest_errors / by_split
    row = {
        **reading.labels,
        "joint_mae": by_split.mean(),
        "worst_split_over_median": by_split.max() / by_split.median(),
        "forest_ratio": forest_errors.mean() / by_split.mean(),
        "forest_ratio_min": ratios.min(),
        "forest_ratio_max": ratios.max(),
        "real_only_mae": reading.fit_splits(features[:, :DIAGNOSTIC_BUDGET], rates).joint_mae.mean(),
    }
    for scheme, held in holdout_regions(rates).items():
        scores = fit_and_score(reading.estimator(), features, rates, *split_by_region(held))
        row[f"{scheme.replace(' ', '_')}_mae"] = scores["joint_mae"]
    return row


def main() -> None:
    rates = rate_pairs()
    tables = predictor_tables(rates)
    spread = pd.concat(
        (
            errors_by_budget(readings(tables, model), budgets, rates)
            for model, budgets in SPREAD_BUDGETS.items()
        ),
        ignore_index=True,
    )
    previous = spread.groupby(["construction", "read_back", "solver"]).joint_mae.shift()
    spread["orders_below_previous_budget"] = np.log10(previous / spread.joint_mae)
    write_table(ARTIFACTS / "baselines" / "spread.csv", spread)

    noise = read_table(ARTIFACTS / "robustness" / "noise.csv")
    forest_errors = noise.query("model == 'forest' and eta == 0").joint_mae.to_numpy()
    diagnostics = map_on_cores(
        lambda reading: ridge_diagnostics(reading, rates, forest_errors),
        readings(tables, "ridge"),
        "diagnostics",
    )
    write_table(ARTIFACTS / "baselines" / "diagnostics_spread.csv", pd.DataFrame(diagnostics))


if __name__ == "__main__":
    main()
