"""Decides which of the files among a stage's outputs wait aside while it runs, and which stay in place."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from auditor.stages import outputs
from auditor.stages.outputs import State
from auditor.stages.provenance import Provenance
from auditor.support import limits, paths

# A file that stays in place is copied, in case the stage overwrites it. Past this, it is moved instead.
_MOST_BYTES_COPIED = 256 * limits.MIB


class Roles(NamedTuple):
    """What the rest of the project says about files that may lie among a stage's outputs, as patterns."""

    authored: Collection[str] = ()  # the manuscript and other documents
    artifacts: Collection[str] = ()  # what claims read


class Clearing:
    """Its paths say where each file really is, with no link on the way."""

    def __init__(self, before: Provenance, name: str, roles: Roles, inputs: Collection[str]) -> None:
        self._before = before
        self._root = before.root
        self._name = name
        graph, declared = before.graph, before.graph.stages[name].outputs

        # A stage that was renamed still replaces what it wrote under its old name. Its own record wins.
        records = [*before.records.all.values(), *filter(None, [before.record(name)])]
        self._ever_written = {
            path: sha
            for record in records
            for path, sha in (record.former | record.outputs).items()
            if graph.writes(name, path)
        }
        self.recorded = {self._location(path): sha for path, sha in self._ever_written.items()}
        """The hash that each old output should have."""
        self.links = {link for record in records for link in record.links}
        """The links that stages made, as their records spell them."""
        self.own_links = set(map(self._location, self.links))
        self.places = {output: outputs.located(self._root, output, self.links) for output in declared}

        others = [stage for other, stage in graph.stages.items() if other != name]
        read = [*roles.artifacts, *(pattern for stage in others for pattern in stage.inputs)]
        self._needed = [pattern for pattern in read if name in graph.makers(pattern)]

        standing = outputs.present(self._root, self.places.values())
        self.authored = [pattern for pattern in roles.authored if pattern not in declared]
        """The user's own files, which are never moved."""
        self.authored += self._inputs_among(standing, inputs)
        self.moving = self._to_move(standing)
        self.left = {path: state for path, state in standing.items() if path not in self.moving}

    def _location(self, path: str) -> str:
        return outputs.location_of(self._root, path)

    def _inputs_among(self, standing: Collection[str], inputs: Collection[str]) -> list[str]:
        """Any other file that the command names among its outputs may as well be a result."""
        graph = self._before.graph
        sure = [path for path in inputs if path.endswith(".py") or not graph.writes(self._name, path)]
        return [real for real in map(self._before.real, sure) if real in standing]

    def _to_move(self, standing: dict[str, State]) -> set[str]:
        """What the stage wrote before, or must write now. Left in place, it could pass for new work."""
        awaited = {*self.places.values(), *self.own_links}
        for pattern in self._needed:
            place = outputs.located(self._root, pattern, ())
            awaited.update(paths.expand(self._root, place, follow_links=False))
        moving, room = set(), _MOST_BYTES_COPIED
        for path, state in sorted(standing.items(), key=lambda item: item[1].size):
            if any(paths.matches(path, pattern) for pattern in self.authored):
                continue
            if path in awaited or self._is_old_output(path) or self._is_shared(path) or state.size > room:
                moving.add(path)
            else:
                room -= state.size
        return moving

    def _is_old_output(self, path: str) -> bool:
        if path not in self.recorded:
            return False
        record = self._before.record(self._name)
        if record and path in record.former:  # once edited, it is the user's
            return self._before.hashes([path]).get(path) == self.recorded[path]
        return True

    def _is_shared(self, path: str) -> bool:
        """Whether a write to it would change another file too, through a symbolic or a hard link."""
        location = self._root / path
        return location.is_file() and (location.is_symlink() or location.stat().st_nlink > 1)

    def superseded(self, written: Collection[str]) -> set[str]:
        """The old outputs that a claim or a later stage would read along with the `written` ones.

        Such as the parts of a data set that get new names in every run.
        """
        unmatched = paths.unmatched(self._needed, written)
        patterns = [pattern for pattern in self._needed if pattern not in unmatched]
        return self.moving & {
            self._location(path)
            for path in self._ever_written.keys() - written
            if any(paths.matches(path, pattern) for pattern in patterns)
        }
