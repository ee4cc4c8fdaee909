"""Gathers a column that is read in batches, in bounded memory."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib import import_module
from typing import IO, Any

from auditor.sources.storage import Cells, ListedCells
from auditor.support import limits

BATCH_ROWS = 2**16
_MOST_LISTED = 4 * BATCH_ROWS  # past this, importing Arrow costs less than it saves


class Spool:
    """Room for the large columns of one audit: some memory, and then a temporary file without a name."""

    def __init__(self) -> None:
        self._free = limits.COLUMN_MEMORY_BYTES

    def reserve(self, size: int) -> bool:
        """Takes memory for so many bytes, if there is any left."""
        if size > self._free:
            return False
        self._free -= size
        return True

    @cached_property
    def _file(self) -> IO[bytes]:
        import tempfile

        file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def write(self, data: memoryview) -> range:
        """Puts bytes in the file, and returns where they are."""
        start = self._file.seek(0, 2)
        return range(start, start + self._file.write(data))

    def read(self, span: range) -> bytes:
        """The bytes that `write` put there."""
        self._file.seek(span.start)
        return self._file.read(len(span))


class Collector:
    """Takes the cells of a column in order. They stay a list while they are few."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._listed: list[str] = []

    @cached_property
    def _packed(self) -> Any:
        return import_module("auditor.sources.packed").PackedCells(self._spool)

    @property
    def _is_packed(self) -> bool:
        return "_packed" in vars(self)

    def add(self, texts: Sequence[str]) -> None:
        """Appends a list of cells, or a whole column."""
        if isinstance(texts, list):
            self._listed += texts
            if len(self._listed) > (BATCH_ROWS if self._is_packed else _MOST_LISTED):
                self._pack()
        else:
            self._pack()
            self._packed.add_column(texts)

    def add_array(self, array: Any) -> None:
        """Appends an Arrow array of text or numbers."""
        self._pack()
        self._packed.add_array(array)

    def _pack(self) -> None:
        for start in range(0, len(self._listed), BATCH_ROWS):
            self._packed.add_texts(self._listed[start : start + BATCH_ROWS])
        self._listed = []

    def finish(self) -> Cells:
        """All that was added."""
        if not self._is_packed:
            return ListedCells(self._listed)
        self._pack()
        packed: Cells = self._packed
        return packed


def collected(spool: Spool, batches: Iterable[Sequence[str]]) -> Cells:
    """The column that some batches of cells make."""
    collector = Collector(spool)
    for batch in batches:
        collector.add(batch)
    return collector.finish()


def spans(size: int) -> list[range]:
    """The rows of each batch of a table of this size."""
    return [range(start, min(size, start + BATCH_ROWS)) for start in range(0, size, BATCH_ROWS)]
