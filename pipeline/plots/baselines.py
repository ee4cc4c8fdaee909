"""Figure 4."""

from matplotlib.figure import Figure

from pipeline.plots.style import RATE_LABELS, error_curve, panels
from pipeline.storage.files import ARTIFACTS, read_table


def baselines_beside_autogluon() -> Figure:
    """Draw the errors of the simple baselines and of AutoGluon against the budget."""
    figure, (joint, by_target) = panels("(a) Joint error", "(b) Error by rate")
    baselines = read_table(ARTIFACTS / "baselines" / "runs.csv")
    autogluon = read_table(ARTIFACTS / "learners" / "runs.csv").query("family == 'autogluon'")
    for (model, runs), marker in zip(baselines.groupby("model", sort=False), "os^", strict=True):
        error_curve(joint, runs, "k", "joint_mae", model.replace("_", " "), marker)
    error_curve(joint, autogluon, "k", "joint_mae", "AutoGluon", "D")

    for (target, label), marker in zip(RATE_LABELS.items(), "so", strict=True):
        error_curve(by_target, autogluon, "k", f"{target}_mae", f"AutoGluon {label}", marker)
    ridge = baselines[baselines.model == "ridge"]
    error_curve(by_target, ridge, "k", "gammaphi_mae", f"ridge {RATE_LABELS['gammaphi']}", "^")
    slowest_gap = read_table(ARTIFACTS / "baselines" / "one_coordinate.csv").gamma1_mae.mean()
    by_target.axhline(slowest_gap, color="grey", linestyle="--", label=f"$-a_1$ as {RATE_LABELS['gamma1']}")
    for panel in (joint, by_target):
        panel.set(xlabel="retained modes k", ylabel="MAE")
    joint.legend(loc=(0.21, 0.14), fontsize="small")
    by_target.legend(loc="lower left", fontsize="small")
    return figure
