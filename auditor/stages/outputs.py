"""The files that lie among a stage's outputs, seen without following a link."""

from __future__ import annotations

import os
import stat
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from auditor.support import paths


class State(NamedTuple):
    """What a write changes."""

    inode: int
    size: int
    modified: int
    is_link: bool


def state(location: Path) -> State | None:
    """None for anything but a file or a link: a folder, a pipe or a socket holds no bytes to look after."""
    try:
        status = location.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    is_link = stat.S_ISLNK(status.st_mode)
    if is_link or stat.S_ISREG(status.st_mode):
        return State(status.st_ino, status.st_size, status.st_mtime_ns, is_link)
    return None


def present(root: Path, patterns: Iterable[str]) -> dict[str, State]:
    """Every file and link that the patterns take in. None is behind a link."""
    found = {}
    for pattern in patterns:
        for path in paths.expand(root, pattern, hidden=True, follow_links=False):
            if now := state(root / path):
                found[path] = now
    return found


def located(root: Path, pattern: str, links: Collection[str]) -> str:
    """The pattern, with the folders that it spells out replaced by where they really are.

    If `results` is the user's link to a folder, `outputs: [results]` means that folder. If it is one of the
    `links` that the stage made, it means the link.
    """
    parts = pattern.split("/")
    count = 0
    while count < len(parts) and not paths.is_glob(parts[count]):
        count += 1
    if count == len(parts) and (pattern in links or not (root / pattern).is_dir()):
        count -= 1
    folder = paths.inside(root, "/".join(parts[:count]))
    return folder.joinpath(*parts[count:]).relative_to(root).as_posix()


def location_of(root: Path, path: str) -> str:
    """Where the entry of this name is, which may itself be a link."""
    folder = os.path.realpath((root / path).parent)
    return Path(os.path.relpath(folder, root), Path(path).name).as_posix()


def spellings(
    root: Path, names: Collection[str], places: Mapping[str, str], links: Iterable[str] = ()
) -> set[str]:
    """All the names of these files: also through the `links`, and as the outputs spell them.

    `places` gives each output as it is `located`.
    """
    found = set(names)
    for link in links:
        if (root / link).is_dir() and paths.own(root, link):
            target = paths.inside(root, link).relative_to(root).as_posix()
            found |= _respelled(names, target, link)
    for pattern, place in places.items():
        if pattern != place:
            declared, real = pattern.split("/"), place.split("/")
            while declared[1:] and real[1:] and declared[-1] == real[-1]:
                del declared[-1], real[-1]
            found |= _respelled(found, "/".join(real), "/".join(declared))
    return found


def _respelled(names: Collection[str], old: str, new: str) -> set[str]:
    return {new + name.removeprefix(old) for name in names if f"{name}/".startswith(f"{old}/")}
