"""Runs stages so that no failure, interruption or second run can lose a result or stamp a wrong one fresh."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from filelock import ReadWriteLock, Timeout

from auditor.stages import watchdog
from auditor.stages.graph import Graph
from auditor.stages.provenance import Acceptance, Provenance, Record, aside_folder, unmatched
from auditor.support import paths
from auditor.support.errors import StageError
from auditor.support.layout import WORKSPACE
from auditor.support.wording import duration, listed

_LOG_LINES_ON_FAILURE = 15


class Observer(Protocol):
    def note(self, stage: str, status: str, detail: str) -> None:
        """Something lasting happened to a stage."""

    def progress(self, stage: str, seconds: float, last_line: str) -> None:
        """A stage is still running."""


class Runner:
    def __init__(
        self, root: Path, graph: Graph, observer: Observer, environment: dict[str, str] | None = None
    ) -> None:
        self.environment = environment or {}
        self.root = root
        self.graph = graph
        self.observer = observer

    def reproduce(self, named: Collection[str], *, force: bool, slow: bool, dry_run: bool) -> None:
        """Brings the named stages, or all, up to date. `slow` admits slow stages that are not named."""
        order = self.graph.ancestry(named or self.graph.stages)
        pending: set[str] = set()
        for name in order:
            if not dry_run:
                self._recover(name)
            if self.graph.stages[name].slow and not slow and name not in named:
                self._note_kept(name)
                continue
            forced = force and (not named or name in named)
            with ExitStack() as locks:
                reasons = self._reasons(name, forced)
                if reasons and not dry_run:
                    locks.enter_context(self._locked(name))
                    self._restore(name)
                    reasons = self._reasons(name, forced)  # another run may have done the work meanwhile
                waits_for = [parent for parent in self.graph.parents[name] if parent in pending]
                if dry_run and (reasons or waits_for):
                    pending.add(name)
                    why = listed(reasons, 4) or f"if {listed(waits_for)} gives other outputs"
                    self.observer.note(name, "would run" if reasons else "may run", why)
                elif reasons:
                    self.run(name, listed(reasons, 4))
                else:
                    self.observer.note(name, "fresh", "")

    def accept(self, name: str, why: str) -> None:
        """Keeps a stage's results after an edit that cannot change them, and says so in its record."""
        self.graph.ancestry([name])
        with self._locked(name):
            self._restore(name)
            now = Provenance(self.root, self.graph)
            record, changes = now.record(name), now.changes(name)
            if record is None:
                raise StageError(
                    f"stage {name!r} has no recorded run to accept. Run `audit reproduce {name}`."
                )
            edited = [path for path, sha in now.outputs(name).items() if record.outputs.get(path, sha) != sha]
            if edited:
                raise StageError(f"stage {name!r} cannot be accepted: {listed(edited)} was edited. Rerun it.")
            if not changes:
                self.observer.note(name, "fresh", "nothing to accept")
                return
            accepted = [*record.accepted, Acceptance(why=why, changes=changes)]
            update = {"run": self.graph.stages[name].run, "inputs": now.inputs(name), "accepted": accepted}
            now.save(name, record.model_copy(update=update))
            self.observer.note(name, "accepted", f"without a rerun: {listed(changes, 4)}")

    def _reasons(self, name: str, forced: bool) -> list[str]:
        now = Provenance(self.root, self.graph)
        return now.changes(name) or now.damage(name) or (["forced"] if forced else [])

    def _note_kept(self, name: str) -> None:
        record, reasons = Provenance(self.root, self.graph).record(name), self._reasons(name, forced=False)
        command = f"`audit reproduce {name}{'' if reasons else ' --force'}`"
        command += f" took {duration(record.seconds)}" if record else " runs it"
        if reasons:
            self.observer.note(name, "stale", f"slow, so not run, though {listed(reasons, 4)}. {command}.")
        else:
            self.observer.note(name, "kept", f"slow, so taken from its committed outputs. {command}.")

    def run(self, name: str, reason: str) -> None:
        stage, before = self.graph.stages[name], Provenance(self.root, self.graph)
        # Hashed before the run, so that an input edited meanwhile leaves the stage stale.
        inputs, old = before.inputs(name), before.record(name)
        absent = unmatched(stage.inputs, inputs) + [path for path in inputs if before.digest(path) is None]
        if absent:
            producer = self.graph.producer(absent[0])
            mend = f" Run `audit reproduce {producer}`." if producer else ""
            raise StageError(f"stage {name!r} cannot run: its input {listed(absent)} is missing.{mend}")
        self.observer.note(name, "running", reason)
        # Python trusts cached bytecode by time and size, which an edit within one second can fool.
        for module in (self.root / path for path in inputs if path.endswith(".py")):
            for cached in (module.parent / "__pycache__").glob(f"{module.stem}.*.pyc"):
                cached.unlink(missing_ok=True)
        try:
            self._set_aside(name, before.recorded_outputs(name))
            seconds = self._execute(name)
            after = Provenance(self.root, self.graph)
            outputs = after.outputs(name)
            if missing := unmatched(stage.outputs, outputs):
                raise StageError(
                    f"stage {name!r} did not write its output {listed(missing)}. {self._log_tail(name)}"
                )
            record = Record(run=stage.run, inputs=inputs, outputs=outputs, seconds=round(seconds, 1))
            # A rerun that differs only in its time leaves the checkout clean.
            if old is None or old.model_copy(update={"seconds": record.seconds}) != record:
                after.save(name, record)
        except BaseException:
            self._put_back(name)
            raise
        self._discard_aside(name)
        same = ", identical outputs" if old and old.outputs == outputs else ""
        self.observer.note(name, "done", duration(seconds) + same)

    def _workspace(self, path: str) -> Path:
        location = paths.inside(self.root, f"{WORKSPACE}/{path}")
        location.parent.mkdir(parents=True, exist_ok=True)
        paths.inside(self.root, f"{WORKSPACE}/.gitignore").write_text("*\n")
        return location

    def _execute(self, name: str) -> float:
        program, *arguments = self.graph.stages[name].run
        command = [sys.executable if program == "python" else program, *arguments]
        environment = os.environ | {"PYTHONUNBUFFERED": "1"} | self.environment
        log_path, start = self._workspace(f"logs/{name}.log"), time.monotonic()
        with (
            log_path.open("wb") as log,
            subprocess.Popen(
                [sys.executable, "-I", "-S", watchdog.__file__, *command],
                cwd=self.root,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            ) as process,
        ):
            try:
                while not _has_ended(process):
                    self.observer.progress(name, time.monotonic() - start, "".join(_last_lines(log_path, 1)))
            finally:
                assert process.stdin
                process.stdin.close()
                process.wait()
        if process.returncode:
            raise StageError(
                f"stage {name!r} failed with exit code {process.returncode}. {self._log_tail(name)}"
            )
        return time.monotonic() - start

    def _log_tail(self, name: str) -> str:
        lines = _last_lines(self._workspace(f"logs/{name}.log"), _LOG_LINES_ON_FAILURE)
        heading = f"Its earlier outputs are kept. The log is {WORKSPACE}/logs/{name}.log"
        return "\n  ".join([heading + (", which ends:" if lines else ", which is empty."), *lines])

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        """Excludes runs that touch this stage's files. Taking locks in running order rules out deadlock."""
        with ExitStack() as held:
            for other in self.graph.order:
                if other == name or other in self.graph.parents[name]:
                    lock = ReadWriteLock(self._workspace(f"locks/{other}.db"), is_singleton=False)
                    held.callback(lock.close)
                    acquire = lock.acquire_write if other == name else lock.acquire_read
                    announced = False
                    while True:
                        try:
                            acquire(blocking=False)
                            break
                        except Timeout:
                            if not announced:
                                announced = True
                                self.observer.note(name, "waiting", f"another run is using stage {other!r}")
                            time.sleep(0.1)
            yield

    def _present_outputs(self, name: str) -> set[str]:
        return {
            path for output in self.graph.stages[name].outputs for path in paths.expand(self.root, output)
        }

    def _set_aside(self, name: str, written: Collection[str]) -> None:
        aside = aside_folder(self.root, name)
        self._workspace(f"aside/{name}").mkdir(exist_ok=True)
        for path in self._present_outputs(name):
            paths.inside(self.root, path)
            _move(self.root / path, aside / ("files" if path in written else "foreign") / path)
        (aside / "complete").touch()
        for output in self.graph.stages[name].outputs:
            folder = output.rpartition("/")[0]
            if not paths.is_glob(folder):
                paths.inside(self.root, folder).mkdir(parents=True, exist_ok=True)

    def _put_back(self, name: str) -> None:
        """Undoes `_set_aside`. Safe to repeat after being killed at any point."""
        aside = aside_folder(self.root, name)
        if (aside / "complete").exists():
            for path in self._present_outputs(name):
                (self.root / path).unlink()
            (aside / "complete").unlink()
        self._return_files(aside / "files")
        self._discard_aside(name)

    def _discard_aside(self, name: str) -> None:
        """Only what the stage once wrote, or has now written anew, is ever discarded."""
        self._return_files(aside_folder(self.root, name) / "foreign")
        shutil.rmtree(aside_folder(self.root, name), ignore_errors=True)

    def _return_files(self, folder: Path) -> None:
        for file in sorted(folder.rglob("*")):
            home = self.root / file.relative_to(folder)
            if (file.is_symlink() or file.is_file()) and not os.path.lexists(home):
                _move(file, home)

    def _recover(self, name: str) -> None:
        if aside_folder(self.root, name).exists():
            with self._locked(name):
                self._restore(name)

    def _restore(self, name: str) -> None:
        """Brings back the outputs that a killed run left aside."""
        if not aside_folder(self.root, name).exists():
            return
        if Provenance(self.root, self.graph).damage(name):
            self._put_back(name)
            self.observer.note(name, "restored", "the outputs from before an interrupted run")
        else:
            self._discard_aside(name)


def _has_ended(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(timeout=0.25)
    except subprocess.TimeoutExpired:
        return False
    return True


def _move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, destination)


def _last_lines(path: Path, count: int) -> list[str]:
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 8192))
        lines = file.read().decode(errors="replace").splitlines()
    return [line for line in lines if line.strip()][-count:]
