"""JSON Lines. A large file is read in blocks, for the keys that claims name."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.cells import text_of
from auditor.sources.collecting import Collector, spans
from auditor.sources.readers import File, documents, records, streaming
from auditor.sources.storage import Cells
from auditor.sources.tables import LABEL_COLUMNS, Table


class _Whole(documents.Reader):
    """The records as one list, which a pointer can lead into."""

    def _parse(self, file: File) -> Any:
        self._lines, members = _parsed(file.text(), file.name, 1)
        return members or None

    def _place(self, pointer: str, key: Any) -> str:
        return super()._place(pointer, key) if pointer else f"{self._name}:{self._lines[key]}"


class Reader:
    """Reads the file whole, unless it is large and a list of records."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._is_large = streaming.is_large(file)

    @cached_property
    def _whole(self) -> _Whole:
        return _Whole(self._file)

    def addresses(self) -> list[dict[str, Any]]:
        return [{}] if self._is_large else self._whole.addresses()

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        if self._is_large and not source.pointer and self._streamed.names:
            return self._streamed
        return self._whole.table(source, wanted)

    @cached_property
    def _streamed(self) -> Table:
        file = self._file
        lines, names, columns = self._pass(
            lambda position, name: position < LABEL_COLUMNS or bool(file.expected([name]))
        )

        def read(position: int) -> Cells:
            if names[position] not in columns:
                columns.update(self._pass(lambda other, _: other == position)[2])
            return columns[names[position]]

        return Table(
            file.name,
            names,
            len(lines),
            read,
            lambda row: f"{file.name}:{lines[row]}",
            tables.style_of(file.source),
            costly=set(names) - set(columns),
        )

    def _pass(self, is_kept: Callable[[int, str], bool]) -> tuple[Sequence[int], list[str], dict[str, Cells]]:
        """The line of each record, the name of each column, and the cells of the columns that are kept."""
        lines = array("q")
        names: dict[str, None] = {}
        collectors: dict[str, Collector] = {}
        for numbers, members in self._batches():
            flat = list(map(records.flat, members))
            for name in dict.fromkeys(chain.from_iterable(flat)):
                if name not in names and is_kept(len(names), name):
                    collectors[name] = Collector(self._file.spool)
                    for earlier in spans(len(lines)):
                        collectors[name].add([""] * len(earlier))
                names[name] = None
            for name, collector in collectors.items():
                collector.add([text_of(record.get(name)) for record in flat])
            lines.extend(numbers)
            streaming.check_rows(self._file.name, len(lines))
        return lines, list(names), {name: collector.finish() for name, collector in collectors.items()}

    def _batches(self) -> Iterator[tuple[list[int], list[Any]]]:
        first = 1
        for block in streaming.blocks(self._file):
            yield _parsed(block, self._file.name, first)
            first += block.count("\n")


def _parsed(text: str, name: str, first_line: int) -> tuple[list[int], list[Any]]:
    filled = {number: line for number, line in enumerate(text.split("\n"), first_line) if line.strip()}
    return list(filled), [records.parse_json(line, name, number) for number, line in filled.items()]
