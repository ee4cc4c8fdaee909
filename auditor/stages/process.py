"""Starts a stage's command under the watchdog, and follows its log."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from auditor.stages import watchdog

_SECONDS_BETWEEN_LOOKS = 0.25
_LOG_TAIL_BYTES = 8192


@dataclass(frozen=True)
class Launcher:
    """How commands are started. They inherit the user's environment, and nothing of the auditor's."""

    python: str | None = None  # in place of the interpreter that runs the auditor
    import_path: str = ""  # in place of PYTHONPATH

    def run(
        self,
        command: Sequence[str],
        root: Path,
        log: Path,
        end_mark: Path,
        show: Callable[[float, str], None],
    ) -> int:
        """Returns the exit code. However this ends, the command has ended too."""
        if command[0] == "python":
            command = [
                self.python or sys.executable,
                "-u",
                *command[1:],
            ]  # unbuffered, so that the log shows its progress
        start = time.monotonic()
        with (
            log.open("wb") as stream,
            subprocess.Popen(
                [sys.executable, "-I", "-S", watchdog.__file__, end_mark, self.import_path, *command],
                cwd=root,
                stdin=subprocess.PIPE,
                stdout=stream,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            ) as process,
        ):
            try:
                while not _has_ended(process):
                    show(time.monotonic() - start, "".join(last_lines(log, 1)))
            finally:
                assert process.stdin
                process.stdin.close()
                process.wait()
        return process.returncode


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(timeout=_SECONDS_BETWEEN_LOOKS)
    except subprocess.TimeoutExpired:
        return False
    return True


def last_lines(log: Path, count: int) -> list[str]:
    """The last lines of a log that are not blank."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_TAIL_BYTES))
        lines = file.read().decode(errors="replace").splitlines()
    return [line for line in lines if line.strip()][-count:]
