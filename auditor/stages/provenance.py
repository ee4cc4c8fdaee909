"""Whether what each stage recorded still holds. Only content counts."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from auditor.stages.graph import Graph
from auditor.stages.inputs import Inputs
from auditor.stages.origins import Origins
from auditor.stages.records import Record as Record
from auditor.stages.records import Records
from auditor.support import files, paths
from auditor.support.errors import FileError, StageError
from auditor.support.layout import ASIDE
from auditor.support.wording import listed


class Provenance:
    """One look at the project: each file is hashed once, so make another after anything changes."""

    def __init__(self, root: Path, graph: Graph) -> None:
        self.root = root
        self.graph = graph
        self.records = Records(root)
        self.inputs = Inputs(root, graph, self.records)
        self._origins = Origins(root, graph, self.records)
        self._digests: dict[str, str | None] = {}
        self._real: dict[str, str] = {}
        self._compared: dict[str, dict[str, str]] = {}
        self._changes: dict[str, list[str]] = {}
        self._stale: dict[str, dict[str, list[str]]] = {}

    def record(self, name: str) -> Record | None:
        """What a stage read and wrote when it last ran."""
        return self.records.get(name)

    def real(self, path: str) -> str:
        """Where a path leads, through any links."""
        if path not in self._real:
            folder, _, name = path.rpartition("/")
            # A data set has many files in few folders.
            if folder and name not in ("", ".", "..") and not os.path.islink(f"{self.root}/{path}"):  # noqa: PTH114
                self._real[path] = f"{self.real(folder)}/{name}".removeprefix("./")
            else:
                self._real[path] = paths.inside(self.root, path).relative_to(self.root).as_posix()
        return self._real[path]

    def hashes(self, wanted: Collection[str]) -> dict[str, str]:
        """The digests of those of these files that are present."""
        from auditor.stages.digests import digests  # a project without stages need not load OpenSSL

        locations = {path: f"{self.root}/{self.real(path)}" for path in wanted if path not in self._digests}
        try:
            found = digests(locations.values())
        except OSError as error:
            name = os.path.relpath(error.filename or self.root, self.root)
            raise FileError(f"{name} cannot be read: {error.strerror}.") from None
        self._digests |= {path: found.get(location) for path, location in locations.items()}
        return {path: sha for path in wanted if (sha := self._digests[path])}

    def input_hashes(self, name: str, wanted: Collection[str]) -> dict[str, str]:
        """The digests of a stage's inputs. An absent intermediate has the one that its own stage recorded."""
        present, found = self.hashes(wanted), {}
        for path in wanted:
            self._require_declared_origin(name, path)
            if sha := present.get(path) or self._recorded_hash(path):
                found[path] = sha
        return found

    def _recorded_hash(self, path: str) -> str | None:
        maker = self.graph.producer(path)
        if maker and (record := self.record(maker)):
            return record.outputs.get(path)
        return None

    def _require_declared_origin(self, name: str, path: str) -> None:
        if self.graph.producer(path):
            return
        output = self._origins.output_behind(path, self.real(path))
        if output and not self.graph.reads(name, output):
            raise StageError(
                f"the input {path} of stage {name!r} is a link to {output}, "
                f"which stage {self.graph.producer(output)!r} writes. List that path among its inputs too."
            )

    def _inputs_now(self, name: str) -> dict[str, str]:
        if name not in self._compared:
            self._compared[name] = self.input_hashes(name, self.inputs.to_compare(name))
        return self._compared[name]

    def changes(self, name: str) -> list[str]:
        """How the command and the inputs differ from those of the recorded run."""
        if name not in self._changes:
            self._changes[name] = self._find_changes(name)
        return self._changes[name]

    def _find_changes(self, name: str) -> list[str]:
        stage, record = self.graph.stages[name], self.record(name)
        if record is None:
            return ["it has no recorded run"]
        changes = []
        if record.run != stage.run:
            changes.append("its command changed")
        now = self._inputs_now(name)
        before = {path: sha for path, sha in record.inputs.items() if self.inputs.counts(name, path)}
        for path in sorted((before.keys() | now.keys()) - self.left_out_of_clone(name)):
            if path not in now:
                changes.append(f"{path} is no longer there")
            elif path not in before:
                changes.append(f"{path} is a new input")
            elif before[path] != now[path]:
                changes.append(self._difference(path, "changed"))
        return changes or [f"{pattern} is missing" for pattern in paths.unmatched(stage.inputs, now)]

    def left_out_of_clone(self, name: str) -> set[str]:
        """The recorded inputs that git ignores, if all are absent. With only some absent, one was deleted."""
        record, now = self.record(name), self._inputs_now(name)
        if record is None or record.inputs.keys() <= now.keys():
            return set()
        from auditor.stages import gitignore

        named = self.graph.stages[name].inputs
        given = [path for path in record.inputs if path not in named and not self.graph.producer(path)]
        ignored = gitignore.ignored(self.root, given) | set(record.local).intersection(given)
        return ignored if ignored.isdisjoint(now) else set()

    def _difference(self, path: str, otherwise: str) -> str:
        if self.hashes([path]) and files.is_lfs_pointer(self.root / path):
            return f"{path} is a Git LFS pointer, which `git lfs pull` replaces with the file"
        return f"{path} {otherwise}"

    def recorded_outputs(self, name: str) -> dict[str, str]:
        """What the last run wrote, as far as it is still among the stage's outputs."""
        record = self.record(name)
        written = record.outputs if record else {}
        return {path: sha for path, sha in written.items() if self.graph.producer(path) == name}

    def edited_outputs(self, name: str) -> list[str]:
        """The recorded outputs that are present with other content."""
        written = self.recorded_outputs(name)
        return [path for path, sha in self.hashes(written).items() if sha != written[path]]

    def damage(self, name: str) -> list[str]:
        """How the outputs differ from what the recorded run wrote."""
        record, written = self.record(name), self.recorded_outputs(name)
        present = self.hashes(written)
        links = [path for path in record.links if (self.root / path).is_symlink()] if record else []
        missing = [path for path in written if path not in present]
        missing = missing or paths.unmatched(self.graph.stages[name].outputs, [*present, *links])
        edited = [self._difference(path, "was edited") for path in self.edited_outputs(name)]
        return edited + [f"{path} is missing" for path in missing]

    def expected(self, pattern: str) -> list[str]:
        """The recorded outputs that a glob should find, so that a deleted one is not passed over."""
        return [
            path
            for name in self.graph.makers(pattern)
            for path in self.recorded_outputs(name)
            if paths.matches(path, pattern) and not paths.is_hidden_below(path, pattern)
        ]

    def require_fresh(self, path: str) -> str | None:
        """The stage that made this artifact from today's inputs, or None if no stage makes it."""
        if not self.graph.stages and not self.records.all:
            return None
        name = self.graph.producer(path)
        if name is None:
            if output := self._origins.output_behind(path, self.real(path)):
                return self.require_fresh(output)
            return None
        stale = self._stale_ancestry(name)
        mend = f"Run `{self._mending_command([*stale, name])}`."
        is_linked = self._is_behind_own_link(name, path)
        if not is_linked:
            self._require_as_written(name, path, mend)
        if stale:
            origin, causes = next(iter(stale.items()))
            raise StageError(f"{path} is stale. In stage {origin!r}, {listed(causes, 4)}. {mend}")
        if is_linked:
            return self.require_fresh(self.real(path))
        return name

    def _is_behind_own_link(self, name: str, path: str) -> bool:
        """Whether the stage made only a link to the file's folder, so that the file itself is another's."""
        record = self.record(name)
        if record is None or path in record.outputs or self.real(path) == path:
            return False
        return any(path.startswith(f"{link}/") for link in record.links)

    def _require_as_written(self, name: str, path: str, mend: str) -> None:
        record, now = self.record(name), self.hashes([path]).get(path)
        if now and (record is None or record.outputs.get(path) == now):
            return
        if os.path.lexists(self.root / ASIDE / name):
            raise StageError(f"{path} is incomplete: stage {name!r} is running or was interrupted. {mend}")
        if now is None:
            raise StageError(f"{path} is missing. {mend}")
        if record and path not in record.outputs:
            raise StageError(
                f"{self._not_written(name, path)}. If the stage does write it, "
                f"run `audit reproduce {name} --force`."
            )
        files.refuse_lfs_pointer(self.root / path, path)
        raise StageError(f"{path} was edited: it is not what stage {name!r} wrote. {mend}")

    def _not_written(self, name: str, path: str) -> str:
        record = self.record(name)
        if record and path in record.former:
            return f"{path} is a former output of stage {name!r}, whose last run did not write it: move it"
        return (
            f"{path} lies among the outputs of stage {name!r}, which did not write it: "
            "move it, or narrow `outputs`"
        )

    def _stale_ancestry(self, name: str) -> dict[str, list[str]]:
        """The stages that stand between today's inputs and this one's outputs, with the causes."""
        if name in self._stale:
            return self._stale[name]
        self._stale[name] = {}  # imports of generated modules may form a cycle that the graph does not know
        stale: dict[str, list[str]] = {}
        makers = [self.graph.producer(path) for path in self._inputs_now(name)]
        try:
            for parent in dict.fromkeys([*self.graph.parents[name], *makers]):
                if parent and parent != name:
                    stale |= self._stale_ancestry(parent)
                    if faults := list(self._faulty_intermediates(parent, name)):
                        stale.setdefault(parent, faults)
            if changes := self.changes(name):
                stale[name] = changes
        finally:
            del self._stale[name]
        self._stale[name] = stale
        return stale

    def _faulty_intermediates(self, parent: str, name: str) -> Iterable[str]:
        written = self.recorded_outputs(parent)
        for path, sha in self._inputs_now(name).items():
            if self.graph.producer(path) != parent or written.get(path) == sha:
                continue
            if path in written:
                yield self._difference(path, "was edited")
            elif not self._is_behind_own_link(parent, path) and not paths.is_hidden_below(path, ""):
                yield self._not_written(parent, path)

    def _mending_command(self, names: list[str]) -> str:
        named = [name for name in names if self.graph.stages[name].slow or name == names[-1]]
        return " ".join(["audit reproduce", *dict.fromkeys(named)])
