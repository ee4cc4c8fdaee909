"""The threshold scan at each system size, without a field (II.1 to II.3, IV.10)."""

import pandas as pd

from pipeline.fitting.threshold import SCANNED_BUDGETS, held_out_errors, onsets
from pipeline.physics.coordinates import quantize
from pipeline.physics.protocol import rate_pairs
from pipeline.storage.files import ARTIFACTS, write_table
from pipeline.storage.spectra import load_spectrum


def main() -> None:
    errors = pd.concat(
        held_out_errors(rate_pairs(), quantize(load_spectrum(n, k).real), n=n)
        for n, k in SCANNED_BUDGETS.items()
    )
    write_table(ARTIFACTS / "scans" / "thresholds.csv", errors)
    table = onsets(errors)
    # The derived requirements of II.2.
    table["lower_bound"] = (2 * table.n + 1).where(table.target == "gamma1", 2**table.n)
    table["excess_over_bound"] = table.k_star - table.lower_bound
    write_table(ARTIFACTS / "scans" / "onsets.csv", table)


if __name__ == "__main__":
    main()
