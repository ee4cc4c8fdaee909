"""Project-relative paths and globs. A path that names a folder stands for every file below it."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from auditor.support import limits
from auditor.support.errors import FileError

_WILDCARD = re.compile(r"[*?]|\[[^\]/]+\]")
# What systems, editors and tools leave in any folder. It is nobody's input or output.
_LITTER = (
    r"__pycache__|\.(git|hg|svn|audit|venv|idea|vscode|DS_Store|directory|Rhistory|Rproj\.user|snapshot|Trash.*)"
    r"|\.ipynb_checkpoints|\.(mypy|pytest|ruff)_cache|(~\$|\._|\.#|\.~lock\.|\.nfs\w{8}).*|\..*\.(sw[a-p]|tmp)"
    r"|Thumbs\.db|desktop\.ini|.*~"
)


@cache
def normalized(path: str) -> str:
    """The one spelling of a path that a project file gives. Raises ValueError if it leaves the project."""
    if "\\" in path or "\0" in path:
        raise ValueError(f"{path!r} is not a POSIX path. Separate folders with /.")
    clean = posixpath.normpath(path)
    if re.match(r"/|~/|[A-Za-z]:/|\.\.(/|$)", clean):
        raise ValueError(
            f"{path!r} is outside the project. Paths are relative to its root and stay inside it."
        )
    if clean == ".":
        raise ValueError(f"{path!r} names no file.")
    return clean


def inside(root: Path, path: str) -> Path:
    """The real location of a project's file, refused if a link leads out of the project."""
    real = os.path.realpath(f"{root}/{path}")
    if not f"{real}{os.sep}".startswith(str(root).rstrip(os.sep) + os.sep):
        raise FileError(f"{path} leads outside the project, so it is not read.")
    return Path(real)


def own(root: Path, candidate: str) -> str | None:
    """The path from the root, or None if it leads out of the project or into an installed environment."""
    if "\0" in candidate:
        return None
    location = Path(os.path.normpath(root / candidate))
    if not location.is_relative_to(root) or not Path(os.path.realpath(location)).is_relative_to(root):
        return None
    path = location.relative_to(root)
    if "site-packages" in path.parts:
        return None
    for folder in path.parents[:-1]:
        if any(os.path.lexists(root / folder / mark) for mark in ("pyvenv.cfg", "conda-meta")):
            return None
    return path.as_posix()


def repository_root(root: Path) -> Path:
    """The top of the git checkout that holds a project, or else the project itself."""
    for folder in (root, *root.parents):
        if os.path.lexists(folder / ".git"):
            return folder
    return root


