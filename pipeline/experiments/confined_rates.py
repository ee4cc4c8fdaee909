"""The threshold scan on the rate pairs that lie below a crossover, which section III says is O(n)."""

import pandas as pd

from pipeline.fitting.threshold import SCANNED_BUDGETS, held_out_errors, onsets
from pipeline.physics.coordinates import quantize
from pipeline.physics.protocol import rate_pairs
from pipeline.storage.files import ARTIFACTS, read_table, write_table
from pipeline.storage.spectra import load_spectrum


def main() -> None:
    rates = rate_pairs()
    crossovers = read_table(ARTIFACTS / "bounds" / "crossover.csv").set_index("n")
    scans = []
    for n, k in SCANNED_BUDGETS.items():
        real_parts = quantize(load_spectrum(n, k).real)
        for ceiling in ("upper_ratio", "lower_ratio"):
            kept = rates[:, 1] / rates[:, 0] < crossovers.loc[n, ceiling]
            scans.append(held_out_errors(rates[kept], real_parts[kept], n=n, below=ceiling, pairs=kept.sum()))
    write_table(ARTIFACTS / "bounds" / "confined_onsets.csv", onsets(pd.concat(scans)))


if __name__ == "__main__":
    main()
