"""The folder .audit/, which git ignores, and the locks in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from auditor.stages.graph import Graph
from auditor.support import paths
from auditor.support.layout import WORKSPACE


def prepared(root: Path, path: str) -> Path:
    """The location of a path in the workspace, with the folders above it made."""
    location = paths.inside(root, path)
    location.parent.mkdir(parents=True, exist_ok=True)
    rules = paths.inside(root, f"{WORKSPACE}/.gitignore")
    if not rules.exists():
        rules.write_text("*\n")
    return location


def locks_of(graph: Graph, name: str) -> list[tuple[str, ...]]:
    """A stage's own lock, and one for each stage that it hands files to or takes them from.

    So two stages that only read the same outputs run side by side. That needs no shared lock, which is what
    network file systems lack: these are plain `flock` locks, and they end with their process.
    """
    parents = graph.parents.get(name, [])
    children = [child for child in graph.stages if name in graph.parents[child]]
    return [(name,), *((parent, name) for parent in parents), *((name, child) for child in children)]


def _lock(root: Path, stages: tuple[str, ...]) -> FileLock:
    name = sha256(" ".join(stages).encode()).hexdigest()[:16]
    return FileLock(prepared(root, f"{WORKSPACE}/locks/{name}.lock"))


@contextmanager
def locked(root: Path, locks: Iterable[tuple[str, ...]], waiting: Callable[[str], None]) -> Iterator[None]:
    """Holds the locks, and says when it must wait. Taking them in one order rules out deadlock."""
    with ExitStack() as held:
        for stages in sorted(locks):
            lock = _lock(root, stages)
            try:
                held.enter_context(lock.acquire(blocking=False))
            except Timeout:
                waiting(f"another run is using stage {' or '.join(map(repr, stages))}")
                held.enter_context(lock.acquire(poll_interval=0.1))
        yield


def is_running(root: Path, name: str) -> bool:
    """Whether another process holds the stage's own lock."""
    try:
        with _lock(root, (name,)).acquire(blocking=False):
            return False
    except Timeout:
        return True
