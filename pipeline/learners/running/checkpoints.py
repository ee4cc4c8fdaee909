"""Keep finished runs, so that an interrupted family resumes."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from pipeline.learners.running.environment import recipe
from pipeline.learners.task import Outcome, Task
from pipeline.storage.files import replacing


def task_key(task: Task) -> str:
    """Give a name that changes with all that decides the task's outcome: its run, data, code and pins."""
    run, train, validation = task.run, task.data.train, task.data.validation
    digest = hashlib.sha256(json.dumps([recipe(run.family), asdict(run), asdict(task.profile)]).encode())
    for frame in (train.features, train.targets, validation.features, validation.targets, task.test_features):
        digest.update(frame.index.to_numpy().tobytes() + frame.to_numpy().tobytes())
    return f"{run.family}-k{run.k}-seed{run.seed}-{digest.hexdigest()[:16]}"


class Checkpoints:
    """The finished runs of a family, kept until all of them are done."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder

    def load(self, task: Task) -> Outcome | None:
        try:
            return Outcome(**json.loads(self._path(task).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None  # a damaged checkpoint only costs its run

    def save(self, task: Task, outcome: Outcome) -> None:
        with replacing(self._path(task)) as scratch:
            scratch.write_text(json.dumps(asdict(outcome)), encoding="utf-8")

    def discard(self, tasks: list[Task]) -> None:
        for task in tasks:
            self._path(task).unlink(missing_ok=True)
        with suppress(OSError):  # it may hold other runs
            self._folder.rmdir()

    def _path(self, task: Task) -> Path:
        return self._folder / f"{task_key(task)}.json"
