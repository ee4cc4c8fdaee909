"""Feature ablation, spectral noise and unseen rate regions (II.5, Figures 5 and 6, IV.9)."""

from collections.abc import Callable
from itertools import chain, product

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import (
    DIAGNOSTIC_BUDGET,
    Estimator,
    errors,
    fit_and_score,
    forest,
    least_squares,
    ridge,
)
from pipeline.fitting.holdouts import boundary_region, holdout_regions, split_by_region
from pipeline.fitting.partitions import benchmark_partition
from pipeline.parallel import map_on_cores, run_on_kernel
from pipeline.physics.coordinates import STORAGE, predictors, rank
from pipeline.physics.protocol import SPLIT_SEEDS, Floats, rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import load_spectrum

# One kernel on every x86 processor, or ridge's errors under noise would drift in their third digit.
KERNEL = "Haswell"
NOISE_SCALES = (0.0, 1e-2, 5e-2, 1e-1)
MARGINS = (0.025, 0.05, 0.075, 0.1, 0.125, 0.15, 0.175, 0.2)
MODELS: dict[str, Callable[[int], Estimator]] = {
    "ridge": lambda seed: ridge(),
    "forest": forest,
    "least_squares": lambda seed: least_squares(),
}

Rows = list[dict[str, object]]


def ablation(features: Floats, rates: Floats, name: str, seed: int) -> Rows:
    """Fit on all the columns, on the real ones and on the imaginary ones."""
    train, _, test = benchmark_partition(len(rates), seed)
    real, imag = np.hsplit(features, 2)
    return [
        {"coordinates": part, **fit_and_score(MODELS[name](seed), columns, rates, train, test)}
        for part, columns in {"both": features, "real": real, "imaginary": imag}.items()
    ]


def noise(features: Floats, rates: Floats, name: str, seed: int) -> Rows:
    """Fit on clean rows, then add Gaussian noise to the test rows, in units of each column's spread."""
    train, _, test = benchmark_partition(len(rates), seed)
    # Repeated columns stay in here: each gets noise of its own.
    model = MODELS[name](seed).fit(features[train], rates[train])
    unit = features[train].std(axis=0) * np.random.default_rng(seed).standard_normal(features[test].shape)
    return [
        {"eta": eta, **errors(model.predict(features[test] + eta * unit), rates[test])}
        for eta in NOISE_SCALES
    ]


def holdout(features: Floats, rates: Floats, name: str, seed: int) -> Rows:
    """Test on a random split, and on each region that is kept out of training."""
    train, _, test = benchmark_partition(len(rates), seed)
    splits = {"random split": (train, test)} | {
        scheme: split_by_region(held) for scheme, held in holdout_regions(rates).items()
    }
    return [
        {"scheme": scheme, **fit_and_score(MODELS[name](seed), features, rates, *rows)}
        for scheme, rows in splits.items()
    ]


def boundary_margin(features: Floats, rates: Floats, margin: float) -> Rows:
    """Hold out a margin, and record what training then misses, with and without the imaginary columns."""
    train, test = split_by_region(boundary_region(rates, margin))
    real = features[:, :DIAGNOSTIC_BUDGET]
    coherence_is_slowest = rates[:, 1] < rates[:, 0] / 4
    labels = {
        "k": DIAGNOSTIC_BUDGET,
        "margin": margin,
        "coherences_first_in_training": coherence_is_slowest[train].sum(),
        "unseen_directions": rank(real, STORAGE) - rank(real[train], STORAGE),
    }
    return [
        {
            "model": name,
            **labels,
            **fit_and_score(model, features, rates, train, test),
            "real_only_mae": fit_and_score(model, real, rates, train, test)["joint_mae"],
        }
        for name, model in {"least_squares": least_squares(), "ridge": ridge()}.items()
    ]


def main() -> None:
    rates, features = rate_pairs(), predictors(load_spectrum(k=DIAGNOSTIC_BUDGET))
    jobs = [
        *product((noise, holdout), ("ridge", "forest"), SPLIT_SEEDS),
        *product([ablation], ("ridge", "least_squares"), SPLIT_SEEDS),
    ]
    results = map_on_cores(lambda job: job[0](features, rates, *job[1:]), jobs, "robustness")
    tables: dict[str, Rows] = {}
    for (experiment, name, seed), rows in zip(jobs, results, strict=True):
        labels = {"model": name, "k": DIAGNOSTIC_BUDGET, "seed": seed}
        tables.setdefault(experiment.__name__, []).extend(labels | row for row in rows)
    for name, rows in tables.items():
        write_table(ARTIFACTS / "robustness" / f"{name}.csv", pd.DataFrame(rows))
    sweep = map_on_cores(lambda margin: boundary_margin(features, rates, margin), MARGINS, "margins")
    write_table(ARTIFACTS / "robustness" / "boundary_margins.csv", pd.DataFrame(chain(*sweep)))


if __name__ == "__main__":
    run_on_kernel(KERNEL, main)
