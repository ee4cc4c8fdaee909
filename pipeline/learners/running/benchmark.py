"""Train all of a family's runs, or repeat one of them."""

import sys
import time
from argparse import Namespace
from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

import pandas as pd

from pipeline.learners.partitions import partition, read_table
from pipeline.learners.protocol import LearnerError, Profile, Run
from pipeline.learners.results import protocol_record, result_tables
from pipeline.learners.running.checkpoints import Checkpoints
from pipeline.learners.running.cluster import execute
from pipeline.learners.running.environment import pinned_versions
from pipeline.learners.task import Outcome, Task
from pipeline.storage.files import write_json, write_table


def prepare(runs: list[Run], profile: Profile, options: Namespace) -> list[Task]:
    """Cut each run's data out of the table of features."""
    table = read_table(options.features)
    return [Task(run, profile, *partition(table, run, options.features)) for run in runs]


def report(message: str) -> None:
    """Show progress at once."""
    print(message, file=sys.stderr, flush=True)


def write_cpu_times(path: Path, outcomes: dict[Run, Outcome]) -> None:
    """Times differ at every rebuild, so they are kept apart from the results."""
    rows = [asdict(run) | {"cpu_seconds": round(outcomes[run].cpu_seconds, 1)} for run in sorted(outcomes)]
    write_table(path, pd.DataFrame(rows))


def train_family(family: str, profile: Profile, options: Namespace) -> None:
    """Train the runs that have no checkpoint, then write the family's results."""
    tasks = prepare(profile.runs(family), profile, options)
    folder = options.output / family
    folder.mkdir(parents=True, exist_ok=True)  # fail before the training, not after it
    checkpoints = Checkpoints(options.checkpoints)
    outcomes = {task.run: outcome for task in tasks if (outcome := checkpoints.load(task))}
    pending = [task for task in tasks if task.run not in outcomes]
    report(f"{family}: {len(pending)} runs to train, {len(outcomes)} restored from checkpoints")

    started = time.monotonic()
    for done, (task, outcome) in enumerate(execute(pending, options.scheduler, options.workers), start=1):
        checkpoints.save(task, outcome)
        outcomes[task.run] = outcome
        left = timedelta(seconds=round((time.monotonic() - started) / done * (len(pending) - done)))
        report(
            f"[{len(outcomes)}/{len(tasks)}] {task.run}: {outcome.cpu_seconds:.0f} CPU s, about {left} left"
        )

    for name, table in result_tables(outcomes).items():
        write_table(folder / f"{name}.csv", table)
    write_json(folder / "protocol.json", protocol_record(family, profile, pinned_versions(family)))
    if options.cpu_times:
        write_cpu_times(options.cpu_times / f"{family}.csv", outcomes)
    checkpoints.discard(tasks)
    report(f"{family}: wrote {folder}")


def repeat_run(run: Run, profile: Profile, options: Namespace) -> bool:
    """Train one run afresh and say whether it gives its saved predictions, bit for bit."""
    if run not in profile.runs(run.family):
        budgets = sorted({other.k for other in profile.runs(run.family)})
        raise LearnerError(
            f"the {profile.name} profile has no run {run}: "
            f"k is one of {budgets} and the seed one of {list(profile.split_seeds)}"
        )
    path = options.output / run.family / "predictions.csv"
    table = read_table(path)
    try:
        saved = table[(table["k"] == run.k) & (table["seed"] == run.seed)].set_index("row")
    except KeyError as error:
        raise LearnerError(f"{path}: no column {error}") from error
    if saved.empty:
        raise LearnerError(f"{path}: no predictions of {run}")

    report(f"Repeating {run}: {profile.evaluations} evaluations")
    ((_, outcome),) = execute(prepare([run], profile, options), options.scheduler, options.workers)
    repeated = pd.DataFrame(outcome.predictions).set_index("row")
    if not saved.index.equals(repeated.index) or not set(repeated) <= set(saved):
        raise LearnerError(f"{path}: {run} has other test rows or columns than the repeat")
    gaps = (repeated - saved[repeated.columns].apply(pd.to_numeric, errors="coerce")).abs().to_numpy()
    if differing := int((gaps != 0).sum()):
        print(
            f"{run}: {differing} of {gaps.size} predictions differ from {path}, by at most {gaps.max():.3g}"
        )
    else:
        print(f"{run}: all {gaps.size} predictions are identical to {path}")
    return not differing
