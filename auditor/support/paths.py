"""Project-relative paths and globs. A path that names a folder stands for every file below it."""

from __future__ import annotations

import os
import posixpath
import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from auditor.support import limits
from auditor.support.errors import FileError

_WILDCARD = re.compile(r"[*?]|\[[^\]/]+\]")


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


@cache
def is_glob(pattern: str) -> bool:
    return _WILDCARD.search(pattern) is not None


def stem(pattern: str) -> str:
    """What every path that the pattern names starts with."""
    return _WILDCARD.split(pattern, maxsplit=1)[0]


def expand(root: Path, pattern: str) -> list[str]:
    """The files that a pattern names now, sorted."""
    if (root / pattern).is_file():
        return [pattern]
    found: set[str] = set()
    links: set[str] = set()
    # Each step: a path, what is left of the pattern, and the folders that the path has passed through.
    pending: list[tuple[str, tuple[str, ...], tuple[Path, ...]]] = [("", tuple(pattern.split("/")), ())]
    while pending:
        path, parts, above = pending.pop()
        location = root / path
        if not location.is_dir():
            found.update([path] if not parts and os.path.lexists(location) else [])
            continue
        real = inside(root, path)
        if path and location.is_symlink():
            links.add(path)
            if len(links) > limits.LINKED_FOLDERS:
                raise FileError(f"{pattern} passes the limit of {limits.LINKED_FOLDERS:,} linked folders.")
        if real in above:  # a loop of links
            continue
        if parts[:1] == ("**",) and parts[1:]:
            pending.append((path, parts[1:], above))
        if not parts or parts[0] == "**":
            names, rest = (
                [e.name for e in real.iterdir() if not _is_hidden(e.name)],
                parts if parts[1:] else (),
            )
        elif is_glob(parts[0]):
            names, rest = [e.name for e in real.iterdir() if _name_matches(e.name, parts[0])], parts[1:]
        else:
            names, rest = [parts[0]], parts[1:]
        pending += [(posixpath.join(path, name), rest, (*above, real)) for name in names]
    return sorted(found)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__pycache__"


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
    for one, other, flipped in ((first, second, False), (second, first, True)):
        if one[0] == "**":
            pairs = [(one[1:], other)] + ([(one, other[1:])] if other[1:] else [])
            return any(
                _meet(*(pair[::-1] if flipped else pair), first_is_file=first_is_file) for pair in pairs
            )
        # A last name with an extension, such as *.csv, is taken to be a file and not a folder.
        if len(one) == 1 and len(other) > 1 and other[0] != "**" and is_glob(one[0]) and "." in one[0]:
            return False
    return _names_meet(first[0], second[0]) and _meet(first[1:], second[1:], first_is_file=first_is_file)


def _names_meet(first: str, second: str) -> bool:
    if not (is_glob(first) and is_glob(second)):
        return _name_matches(first, second) or _name_matches(second, first)
    a, b = _WILDCARD.split(first), _WILDCARD.split(second)
    return (a[0].startswith(b[0]) or b[0].startswith(a[0])) and (
        a[-1].endswith(b[-1]) or b[-1].endswith(a[-1])
    )
