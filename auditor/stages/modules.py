"""Where Python would find a module among the project's files."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Collection
from pathlib import Path


class Modules:
    def __init__(self, root: Path, generated: Collection[str]) -> None:
        """`generated` are the files that stages write, which count even while they are absent."""
        self._root = root
        self._generated = generated
        self._listings: dict[str, frozenset[str]] = {}
        self._found: dict[tuple[str, str], list[str]] = {}

    def exists(self, path: str) -> bool:
        """Whether there is such a file or folder, in this letter case on every system."""
        folder, name = posixpath.split(path)
        if folder not in self._listings:
            try:
                self._listings[folder] = frozenset(os.listdir(self._root / folder))  # noqa: PTH208
            except (OSError, ValueError):
                self._listings[folder] = frozenset()
        return name in self._listings[folder] or path in self._generated

    def files(self, folder: str, name: str) -> list[str]:
        """What importing a dotted name from this folder runs: each package on the way, then the module."""
        if (folder, name) not in self._found:
            self._found[folder, name] = self._search(folder, name)
        return self._found[folder, name]

    def _search(self, folder: str, name: str) -> list[str]:
        found = []
        path = folder
        for part in name.split("."):
            path = posixpath.normpath(f"{path}/{part}")
            if self.exists(path) and self.exists(f"{path}/__init__.py"):
                found.append(f"{path}/__init__.py")
            elif self.exists(f"{path}.py"):
                return [*found, f"{path}.py"]
            elif not self.exists(path):
                break
        return found
