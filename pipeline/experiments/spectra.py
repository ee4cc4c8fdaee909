"""The slow spectra of every rate pair at each system size, without a field (IV.5, IV.10)."""

import numpy as np

from pipeline.physics.protocol import BUDGETS, rate_pairs
from pipeline.physics.routes import slow_spectrum
from pipeline.storage.files import replacing
from pipeline.storage.spectra import SIZES, spectrum_path


def main() -> None:
    for n in SIZES:
        modes = slow_spectrum(n, 0.0, rate_pairs(), min(max(BUDGETS), 4**n - 1))
        with replacing(spectrum_path(n)) as scratch:
            np.save(scratch, modes)


if __name__ == "__main__":
    main()