@cache
def is_glob(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


def stem(pattern: str) -> str:
    """What every path that the pattern names starts with."""
    return _WILDCARD.split(pattern, maxsplit=1)[0]


class _Step(NamedTuple):
    path: str
    parts: tuple[str, ...]  # what is left of the pattern
    above: tuple[Path, ...]  # the folders that the path has passed through


def expand(root: Path, pattern: str, *, hidden: bool = False, follow_links: bool = True) -> list[str]:
    """The files that a pattern names now, sorted.

    `hidden` takes in the hidden files of every folder but the root, though no litter. A link that is not
    followed is listed as a file.
    """
    if (root / pattern).is_file() and follow_links:
        return [pattern]
    found: set[str] = set()
    links: set[str] = set()
    pending = [_Step("", tuple(pattern.split("/")), ())]
    while pending:
        path, parts, above = pending.pop()
        location = root / path
        is_link = path != "" and location.is_symlink()
        if is_link and follow_links and is_hidden_below(path, pattern) and not own(root, path):
            continue  # such as a .cache on another disk, which nobody asked for by name
        if (is_link and not follow_links) or not location.is_dir():
            if not parts and os.path.lexists(location):
                found.add(path)
            continue
        real = inside(root, path)
        if is_link:
            links.add(path)
            if len(links) > limits.LINKED_FOLDERS:
                raise FileError(f"{pattern} passes the limit of {limits.LINKED_FOLDERS:,} linked folders.")
        if real in above:  # a loop of links
            continue
        part, rest = (parts or ("**",))[0], parts[1:]
        if part == "**" and rest:
            pending.append(_Step(path, rest, above))
            rest = parts
        if not is_glob(part):
            pending.append(_Step(posixpath.join(path, part), rest, (*above, real)))
            continue
        for entry in _entries(real, part, hidden=hidden and path != ""):
            if entry.is_symlink() or entry.is_dir():
                pending.append(_Step(posixpath.join(path, entry.name), rest, (*above, real)))
            elif not rest:
                found.add(posixpath.join(path, entry.name))
    return sorted(found)


def _entries(folder: Path, wildcard: str, *, hidden: bool) -> list[os.DirEntry[str]]:
    """What one part of a pattern stands for in a folder."""
    with os.scandir(folder) as entries:
        if not hidden:
            return [entry for entry in entries if _name_matches(entry.name, wildcard)]
        wanted = [entry for entry in entries if entry.name == wildcard or fnmatchcase(entry.name, wildcard)]
        return [entry for entry in wanted if not re.fullmatch(_LITTER, entry.name)]


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__pycache__"


def is_hidden_below(path: str, pattern: str) -> bool:
    """Whether a path holds a hidden name that the pattern does not ask for."""
    parts = pattern.split("/")
    hidden = filter(_is_hidden, path.split("/"))
    return any(not any(_name_matches(name, part) for part in parts) for name in hidden)


def unmatched(patterns: Iterable[str], found: Collection[str]) -> list[str]:
    """The patterns that name none of these files."""
    return [
        pattern
        for pattern in patterns
        if pattern not in found and not any(matches(path, pattern) for path in found)
    ]


def _name_matches(name: str, pattern: str) -> bool:
    return name == pattern or (fnmatchcase(name, pattern) and (pattern[0] == "." or not _is_hidden(name)))


def matches(path: str, pattern: str) -> bool:
    """Whether a file at this path, present or not, is one that the pattern names."""
    if path == pattern or path.startswith(pattern + "/"):
        return True
    return is_glob(pattern) and _meet(tuple(path.split("/")), tuple(pattern.split("/")), first_is_file=True)


def overlap(first: str, second: str) -> bool:
    """Whether two patterns could name the same file."""
    if is_glob(first) or is_glob(second):
        return _meet(tuple(first.split("/")), tuple(second.split("/")), first_is_file=False)
    return f"{first}/".startswith(f"{second}/") or second.startswith(f"{first}/")


@cache
def _meet(first: tuple[str, ...], second: tuple[str, ...], *, first_is_file: bool) -> bool:
    if not first or not second:
        return not (first_is_file and second)
    if first[0] == "**":
        if _meet(first[1:], second, first_is_file=first_is_file):
            return True
        return len(second) > 1 and _meet(first, second[1:], first_is_file=first_is_file)
    if _ends_above(first, second):
        return False
    if second[0] == "**":
        if _meet(first, second[1:], first_is_file=first_is_file):
            return True
        return len(first) > 1 and _meet(first[1:], second, first_is_file=first_is_file)
    if _ends_above(second, first):
        return False
    return _names_meet(first[0], second[0]) and _meet(first[1:], second[1:], first_is_file=first_is_file)


def _ends_above(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """A last name with an extension, such as *.csv, is taken to be a file and not a folder."""
    return len(one) == 1 and len(other) > 1 and other[0] != "**" and is_glob(one[0]) and "." in one[0]


def _names_meet(first: str, second: str) -> bool:
    if not (is_glob(first) and is_glob(second)):
        return _name_matches(first, second) or _name_matches(second, first)
    a, b = _WILDCARD.split(first), _WILDCARD.split(second)
    return (a[0].startswith(b[0]) or b[0].startswith(a[0])) and (
        a[-1].endswith(b[-1]) or b[-1].endswith(a[-1])
    )
