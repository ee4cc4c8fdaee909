"""NumPy's npy and npz. Pickled objects are refused."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager
from math import prod
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.readers import binary
from auditor.sources.tables import Table
from auditor.support import files, limits
from auditor.support.errors import FileError, SelectionError


class Arrays:
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path
        self._arrays: dict[str | None, Any] = {}
        self.names: list[str] | None = None  # of an npz
        with self._reading():
            if name.lower().endswith(".npz") and is_zipfile(path):
                binary.check_archive(path, name)
                with ZipFile(path) as archive:
                    self.names = [member.removesuffix(".npy") for member in archive.namelist()]

    def _reading(self) -> AbstractContextManager[None]:
        return binary.reading(self._name, "a NumPy file", "numpy", "numpy")

    def _load(self, file: IO[bytes]) -> Any:
        from numpy.lib import format as npy

        read_header = (
            npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
        )
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise FileError(f"{self._name} holds pickled objects, which could run code. Save plain arrays.")
        binary.check_cells(self._name, prod(shape))
        files.check_size(self._name, prod(shape) * dtype.itemsize, limits.ARTIFACT_BYTES, unpacked=True)
        file.seek(0)
        return npy.read_array(file, allow_pickle=False)

    def _array(self, key: str | None) -> Any:
        if key not in self._arrays:
            with self._reading():
                if key is None:
                    with self._path.open("rb") as file:
                        self._arrays[key] = self._load(file)
                else:
                    with ZipFile(self._path) as archive, archive.open(f"{key}.npy") as member:
                        self._arrays[key] = self._load(member)
        return self._arrays[key]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        if self.names is None and source.array is not None:
            raise SelectionError(f"{self._name} holds one array, so `array` does not apply.")
        key = None if self.names is None else binary.chosen(self._name, "array", source.array, self.names)
        whole = self._array(key)
        index = [part.strip() for parts in source.index for part in parts.split(",")]
        name = self._name + (f"[{key}]" if key else "") + (f"[{', '.join(index)}]" if index else "")
        try:
            array = whole[(*map(_axis, index), ...)]
        except (IndexError, ValueError) as error:
            raise SelectionError(f"{name}: {error}. The array has the shape {whole.shape}.") from None
        flat = array.ravel()

        def place(row: int) -> str:
            from numpy import unravel_index

            return f"{name}[{', '.join(map(str, unravel_index(row, array.shape)))}]" if array.ndim else name

        if fields := flat.dtype.names:
            return Table(name, fields, flat.size, lambda position: _texts(flat[fields[position]]), place)
        return Table(name, [tables.VALUE], flat.size, lambda _: _texts(flat), place, headless=True)


def _axis(text: str) -> int | slice:
    if not re.fullmatch(r"-?\d{1,18}|(-?\d{1,18})?(:(-?\d{1,18})?){1,2}", text):
        raise ValueError(f"{text!r} is neither a position nor a slice such as 2:5")
    return slice(*(int(part) if part else None for part in text.split(":"))) if ":" in text else int(text)


def _texts(array: Any) -> list[str]:
    return [tables.text_of(cell) for cell in array.astype(str).tolist()]
