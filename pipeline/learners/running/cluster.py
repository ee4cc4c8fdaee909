"""Run tasks on Dask workers that have this process's code and library versions."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dask.config
from dask.system import CPU_COUNT
from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker
from distributed.client import FutureCancelledError

from pipeline.learners.protocol import LearnerError
from pipeline.learners.running.checkpoints import task_key
from pipeline.learners.running.environment import differences, identity
from pipeline.learners.task import Outcome, Task

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
# Dask's profiler and monitors wake many times a second, and would take a fifth of the CPU time.
QUIET = {
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.tick.limit": "1h",
    "distributed.admin.tick.cycle": "30s",
    "distributed.admin.system-monitor.interval": "30s",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.worker.memory.monitor-interval": "30s",
    "distributed.scheduler.work-stealing-interval": "5s",
}
WHERE_TO_START = "Start it in the root of a copy of this project, in the learners' environment."


@contextmanager
def connect(scheduler: str | None, workers: int | None, tasks: int) -> Iterator[Any]:
    """Connect to `scheduler`, or else start a cluster that only this machine can reach."""
    if scheduler is None:
        with (
            dask.config.set(QUIET),
            LocalCluster(
                n_workers=min(workers or CPU_COUNT, tasks),
                threads_per_worker=1,
                memory_limit=None,
                host=LOOPBACK,
                dashboard_address=f"{LOOPBACK}:0",
                scheduler_kwargs={"dashboard": False},
                silence_logs=logging.ERROR,
            ) as cluster,
            Client(cluster) as client,
        ):
            yield client
        return
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise LearnerError(f"cannot reach the scheduler at {scheduler}: {error}") from error
    with client:
        yield client


def check_worker(family: str, expected: dict[str, str], dask_worker: Any) -> None:
    """On a worker: refuse to work unless it is the same as the client."""
    if difference := differences(identity(family), expected):
        raise LearnerError(f"refused worker {dask_worker.address}: {difference}")
    # The libraries keep process-wide state, and CPU time is measured for the process.
    if dask_worker.state.nthreads != 1:
        raise LearnerError(f"refused worker {dask_worker.address}: start it with --nthreads 1")


def work(task: Task, expected: dict[str, str]) -> Outcome:
    """On a worker: do one task."""
    # Checked for every task, since a worker may join at any time.
    check_worker(task.run.family, expected, get_worker())
    return task.execute()


def check_cluster(client: Any, family: str) -> None:
    """Refuse a scheduler or a worker that differs from this process, before any work is sent."""
    try:
        client.run_on_scheduler(identity, family)
    except (ImportError, AttributeError) as error:
        raise LearnerError(f"the scheduler cannot load the code: {error}. {WHERE_TO_START}") from error
    if not client.nthreads():
        print("Waiting for a worker to join the scheduler", file=sys.stderr)
        client.wait_for_workers(1)
    for address, failure in client.run(check_worker, family, identity(family), on_error="return").items():
        if isinstance(failure, LearnerError):
            raise failure
        # A worker that has just died is the scheduler's business.
        if failure is not None and not isinstance(failure, OSError):
            raise LearnerError(f"refused worker {address}: {failure}. {WHERE_TO_START}")


def execute(tasks: list[Task], scheduler: str | None, workers: int | None) -> Iterator[tuple[Task, Outcome]]:
    """Yield each outcome as it arrives. The scheduler gives a lost worker's tasks to another."""
    if not tasks:
        return
    with connect(scheduler, workers, len(tasks)) as client:
        family = tasks[0].run.family
        check_cluster(client, family)
        # The longest runs go first, so that the workers finish together.
        futures = {
            client.submit(work, task, identity(family), key=task_key(task), priority=task.run.k): task
            for task in sorted(tasks, key=lambda task: -task.run.k)
        }
        for future in as_completed(futures):
            task = futures[future]
            try:
                outcome = future.result()
            except (KilledWorker, FutureCancelledError, OSError) as error:
                raise LearnerError(f"{task.run} was lost: {error}") from error
            yield task, outcome
