"""Times whole processes."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

AUDIT = str(Path(sys.executable).with_name("audit"))
REPOSITORY = Path(__file__).parents[1]


class Timing(NamedTuple):
    seconds: float
    cpu: float  # user and system seconds
    megabytes: float  # peak resident memory
    code: int
    output: str


# A child's peak memory starts at its parent's, so a small process does the starting.
_LAUNCHER = """\
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
print(f"\\n{seconds} {cpu} {usage.ru_maxrss / 1024} {os.waitstatus_to_exitcode(status)}")
"""


def once(command: Sequence[str], folder: Path) -> Timing:
    # Colour is forced, so that the time is that of a terminal and not of the cheaper pipe.
    environment = os.environ | {"FORCE_COLOR": "1"}
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        launch = [sys.executable, "-IS", "-c", _LAUNCHER, *command]
        subprocess.run(launch, cwd=folder, env=environment, stdout=log, stderr=log, check=True)
        log.seek(0)
        output, _, figures = log.read().rstrip().rpartition("\n")
    seconds, cpu, megabytes, code = figures.split()
    return Timing(float(seconds), float(cpu), float(megabytes), int(code), output)


def interleaved(commands: Sequence[Sequence[str]], folder: Path, repeats: int) -> list[Timing]:
    """The median of each command, taking turns so that a busy moment slows them all."""
    rounds = [[once(command, folder) for command in commands] for _ in range(repeats)]
    return [
        timings[-1]._replace(
            seconds=statistics.median(timing.seconds for timing in timings),
            cpu=statistics.median(timing.cpu for timing in timings),
        )
        for timings in zip(*rounds, strict=True)
    ]


def install(requirement: str, folder: Path) -> Path:
    """Puts a peer in an environment of its own, and returns the folder of its commands."""
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*uv, "pip", "install", "--compile-bytecode", "--python", folder, requirement], check=True)
    return folder / "bin"


def table_row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def table_header(*names: str) -> None:
    print()
    table_row(names)
    print("|---" * len(names) + "|")
