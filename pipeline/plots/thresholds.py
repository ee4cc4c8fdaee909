"""The panels of Figure 1 that show results."""

import numpy as np
from matplotlib.figure import Figure

from pipeline.physics.protocol import QUBITS, TARGETS
from pipeline.plots.style import RATE_LABELS, error_curve, panels
from pipeline.storage.files import ARTIFACTS, read_table

MARKERS = dict(zip(TARGETS, "so", strict=True))


def recovery_onsets() -> Figure:
    """Draw Figure 1e: the held-out errors against the budget."""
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
    return figure


def thresholds_by_size() -> Figure:
    """Draw Figure 1f: the thresholds against the size, and against the field."""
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
    return figure
