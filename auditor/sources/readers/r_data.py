"""The data frames, matrices and vectors in R's .rds and .RData files. No R code is run."""

from __future__ import annotations

import bz2
import gzip
import lzma
from collections.abc import Callable, Sequence
from typing import Any

import pyreadr

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.cells import text_of
from auditor.sources.readers import File, binary
from auditor.sources.tables import ROW, Table
from auditor.support import files, limits
from auditor.support.errors import FileError

_PACKINGS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}


class Reader:
    """The one object of an .rds file, or the named ones of an .RData file."""

    def __init__(self, file: File) -> None:
        self._name = file.name
        self._tables: dict[str, Table] = {}
        with binary.reading(file.name, "R data"):
            _check_unpacked_size(file)
            # Without a zone, the library would give times in that of this machine.
            found = pyreadr.read_r(str(file.path), timezone="UTC")
        self._frames = {name or "": frame for name, frame in found.items()}
        if not self._frames:
            raise FileError(
                f"{file.name} holds no data frame, matrix or vector. Lists and models are not read."
            )

    def addresses(self) -> list[dict[str, Any]]:
        return [{"table": name} if name else {} for name in self._frames]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        chosen = binary.chosen(self._name, "table", source.table, self._frames)
        if chosen not in self._tables:
            with binary.reading(self._name, "R data"):
                self._tables[chosen] = self._table(chosen, source)
        return self._tables[chosen]

    def _table(self, chosen: str, source: Source) -> Table:
        frame = self._frames[chosen]
        name = f"{self._name}[{chosen}]" if chosen else self._name
        binary.check_cells(name, frame.size)

        def place(row: int) -> str:
            return f"{name}, row {row + 1}"

        if list(frame.columns) == [chosen or None]:  # a vector
            return tables.of_values(name, _texts(frame.iloc[:, 0]), place, source)
        # R counts the unnamed columns of a matrix from 1.
        names = [str(label + 1 if isinstance(label, int) else label) for label in frame.columns]
        columns = [frame.iloc[:, position] for position in range(len(names))]
        if frame.index.dtype.kind != "i":
            names.insert(0, ROW)
            columns.insert(0, frame.index)
        return Table(name, names, len(frame), lambda at: _texts(columns[at]), place, tables.style_of(source))


def _texts(column: Any) -> list[str]:
    return [
        "" if is_gap else text_of(value) for value, is_gap in zip(column.tolist(), column.isna(), strict=True)
    ]


def _check_unpacked_size(file: File) -> None:
    with file.path.open("rb") as stream:
        opener = _PACKINGS.get(stream.read(2))
    if opener:
        with opener(file.path) as stream:  # seeking discards what it unpacks
            files.check_size(
                file.name, stream.seek(limits.ARTIFACT_BYTES + 1), limits.ARTIFACT_BYTES, unpacked=True
            )
