"""The hashes of files, remembered between commands where hashing is slow.

The memory is in the user's own cache folder, so no project can bring one along, and reading a project writes
nothing into it. An entry holds only while the file keeps its inode, size, and times of modification and
change. The system moves the time of change on every write, and no program can set it.
"""

from __future__ import annotations

import json
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from auditor.support import files, limits
from auditor.support.errors import FileError

_WORTH_REMEMBERING = 8 * limits.MIB  # of all the files that are asked for at once
_SECOND = 10**9


def digest(path: Path) -> str:
    """SHA-256, reading CRLF in a text file as LF, since a checkout may change line ends."""
    hasher = sha256()
    with path.open("rb") as file:
        is_text = b"\0" not in file.read(8000)  # git's own test
        file.seek(0)
        while block := file.read(limits.MIB):
            while block.endswith(b"\r") and (following := file.read(4096)):
                block += following
                if not following.strip(b"\r"):
                    break
            if is_text and b"\r" in block:
                block = block.replace(b"\r\n", b"\n")
            hasher.update(block)
    return hasher.hexdigest()


def digests(locations: Iterable[str]) -> dict[str, str]:
    """The digest of each regular file among these."""
    folders: dict[str, dict[str, os.stat_result]] = {}
    size = 0
    for location in locations:
        with suppress(FileNotFoundError, NotADirectoryError):
            status = os.stat(location)  # noqa: PTH116
            if stat.S_ISREG(status.st_mode):
                folders.setdefault(location.rpartition("/")[0], {})[location] = status
                size += status.st_size
    # Python reports no time of change on Windows.
    if size < _WORTH_REMEMBERING or sys.platform == "win32":
        return {location: digest(Path(location)) for members in folders.values() for location in members}
    found: dict[str, str] = {}
    for folder, members in folders.items():
        found |= _remembered_digests(folder, members)
    return found


def _remembered_digests(folder: str, members: dict[str, os.stat_result]) -> dict[str, str]:
    from platformdirs import user_cache_path

    memory = user_cache_path("claims-audit") / "hashes" / f"{sha256(os.fsencode(folder)).hexdigest()}.json"
    known = _recall(memory)
    found, learned = {}, {}
    for location, status in members.items():
        name = location.rpartition("/")[2]
        match known.get(name):
            case [state, str(sha)] if state == _state(status):
                found[location] = sha
            case _:
                path = Path(location)
                is_settled = _is_settled(status)
                found[location] = digest(path)
                if is_settled and _state(path.stat()) == _state(status):
                    learned[name] = [_state(status), found[location]]
    if learned:
        with suppress(FileError, OSError):  # without a memory, commands are only slower
            files.write_text(memory, json.dumps(known | learned))
    return found


def _recall(memory: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads(memory.read_bytes()))
    return {}


def _state(status: os.stat_result) -> list[int]:
    return [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _is_settled(status: os.stat_result) -> bool:
    """Whether the file system's clock has ticked since the last write, so that the next one will show."""
    tick = _SECOND // 50
    if status.st_ctime_ns % _SECOND == 0:
        tick = 2 * _SECOND
    return time.time_ns() - status.st_ctime_ns > tick
