"""Tells data that is given from files that only look like it."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from auditor.stages import outputs
from auditor.stages.graph import Graph
from auditor.stages.records import Records, record_path
from auditor.support.errors import FileError, StageError


class Origins:
    def __init__(self, root: Path, graph: Graph, records: Records) -> None:
        self._root = root
        self._graph = graph
        self._records = records

    def output_behind(self, path: str, real: str) -> str | None:
        """For a path that no stage writes: the output that it is through a link, or None for data.

        `real` is where the path leads. Raises StageError if the file is neither.
        """
        for spelling in (real, *outputs.spellings(self._root, [real], self._linked_outputs)):
            if self._graph.producer(spelling):
                return spelling
        if twin := self._graph.output_in_other_case(path):
            raise StageError(
                f"{path} differs only in letter case from the output {twin}, and some systems take the two "
                "for one. Spell them alike."
            )
        writer = self._records.writers.get(path) or self._records.writers.get(real)
        if writer and (self._root / path).exists():
            raise StageError(
                f"{path} is a former output of stage {writer!r}, and no stage makes it now. Use today's "
                f"output. If it is data from now on, move it, or take it out of {record_path(writer)}."
            )
        return None

    @cached_property
    def _linked_outputs(self) -> dict[str, str]:
        """Where the outputs really are that lie behind a link of the user's."""
        links = [link for record in self._records.all.values() for link in record.links]
        places = {}
        for stage in self._graph.stages.values():
            for output in stage.outputs:
                with suppress(FileError):  # it leads outside, where no artifact is read
                    places[output] = outputs.located(self._root, output, links)
        return {output: place for output, place in places.items() if output != place}
