"""What the data sets and partitions hold, and whether the learners' table is current (IV.5 to IV.8)."""

from itertools import combinations

import numpy as np
import pandas as pd

from pipeline.fitting.partitions import benchmark_partition, scan_partition
from pipeline.physics.coordinates import STORAGE, column_names, quantize
from pipeline.physics.protocol import (
    BUDGETS,
    MATCHED_BUDGETS,
    QUBITS,
    RATE_INTERVAL,
    RATE_SEED,
    SPLIT_SEEDS,
    TARGETS,
    Complexes,
    Floats,
    rate_pairs,
)
from pipeline.physics.routes import slow_spectrum
from pipeline.storage.dataset import dataset_table
from pipeline.storage.files import ARTIFACTS, read_table, write_json, write_table

TYPICAL_COORDINATE = 0.05


def describe_dataset(table: pd.DataFrame, largest: pd.DataFrame) -> dict[str, object]:
    """Give one budget's sizes, and count where it differs from the largest budget's table."""
    rates, features = table[list(TARGETS)], table.filter(like="eig_")
    k = table.k.iloc[0]
    return {
        **{name: table[name].iloc[0] for name in ("k", "n", "omega", "J")},
        "grid": "matched" if k in MATCHED_BUDGETS else "low",
        "rows": len(table),
        "unique_pairs": len(rates.drop_duplicates()),
        "predictors": features.shape[1],
        "rate_min": rates.to_numpy().min(),
        "rate_max": rates.to_numpy().max(),
        "rates_unlike_largest": (rates != largest[rates.columns]).to_numpy().sum(),
        "predictors_unlike_largest": (features != largest[features.columns]).to_numpy().sum(),
        "predictors_changed_by_storage": (quantize(features.to_numpy()) != features.to_numpy()).sum(),
        "rates_changed_by_storage": (quantize(rates.to_numpy()) != rates.to_numpy()).sum(),
    }


def describe_partitions(samples: int, seed: int) -> dict[str, int]:
    """Give the sizes of one split's parts, and their overlaps."""
    train, validation, test = benchmark_partition(samples, seed)
    scan_train, scan_test = scan_partition(samples, seed)
    others = [benchmark_partition(samples, other)[2] for other in SPLIT_SEEDS if other != seed]
    return {
        "seed": seed,
        "samples": samples,
        "train": len(train),
        "validation": len(validation),
        "test": len(test),
        "scan_train": len(scan_train),
        "scan_test": len(scan_test),
        "rows_in_two_parts": sum(
            len(np.intersect1d(*parts)) for parts in combinations((train, validation, test), 2)
        ),
        "test_rows_shared_with_other_seeds": np.isin(test, np.concatenate(others)).sum(),
    }


def describe_protocol(table: pd.DataFrame, rates: Floats) -> dict[str, object]:
    """Read the layout and the storage precision back from a table."""
    features = table.filter(like="eig_")
    real = table.filter(like="eig_real_")
    return {
        "rate_seed": RATE_SEED,
        "rate_interval": RATE_INTERVAL,
        "targets": rates.shape[1],
        "metadata_columns": " ".join(table.columns.difference(features.columns, sort=False)),
        "first_predictors": f"{features.columns[0]} {features.columns[real.shape[1]]}",
        "index_digits": len(features.columns[0].rpartition("_")[2]),
        "stored_bits": np.finfo(STORAGE).bits,
        "read_back_bits": np.finfo(features.to_numpy().dtype).bits,
        "typical_coordinate": TYPICAL_COORDINATE,
        "spacing_at_typical_coordinate": float(np.spacing(STORAGE(TYPICAL_COORDINATE))),
        "coordinate_quartiles": np.quantile(-real.to_numpy()[:, : min(MATCHED_BUDGETS)], [0.25, 0.5, 0.75]),
    }


def describe_order(modes: Complexes) -> dict[str, object]:
    """Count the neighbouring modes that break either sort key, and those that the second key orders."""
    real_steps, imag_steps = np.diff(modes.real), np.diff(modes.imag)
    tied = real_steps == 0
    return {
        "rising_real_parts": (real_steps > 0).sum(),
        "ties_with_rising_imaginary_parts": (tied & (imag_steps > 0)).sum(),
        "ties_with_falling_imaginary_parts": (tied & (imag_steps < 0)).sum(),
    }


def compare_with_learners(fresh: pd.DataFrame) -> dict[str, object]:
    """Compare the committed table with today's code, but for the imaginary parts, which last bits decide."""
    stored = read_table(ARTIFACTS / "learners" / "features.csv.xz")
    real = column_names("real", max(BUDGETS))
    moved = sum(
        (stored[f"split_{seed}"].iloc[rows] != role).sum()
        for seed in SPLIT_SEEDS
        for role, rows in zip(
            ("train", "validation", "test"), benchmark_partition(len(fresh), seed), strict=True
        )
    )
    return {
        "real_part_deviation": np.abs(stored[real] - fresh[real]).to_numpy().max(),
        "rate_deviation": np.abs(stored[list(TARGETS)] - fresh[list(TARGETS)]).to_numpy().max(),
        "rows_in_another_part": moved,
    }


def main() -> None:
    # Each budget is generated on its own, as in the paper, so that the prefix check can fail.
    rates = rate_pairs()
    spectra = [slow_spectrum(QUBITS, 0.0, rates, k) for k in BUDGETS]
    tables = [dataset_table(QUBITS, rates, modes) for modes in spectra]
    largest, folder = tables[-1], ARTIFACTS / "validation"
    write_table(folder / "datasets.csv", pd.DataFrame(describe_dataset(table, largest) for table in tables))
    write_table(
        folder / "partitions.csv",
        pd.DataFrame(describe_partitions(len(largest), seed) for seed in SPLIT_SEEDS),
    )
    write_json(folder / "protocol.json", describe_protocol(largest, rates) | describe_order(spectra[-1]))
    write_json(folder / "learner_features.json", compare_with_learners(largest))


if __name__ == "__main__":
    main()
