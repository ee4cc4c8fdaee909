"""The linear baselines under each of OpenBLAS's x86 kernels, as other processors would compute them.

It needs a processor with AVX-512, which can run them all.
"""

from functools import partial

import numpy as np
import pandas as pd
from threadpoolctl import ThreadpoolController

from pipeline.fitting.estimators import DIAGNOSTIC_BUDGET, errors, forest
from pipeline.fitting.partitions import benchmark_partition
from pipeline.fitting.readings import PredictorTables, all_readings, predictor_tables
from pipeline.fitting.spreads import errors_by_budget, ridge_diagnostics
from pipeline.parallel import run_on_kernel
from pipeline.physics.protocol import SPLIT_SEEDS, Floats, rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table

KERNELS = ("Katmai", "Nehalem", "Sandybridge", "Haswell", "SkylakeX")
FOLDER = ARTIFACTS / "spread"


def measure(kernel: str, tables: PredictorTables, forest_errors: Floats) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Measure the main reading of both models, in a process that has loaded the kernel."""
    libraries = ThreadpoolController().select(user_api="blas").info()
    if {library.get("architecture") for library in libraries} != {kernel}:
        raise SystemExit(f"error: OpenBLAS does not run its {kernel} kernel on this machine")
    rates = rate_pairs()
    plain, ridge = all_readings(tables, "least_squares")[0], all_readings(tables, "ridge")[0]
    by_budget = errors_by_budget([plain, ridge], rates)
    diagnostics = ridge_diagnostics([ridge], rates, forest_errors)
    return by_budget.assign(kernel=kernel), diagnostics.assign(kernel=kernel)


def clean_forest_error(features: Floats, rates: Floats, seed: int) -> float:
    """Refit the noise scan's forest. Reading its artifact would make this stage stale elsewhere."""
    train, _, test = benchmark_partition(len(rates), seed)
    model = forest(seed).fit(features[train], rates[train])
    return errors(model.predict(features[test]), rates[test])["joint_mae"]


def main() -> None:
    rates = rate_pairs()
    tables = predictor_tables(rates)
    features = all_readings(tables, "ridge")[0].features(DIAGNOSTIC_BUDGET)
    forest_errors = np.array([clean_forest_error(features, rates, seed) for seed in SPLIT_SEEDS])
    results = [run_on_kernel(kernel, partial(measure, kernel, tables, forest_errors)) for kernel in KERNELS]
    by_budget, diagnostics = zip(*results, strict=True)
    write_table(FOLDER / "errors_by_kernel.csv", pd.concat(by_budget))
    write_table(FOLDER / "diagnostics_by_kernel.csv", pd.concat(diagnostics))


if __name__ == "__main__":
    main()
