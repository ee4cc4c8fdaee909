"""The paper's CSV layout, written and read (IV.5, IV.6)."""

import gzip
import io
import lzma
from collections.abc import Callable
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
    cells = _read_cells(path)
    cells = cells[_needed_columns(path, list(cells.columns))]
    numbers = cells.apply(pd.to_numeric, errors="coerce").to_numpy(dtype=float)
    if not np.isfinite(numbers).all():
        row, column = np.argwhere(~np.isfinite(numbers))[0]
        raise ValueError(
            f"{path}:{cells.index[row]}: {cells.columns[column]} holds {cells.iat[row, column]!r}, "
            "which is not a finite number"
        )
    # Unlike `to_numeric`, this conversion rounds correctly.
    values = cells.to_numpy().astype(float)
    return values[:, : len(TARGETS)], values[:, len(TARGETS) :]


def _read_cells(path: Path) -> pd.DataFrame:
    """Return the rows below the header as text, labelled by their line numbers."""
    try:
        with OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8-sig") as file:
            lines = file.read().replace("\N{MINUS SIGN}", "-").split("\n")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path}: not UTF-8 text ({error.reason}); save it as 'CSV UTF-8'") from error
    except (EOFError, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise ValueError(f"{path}: damaged file: {error}") from error

    # Titles and comments may stand above the header.
    above = next((index for index, line in enumerate(lines) if REAL_PREFIX in line.lower()), None)
    if above is None:
        raise ValueError(
            f"{path}: no header with an {REAL_PREFIX}000 column; `spectra` writes the layout needed"
        )
    delimiter = max(DELIMITERS, key=lines[above].count)
    # A full row that starts with # holds a spreadsheet's error, and is no comment.
    comments = {
        line
        for line in lines
        if line.startswith("#") and line.count(delimiter) < lines[above].count(delimiter)
    }
    # Comments leave blank lines, so that pandas counts lines as an editor does.
    text = "\n".join("" if line in comments else line for line in lines)
    try:
        table = pd.read_csv(
            io.StringIO(text),
            sep=delimiter,
            skiprows=above,
            header=None,
            dtype=str,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        raise ValueError(f"{path}: damaged file: {str(error).strip()}") from error
    table.index += above + 1
    table = table.fillna("").map(str.strip)
    cells = table.iloc[1:].set_axis(table.iloc[0].str.lower(), axis="columns")
    cells = cells[(cells != "").any(axis="columns")]
    if cells.empty:
        raise ValueError(f"{path}: no rows below the header")
    last_filled = cells.loc[:, (cells != "").any()].iloc[:, -1]
    cut_short = cells.index[last_filled == ""]
    if len(cut_short):
        raise ValueError(f"{path}:{cut_short[0]}: the row ends sooner than the others")
    # Within a cell, a comma can only mark decimals: every value is below 1000.
    return cells.map(lambda cell: cell.replace(",", "."))


def _needed_columns(path: Path, names: list[str]) -> list[str]:
    modes = len({name for name in names if name.startswith(REAL_PREFIX)})
    needed = [*TARGETS, *column_names("real", max(1, modes))]
    for name in needed:
        if name not in names:
            raise ValueError(f"{path}: the header lacks the column {name}")
        if names.count(name) > 1:
            raise ValueError(f"{path}: the header repeats the column {name}")
    return needed
