"""Brings stages up to date. No failure or second run loses a file or stamps a wrong one fresh."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from auditor.stages import outputs, workspace
from auditor.stages.aside import Aside, unfinished
from auditor.stages.attempt import Attempt
from auditor.stages.clearing import Roles
from auditor.stages.graph import Graph
from auditor.stages.process import Launcher, last_lines
from auditor.stages.provenance import Provenance
from auditor.stages.records import FORMAT, Acceptance, Record, Records
from auditor.support import paths
from auditor.support.errors import StageError
from auditor.support.layout import WORKSPACE
from auditor.support.wording import duration, listed, too_old

_LOG_LINES_ON_FAILURE = 15


class Observer(Protocol):
    def note(self, stage: str, status: str, detail: str) -> None:
        """Something lasting happened to a stage."""

    def progress(self, stage: str, seconds: float, last_line: str) -> None:
        """A stage is still running."""


def with_found_inputs(root: Path, graph: Graph) -> Graph:
    """The graph in which a stage also follows those that generate the modules it imports."""
    inputs = Provenance(root, graph).inputs
    return Graph(graph.stages, {name: inputs.search(name).files for name in graph.stages})


class Runner:
    def __init__(
        self,
        root: Path,
        graph: Graph,
        observer: Observer,
        launcher: Launcher,
        roles: Roles,
        *,
        is_scratch: bool = False,
    ) -> None:
        """`is_scratch` says that `root` is about to be removed, with its logs."""
        self._is_scratch = is_scratch
        self._root = root
        self._graph = graph
        self._observer = observer
        self._launcher = launcher
        self._roles = roles

    def reproduce(self, named: Collection[str], *, force: bool, slow: bool, dry_run: bool) -> None:
        """Brings the named stages, or all, up to date. `slow` admits slow stages that are not named."""
        order = self._graph.ancestry(named or self._graph.stages)
        if not dry_run:
            self._recover_all()
        pending: set[str] = set()
        for name in order:
            forced = force and (not named or name in named)
            if self._graph.stages[name].slow and not slow and name not in named:
                self._note_slow(name)
            elif dry_run:
                self._foretell(name, forced, pending)
            else:
                self._bring_up_to_date(name, forced)

    def _bring_up_to_date(self, name: str, forced: bool) -> None:
        if self._reasons(name, forced) or name in unfinished(self._root):
            with self._locked(name):
                # Another run may have done the work meanwhile.
                if reasons := self._reasons(name, forced):
                    self.run(name, listed(reasons, 4))
                    return
        self._note_fresh(name)

    def _foretell(self, name: str, forced: bool, pending: set[str]) -> None:
        waits_for = [parent for parent in self._graph.parents[name] if parent in pending]
        if reasons := self._reasons(name, forced):
            self._observer.note(name, "would run", listed(reasons, 4))
        elif waits_for:
            self._observer.note(name, "may run", f"if {listed(waits_for)} gives other outputs")
        else:
            self._note_fresh(name)
            return
        pending.add(name)

    def _reasons(self, name: str, forced: bool) -> list[str]:
        now = Provenance(self._root, self._graph)
        reasons = now.changes(name) or now.damage(name)
        if forced and not reasons:
            return ["forced"]
        return reasons

    def _note_fresh(self, name: str) -> None:
        self._observer.note(name, "fresh", self._blind_spot(name))

    def _blind_spot(self, name: str) -> str:
        if unwatched := Provenance(self._root, self._graph).inputs.unwatched(name):
            return too_old(name, unwatched)
        return ""

    def _note_slow(self, name: str) -> None:
        record, reasons = Records(self._root).get(name), self._reasons(name, forced=False)
        cost = f"took {duration(record.seconds)}" if record else "runs it"
        if reasons:
            detail = f"slow, so not run, though {listed(reasons, 4)}. `audit reproduce {name}` {cost}."
            self._observer.note(name, "stale", detail)
        else:
            detail = f"slow, so taken from its committed outputs. `audit reproduce {name} --force` {cost}."
            self._observer.note(name, "kept", f"{detail} {self._blind_spot(name)}".strip())

    def accept(self, name: str, why: str) -> None:
        """Keeps a stage's results after an edit that cannot change them, and says so in its record."""
        self._graph.ancestry([name])
        with self._locked(name):
            now = Provenance(self._root, self._graph)
            record = now.record(name)
            if record is None:
                raise StageError(
                    f"stage {name!r} has no recorded run to accept. Run `audit reproduce {name}`."
                )
            if edited := now.edited_outputs(name):
                raise StageError(f"stage {name!r} cannot be accepted: {listed(edited)} was edited. Rerun it.")
            changes = now.changes(name) + [f"{path} was not recorded" for path in now.inputs.unwatched(name)]
            if not changes:
                self._observer.note(name, "fresh", "nothing to accept")
                return
            found = now.inputs.search(name)
            inputs = now.input_hashes(name, now.inputs.of_next_run(name, found))
            inputs |= {path: record.inputs[path] for path in now.left_out_of_clone(name)}
            update = {
                "format": FORMAT,
                "run": self._graph.stages[name].run,
                "inputs": dict(sorted(inputs.items())),
                "imports": found.imports,
                "patterns": list(found.patterns),
                "accepted": [*record.accepted, Acceptance(why=why, changes=changes)],
            }
            now.records.save(name, record.model_copy(update=update))
            self._observer.note(name, "accepted", f"without a rerun: {listed(changes, 4)}")

    def run(self, name: str, reason: str) -> None:
        """Runs one stage and records it. If that fails, its outputs are as they were."""
        attempt = Attempt(self._root, self._graph, name, self._roles)
        self._observer.note(name, "running", reason)
        aside = Aside(self._root, name)
        try:
            aside.begin(attempt.clearing)
            attempt.prepare()
            record = self._execute(name, attempt, aside)
            # A rerun that differs only in its time leaves the checkout clean.
            if attempt.old is None or attempt.old.model_copy(update={"seconds": record.seconds}) != record:
                Records(self._root).save(name, record)
            aside.finish(attempt.clearing, record.outputs)
        except BaseException:
            self._undo(name, aside)
            raise
        detail = duration(record.seconds)
        if attempt.old and attempt.old.outputs == record.outputs:
            detail += ", identical outputs"
        self._observer.note(name, "done", detail)
        self._note_kept(name, aside)
        if attempt.unwatched:
            cause = f"{listed(attempt.unwatched)} changed while it ran, and so is taken to be no input."
            self._observer.note(name, "note", f"{cause} List under `inputs` whatever it reads there.")
        if changes := Provenance(self._root, self._graph).changes(name):
            advice = "If the stage itself writes that, list it under `outputs` or `ignore`."
            self._observer.note(name, "stale", f"while it ran, {listed(changes, 4)}. {advice}")

    def _execute(self, name: str, attempt: Attempt, aside: Aside) -> Record:
        stage, log = self._graph.stages[name], f"{WORKSPACE}/logs/{name}.log"
        location, start = workspace.prepared(self._root, log), time.monotonic()
        show = partial(self._observer.progress, name)
        code = self._launcher.run(stage.run, self._root, location, aside.end_mark, show)
        if code:
            failure = f"failed with exit code {code}"
        else:
            record = attempt.record(time.monotonic() - start)
            missing = paths.unmatched(stage.outputs, [*record.outputs, *record.links])
            if not missing:
                return record
            failure = f"did not write its output {listed(missing)}"
            if left := attempt.clearing.left:
                failure += f". If it skips work that it finds done, move away {listed(left, 3)}"
        lines = last_lines(location, _LOG_LINES_ON_FAILURE)
        ending = "ends:" if lines else "is empty."
        subject = "Its log" if self._is_scratch else f"The log is {log}, which"
        if attempt.old:
            failure += ". Its earlier outputs are kept"
        heading = f"stage {name!r} {failure}. {subject} {ending}"
        raise StageError("\n  ".join([heading, *lines]))

    def _undo(self, name: str, aside: Aside) -> None:
        record = Records(self._root).all.get(name)
        written = record.outputs if record else {}
        aside.undo({outputs.location_of(self._root, path): sha for path, sha in written.items()})
        with suppress(OSError):  # the terminal may be gone
            self._note_kept(name, aside)

    def _note_kept(self, name: str, aside: Aside) -> None:
        if aside.kept:
            what = listed(sorted(set(aside.kept)), 4)
            self._observer.note(name, "saved", f"what had to give way is in {aside.dated_folder}: {what}")

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        """Excludes the runs that touch this stage's files, and takes up what a killed one left."""
        waiting = partial(self._observer.note, name, "waiting")
        with workspace.locked(self._root, workspace.locks_of(self._graph, name), waiting):
            if name in unfinished(self._root):
                self._undo(name, Aside(self._root, name))
                self._observer.note(name, "restored", "the outputs from before an interrupted run")
            yield

    def _recover_all(self) -> None:
        for name in unfinished(self._root):
            # A stage that was renamed while it runs has its outputs under another lock, so it is waited for.
            if name not in self._graph.stages or not workspace.is_running(self._root, name):
                with self._locked(name):
                    pass
