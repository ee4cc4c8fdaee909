"""Writing artifacts whole or not at all, and reading them back without losing a bit."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

ARTIFACTS = Path("artifacts")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which takes the place of `path` on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_table(path: Path, table: pd.DataFrame) -> None:
    """Write CSV, compressed if the name says so."""
    flags = {name: table[name].map({True: "true", False: "false"}) for name in table.select_dtypes(bool)}
    with replacing(path) as scratch:
        table.assign(**flags).to_csv(scratch, index=False, lineterminator="\n")


def write_json(path: Path, record: Mapping[str, object]) -> None:
    """Write JSON, with NumPy's values as plain ones."""
    text = json.dumps(record, indent=2, allow_nan=False, default=lambda value: value.tolist())
    with replacing(path) as scratch:
        scratch.write_text(text + "\n", encoding="utf-8", newline="\n")


def read_table(path: Path) -> pd.DataFrame:
    """Read a table that a stage wrote."""
    return pd.read_csv(path)
