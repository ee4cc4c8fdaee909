"""Figures 1e, 1f, 3, 5 and 6."""

from pipeline.plots.diagnostics import ablation_and_noise, trajectories, unseen_regions
from pipeline.plots.style import save
from pipeline.plots.thresholds import recovery_onsets, thresholds_by_size


def main() -> None:
    save(recovery_onsets(), "figure-1e")
    save(thresholds_by_size(), "figure-1f")
    save(trajectories(), "figure-3")
    save(ablation_and_noise(), "figure-5")
    save(unseen_regions(), "figure-6")


if __name__ == "__main__":
    main()
