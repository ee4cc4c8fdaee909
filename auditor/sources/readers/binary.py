"""What the readers of binary formats share."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from auditor.support import files, limits
from auditor.support.errors import AuditError, FileError, SelectionError
from auditor.support.wording import listed, suggestion


@contextmanager
def reading(name: str, kind: str) -> Iterator[None]:
    """Turns a library's complaints about a file into ours."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (AuditError, MemoryError):
        raise
    except Exception as error:  # these libraries raise nearly anything on a damaged file
        raise FileError(f"{name} cannot be read as {kind}: {error}") from None


def check_archive(path: Path, name: str) -> None:
    """Refuses a zip file that unpacks to too much."""
    with ZipFile(path) as archive:  # which never unpacks more than a member declares
        size = sum(member.file_size for member in archive.infolist())
    files.check_size(name, size, limits.ARTIFACT_BYTES, unpacked=True)


def check_cells(name: str, count: int) -> None:
    """For a table that is held in memory whole."""
    if count > limits.CELLS:
        raise FileError(f"{name} holds more than the limit of {limits.CELLS:,} cells.")


def chosen(name: str, key: str, given: str | None, choices: Collection[str]) -> str:
    """The sheet, table or array that a source names, or the only one."""
    if given is None and len(choices) == 1:
        return next(iter(choices))
    if not choices:
        raise FileError(f"{name} holds no {key} that can be read.")
    if given is None:
        raise SelectionError(f"{name} holds {listed(choices)}. Choose one with `{key}`.")
    if given not in choices:
        raise SelectionError(
            f"{name} has no {key} {given!r}.{suggestion(given, choices)} It holds {listed(choices)}."
        )
    return given
