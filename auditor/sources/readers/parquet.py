"""Parquet. Only the columns that claims read are unpacked, a batch at a time."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet, types

from auditor.schema.source import Source
from auditor.sources import cells, chunks, tables
from auditor.sources.cells import Doubt
from auditor.sources.collecting import BATCH_ROWS, Collector, collected, spans
from auditor.sources.readers import File, binary, streaming
from auditor.sources.storage import Cells
from auditor.sources.tables import LABEL_COLUMNS, ROW, TEXT_COLUMNS, Table
from auditor.support import files, limits

Path = tuple[str, ...]  # a column, and the fields that lead into it if it is nested
_BATCH_BYTES = 2**23
_LABEL_BYTES = 100  # a text column with more than this for each row holds no labels
_LOST_INDEX = Doubt(
    "?", "unknown: the index that pandas recorded is not as long as the table. Save it as a column."
)


class Reader:
    """One file. Its folders add a column each if they are named as partitions, such as model=a."""

    def __init__(self, file: File) -> None:
        self._file = file
        with self._opened() as opened:
            schema, metadata = opened.schema_arrow, opened.metadata
            groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
            self._size = sum(group.num_rows for group in groups)
            self._bytes = _unpacked_bytes(groups)
            self._leaves = list(_leaves(schema, ()))
            self._ranges = _ranges(schema)
        streaming.check_rows(file.name, self._size)
        names = [_name(path) for path, _ in self._leaves] + list(self._ranges)
        self._partitions = {key: value for key, value in _partitions(file.name).items() if key not in names}
        self._table = Table(
            file.name,
            [*names, *self._partitions],
            self._size,
            self._column,
            lambda row: f"{file.name}, row {row + 1}",
            tables.style_of(file.source),
            costly=self._costly(),
        )

    @contextmanager
    def _opened(self, **options: Any) -> Iterator[Any]:
        with (
            binary.reading(self._file.name, "Parquet"),
            parquet.ParquetFile(self._file.path, **options) as opened,
        ):
            yield opened

    def _costly(self) -> set[str]:
        """In a large table, all but the first columns of short text."""
        is_small = self._size <= BATCH_ROWS and self._file.bytes_in_all <= limits.WHOLE_TEXT_BYTES
        with_text = [at for at, (_, kind) in enumerate(self._leaves[:TEXT_COLUMNS]) if _is_text(kind)]
        with_labels = [at for at in with_text if at < LABEL_COLUMNS or at == with_text[0]]
        costly = set()
        for position, (path, _) in enumerate(self._leaves):
            is_short = self._bytes.get(".".join(path), 0) <= _LABEL_BYTES * (self._size + 10)
            if not is_short or not (is_small or position in with_labels):
                costly.add(_name(path))
        return costly

    def addresses(self) -> list[dict[str, Any]]:
        return [{}]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        return self._table

    def _column(self, position: int) -> Cells:
        if position < len(self._leaves):
            return self._stored(*self._leaves[position])
        name, spool = self._table.names[position], self._file.spool
        if name in self._partitions:
            return self._constant(self._partitions[name])
        index = self._ranges[name]
        if len(index) != self._size:
            return self._constant(_LOST_INDEX)
        return collected(spool, (list(map(str, index[rows.start : rows.stop])) for rows in spans(self._size)))

    def _constant(self, cell: str) -> Cells:
        return collected(self._file.spool, ([cell] * len(rows) for rows in spans(self._size)))

    def _stored(self, path: Path, kind: Any) -> Cells:
        if types.is_nested(kind):
            return self._constant(cells.MAPPING if types.is_map(kind) else cells.LIST)
        name, dotted = self._file.name, ".".join(path)
        stored = self._bytes.get(dotted, 0)
        files.check_size(name, stored, limits.STREAMED_BYTES, unpacked=True)
        batch_rows = max(1, min(BATCH_ROWS, _BATCH_BYTES * self._size // (stored + 1)))
        collector, size = Collector(self._file.spool), 0
        # As a dictionary, a long text that every row repeats is not unpacked for all of them at once.
        with self._opened(
            read_dictionary=[dotted] if _is_text(kind) else None, buffer_size=2**20, pre_buffer=False
        ) as opened:
            for batch in opened.iter_batches(batch_rows, columns=[dotted], use_threads=False):
                array = batch.column(path[0])
                for field in path[1:]:
                    array = pc.struct_field(array, [field])
                for part in _plain_parts(array):
                    size += part.nbytes
                    files.check_size(name, size, limits.STREAMED_BYTES, unpacked=True)
                    collector.add_array(part)
        return collector.finish()


def _leaves(fields: Any, above: Path) -> Iterator[tuple[Path, Any]]:
    for field in fields:
        if types.is_struct(field.type) and len(above) < limits.NESTING:
            yield from _leaves(field.type, (*above, field.name))
        else:
            yield (*above, field.name), field.type


def _name(path: Path) -> str:
    name = ".".join(path)
    if re.fullmatch(r"\('[^']*'(, '[^']*')+\)", name):  # as pandas names a column on several levels
        return ".".join(filter(None, re.findall(r"'([^']*)'", name)))
    return ROW if name == "__index_level_0__" else name


def _unpacked_bytes(groups: list[Any]) -> dict[str, int]:
    sizes: dict[str, int] = {}
    for group in groups:
        for column in map(group.column, range(group.num_columns)):
            sizes[column.path_in_schema] = (
                sizes.get(column.path_in_schema, 0) + column.total_uncompressed_size
            )
    return sizes


def _ranges(schema: Any) -> dict[str, range]:
    """pandas stores an index of evenly spaced numbers as its ends alone."""
    indexes = [
        index for index in (schema.pandas_metadata or {}).get("index_columns", []) if isinstance(index, dict)
    ]
    named = [index for index in indexes if index["name"] and index["name"] not in schema.names]
    return {str(index["name"]): range(index["start"], index["stop"], index["step"]) for index in named}


def _partitions(name: str) -> dict[str, str]:
    folders = (folder.partition("=") for folder in name.split("/")[:-1])
    values = {unquote(key): unquote(value) for key, equals, value in folders if equals}
    return {key: value.replace("__HIVE_DEFAULT_PARTITION__", "") for key, value in values.items()}


def _is_text(kind: Any) -> bool:
    return bool(types.is_string(kind) or types.is_large_string(kind) or types.is_dictionary(kind))


def _plain_parts(array: Any) -> Iterator[Any]:
    """The array as text or as numbers, which are what a column holds, in parts of bounded size."""
    if not types.is_dictionary(array.type):
        yield _plain(array)
        return
    values = _plain(array.dictionary)
    longest = pc.max(pc.binary_length(chunks.as_text(values))).as_py() or 0
    step = max(1, _BATCH_BYTES // (longest + 1))
    for start in range(0, len(array), step):
        yield _plain(values.take(array.indices.slice(start, step)))


def _plain(array: Any) -> Any:
    kind = array.type
    if types.is_integer(kind) or types.is_float32(kind) or types.is_float64(kind):
        return array
    if types.is_duration(kind):
        return pc.replace_substring_regex(chunks.as_text(array), "([0-9])$", rf"\1 {kind.unit}")
    if types.is_timestamp(kind):
        text = pc.replace_substring_regex(chunks.as_text(array), r"\.0+([-+Z]|$)", r"\1")
        return pc.replace_substring_regex(text, " 00:00:00$", "")
    if types.is_float16(kind):
        return chunks.of_texts(list(map(str, array.to_numpy(zero_copy_only=False))))
    try:
        return pc.utf8_trim_whitespace(chunks.as_text(array))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):  # bytes, or a type of its writer's own
        return chunks.of_texts(list(map(cells.text_of, array.to_pylist())))
