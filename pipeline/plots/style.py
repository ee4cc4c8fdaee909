"""What the figures share: labels, error curves, and small PNG files whose bytes depend only on the data."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pipeline.storage.files import ARTIFACTS, replacing

RATE_LABELS = {"gamma1": r"$\gamma_1$", "gammaphi": r"$\gamma_\phi$"}
PANEL_INCHES = (4.2, 3.3)
DOTS_PER_INCH = 90


def panels(*titles: str) -> tuple[Figure, list[Axes]]:
    """Make a figure with a row of titled panels."""
    width, height = PANEL_INCHES
    figure = Figure(figsize=(width * len(titles), height), layout="constrained")
    axes = [figure.add_subplot(1, len(titles), index + 1) for index in range(len(titles))]
    for panel, title in zip(axes, titles, strict=True):
        panel.set_title(title, loc="left", fontsize="medium")
    return figure, axes


def error_curve(panel: Axes, runs: pd.DataFrame, x: str, y: str, label: str, marker: str) -> None:
    """Draw the mean over the split seeds, on a logarithmic axis."""
    mean = runs.groupby(x)[y].mean()
    panel.semilogy(mean.index, mean, marker=marker, markersize=4, label=label)


def save(figure: Figure, name: str) -> None:
    """Write the figure among the artifacts."""
    with replacing(ARTIFACTS / "figures" / f"{name}.png") as scratch:
        figure.savefig(scratch, dpi=DOTS_PER_INCH, metadata={"Software": None}, pil_kwargs={"optimize": True})
