"""The pipeline by hand: `python -m pipeline spectra` and `python -m pipeline scan`."""

import argparse
import json
import math
import sys
from pathlib import Path

from pipeline.physics.protocol import MATCHED_BUDGETS, PAIRS, QUBITS, TEST_FRACTION, rate_pairs

BAD_INPUT = 2
INTERRUPTED = 130
FEWEST_ROWS = math.ceil(1 / TEST_FRACTION)


def count(text: str) -> int:
    """Read an option that must be a whole number of at least 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def finite_number(text: str) -> float:
    """Read an option that must be a finite number."""
    try:
        if math.isfinite(value := float(text)):
            return value
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a finite number")


def spectra(options: argparse.Namespace) -> None:
    """Write the slowest modes of each rate pair in the paper's layout."""
    # QuTiP and scikit-learn take a second each to import, so a command loads only what it uses.
    from pipeline.physics.routes import require_feasible, slow_spectrum
    from pipeline.storage.dataset import dataset_table
    from pipeline.storage.files import write_table

    n, field, output = options.n, options.field, options.output
    k = options.k or min(min(MATCHED_BUDGETS), 4 ** min(n, QUBITS) - 1)
    require_feasible(n, field, options.pairs, k)
    if output.exists() and not output.is_file():
        raise ValueError(f"{output}: not a regular file; give the name of a CSV file to write")
    if not output.parent.is_dir():
        raise ValueError(f"{output}: the folder {output.parent} does not exist")
    rates = rate_pairs(options.pairs)
    try:
        write_table(output, dataset_table(n, rates, slow_spectrum(n, field, rates, k)))
    except OSError as error:
        raise ValueError(f"{output}: cannot write: {error.strerror}") from error
    print(f"Wrote {output}: {options.pairs} rate pairs, {k} modes each, n={n}, h={field:g}")


def scan(options: argparse.Namespace) -> None:
    """Print the thresholds of a file in the paper's layout."""
    from pipeline.fitting.threshold import RECOVERY_CUTOFF, held_out_errors, onsets
    from pipeline.storage.dataset import read_dataset

    rates, real_parts = read_dataset(options.file)
    if len(rates) < FEWEST_ROWS:
        raise ValueError(
            f"{options.file}: a held-out set needs {FEWEST_ROWS} rows or more, and it has {len(rates)}"
        )
    table = onsets(held_out_errors(rates, real_parts))[["seed", "target", "k_star"]]
    if options.format == "json":
        print(json.dumps({"thresholds": table.to_dict("records")}, indent=2))
        return
    shown = table.k_star.astype("string").fillna(f">{real_parts.shape[1]}")
    print(
        f"Fewest real coordinates for a held-out MAE below {RECOVERY_CUTOFF:g}, from {len(rates)} rate pairs:"
    )
    print(
        table.assign(k_star=shown)
        .pivot(index="seed", columns="target", values="k_star")
        .reset_index()
        .to_string(index=False)
    )


def build_parser() -> argparse.ArgumentParser:
    """Define both commands and their options."""
    parser = argparse.ArgumentParser(
        prog="python -m pipeline", description="Compute Liouvillian spectra and scan them."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    write = commands.add_parser("spectra", help="write the slowest modes of each rate pair as CSV")
    write.add_argument("--n", type=count, default=QUBITS, help="qubits (default: %(default)s)")
    write.add_argument("--field", type=finite_number, default=0.0, help="transverse field h (default: 0)")
    write.add_argument(
        "--k", type=count, help=f"modes to keep (default: {min(MATCHED_BUDGETS)}, or all if there are fewer)"
    )
    write.add_argument("--pairs", type=count, default=PAIRS, help="rate pairs (default: %(default)s)")
    write.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the CSV file to write"
    )
    write.set_defaults(run=spectra)

    read = commands.add_parser("scan", help="find how many modes recover each rate")
    read.add_argument(
        "file", type=Path, metavar="FILE", help="a CSV file in the layout that `spectra` writes"
    )
    read.add_argument("--format", choices=("text", "json"), default="text", help="(default: %(default)s)")
    read.set_defaults(run=scan)
    return parser


def main() -> int:
    options = build_parser().parse_args()
    try:
        options.run(options)
    except ValueError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}"
    except MemoryError:
        message = "out of memory; lower --n, --k or --pairs"
    except KeyboardInterrupt:
        return INTERRUPTED
    else:
        return 0
    print(f"error: {message}", file=sys.stderr)
    return BAD_INPUT


if __name__ == "__main__":
    sys.exit(main())
