"""The paper's CSV layout, written and read (IV.5, IV.6)."""

import csv
import gzip
import lzma
import math
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

import numpy as np
import pandas as pd

from pipeline.physics.coordinates import column_names, predictor_table
from pipeline.physics.protocol import COUPLING, OMEGA, TARGETS, Complexes, Floats

OPENERS: dict[str, Callable[..., TextIO]] = {".gz": gzip.open, ".xz": lzma.open}
DELIMITERS = ",;\t|"
REAL_PREFIX = "eig_real_"


def dataset_table(n: int, rates: Floats, modes: Complexes) -> pd.DataFrame:
    """Lay out the targets, the provenance fields and the predictors."""
    table = predictor_table(rates, modes)
    provenance = {"k": modes.shape[1], "n": n, "omega": OMEGA, "J": COUPLING}
    for position, (name, value) in enumerate(provenance.items(), start=len(TARGETS)):
        table.insert(position, name, value)
    return table


def read_dataset(path: Path) -> tuple[Floats, Floats]:
    """Return a file's rate pairs and its real coordinates, each digit as written."""
    try:
        with OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig", newline="") as file:
            values = np.array(list(_rows(path, file)), ndmin=2)
    except UnicodeDecodeError as error:
        raise ValueError(f"{path}: not UTF-8 text ({error.reason}); save it as 'CSV UTF-8'") from error
    except (csv.Error, EOFError, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise ValueError(f"{path}: damaged file: {error}") from error
    if not values.size:
        raise ValueError(f"{path}: no rows below the header")
    return values[:, : len(TARGETS)], values[:, len(TARGETS) :]


def _rows(path: Path, lines: Iterator[str]) -> Iterator[list[float]]:
    # Titles and comments may stand above the header.
    headers = ((number, line) for number, line in enumerate(lines) if REAL_PREFIX in line.lower())
    skipped, header = next(headers, (0, ""))
    if not header:
        raise ValueError(
            f"{path}: no header with an {REAL_PREFIX}000 column; `spectra` writes the layout needed"
        )
    delimiter = max(DELIMITERS, key=header.count)
    reader = csv.reader(chain([header], lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    names = [name.strip().lower() for name in next(reader)]
    wanted = _needed_columns(f"{path}:{skipped + 1}", names)
    for cells in reader:
        if not "".join(cells).strip() or cells[0].startswith("#"):
            continue
        place = f"{path}:{skipped + reader.line_num}"
        if _width(cells) > _width(names) or len(cells) < _width(names):
            raise ValueError(f"{place}: {len(cells)} cells, but the header has {_width(names)}")
        # Where commas do not separate cells, they can only mark decimals: every value is below 1000.
        yield [_number(place, names[column], cells[column], delimiter != ",") for column in wanted]


def _width(cells: list[str]) -> int:
    """Count the cells, leaving out the empty ones that spreadsheets add on the right."""
    return next(index + 1 for index in reversed(range(len(cells))) if cells[index].strip())


def _needed_columns(place: str, names: list[str]) -> list[int]:
    needed = [
        *TARGETS,
        *column_names("real", max(1, len({name for name in names if name.startswith(REAL_PREFIX)}))),
    ]
    for name in needed:
        if names.count(name) != 1:
            problem = "repeats the column" if name in names else "lacks the column"
            raise ValueError(f"{place}: the header {problem} {name}")
    return [names.index(name) for name in needed]


def _number(place: str, column: str, cell: str, decimal_comma: bool) -> float:
    text = cell.replace("\N{MINUS SIGN}", "-")
    try:
        value = float(text.replace(",", ".") if decimal_comma else text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError(f"{place}: {column} holds {cell!r}, which is not a finite number")
    return value
