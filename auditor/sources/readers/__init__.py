"""One module for each family of artifact formats.

A format is a line in `FORMATS`, and a module here with a class `Reader` that meets the protocol below. The
module is imported only when such a file is read.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from auditor.schema.source import Source
from auditor.sources.collecting import Spool
from auditor.sources.tables import Table
from auditor.support import files, limits, packing
from auditor.support.errors import FileError, SelectionError
from auditor.support.wording import listed


class Format(NamedTuple):
    """A family of files that one module reads."""

    module: str
    endings: tuple[str, ...]
    keys: tuple[str, ...]  # of a source, that say where to look in such a file
    most_bytes: int = limits.ARTIFACT_BYTES
    needs: tuple[str, str] | None = None  # a library, and the extra that installs it


_STREAMED = limits.STREAMED_BYTES
FORMATS = (
    Format(
        "delimited", (".csv", ".tsv", ".tab", ".txt", ".dat"), ("header", "delimiter", "row_names"), _STREAMED
    ),
    Format("documents", (".json",), ("pointer",)),
    Format("documents", (".yaml", ".yml", ".toml"), ("pointer",), limits.YAML_BYTES),
    Format("json_lines", (".jsonl", ".ndjson"), ("pointer",), _STREAMED),
    Format("workbooks", (".xlsx", ".xlsm"), ("sheet", "header"), needs=("openpyxl", "xlsx")),
    Format("parquet", (".parquet", ".pq"), (), _STREAMED),
    Format("arrays", (".npy", ".npz"), ("array", "index")),
    Format("hdf5", (".h5", ".hdf5", ".hdf"), ("array", "index"), _STREAMED, ("h5py", "hdf5")),
    Format("sqlite", (".sqlite", ".sqlite3", ".db"), ("table",), _STREAMED),
    Format("r_data", (".rds", ".rdata", ".rda"), ("table", "pointer"), needs=("rdata", "r")),
    Format("stata_spss", (".dta", ".sav", ".zsav"), (), needs=("pyreadstat", "stata")),
    Format("notebooks", (".ipynb",), ("pattern",)),
)
_LOG = Format("logs", (), ("pattern",))  # any other file that a source gives a pattern for
_BY_ENDING = {ending: entry for entry in FORMATS for ending in entry.endings}
_KEYS = sorted({key for entry in FORMATS for key in entry.keys})


class File(NamedTuple):
    """An artifact to be read, and what is known about the use that it will be put to."""

    name: str  # relative to the project root
    path: Path
    source: Source  # the first that reads it. All that share a reader agree on `decimal` and the like
    spool: Spool
    coming: Sequence[Source] | None = None  # all that are announced so far; none if any column may be needed
    bytes_in_all: int = 0  # with the other files of its glob

    def expected(self, names: Iterable[str]) -> set[str]:
        """Those of the columns that a pass over a large file should keep."""
        if self.coming is None:
            return set(names)
        named = {name.casefold() for source in self.coming for name in source.columns}
        return {name for name in names if name.casefold() in named}

    def text(self, most_bytes: int = limits.ARTIFACT_BYTES) -> str:
        """The whole file."""
        advice = ", or name its `encoding` in the source"
        return files.read_text(self.path, self.name, most_bytes, self.source.encoding, advice=advice)


class Reader(Protocol):
    """Made from a `File`. It raises FileError for a bad file, and SelectionError for a bad address."""

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        """The table that the source addresses. `wanted` are the columns that it names."""

    def addresses(self) -> Iterable[dict[str, Any]]:
        """For each table in the file, the keys of a source that address it."""


def ending_of(name: str) -> str:
    """In lower case, and without that of its compression."""
    name = name.lower().removesuffix(packing.packing_of(name))
    return name[name.rfind(".") :]


def format_of(name: str) -> Format | None:
    """By the ending of a file's name."""
    return _BY_ENDING.get(ending_of(name))


def _format_for(name: str, source: Source) -> Format:
    found = format_of(name)
    if source.pattern is not None and not (found and "pattern" in found.keys):
        return _LOG
    if found is None:
        raise FileError(
            f"{name} is in no format that is read: {listed(_BY_ENDING, 50)}. A log needs a `pattern`. "
            "Pickles are never read."
        )
    return found


def open_file(file: File) -> Reader:
    """The reader that a file's name, or its source's pattern, calls for."""
    files.check_readable(file.path, file.name, _STREAMED)
    found = _format_for(file.name, file.source)
    files.check_size(file.name, file.path.stat().st_size, found.most_bytes)
    if found.needs and not find_spec(found.needs[0]):
        library, extra = found.needs
        raise FileError(f"Reading {file.name} needs {library}. Install the extra claims-audit[{extra}].")
    reader: Reader = import_module(f"{__name__}.{found.module}").Reader(file)
    return reader


def require_fitting_keys(name: str, source: Source) -> None:
    """A key that a format has no use for would be ignored, which its author does not expect."""
    found = _format_for(name, source)
    for key in _KEYS:
        if getattr(source, key) and key not in found.keys:
            raise SelectionError(
                f"`{key}` does not apply to {name}{' with `pattern`' if found is _LOG else ''}."
            )


def parts_of_folder(folder: str, names: list[str]) -> list[str]:
    """The files that make up a partitioned Parquet table, without the markers that its writer leaves."""
    parts = []
    for name in names:
        steps = name.removeprefix(folder).split("/")
        if {"_delta_log", "_temporary"} & set(steps):
            raise FileError(f"{folder} is a Delta table or is half written, so not all its files are data.")
        if not any(step.startswith("_") and "=" not in step for step in steps):
            parts.append(name)
    if any(format_of(name) != format_of(".parquet") for name in parts):
        raise FileError(f"{folder} is a folder. Name its files with a glob, such as {folder}/*.csv.")
    return parts
