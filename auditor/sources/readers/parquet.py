"""Parquet. Only the columns that claims read are unpacked."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from auditor.schema.source import Source
from auditor.sources.readers import binary
from auditor.sources.readers.grid import ROW_NAMES
from auditor.sources.tables import Table, text_of
from auditor.support import files, limits


class Parquet:
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path
        with self._reading():
            from pyarrow import parquet

            metadata = parquet.read_metadata(path)
            schema = metadata.schema.to_arrow_schema()
            self._names = schema.names
            # pandas stores an index of evenly spaced numbers as its ends alone.
            indexes = (schema.pandas_metadata or {}).get("index_columns", [])
            ranges = [index for index in indexes if isinstance(index, dict) and index["name"]]
            self._ranges = [range(index["start"], index["stop"], index["step"]) for index in ranges]
        groups = [metadata.row_group(i) for i in range(metadata.num_row_groups)]
        files.check_size(
            name, sum(group.total_byte_size for group in groups), limits.ARTIFACT_BYTES, unpacked=True
        )
        size = sum(group.num_rows for group in groups)
        binary.check_cells(name, size)
        names = [ROW_NAMES if column == "__index_level_0__" else column for column in self._names]
        names += [str(index["name"]) for index in ranges]
        self._size = size
        self._table = Table(name, names, size, self._column, lambda row: f"{name}, row {row + 1}")

    def _reading(self) -> AbstractContextManager[None]:
        return binary.reading(self._name, "Parquet", "pyarrow", "parquet")

    def _column(self, position: int) -> list[str]:
        if position >= len(self._names):
            return list(map(str, self._ranges[position - len(self._names)][: self._size]))
        cells: list[str] = []
        size = 0
        with self._reading():
            from pyarrow import parquet, types

            with parquet.ParquetFile(self._path) as file:
                for batch in file.iter_batches(batch_size=4096, columns=[self._names[position]]):
                    size += batch.nbytes
                    files.check_size(self._name, size, limits.ARTIFACT_BYTES, unpacked=True)
                    column = batch.column(0)
                    # Arrow prints a float32 with the digits that it has, and not those of its float64.
                    cells += map(
                        text_of,
                        (column.cast("string") if types.is_floating(column.type) else column).to_pylist(),
                    )
        return cells

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        return self._table
