"""Figures 3, 5 and 6."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pipeline.fitting.holdouts import holdout_regions
from pipeline.physics.protocol import RATE_INTERVAL, TARGETS, rate_pairs
from pipeline.plots.style import RATE_LABELS, error_curve, panels
from pipeline.storage.files import ARTIFACTS, read_table
from pipeline.storage.spectra import load_spectrum

TRAJECTORY_COORDINATES = (1, 13, 22, 42, 64)
SLICE_PAIRS = 70
BAR_WIDTH = 0.38


def trajectories() -> Figure:
    """Draw Figure 3: sorted real parts along slices of the rate plane, and their ties."""
    figure, (*slices, ties) = panels(
        r"(a) Narrow slice in $\gamma_\phi$", r"(b) Narrow slice in $\gamma_1$", "(c) Adjacent ties"
    )
    rates, real = rate_pairs(), load_spectrum().real
    for varied, panel in enumerate(slices):
        rows = np.argsort(np.abs(rates[:, 1 - varied] - np.mean(RATE_INTERVAL)))[:SLICE_PAIRS]
        for index, marker in zip(TRAJECTORY_COORDINATES, "osv+x", strict=True):
            panel.plot(
                rates[rows, varied], real[rows, index - 1], marker, markersize=3, label=f"$a_{{{index}}}$"
            )
        panel.set(xlabel=RATE_LABELS[TARGETS[varied]], ylabel="sorted real part")
    slices[0].legend(ncols=2, fontsize="small")
    adjacent = read_table(ARTIFACTS / "degeneracy" / "adjacent.csv")
    ties.bar(adjacent["first"], adjacent.fraction_degenerate)
    ties.set(xlabel="m", ylabel=r"share of samples with $a_m \approx a_{m+1}$")
    return figure


def bar_chart(panel: Axes, runs: pd.DataFrame, category: str) -> None:
    """Draw each model's mean joint error in each category."""
    means = runs.pivot_table("joint_mae", category, "model", sort=False)
    for offset, (model, hatch) in enumerate(zip(means, ("", "//"), strict=False)):
        panel.bar(
            np.arange(len(means)) + offset * BAR_WIDTH,
            means[model],
            BAR_WIDTH,
            hatch=hatch,
            label=model.replace("_", " "),
        )
    centres = np.arange(len(means)) + (means.shape[1] - 1) * BAR_WIDTH / 2
    panel.set_xticks(centres, means.index.str.replace(" ", "\n"), fontsize="small")
    panel.set(yscale="log", ylabel="joint MAE", ylim=(means.min(axis=None) / 10, means.max(axis=None) * 30))
    panel.legend(ncols=2, loc="upper left")


def ablation_and_noise() -> Figure:
    """Draw Figure 5: the errors by the coordinates used, and by the noise."""
    figure, (ablation, noise) = panels("(a) Coordinates used", "(b) Noise on the test rows")
    bar_chart(ablation, read_table(ARTIFACTS / "robustness" / "ablation.csv"), "coordinates")
    runs = read_table(ARTIFACTS / "robustness" / "noise.csv")
    for (model, rows), marker in zip(runs.groupby("model", sort=False), "os", strict=True):
        error_curve(noise, rows, "eta", "joint_mae", model, marker)
    noise.set(xlabel=r"relative noise $\eta$", ylabel="joint MAE")
    noise.legend()
    return figure


def unseen_regions() -> Figure:
    """Draw Figure 6: the errors on held-out regions, and one such region."""
    figure, (errors, plane) = panels("(a) Held-out regions", r"(b) The high-$\gamma_\phi$ region")
    bar_chart(errors, read_table(ARTIFACTS / "robustness" / "holdout.csv"), "scheme")
    rates = rate_pairs()
    held = holdout_regions(rates)["high gammaphi"]
    plane.plot(*rates[~held].T, ".", markersize=3, label="trained on")
    plane.plot(*rates[held].T, "x", markersize=3, label="held out")
    plane.set(xlabel=RATE_LABELS["gamma1"], ylabel=RATE_LABELS["gammaphi"])
    plane.legend(loc="lower right", framealpha=1)
    return figure
