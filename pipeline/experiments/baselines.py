"""Least squares, ridge, the forest and the one-coordinate estimator at every budget (II.1, Figure 4)."""

from itertools import chain, product

import numpy as np
import pandas as pd

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, fit_and_score, forest, least_squares, ridge
from pipeline.fitting.partitions import benchmark_partition
from pipeline.parallel import map_on_cores
from pipeline.physics.coordinates import predictors, quantize
from pipeline.physics.protocol import BUDGETS, SPLIT_SEEDS, Complexes, Floats, rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import load_spectrum


def one_coordinate(rates: Floats, leading: Floats, seed: int) -> dict[str, float]:
    """Score minus the first real coordinate as an estimate of gamma1."""
    *_, test = benchmark_partition(len(rates), seed)
    error = np.abs(-leading - rates[:, 0])
    exact = error <= np.spacing(rates[:, 0].astype(np.float32))
    return {
        "seed": seed,
        "gamma1_mae": error[test].mean(),
        "test_rows": len(test),
        "exact_rows": exact[test].sum(),
    }


def without_quantization(rates: Floats, modes: Complexes, seed: int) -> list[dict[str, object]]:
    """Fit the linear models on double-precision predictors, to see which errors storage explains (IV.5)."""
    train, _, test = benchmark_partition(len(rates), seed)
    kept = modes[:, :DIAGNOSTIC_BUDGET]
    features = np.hstack([kept.real, kept.imag])
    return [
        {
            "model": name,
            "k": DIAGNOSTIC_BUDGET,
            "seed": seed,
            **fit_and_score(model, features, rates, train, test),
        }
        for name, model in {"least_squares": least_squares(), "ridge": ridge()}.items()
    ]


def main() -> None:
    rates, modes = rate_pairs(), load_spectrum()

    def run(job: tuple[int, int]) -> list[dict[str, object]]:
        k, seed = job
        train, _, test = benchmark_partition(len(rates), seed)
        features = predictors(modes[:, :k])
        return [
            {"model": name, "k": k, "seed": seed, **fit_and_score(model, features, rates, train, test)}
            for name, model in {
                "least_squares": least_squares(),
                "ridge": ridge(),
                "forest": forest(seed),
            }.items()
        ]

    runs = map_on_cores(run, list(product(BUDGETS, SPLIT_SEEDS)), "baselines")
    folder = ARTIFACTS / "baselines"
    write_table(folder / "runs.csv", pd.DataFrame(chain(*runs)))
    unquantized = map_on_cores(
        lambda seed: without_quantization(rates, modes, seed), SPLIT_SEEDS, "unquantized"
    )
    write_table(folder / "unquantized.csv", pd.DataFrame(chain(*unquantized)))
    leading = quantize(modes[:, 0].real)
    write_table(
        folder / "one_coordinate.csv",
        pd.DataFrame(one_coordinate(rates, leading, seed) for seed in SPLIT_SEEDS),
    )


if __name__ == "__main__":
    main()
