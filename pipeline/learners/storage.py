"""Write checkpoints and a family's result files."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from pipeline.learners.environment import installed_versions
from pipeline.learners.protocol import TARGETS, Profile, Run
from pipeline.learners.task import Outcome, Task, load_family


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(text.encode())
    partial.replace(path)


def write_table(path: Path, table: pd.DataFrame) -> None:
    write_atomically(path, table.to_csv(index=False, lineterminator="\n"))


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
        write_atomically(self._path(task), json.dumps(asdict(outcome)))

    def discard(self, tasks: list[Task]) -> None:
        for task in tasks:
            self._path(task).unlink(missing_ok=True)
        with suppress(OSError):  # it may hold other runs
            self._folder.rmdir()

    def _path(self, task: Task) -> Path:
        return self._folder / f"{task.key()}.json"


def write_results(folder: Path, family: str, profile: Profile, outcomes: dict[Run, Outcome]) -> None:
    tables: dict[str, dict[Run, object]] = {
        "predictions": {run: outcome.predictions for run, outcome in outcomes.items()},
        "chosen": {run: [outcome.chosen] for run, outcome in outcomes.items()},
        "trace": {run: outcome.trace for run, outcome in outcomes.items()},
    }
    for name, by_run in tables.items():
        frames = {(run.family, run.k, run.seed): pd.DataFrame(by_run[run]) for run in sorted(by_run)}
        keys = ["family", "k", "seed"]
        write_table(folder / f"{name}.csv", pd.concat(frames, names=keys).reset_index(keys))
    protocol = {
        "family": family,
        "profile": asdict(profile),
        "targets": TARGETS,
        **load_family(family).describe(),
        "versions": installed_versions(),
    }
    write_atomically(folder / "protocol.json", json.dumps(protocol, indent=2) + "\n")


def write_cpu_times(path: Path, outcomes: dict[Run, Outcome]) -> None:
    """Times differ at every rebuild, so they are kept apart from the results."""
    rows = [asdict(run) | {"cpu_seconds": round(outcomes[run].cpu_seconds, 1)} for run in sorted(outcomes)]
    write_table(path, pd.DataFrame(rows))
