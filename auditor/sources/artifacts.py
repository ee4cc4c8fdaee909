"""Opens the artifacts that sources name: each once, and only if it is fresh."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from auditor.schema.source import Source
from auditor.sources.selection import Kind, Selection, select
from auditor.sources.tables import FILE, Stack, Table
from auditor.stages.provenance import Provenance
from auditor.support import files, limits, paths
from auditor.support.errors import AuditError, FileError, SelectionError
from auditor.support.wording import listed, suggestion

T = TypeVar("T")

FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".txt", ".dat"), "csv"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".yaml", ".yml"), "yaml"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".npy", ".npz"), "numpy"),
    ".json": "json",
    ".toml": "toml",
}
# The keys that say where to look in a file, and the formats that each suits.
_ADDRESSES = {
    "pointer": ("json", "jsonl", "yaml", "toml"),
    "sheet": ("xlsx",),
    "array": ("numpy",),
    "index": ("numpy",),
    "header": ("csv", "xlsx"),
    "delimiter": ("csv",),
}


class Reader(Protocol):
    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        """The table that the source addresses. `wanted` are the columns that it names."""


class _Opened(NamedTuple):
    table: Table
    stages: tuple[str, ...]
    given: tuple[str, ...]


def format_of(path: str) -> str | None:
    name = path.lower().removesuffix(".gz")
    return FORMATS.get(name[name.rfind(".") :])


class Artifacts:
    def __init__(self, root: Path, provenance: Provenance | None) -> None:
        self._root = root
        self._provenance = provenance
        self._cache: dict[tuple[Any, ...], Any] = {}

    def _once(self, key: tuple[Any, ...], make: Callable[[], T]) -> T:
        """Remembers failures too, so that many claims on one bad file fail quickly."""
        if key not in self._cache:
            try:
                self._cache[key] = make()
            except AuditError as error:
                self._cache[key] = error
        made: T = self._cache[key]
        if isinstance(made, AuditError):
            raise made.with_traceback(None)
        return made

    def select(self, source: Source, kind: Kind, *, several: bool) -> Selection:
        if several or source.reduce is not None or source.by:  # the selections that are worth remembering
            quoted = [type(test) for tests in (source.where or {}).values() for test in _members(tests)]
            key = ("selection", repr(source.__dict__), *quoted, kind, several)
            return self._once(key, lambda: self._select(source, kind, several))
        return self._select(source, kind, several)

    def _select(self, source: Source, kind: Kind, several: bool) -> Selection:
        table, stages, given = self.open(source)
        values, rows, dropped = select(source, table, kind, several=several)
        return Selection(source, values, table, rows, dropped, stages, given)

    def open(self, source: Source) -> _Opened:
        wanted = (source.column, *(source.where or ()), *source.by)
        address = (source.pointer, source.pattern, source.sheet, source.array, source.index, source.header)
        key = (
            "table",
            source.artifact,
            wanted,
            address,
            _dialect(source),
            source.reduce == "count",
        )
        return self._once(
            key, lambda: self._open(source, [name for name in wanted if name not in (None, FILE)])
        )

    def _open(self, source: Source, wanted: list[Any]) -> _Opened:
        names, stages, given = self._once(
            ("files", source.artifact), lambda: self._fresh_files(source.artifact)
        )
        parts = {name: self.reader(name, source).table(source, wanted) for name in names}
        if names == [source.artifact]:
            return _Opened(parts[source.artifact], stages, given)
        if source.reduce != "count" and (empty := [table.name for table in parts.values() if not table.size]):
            raise SelectionError(f"{listed(empty, 3)} has no rows, so {source.artifact} is incomplete.")
        return _Opened(
            self._once(("stack", *parts.values()), lambda: Stack(source.artifact, parts)), stages, given
        )

    def _fresh_files(self, pattern: str) -> tuple[list[str], tuple[str, ...], tuple[str, ...]]:
        names = [pattern]
        if paths.is_glob(pattern) and not (self._root / pattern).is_file():
            expected = self._provenance.expected(pattern) if self._provenance else []
            names = sorted({*paths.expand(self._root, pattern), *expected})
            if not names:
                raise FileError(f"no file matches {pattern}.")
            # A link such as runs/latest must not count its run twice.
            real = {name: paths.inside(self._root, name) for name in names}
            direct = {path for name, path in real.items() if path == self._root / name}
            names = [name for name, path in real.items() if path == self._root / name or path not in direct]
        stages = {name: self._provenance and self._provenance.require_fresh(name) for name in names}
        made_by = tuple(dict.fromkeys(stage for stage in stages.values() if stage))
        return names, made_by, tuple(name for name in names if not stages[name])

    def reader(self, name: str, source: Source) -> Reader:
        kind = "log" if source.pattern is not None else format_of(name)
        reader = self._once(("reader", name, kind, _dialect(source)), lambda: self._read(name, kind, source))
        for key, kinds in _ADDRESSES.items():
            if getattr(source, key) and kind not in kinds:
                raise SelectionError(
                    f"`{key}` does not apply to {name}" + (" with `pattern`." if kind == "log" else ".")
                )
        return reader

    def _read(self, name: str, kind: str | None, source: Source) -> Reader:
        path = paths.inside(self._root, name)
        if not path.exists() and path.parent.is_dir():
            siblings = (entry.name for entry in path.parent.iterdir())
            raise FileError(f"{name} is missing.{suggestion(path.name, siblings, 0.8)}")
        limit = limits.YAML_BYTES if kind in ("yaml", "toml") else limits.ARTIFACT_BYTES
        files.check_readable(path, name, limit)
        # Each reader is imported on first use, since start-up is most of a small run.
        match kind:
            case None:
                raise FileError(
                    f"{name} is in no format that is read: {listed(FORMATS, 30)}. A log needs a `pattern`. "
                    "Pickles are never read."
                )
            case "xlsx":
                from auditor.sources.readers.workbooks import Workbook

                return Workbook(name, path)
            case "parquet":
                from auditor.sources.readers.parquet import Parquet

                return Parquet(name, path)
            case "numpy":
                from auditor.sources.readers.arrays import Arrays

                return Arrays(name, path)
        text = files.read_text(
            path, name, limit, source.encoding, advice=", or name its `encoding` in the source"
        )
        match kind:
            case "csv":
                from auditor.sources.readers.delimited import Delimited

                return Delimited(name, text, source)
            case "log":
                from auditor.sources.readers.logs import Log

                return Log(name, text)
        from auditor.sources.readers.documents import Document

        return Document(name, text, kind)


def _dialect(source: Source) -> tuple[Any, ...]:
    return source.delimiter, source.decimal, source.comments, source.encoding


def _members(test: Any) -> list[Any]:
    if isinstance(test, dict):
        return [member for value in test.values() for member in _members(value)]
    return test if isinstance(test, list) else [test]
