"""Which files a clone lacks. The .gitignore files are read directly, so an archive behaves like a clone."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Collection, Iterable
from pathlib import Path

from pathspec import GitIgnoreSpec

from auditor.support import files, limits, paths


def ignored(root: Path, candidates: Iterable[str]) -> set[str]:
    """Those of a project's paths that git is told to ignore."""
    top = paths.repository_root(root)
    rules: dict[Path, GitIgnoreSpec] = {}
    found = set()
    for path in candidates:
        location = root / path
        for folder in location.parents:  # the nearest rule decides
            if not folder.is_relative_to(top):
                break
            if folder not in rules:
                rules[folder] = _rules(folder / ".gitignore")
            is_ignored = rules[folder].check_file(location.relative_to(folder)).include
            if is_ignored:
                found.add(path)
            if is_ignored is not None:
                break
    return found


def ignored_only_here(root: Path, candidates: Collection[str]) -> list[str]:
    """Those that git ignores by .git/info/exclude or the user's own settings, which a clone cannot know."""
    names = b"\0".join(map(os.fsencode, candidates))
    try:
        done = subprocess.run(
            ["git", "check-ignore", "--stdin", "-z"], cwd=root, input=names, capture_output=True, check=False
        )
    except FileNotFoundError:
        return []
    found = set(os.fsdecode(done.stdout).split("\0")).intersection(candidates)
    return sorted(found - ignored(root, found))


def _rules(path: Path) -> GitIgnoreSpec:
    lines = []
    if path.is_file() and not path.is_symlink():
        files.check_readable(path, ".gitignore", limits.SCRIPT_BYTES)
        lines = path.read_text(encoding="utf-8-sig", errors="surrogateescape").splitlines()
    try:
        return GitIgnoreSpec.from_lines(lines)
    except ValueError:  # a malformed rule excuses nothing
        return GitIgnoreSpec.from_lines([])
