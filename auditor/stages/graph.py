"""The order of the stages, which follows from their inputs and outputs."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from auditor.schema.config import Stage
from auditor.stages.command import Command
from auditor.support import paths
from auditor.support.errors import StageError
from auditor.support.layout import CLAIMS, CONFIG, LOCK, RECORDS, WORKSPACE
from auditor.support.wording import listed, suggestion

_RESERVED = (CONFIG, LOCK, CLAIMS, ".git", RECORDS, WORKSPACE)


class GraphError(StageError):
    def __init__(self, stage: str, cause: str) -> None:
        self.stage = stage
        super().__init__(cause)


class Graph:
    def __init__(self, stages: Mapping[str, Stage], found: Mapping[str, Iterable[str]] | None = None) -> None:
        """`found` gives stages further inputs, such as a module that another stage generates."""
        self.stages = stages
        commands = {name: Command(stage.run) for name, stage in stages.items()}
        self.words = {name: command.paths() for name, command in commands.items()}
        """The words of each command, as the paths that they may be."""
        self._outputs = [
            (name, output, paths.stem(output)) for name in stages for output in stages[name].outputs
        ]
        self._makers: dict[str, list[str]] = {}
        self._producers: dict[str, str | None] = {}
        self._check_outputs()
        self.parents = {name: self._parents(name, (found or {}).get(name, ())) for name in stages}
        self.patterns: dict[str, list[str]] = {}
        """The words of each command that may be folders or globs which it reads."""
        declared = {output for _, output, _ in self._outputs}
        for name, command in commands.items():
            self._add_patterns(name, command.patterns(declared))
        try:
            self.order = list(TopologicalSorter(self.parents).static_order())
        except CycleError as error:
            cycle = error.args[1]
            cause = f"the stages form a cycle: {' -> '.join(cycle)}. Each reads an output of the one before."
            if own := [path for path in stages[cycle[0]].inputs if self.writes(cycle[0], path)]:
                cause += (
                    f" The input {own[0]} is among its own stage's outputs: move it, or narrow `outputs`."
                )
            raise GraphError(cycle[0], cause) from None

    def _check_outputs(self) -> None:
        for reserved in _RESERVED:
            for name in self.makers(reserved):
                raise GraphError(name, f"the outputs of stage {name!r} would take in {reserved}.")
        for name, stage in self.stages.items():
            for output in stage.outputs:
                for other in self.makers(output):
                    if other != name:
                        cause = (
                            f"stages {name!r} and {other!r} both claim the output {output}. Give it to one."
                        )
                        raise GraphError(other, cause)

    def _parents(self, name: str, found: Iterable[str]) -> list[str]:
        parents: set[str] = set()
        for pattern in self.stages[name].inputs:
            # A stage may write into a folder that it reads, but may not read what it writes.
            parents.update(
                maker for maker in self.makers(pattern) if maker != name or self.writes(name, pattern)
            )
        # A bare word, such as `train`, is more likely a subcommand than the folder of that name.
        named = [word for word in self.words[name] if word != "." and ("." in word or "/" in word)]
        for path in (*named, *found):
            maker = self.producer(path)
            if maker and maker != name and not self.ignores(name, path):
                parents.add(maker)
        return sorted(parents)

    def _add_patterns(self, name: str, patterns: Iterable[str]) -> None:
        """A folder that this stage or a later one writes to is where results go, and no input."""
        self.patterns[name] = []
        for pattern in patterns:
            makers = self.makers(pattern)
            if name not in self._above(makers) and not self.ignores(name, pattern):
                self.patterns[name].append(pattern)
                self.parents[name] = sorted({*self.parents[name], *makers})

    def makers(self, pattern: str) -> list[str]:
        """The stages that may write a file that the pattern names."""
        if pattern not in self._makers:
            stem = paths.stem(pattern)
            names = [
                name
                for name, output, start in self._outputs
                if (start.startswith(stem) or stem.startswith(start)) and paths.overlap(pattern, output)
            ]
            self._makers[pattern] = list(dict.fromkeys(names))
        return self._makers[pattern]

    def writes(self, name: str, path: str) -> bool:
        """Whether the stage's `outputs` take in this file."""
        return any(paths.matches(path, output) for output in self.stages[name].outputs)

    def reads(self, name: str, path: str) -> bool:
        """Whether the stage's `inputs` take in this file, or its command names it."""
        patterns = self.stages[name].inputs
        return path in self.words[name] or any(paths.matches(path, pattern) for pattern in patterns)

    def ignores(self, name: str, path: str) -> bool:
        """Whether the stage says that this file cannot change its results."""
        return any(paths.matches(path, pattern) for pattern in self.stages[name].ignore)

    def output_in_other_case(self, path: str) -> str | None:
        """An output that would take in this path if letter case did not count, as on macOS and Windows."""
        folded = _folded(path)
        for output, folded_output in self._folded_outputs:
            if paths.matches(folded, folded_output):
                return output
        return None

    @cached_property
    def _folded_outputs(self) -> list[tuple[str, str]]:
        return [(output, _folded(output)) for _, output, _ in self._outputs]

    def producer(self, path: str) -> str | None:
        """The stage that has this file among its outputs."""
        if path not in self._producers:
            self._producers[path] = next(
                (name for name in self.makers(path) if self.writes(name, path)), None
            )
        return self._producers[path]

    def ancestry(self, names: Iterable[str], *, past_slow: bool = True) -> list[str]:
        """The named stages and those they rest on, in running order."""
        names = list(names)
        for name in names:
            if name not in self.stages:
                hint = suggestion(name, self.stages) or f" The stages: {listed(self.stages, 40) or 'none'}."
                raise StageError(f"audit.yaml has no stage {name!r}.{hint}")
        found = self._above(names, past_slow=past_slow)
        return [name for name in self.order if name in found]

    def _above(self, names: Iterable[str], *, past_slow: bool = True) -> set[str]:
        found, pending = set(), list(names)
        while pending:
            name = pending.pop()
            if name not in found:
                found.add(name)
                if past_slow or not self.stages[name].slow:
                    pending += self.parents[name]
        return found


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
