"""Figure 2, the SHAP beeswarms and AutoGluon's error maps (II.4, II.5)."""

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from pipeline.analysis.metrics import read_predictions
from pipeline.learners.protocol import FEATURES, FULL, RESULTS, TARGETS
from pipeline.plots.style import RATE_LABELS, panels, save
from pipeline.storage.files import read_table

STYLES = {
    "autogluon": ("AutoGluon", "#0072B2", "o"),
    "lightgbm": ("LightGBM", "#009E73", "s"),
    "xgboost": ("XGBoost", "#D55E00", "^"),
    "catboost": ("CatBoost", "#CC79A7", "D"),
}
BEESWARM_ROWS = 8
BEESWARM_BINS = 60


def matched_curves(runs: pd.DataFrame) -> Figure:
    figure, all_axes = panels("(a) Joint", f"(b) {RATE_LABELS['gamma1']}", f"(c) {RATE_LABELS['gammaphi']}")
    matched = runs[runs["grid"] == "matched"]
    for axes, target in zip(all_axes, ("joint", *TARGETS), strict=True):
        for position, (family, (label, colour, marker)) in enumerate(STYLES.items()):
            rows = matched[matched["family"] == family]
            errors = (1e4 * rows[f"{target}_mae"]).groupby(rows["k"])
            mean = errors.mean()
            budgets = mean.index + 4 * (position - 1.5)  # keeps the error bars apart
            axes.errorbar(
                budgets, mean, errors.std(), label=label, color=colour, marker=marker, ms=4, capsize=2
            )
        axes.set(xlabel="Retained modes k", xticks=FULL.matched_budgets, ylim=(0, None))
    all_axes[0].set_ylabel(r"Test MAE / $10^{-4}$, mean ± SD")
    all_axes[0].legend(frameon=False, loc="lower right")
    return figure


def swarm_offsets(values: np.ndarray, extent: tuple[float, float]) -> np.ndarray:
    """Stack the points of each bin outwards from the line, on alternate sides."""
    bins = pd.Series(np.digitize(values, np.linspace(*extent, BEESWARM_BINS)))
    place = bins.groupby(bins).cumcount().to_numpy()
    offsets = np.ceil(place / 2) * (-1) ** place
    return np.asarray(0.4 * offsets / max(1, np.abs(offsets).max()))


def beeswarms(shap: pd.DataFrame, importances: pd.DataFrame, features: pd.DataFrame) -> Figure:
    model = f"XGBoost, k={shap['k'].iloc[0]}, split {shap['seed'].iloc[0]}"
    figure, all_axes = panels(*(f"{RATE_LABELS[target]}: {model}" for target in TARGETS))
    for axes, target in zip(all_axes, TARGETS, strict=True):
        rows = shap[shap["target"] == target]
        leading = importances[importances["target"] == target].nsmallest(BEESWARM_ROWS, "shap_rank")
        names = list(leading["feature"])
        extent = (rows[names].to_numpy().min(), rows[names].to_numpy().max())
        for line, name in enumerate(names):
            values = rows[name].to_numpy()
            quantiles = features.loc[rows["row"], name].rank(pct=True)
            heights = line + swarm_offsets(values, extent)
            points = axes.scatter(values, heights, c=quantiles, s=7, lw=0, cmap="coolwarm", vmin=0, vmax=1)
        axes.axvline(0, color="0.6", lw=0.6, zorder=0)
        axes.set_yticks(range(len(names)), names)
        axes.invert_yaxis()
        axes.locator_params(axis="x", nbins=5)
        axes.set_xlabel("SHAP value")
    figure.colorbar(points, ax=all_axes, label="Quantile of the coordinate")
    return figure


def error_maps(predictions: pd.DataFrame) -> Figure:
    k = min(FULL.matched_budgets)
    rows = predictions[(predictions["family"] == "autogluon") & (predictions["k"] == k)]
    figure, all_axes = panels(*(f"Error in {RATE_LABELS[target]}: AutoGluon, k={k}" for target in TARGETS))
    scale = LogNorm(1e-5, 1e-2)
    for axes, target in zip(all_axes, TARGETS, strict=True):
        # The largest errors are drawn last, so that none is hidden.
        ordered = rows.assign(error=rows[f"{target}_residual"].abs()).sort_values("error", kind="stable")
        errors = ordered["error"].clip(lower=scale.vmin)
        points = axes.scatter(ordered["gamma1"], ordered["gammaphi"], c=errors, norm=scale, s=16, lw=0)
        axes.set_xlabel(RATE_LABELS["gamma1"])
    all_axes[0].set_ylabel(RATE_LABELS["gammaphi"])
    figure.colorbar(points, ax=all_axes, extend="both", label="Absolute test error, all splits")
    return figure


def main() -> None:
    features = read_table(FEATURES)
    shap = read_table(RESULTS / "attribution" / "shap.csv")
    save(matched_curves(read_table(RESULTS / "runs.csv")), "figure-2")
    save(beeswarms(shap, read_table(RESULTS / "importances.csv"), features), "learner-shap")
    save(error_maps(read_predictions(features)), "learner-error-maps")


if __name__ == "__main__":
    main()
