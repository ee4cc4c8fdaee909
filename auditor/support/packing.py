"""Text files that are compressed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from auditor.support.errors import UnreadableError

_MODULES = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}


def packing_of(name: str) -> str:
    """The ending that says how a file is compressed, if it is."""
    return next(filter(name.lower().endswith, _MODULES), "")


@contextmanager
def opened(path: Path, name: str, mode: str, **options: Any) -> Iterator[IO[Any]]:
    """Unpacks the file as it is read, if its name says so."""
    packing = packing_of(name)
    if not packing:
        with path.open(mode, **options) as stream:
            yield stream
        return
    damage = (OSError, EOFError, import_module("zlib").error, import_module("lzma").LZMAError)
    try:
        with import_module(_MODULES[packing]).open(path, mode, **options) as stream:
            yield stream
    except damage as error:
        raise UnreadableError(name, f"is not a whole {_MODULES[packing]} file: {error}.") from None
