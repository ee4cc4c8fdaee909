"""Figures 1e, 1f, 3, 5 and 6."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pipeline.fitting.holdouts import holdout_regions
from pipeline.physics.protocol import QUBITS, RATE_INTERVAL, TARGETS, rate_pairs
from pipeline.plots.style import RATE_LABELS, error_curve, panels, save
from pipeline.storage.files import ARTIFACTS, read_table
from pipeline.storage.spectra import load_spectrum

MARKERS = dict(zip(TARGETS, "so", strict=True))
TRAJECTORY_COORDINATES = (1, 13, 22, 42, 64)
SLICE_PAIRS = 70
BAR_WIDTH = 0.38


def recovery_onsets() -> None:
    figure, (panel,) = panels(f"(e) Held-out error, n = {QUBITS}")
    errors, onsets = (
        read_table(ARTIFACTS / "scans" / name).query(f"n == {QUBITS}")
        for name in ("thresholds.csv", "onsets.csv")
    )
    for target, label in RATE_LABELS.items():
        k_star = onsets[onsets.target == target].k_star.max()
        error_curve(
            panel, errors[errors.target == target], "k", "mae", f"{label}, $k^*$ = {k_star}", MARKERS[target]
        )
    panel.axhline(onsets.cutoff.max(), color="grey", linestyle="--", label="cutoff")
    panel.set(xlabel="retained modes k", ylabel="MAE")
    panel.legend(loc=(0.25, 0.42))
    save(figure, "figure-1e")


def thresholds_by_size() -> None:
    figure, (panel,) = panels("(f) Thresholds and their lower bounds")
    sizes = read_table(ARTIFACTS / "scans" / "onsets.csv").groupby(["target", "n"]).max()
    for target, formula in zip(TARGETS, ("2n + 1", "$2^n$"), strict=True):
        rows = sizes.loc[target]
        (points,) = panel.plot(rows.k_star, MARKERS[target], fillstyle="none", label=RATE_LABELS[target])
        panel.plot(rows.lower_bound, "--", color=points.get_color(), label=formula)
    panel.set(xlabel="qubits n", ylabel="$k^*$", xticks=rows.index, ylim=(0, 90))
    panel.legend(loc="upper right", ncols=2, fontsize="small", columnspacing=0.6, handlelength=1.3)

    inset = panel.inset_axes((0.13, 0.57, 0.42, 0.38))
    fields = (
        read_table(ARTIFACTS / "field" / "onsets.csv").query("target == 'gammaphi'").groupby("field").max()
    )
    positions, reached = np.arange(len(fields)), fields.k_star.notna()
    inset.plot(positions[reached], fields.k_star[reached], "o", color="C1", markersize=4)
    inset.plot(
        positions[~reached], fields.k_scanned[~reached], "^", color="grey", markersize=4, label="not reached"
    )
    inset.set_xticks(positions, [f"{field:g}" for field in fields.index], rotation=40)
    inset.set_xlabel(f"field h, n = {fields.n.max()}", fontsize=7, labelpad=0)
    inset.set_ylim(0, 40)
    inset.tick_params(labelsize=7, pad=1)
    inset.legend(fontsize=7, loc="lower right", frameon=False)
    save(figure, "figure-1f")


def trajectories() -> None:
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
    save(figure, "figure-3")


def error_bars(panel: Axes, runs: pd.DataFrame, category: str) -> None:
    means = runs.pivot_table("joint_mae", category, "model", sort=False)
    for offset, (model, hatch) in enumerate(zip(means, ("", "//"), strict=False)):
        panel.bar(
            np.arange(len(means)) + offset * BAR_WIDTH, means[model], BAR_WIDTH, hatch=hatch, label=model
        )
    centres = np.arange(len(means)) + (means.shape[1] - 1) * BAR_WIDTH / 2
    panel.set_xticks(centres, means.index.str.replace(" ", "\n"), fontsize="small")
    panel.set(yscale="log", ylabel="joint MAE", ylim=(means.min(axis=None) / 10, means.max(axis=None) * 30))
    panel.legend(ncols=2, loc="upper left")


def ablation_and_noise() -> None:
    figure, (ablation, noise) = panels("(a) Coordinates used", "(b) Noise on the test rows")
    error_bars(ablation, read_table(ARTIFACTS / "robustness" / "ablation.csv"), "coordinates")
    runs = read_table(ARTIFACTS / "robustness" / "noise.csv")
    for (model, rows), marker in zip(runs.groupby("model", sort=False), "os", strict=True):
        error_curve(noise, rows, "eta", "joint_mae", model, marker)
    noise.set(xlabel=r"relative noise $\eta$", ylabel="joint MAE")
    noise.legend()
    save(figure, "figure-5")


def unseen_regions() -> None:
    figure, (errors, plane) = panels("(a) Held-out regions", r"(b) The high-$\gamma_\phi$ region")
    error_bars(errors, read_table(ARTIFACTS / "robustness" / "holdout.csv"), "scheme")
    rates = rate_pairs()
    held = holdout_regions(rates)["high gammaphi"]
    plane.plot(*rates[~held].T, ".", markersize=3, label="trained on")
    plane.plot(*rates[held].T, "x", markersize=3, label="held out")
    plane.set(xlabel=RATE_LABELS["gamma1"], ylabel=RATE_LABELS["gammaphi"])
    plane.legend(loc="lower right", framealpha=1)
    save(figure, "figure-6")


def main() -> None:
    recovery_onsets()
    thresholds_by_size()
    trajectories()
    ablation_and_noise()
    unseen_regions()


if __name__ == "__main__":
    main()
