"""What the readers of binary formats share."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from auditor.support import files, limits
from auditor.support.errors import AuditError, FileError, SelectionError
from auditor.support.wording import listed, suggestion


@contextmanager
def reading(name: str, kind: str, library: str, extra: str) -> Iterator[None]:
    """Names the extra that a format needs, and turns its library's complaints into ours."""
    if not find_spec(library):
        raise FileError(f"Reading {name} needs {library}. Install the extra claims-audit[{extra}].")
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except AuditError:
        raise
    except Exception as error:  # these libraries raise nearly anything on a damaged file
        raise FileError(f"{name} cannot be read as {kind}: {error}") from None


def check_archive(path: Path, name: str) -> None:
    from zipfile import ZipFile

    with ZipFile(path) as archive:  # which never unpacks more than a member declares
        files.check_size(
            name, sum(member.file_size for member in archive.infolist()), limits.ARTIFACT_BYTES, unpacked=True
        )


def check_cells(name: str, count: int) -> None:
    if count > limits.CELLS:
        raise FileError(f"{name} holds more than the limit of {limits.CELLS:,} cells.")


def chosen(name: str, key: str, given: str | None, choices: Collection[str]) -> str:
    """The sheet or array that a source names, or the only one."""
    if given is None and len(choices) == 1:
        return next(iter(choices))
    if given is None:
        raise SelectionError(f"{name} holds {listed(choices)}. Choose one with `{key}`.")
    if given not in choices:
        raise SelectionError(
            f"{name} has no {key} {given!r}.{suggestion(given, choices)} It holds {listed(choices)}."
        )
    return given
