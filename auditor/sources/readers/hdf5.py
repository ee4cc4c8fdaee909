"""HDF5. Only the part that a source indexes is read, and nothing that the file keeps in another file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import prod
from typing import Any

import h5py

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.readers import File, binary, indexing, streaming
from auditor.sources.storage import Cells
from auditor.sources.tables import Table
from auditor.support import files, limits
from auditor.support.errors import FileError, SelectionError


class Reader:
    """A dataset is an array. A group of datasets of one length is a table."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._shapes: dict[str, tuple[int, ...]] = {}
        with self._opened() as root:
            root.visititems_links(lambda path, link: self._note(root, path, link))

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        # Without locking, which fails on many network file systems.
        with binary.reading(self._file.name, "HDF5"), h5py.File(self._file.path, "r", locking=False) as root:
            yield root

    def _note(self, root: Any, path: str, link: Any) -> None:
        """Only hard links are followed, since any other may lead out of the file."""
        if isinstance(link, h5py.HardLink) and isinstance(root[path], h5py.Dataset):
            self._shapes[path] = root[path].shape or ()

    def addresses(self) -> list[dict[str, Any]]:
        return [{"array": path} for path in self._shapes]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        given = source.array and source.array.strip("/")
        members = [path for path in self._shapes if path.rpartition("/")[0] == (given or "")]
        if wanted and members and not source.index and (given or len(self._shapes) > 1):
            return self._group(given or "", members, source)
        path = binary.chosen(self._file.name, "array", given, self._shapes)
        name = f"{self._file.name}[{path}]"
        return indexing.table_of(
            name, self._shapes[path], partial(self._take, path), source, self._file.spool
        )

    def _group(self, group: str, members: list[str], source: Source) -> Table:
        name = f"{self._file.name}[{group or '/'}]"
        columns = [path for path in members if len(self._shapes[path]) == 1]
        lengths = {self._shapes[path][0] for path in columns}
        if len(lengths) != 1:
            raise SelectionError(
                f"{name} is no table of columns of one length. Name one dataset with `array`."
            )

        def read(position: int) -> Cells:
            return indexing.cells_of(self._take(columns[position], ()), self._file.spool)

        names = [path.rpartition("/")[2] for path in columns]
        return Table(name, names, lengths.pop(), read, lambda row: f"{name}[{row}]", tables.style_of(source))

    def _take(self, path: str, index: indexing.Index) -> Any:
        name, shape = self._file.name, self._shapes[path]
        if len(index) > len(shape):
            raise IndexError("too many indices")
        axes = [range(size)[part] for size, part in zip(shape, index, strict=False)]
        count = prod(len(axis) for axis in axes if isinstance(axis, range)) * prod(shape[len(index) :])
        streaming.check_rows(name, count)
        with self._opened() as root:
            dataset = root[path]
            if dataset.external or dataset.is_virtual:
                raise FileError(f"{name} keeps {path} in other files, which are not read.")
            if {"scale_factor", "add_offset", "_FillValue"} & set(dataset.attrs):
                raise FileError(
                    f"{name} packs {path} as netCDF does, so the stored numbers are not its values."
                )
            unpacked = max(count, prod(dataset.chunks or ())) * dataset.dtype.itemsize
            files.check_size(name, unpacked, limits.ARTIFACT_BYTES, unpacked=True)
            return dataset[index]
