"""Which files are a stage's inputs: those that it lists, and those that are found from its command."""

from __future__ import annotations

import posixpath
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from auditor.stages import outputs
from auditor.stages.graph import Graph
from auditor.stages.modules import Modules
from auditor.stages.records import Records
from auditor.support import paths
from auditor.support.layout import LOCK, RECORDS, WORKSPACE

_ONLY_FOR_GIT = (".gitattributes", ".gitignore", ".gitkeep", ".keep")


class Found(NamedTuple):
    files: set[str]  # the ignored ones too
    imports: dict[str, list[str]]
    patterns: dict[str, set[str]]  # the folders and globs in the command, with the files that only they add


class Inputs:
    def __init__(self, root: Path, graph: Graph, records: Records) -> None:
        self._root = root
        self._graph = graph
        self._records = records
        self._expanded: dict[tuple[str, bool], list[str]] = {}

    @cached_property
    def _modules(self) -> Modules:
        declared = {output for stage in self._graph.stages.values() for output in stage.outputs}
        recorded = {
            path for name in self._graph.stages for path in self._written(name) if path.endswith(".py")
        }
        return Modules(self._root, declared | recorded)

    def _written(self, name: str) -> list[str]:
        record = self._records.all.get(name)
        return list(record.outputs) if record else []

    def listed(self, name: str, *, hidden: bool = True) -> set[str]:
        """What `inputs` names now, with the intermediate files that are absent."""
        patterns = self._graph.stages[name].inputs
        found: set[str] = set()
        for pattern in patterns:
            if (pattern, hidden) not in self._expanded:
                self._expanded[pattern, hidden] = paths.expand(self._root, pattern, hidden=hidden)
            found.update(self._expanded[pattern, hidden])
        for parent in self._graph.parents[name]:
            found.update(
                path
                for path in self._written(parent)
                if self._graph.reads(name, path) and self._graph.producer(path) == parent
            )
        return {path for path in found if self._graph.producer(path) != name}

    def search(self, name: str) -> Found:
        """Reads the stage's code for the files that it uses."""
        from auditor.stages.discovery import Discovery  # checking a record parses no code

        discovery = Discovery(self._root, self._modules, self._graph.stages[name])
        imports = {folder: sorted(names) for folder, names in sorted(discovery.imports.items())}
        # A command often names its own outputs, but its script may lie in the folder that it writes to.
        own = {*self._graph.stages[name].outputs, *self._written(name)}
        used = discovery.files - own
        patterns = {pattern: members - used for pattern, members in self.patterns(name).items()}
        return Found(used.union(*patterns.values()), imports, patterns)

    def patterns(self, name: str) -> dict[str, set[str]]:
        """The folders and globs that the command names and is not known to write to, with their files."""
        return {
            pattern: members
            for pattern in self._graph.patterns[name]
            if self.counts(name, pattern) and (members := self._members(name, pattern))
        }

    def _members(self, name: str, pattern: str) -> set[str]:
        """The files of a folder or glob that the command names, with the absent intermediate ones."""
        if paths.own(self._root, f"{pattern}/any") != f"{pattern}/any" or _is_for_tools(pattern):
            return set()
        present = outputs.present(self._root, [pattern])
        members = {path for path, state in present.items() if not state.is_link}
        for maker in self._graph.makers(pattern):
            members.update(path for path in self._written(maker) if paths.matches(path, pattern))
        return members - {pattern}

    def of_next_run(self, name: str, found: Found) -> list[str]:
        """The inputs that a run would record."""
        return self._counted(name, self.listed(name) | found.files)

    def to_compare(self, name: str) -> list[str]:
        """The recorded inputs, and whatever has become one since.

        Code that is unchanged still imports the same names, and changed code is stale anyway. So the recorded
        names are only looked up again, which notices a new module that satisfies or shadows one.
        """
        record = self._records.get(name)
        if record is None:
            return self._counted(name, self.listed(name))
        found = self.listed(name, hidden=record.has_found_inputs) | record.inputs.keys()
        if record.has_found_inputs:
            used = self.named(name).union(*(self._members(name, pattern) for pattern in record.patterns))
            for folder, modules in record.imports.items():
                used.update(path for module in modules for path in self._modules.files(folder, module))
            found.update(
                path
                for path in used - found
                if path not in record.outputs and paths.own(self._root, path) == path
            )
        return self._counted(name, found)

    def unwatched(self, name: str) -> list[str]:
        """The inputs that the stage's record is too old to hold, so that their edits go unnoticed."""
        record = self._records.get(name)
        if record is None or record.has_found_inputs:
            return []
        compared = set(self.to_compare(name))
        return [path for path in self.of_next_run(name, self.search(name)) if path not in compared]

    def named(self, name: str) -> set[str]:
        """The files that the command itself names, outside the stage's outputs."""
        return {
            path
            for path in self._graph.words[name]
            if self._modules.exists(path)
            and (self._root / path).is_file()
            and self._graph.producer(path) != name
        }

    def _counted(self, name: str, found: set[str]) -> list[str]:
        return sorted(path for path in found if self.counts(name, path))

    def counts(self, name: str, path: str) -> bool:
        """Whether a change to this file, which the stage lists or uses, makes it stale."""
        stage, record = self._graph.stages[name], self._records.get(name)
        if path == LOCK or path.startswith(f"{RECORDS}/"):
            return False
        if path in stage.inputs:
            return True
        if posixpath.basename(path) in _ONLY_FOR_GIT:
            return False
        if record and path in record.byproducts and record.run == stage.run:
            return False
        return not self._graph.ignores(name, path)


def _is_for_tools(pattern: str) -> bool:
    return any(paths.overlap(pattern, folder) for folder in (".git", WORKSPACE))
