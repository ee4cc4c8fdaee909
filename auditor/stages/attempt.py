"""One run of one stage: from the files that stand before it to the record of what it did."""

from __future__ import annotations

import posixpath
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from auditor.stages import outputs
from auditor.stages.aside import Journal
from auditor.stages.graph import Graph
from auditor.stages.outputs import State
from auditor.stages.provenance import Provenance
from auditor.stages.records import Record
from auditor.support import files, limits, paths
from auditor.support.errors import StageError
from auditor.support.wording import listed

# A file that stays in place is copied, in case the stage overwrites it. Past this, it is moved instead.
_MOST_BYTES_COPIED = 256 * limits.MIB


class Roles(NamedTuple):
    """What the rest of the project says about files that may lie among a stage's outputs, as patterns."""

    authored: Collection[str] = ()  # the manuscript and other documents
    artifacts: Collection[str] = ()  # what claims read


class Attempt:
    def __init__(self, root: Path, graph: Graph, name: str, roles: Roles) -> None:
        self._root = root
        self._graph = graph
        self._name = name
        self._stage = graph.stages[name]
        self._roles = roles
        self._before = Provenance(root, graph)
        self.old = self._before.record(name)
        self._found = self._before.inputs.search(name)
        # Hashed before the run, so that an input edited meanwhile leaves the stage stale.
        self._inputs = self._before.input_hashes(name, self._before.inputs.of_next_run(name, self._found))
        self._require_inputs()

        # A stage that was renamed still replaces what it wrote under its old name.
        records = [*self._before.records.all.values(), *filter(None, [self.old])]
        self._ever_written = {
            path: sha
            for record in records
            for path, sha in (record.former | record.outputs).items()
            if graph.writes(name, path)
        }
        self._links = {link for record in records for link in record.links}
        self.recorded = {outputs.location_of(root, path): sha for path, sha in self._ever_written.items()}
        """The hash that each old output should have, by where it really is."""
        self.own_links = {outputs.location_of(root, link) for link in self._links}
        self._places = {output: outputs.located(root, output, self._links) for output in self._stage.outputs}
        standing = outputs.present(root, self._places.values())
        self._authored = [
            pattern for pattern in roles.authored if pattern not in self._stage.outputs
        ] + self._real_inputs(standing)
        self.moving = self._to_move(standing)
        left = {path: state for path, state in standing.items() if path not in self.moving}
        self.journal = Journal(places=list(self._places.values()), left=left, authored=self._authored)

    def _require_inputs(self) -> None:
        present = self._before.hashes(self._inputs)
        absent = paths.unmatched(self._stage.inputs, self._inputs)
        absent += [path for path in self._inputs if path not in present]
        if absent:
            message = f"stage {self._name!r} cannot run: its input {listed(absent)} is missing."
            if producer := self._graph.producer(absent[0]):
                message += f" Run `audit reproduce {producer}`."
            raise StageError(message)
        for path in present:
            files.refuse_lfs_pointer(self._root / path, path)

    def _real_inputs(self, standing: Collection[str]) -> list[str]:
        """The inputs that lie among the outputs. A file that the command names there may also be a result."""
        sure = [
            path for path in self._inputs if path.endswith(".py") or not self._graph.writes(self._name, path)
        ]
        return [real for real in map(self._before.real, sure) if real in standing]

    def _to_move(self, standing: dict[str, State]) -> set[str]:
        """What the stage wrote before, or must write now. Left in place, it could pass for new work."""
        others = [stage for name, stage in self._graph.stages.items() if name != self._name]
        needed = [*self._roles.artifacts, *(pattern for stage in others for pattern in stage.inputs)]
        needed = [pattern for pattern in needed if self._name in self._graph.makers(pattern)]
        named = {*self._places.values(), *self.own_links}
        for pattern in needed:
            named.update(
                paths.expand(self._root, outputs.located(self._root, pattern, ()), follow_links=False)
            )
        moving, room = set(), _MOST_BYTES_COPIED
        for path in sorted(standing, key=lambda path: standing[path].size):
            if any(paths.matches(path, pattern) for pattern in self._authored):
                continue
            if (
                path in named
                or self._is_old_output(path)
                or self._is_shared(path)
                or standing[path].size > room
            ):
                moving.add(path)
            else:
                room -= standing[path].size
        return moving

    def _is_shared(self, path: str) -> bool:
        """Whether a write to it would change another file too, through a symbolic or a hard link."""
        location = self._root / path
        return location.is_file() and (location.is_symlink() or location.stat().st_nlink > 1)

    def _is_old_output(self, path: str) -> bool:
        if path not in self.recorded:
            return False
        if self.old and path in self.old.former:  # once edited, it is the user's
            return self._before.hashes([path]).get(path) == self.recorded[path]
        return True

    def prepare(self) -> None:
        """Makes the folders of the outputs, and clears bytecode that could stand in for edited code."""
        for place in self._places.values():
            folder = posixpath.dirname(place)
            if not paths.is_glob(folder):
                (self._root / folder).mkdir(parents=True, exist_ok=True)
        # Python trusts it by time and size, which an edit within one second can fool.
        for module in (self._root / path for path in self._inputs if path.endswith(".py")):
            for cached in (module.parent / "__pycache__").glob(f"{module.stem}.*.pyc"):
                cached.unlink(missing_ok=True)

    def record(self, seconds: float) -> Record:
        """What the command, which has just ended well, read and wrote."""
        after = Provenance(self._root, self._graph)
        written = self._written()
        readable = [path for path in written if paths.own(self._root, path) and (self._root / path).is_file()]
        hashes = after.hashes(readable)
        links = [path for path in written if (self._root / path).is_symlink()]
        return Record(
            run=self._stage.run,
            inputs={path: sha for path, sha in self._inputs.items() if not self._is_result(path, hashes)},
            imports=self._found.imports,
            outputs=hashes,
            links=links,
            former=self._former(written),
            byproducts=self._byproducts(after),
            seconds=round(seconds, 1),
        )

    def _is_result(self, path: str, hashes: Collection[str]) -> bool:
        return path in hashes or path in self.moving

    def _written(self) -> list[str]:
        # An output that was no folder before, and is a link now, is a link that the stage made.
        unlinked = [output for output, place in self._places.items() if output == place]
        places = {
            output: outputs.located(self._root, output, [*self._links, *unlinked]) for output in self._places
        }
        now = outputs.present(self._root, places.values())
        changed = {path for path, state in now.items() if self.journal.left.get(path) != state}
        links = [path for path, state in now.items() if state.is_link]
        names = outputs.spellings(self._root, changed, places, links)
        return sorted(path for path in names if self._graph.writes(self._name, path))

    def _former(self, written: Collection[str]) -> dict[str, str]:
        earlier = self.old.former | self.old.outputs if self.old else {}
        return {
            path: earlier[path]
            for path in sorted(earlier.keys() - written)
            if self._graph.producer(path) in (None, self._name)
            and (outputs.location_of(self._root, path) in self.moving or outputs.state(self._root / path))
        }

    def _byproducts(self, after: Provenance) -> list[str]:
        """Unlisted files that appeared during the run: a log named in `run`, or a hidden cache."""
        hidden = after.inputs.listed(self._name) - after.inputs.listed(self._name, hidden=False)
        appeared = (after.inputs.named(self._name) | hidden) - self._inputs.keys()
        found = {path for path in appeared if after.inputs.counts(self._name, path)}
        if self.old and self.old.run == self._stage.run:
            found.update(self.old.byproducts)
        return sorted(found)
