"""Figure 2, the SHAP beeswarms and AutoGluon's error maps (II.4, II.5)."""

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from pipeline.learners.protocol import FULL, TARGETS
from pipeline.plots.style import RATE_LABELS, panels

STYLES = {
    "autogluon": ("AutoGluon", "#0072B2", "o"),
    "lightgbm": ("LightGBM", "#009E73", "s"),
    "xgboost": ("XGBoost", "#D55E00", "^"),
    "catboost": ("CatBoost", "#CC79A7", "D"),
}
ERROR_UNIT = 1e-4
BEESWARM_ROWS = 8
BEESWARM_BINS = 60


def matched_curves(runs: pd.DataFrame) -> Figure:
    """Draw Figure 2: each family's mean error and its standard deviation over the splits."""
    figure, all_axes = panels("(a) Joint", f"(b) {RATE_LABELS['gamma1']}", f"(c) {RATE_LABELS['gammaphi']}")
    matched = runs[runs["grid"] == "matched"]
    for axes, target in zip(all_axes, ("joint", *TARGETS), strict=True):
        for position, (family, (label, colour, marker)) in enumerate(STYLES.items()):
            rows = matched[matched["family"] == family]
            errors = (rows[f"{target}_mae"] / ERROR_UNIT).groupby(rows["k"])
            mean = errors.mean()
            budgets = mean.index + 4 * (position - 1.5)  # keeps the error bars apart
            axes.errorbar(
                budgets, mean, errors.std(), label=label, color=colour, marker=marker, ms=4, capsize=2
            )
        axes.set(xlabel="Retained modes k", xticks=FULL.matched_budgets, ylim=(0, None))
    all_axes[0].set_ylabel(r"Test MAE / $10^{-4}$, mean ± SD")
    all_axes[0].legend(frameon=False, loc="lower right")
    return figure


def drawn_error_bars(figure: Figure) -> pd.DataFrame:
    """Read the markers and the bars of the joint panel back from the drawn figure."""
    families = {label: family for family, (label, _, _) in STYLES.items()}
    rows = []
    for curve in figure.axes[0].containers:
        _, _, (bars,) = curve
        for k, ((_, low), (_, high)) in zip(FULL.matched_budgets, bars.get_segments(), strict=True):
            centre, half_length = (high + low) / 2 * ERROR_UNIT, (high - low) / 2 * ERROR_UNIT
            family = families[str(curve.get_label())]
            rows.append({"family": family, "k": k, "centre": centre, "half_length": half_length})
    return pd.DataFrame(rows)


def swarm_offsets(values: np.ndarray, extent: tuple[float, float]) -> np.ndarray:
    """Stack the points of each bin outwards from the line, on alternate sides."""
    bins = pd.Series(np.digitize(values, np.linspace(*extent, BEESWARM_BINS)))
    place = bins.groupby(bins).cumcount().to_numpy()
    offsets = np.ceil(place / 2) * (-1) ** place
    return np.asarray(0.4 * offsets / max(1, np.abs(offsets).max()))


def beeswarms(shap: pd.DataFrame, importances: pd.DataFrame, features: pd.DataFrame) -> Figure:
    """Draw the SHAP values of each target's leading coordinates."""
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
    """Draw AutoGluon's test errors over the rate plane."""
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
