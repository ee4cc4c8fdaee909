"""NumPy's npy and npz. Pickled objects are refused."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from numpy.lib import format as npy

from auditor.schema.source import Source
from auditor.sources.readers import File, binary, ending_of, indexing, streaming
from auditor.sources.tables import Table
from auditor.support import files, limits
from auditor.support.errors import FileError, SelectionError

_KIND = "a NumPy file"


class Reader:
    """One array, or the named arrays of an npz."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._arrays: dict[str | None, Any] = {}
        self._names: list[str] | None = None
        with binary.reading(file.name, _KIND):
            if ending_of(file.name) == ".npz" and is_zipfile(file.path):
                binary.check_archive(file.path, file.name)
                with ZipFile(file.path) as archive:
                    self._names = [member.removesuffix(".npy") for member in archive.namelist()]

    def addresses(self) -> list[dict[str, Any]]:
        return [{}] if self._names is None else [{"array": name} for name in self._names]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        name, key = self._file.name, None
        if self._names is not None:
            key = binary.chosen(name, "array", source.array, self._names)
            name += f"[{key}]"
        elif source.array is not None:
            raise SelectionError(f"{name} holds one array, so `array` does not apply.")
        if key not in self._arrays:
            with binary.reading(self._file.name, _KIND):
                self._arrays[key] = self._array(key)
        whole = self._arrays[key]
        return indexing.table_of(
            name, whole.shape, lambda index: whole[(*index, ...)], source, self._file.spool
        )

    def _array(self, key: str | None) -> Any:
        if key is None:
            with self._file.path.open("rb") as stream:
                return self._load(stream)
        with ZipFile(self._file.path) as archive, archive.open(f"{key}.npy") as member:
            return self._load(member)

    def _load(self, stream: IO[bytes]) -> Any:
        name = self._file.name
        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
        )
        shape, _, dtype = read_header(stream)
        if dtype.hasobject:
            raise FileError(f"{name} holds pickled objects, which could run code. Save plain arrays.")
        streaming.check_rows(name, prod(shape))
        files.check_size(name, prod(shape) * dtype.itemsize, limits.ARTIFACT_BYTES, unpacked=True)
        stream.seek(0)
        return npy.read_array(stream, allow_pickle=False)
