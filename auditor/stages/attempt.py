"""One run of one stage: from the files that stand before it to the record of what it did."""

from __future__ import annotations

import posixpath
from collections.abc import Collection
from pathlib import Path

from auditor.stages import gitignore, outputs
from auditor.stages.clearing import Clearing, Roles
from auditor.stages.graph import Graph
from auditor.stages.provenance import Provenance
from auditor.stages.records import Record, require_room
from auditor.support import files, paths
from auditor.support.errors import StageError
from auditor.support.wording import listed


class Attempt:
    def __init__(self, root: Path, graph: Graph, name: str, roles: Roles) -> None:
        self._root = root
        self._graph = graph
        self._name = name
        self._stage = graph.stages[name]
        self._before = Provenance(root, graph)
        self.old = self._before.record(name)
        self._found = self._before.inputs.search(name)
        inputs = self._before.inputs.of_next_run(name, self._found)
        require_room(name, inputs)
        # Hashed before the run, so that an input edited meanwhile leaves the stage stale.
        self._inputs = self._before.input_hashes(name, inputs)
        self._states = {pattern: outputs.present(root, [pattern]) for pattern in self._found.patterns}
        self.unwatched: list[str] = []
        """The folders named in `run` that this run has shown to be no inputs, such as one for logs."""
        self._require_inputs()
        self.clearing = Clearing(self._before, name, roles, self._inputs)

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

    def prepare(self) -> None:
        """Makes the folders of the outputs, and clears bytecode that could stand in for edited code."""
        for place in self.clearing.places.values():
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
        self.unwatched = self._written_patterns(after)
        inputs = {path: self._inputs[path] for path in self._watched() if not self._is_result(path, hashes)}
        return Record(
            run=self._stage.run,
            inputs=inputs,
            imports=self._found.imports,
            patterns=[pattern for pattern in self._found.patterns if pattern not in self.unwatched],
            outputs=hashes,
            local=gitignore.ignored_only_here(self._root, inputs),
            links=links,
            former=self._former(written),
            byproducts=self._byproducts(after),
            seconds=round(seconds, 1),
        )

    def _written_patterns(self, after: Provenance) -> list[str]:
        """Also those that held no file before."""
        patterns = {*self._states, *after.inputs.patterns(self._name)}
        return sorted(
            pattern
            for pattern in patterns - set(self._stage.inputs)
            if outputs.present(self._root, [pattern]) != self._states.get(pattern, {})
        )

    def _watched(self) -> list[str]:
        dropped = {path for pattern in self.unwatched for path in self._found.patterns.get(pattern, ())}
        dropped -= self._before.inputs.listed(self._name)
        return [path for path in self._inputs if path not in dropped]

    def _is_result(self, path: str, hashes: Collection[str]) -> bool:
        return path in hashes or path in self.clearing.moving

    def _written(self) -> list[str]:
        # An output that was no folder before, and is a link now, is a link that the stage made.
        unlinked = [output for output, place in self.clearing.places.items() if output == place]
        places = {
            output: outputs.located(self._root, output, [*self.clearing.links, *unlinked])
            for output in self.clearing.places
        }
        now = outputs.present(self._root, places.values())
        changed = {path for path, state in now.items() if self.clearing.left.get(path) != state}
        links = [path for path, state in now.items() if state.is_link]
        names = outputs.spellings(self._root, changed, places, links)
        return sorted(path for path in names if self._graph.writes(self._name, path))

    def _former(self, written: Collection[str]) -> dict[str, str]:
        earlier = self.old.former | self.old.outputs if self.old else {}
        gone = self.clearing.superseded(written)
        former = {}
        for path in sorted(earlier.keys() - written):
            location = outputs.location_of(self._root, path)
            stays = location not in gone and (
                location in self.clearing.moving or outputs.state(self._root / path)
            )
            if stays and self._graph.producer(path) in (None, self._name):
                former[path] = earlier[path]
        return former

    def _byproducts(self, after: Provenance) -> list[str]:
        """Unlisted files that appeared during the run: a log named in `run`, or a hidden cache."""
        hidden = after.inputs.listed(self._name) - after.inputs.listed(self._name, hidden=False)
        appeared = (after.inputs.named(self._name) | hidden) - self._inputs.keys()
        found = {path for path in appeared if after.inputs.counts(self._name, path)}
        found.update(self.unwatched)
        if self.old and self.old.run == self._stage.run:
            found.update(self.old.byproducts)
        return sorted(found)
