"""The results that rounding decides, measured under each of several readings (II.1, II.5)."""

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, fit_and_score
from pipeline.fitting.holdouts import holdout_regions, split_by_region
from pipeline.fitting.readings import Reading
from pipeline.parallel import map_on_cores
from pipeline.physics.protocol import BUDGETS, Floats

# The budgets at which the paper prints a result of each model that rounding decides.
SPREAD_BUDGETS = {"least_squares": [k for k in BUDGETS if k >= 60], "ridge": [70, 80, 320, 400]}


def _errors(reading: Reading, rates: Floats) -> pd.DataFrame:
    rows = []
    for k in SPREAD_BUDGETS[reading.labels["model"]]:
        fits = reading.fit_splits(reading.features(k), rates)
        row = {**reading.labels, "k": k, **fits.filter(like="_mae").mean()}
        if "alpha" in fits:
            row |= {"alpha_min": fits.alpha.min(), "alpha_max": fits.alpha.max()}
        rows.append(row)
    table = pd.DataFrame(rows)
    return table.assign(orders_below_previous_budget=np.log10(table.joint_mae.shift() / table.joint_mae))


def errors_by_budget(readings: list[Reading], rates: Floats) -> pd.DataFrame:
    """Give each reading's mean errors at each budget, and the extremes of any penalty that it selects."""
    return pd.concat(map_on_cores(lambda reading: _errors(reading, rates), readings, "readings"))


def _diagnose(reading: Reading, rates: Floats, forest_errors: Floats) -> dict[str, object]:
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


def ridge_diagnostics(readings: list[Reading], rates: Floats, forest_errors: Floats) -> pd.DataFrame:
    """Repeat ridge's noise-free ratios, its ablation and its holdouts under each reading.

    The ratios are to `forest_errors`, one for each split.
    """
    rows = map_on_cores(lambda reading: _diagnose(reading, rates, forest_errors), readings, "diagnostics")
    return pd.DataFrame(rows)
