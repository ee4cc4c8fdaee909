"""Changes several of the user's files together, or none of them."""

from __future__ import annotations

import os
import shutil
import stat
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from auditor.support.errors import FileError


class Replacement(NamedTuple):
    path: Path  # with its links resolved
    name: str
    old: bytes | None  # none if the file is new
    new: bytes


def replace_together(replacements: Sequence[Replacement]) -> None:
    """Everything that can fail for want of space or rights is done before the first file changes."""
    with ExitStack() as cleanup:
        staged = [
            (one, _beside(one, one.new, cleanup), _beside(one, one.old, cleanup)) for one in replacements
        ]
        for replacement in replacements:
            _require_as_read(replacement)
        begun: list[tuple[Path, Path | None]] = []
        try:
            for replacement, new, backup in staged:
                assert new
                begun.append((replacement.path, backup))
                new.replace(replacement.path)
        except BaseException as error:  # an interruption too
            _put_back(begun, cleanup)
            if isinstance(error, OSError):
                raise _unwritable(replacement, error.strerror) from None
            raise


def _beside(replacement: Replacement, content: bytes | None, cleanup: ExitStack) -> Path | None:
    if content is None:
        return None
    path = replacement.path
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    cleanup.callback(temporary.unlink, missing_ok=True)
    try:
        with temporary.open("xb") as file:
            if replacement.old is not None:
                shutil.copymode(path, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise _unwritable(replacement, error.strerror) from None
    return temporary


def _require_as_read(replacement: Replacement) -> None:
    path = replacement.path
    now = path.read_bytes() if os.path.lexists(path) else None
    if now != replacement.old:
        raise FileError(f"{replacement.name} was changed meanwhile. No file was written.")
    if now is not None and not path.stat().st_mode & stat.S_IWUSR:
        raise _unwritable(replacement, "it is read-only")


def _put_back(begun: Sequence[tuple[Path, Path | None]], cleanup: ExitStack) -> None:
    backups_stay = cleanup.pop_all()  # until all are back in place
    for path, backup in begun:
        if backup is None:
            path.unlink(missing_ok=True)
        elif path.read_bytes() != backup.read_bytes():
            backup.replace(path)
    backups_stay.close()


def _unwritable(replacement: Replacement, cause: str | None) -> FileError:
    return FileError(f"{replacement.name} cannot be written: {cause}. No file was changed.")
