"""Everything that CI should check, one `audit` command after another."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from auditor.support.outcomes import ExitCode


@dataclass(frozen=True, kw_only=True)
class Steps:
    committed: bool
    reproduce: bool
    python: str | None
    against: str | None
    accept_drift: bool
    coverage: bool


class Check(NamedTuple):
    title: str
    arguments: tuple[str, ...]
    is_accepted: bool = False  # a reviewer has agreed to whatever it finds


class Outcome(NamedTuple):
    check: Check
    code: int
    text: str
    markdown: str  # the report, for a check that has one

    @property
    def exit_code(self) -> ExitCode:
        """What it contributes to the gate's own exit code."""
        if self.check.is_accepted or self.code == ExitCode.OK:
            return ExitCode.OK
        if self.code == ExitCode.FAILED:
            return ExitCode.FAILED
        return ExitCode.ERROR


def checks(plan: Steps) -> Iterator[Check]:
    """The committed results come first, since rebuilding would mend an edited or stale one unseen."""
    if plan.committed:
        yield from _audit("committed")
    if plan.reproduce:
        python = [f"--python={plan.python}"] if plan.python else []
        yield Check("Rebuilding the results", ("reproduce", "--force", *python))
        yield from _audit("rebuilt")
    if plan.against:
        yield Check(f"Drift from {plan.against}", ("drift", f"--against={plan.against}"), plan.accept_drift)
    if plan.coverage:
        yield Check("Coverage of the manuscript", ("coverage",))


def _audit(state: str) -> Iterator[Check]:
    yield Check(f"Claims on the {state} results", ("run",))
    yield Check(f"Drift of the {state} results from claims.lock", ("drift",))


def perform(check: Check, root: Path, show: Callable[[str], None]) -> Outcome:
    """Runs a check, and shows each line of its output as it comes."""
    lines = []
    with _start(root, check.arguments, subprocess.STDOUT) as process:
        assert process.stdout
        try:
            for line in process.stdout:
                show(line)
                lines.append(line)
        except BaseException:
            process.terminate()
            raise
    markdown = ""
    if check.arguments == ("run",):
        with _start(root, ("run", "--format=markdown"), subprocess.DEVNULL) as report:
            markdown = report.communicate()[0]
    return Outcome(check, process.returncode, "".join(lines), markdown)


def _start(root: Path, arguments: tuple[str, ...], stderr: int) -> subprocess.Popen[str]:
    # Either flag keeps the project's own modules from standing in for the auditor's.
    isolation = "-I" if sys.flags.isolated else "-P"
    command = [
        sys.executable,
        isolation,
        "-u",
        "-X",
        "utf8",
        "-m",
        "auditor",
        f"--project={root}",
        *arguments,
    ]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", errors="replace"
    )
