"""`audit` against pandas, on three sums over five million rows. Both must give the same sums."""

from __future__ import annotations

import json
import sys
import tempfile
from math import isclose
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv, parquet

from benchmarks.timing import AUDIT, interleaved, once, table_header, table_row

ROWS = 5_000_000
BATCH_ROWS = 500_000
REPEATS = 3
FILES = ("results.csv", "results.parquet")
# Each sum is of another column, and every value has all its 17 digits.
SOURCES = (
    "column: accuracy",
    "column: loss, where: {model: model3}",
    "column: seconds, where: {seed: {lt: 25}}",
)
PANDAS = """\
import sys, pandas
name, columns = sys.argv[1], ["model", "seed", "accuracy", "loss", "seconds"]
if name.endswith(".csv"):
    frame = pandas.read_csv(name, usecols=columns)
else:
    frame = pandas.read_parquet(name, columns=columns)
print(frame.accuracy.sum(), frame.loss[frame.model == "model3"].sum(), frame.seconds[frame.seed < 25].sum())
"""


def batch(start: int) -> pa.Table:
    """Some rows of the table."""
    generator = np.random.default_rng(start)
    return pa.table(
        {
            "run": np.arange(start, start + BATCH_ROWS),
            "model": np.char.add("model", generator.integers(10, size=BATCH_ROWS).astype(str)),
            "seed": generator.integers(50, size=BATCH_ROWS),
            "accuracy": generator.random(BATCH_ROWS),
            "loss": generator.exponential(size=BATCH_ROWS),
            "seconds": generator.uniform(1, 1000, BATCH_ROWS),
            "memory": generator.uniform(100, 9000, BATCH_ROWS).round(6),
        }
    )


def generate(folder: Path) -> None:
    """Writes the table in both formats, unless the folder has it already."""
    if all((folder / name).exists() for name in FILES):
        return
    (folder / "claims").mkdir(parents=True, exist_ok=True)
    schema, unquoted = batch(0).schema, csv.WriteOptions(quoting_style="none")
    with (
        csv.CSVWriter(folder / FILES[0], schema, write_options=unquoted) as as_text,
        parquet.ParquetWriter(folder / FILES[1], schema) as as_parquet,
    ):
        for rows in map(batch, range(0, ROWS, BATCH_ROWS)):
            as_text.write(rows)
            as_parquet.write(rows)


def measure(folder: Path, name: str) -> None:
    """Claims the sums that pandas gives, and times both."""
    pandas = [sys.executable, "-c", PANDAS, name]
    sums = list(map(float, once(pandas, folder).output.split()))
    claims = [
        f"  - {{id: c{number}, says: A sum, printed: {value:.1f},\n"
        f"     source: {{artifact: {name}, {keys}, reduce: sum}}}}\n"
        for number, (value, keys) in enumerate(zip(sums, SOURCES, strict=True))
    ]
    (folder / "claims/sums.yaml").write_text("claims:\n" + "".join(claims))
    results = json.loads(once([AUDIT, "run", "--format", "json"], folder).output)["claims"]
    for result, value in zip(results, sums, strict=True):
        if result["verdict"] != "verified" or not isclose(result["observed"], value, rel_tol=1e-12):
            raise SystemExit(f"pandas gives {value}, and audit {result}.")
    theirs, ours = interleaved([pandas, [AUDIT, "run"]], folder, REPEATS)
    size = (folder / name).stat().st_size / 1e6
    times = (f"{theirs.seconds:.2f} s", f"{ours.seconds:.2f} s", f"{ours.seconds / theirs.seconds:.1f}")
    memory = (f"{theirs.megabytes:.0f} MB", f"{ours.megabytes:.0f} MB")
    table_row([f"{name}, {size:.0f} MB", *times, f"{ours.cpu / theirs.cpu:.1f}", *memory])


def main() -> None:
    """A folder may be given, in which the files are kept for the next time."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        generate(folder)
        table_header(
            "File",
            "pandas",
            "audit",
            "Ratio",
            "Ratio of CPU time",
            "Peak memory, pandas",
            "Peak memory, audit",
        )
        for name in FILES:
            measure(folder, name)


if __name__ == "__main__":
    main()
