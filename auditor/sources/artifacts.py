"""Opens the artifacts that sources name: each once, and only if it is fresh."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import localcontext
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.numbers.printed import Printed
from auditor.schema.source import Source
from auditor.sources import lookups, readers
from auditor.sources.collecting import Spool
from auditor.sources.readers import File, Reader
from auditor.sources.reading import Kind
from auditor.sources.selection import Opened, Selection, select
from auditor.sources.stacks import FILE, Stack
from auditor.sources.tables import Table
from auditor.support import paths
from auditor.support.errors import AuditError, FileError, SelectionError
from auditor.support.wording import listed, suggestion

if TYPE_CHECKING:
    from auditor.stages.provenance import Provenance

T = TypeVar("T")

# The keys of a source that say which table is meant, and those that change how a file's cells are read.
_ADDRESS = attrgetter("artifact", "pointer", "pattern", "sheet", "table", "array", "index", "header")
_DIALECT = attrgetter("delimiter", "decimal", "date_order", "comments", "row_names", "encoding")
_WITHOUT_DIGITS = str.maketrans("", "", "0123456789.")


class _Files(NamedTuple):
    names: list[str]
    size: int  # of all together
    stages: tuple[str, ...]
    given: tuple[str, ...]


class Artifacts:
    """The artifacts of one project. Without `provenance`, every file is taken as it is."""

    def __init__(self, root: Path, provenance: Provenance | None) -> None:
        self._root = root
        self._provenance = provenance
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._spool = Spool()
        self._coming: dict[str, list[Source]] = defaultdict(list)

    def expect(self, sources: Iterable[Source]) -> None:
        """Announces the sources to come, so that one pass over a large file reads the columns of all."""
        for source in sources:
            self._coming[source.artifact].append(source)

    def select(
        self, source: Source, kind: Kind, *, several: bool, printed: Printed | None = None
    ) -> Selection:
        """The values of a source. Without `several`, one row must match. `printed` gives the unit."""
        if kind == "numbers" and not several and source.column and source.model_fields_set == lookups.KEYS:
            lookup = self._once(("lookup", source.artifact, source.columns), self._lookup, source)
            if found := lookup.select(source):
                return found
        if not (several or source.reduce is not None or source.by):
            return self._select(source, kind, several, printed)  # too quick to be worth remembering
        quoted = [type(test) for tests in (source.where or {}).values() for test in _members(tests)]
        unit = printed and printed.text.translate(_WITHOUT_DIGITS)
        key = ("selection", repr(source.__dict__), *quoted, kind, several, unit)
        return self._once(key, self._select, source, kind, several, printed)

    def open(self, source: Source) -> Opened:
        """The table that a source addresses, before any row is selected."""
        columns = source.columns
        key = ("table", _ADDRESS(source), _DIALECT(source), columns, source.reduce == "count")
        return self._once(key, self._open, source, columns)

    def tables(self, name: str) -> Iterator[tuple[dict[str, Any], Table]]:
        """Every table in a file of any format, each with the keys of a source that addresses it.

        Nothing is remembered, so a caller can go through a large folder in bounded memory. A file in no
        known format is read as a log. Raises AuditError for a file that cannot be read.
        """
        reader = self.reader(name, Source(artifact=name, pattern=None if readers.format_of(name) else ""))
        for keys in reader.addresses():
            address = {"artifact": name, **keys}
            yield address, reader.table(Source(**address), [])

    def reader(self, name: str, source: Source) -> Reader:
        """A new reader of one file, for a caller that may want any of its tables and columns."""
        return readers.open_file(File(name, self._existing(name), source, Spool()))

    def _once(self, key: tuple[Any, ...], make: Callable[..., T], *arguments: Any) -> T:
        """Remembers failures too, so that many claims on one bad file fail quickly."""
        made: T | AuditError | None = self._cache.get(key)
        if made is None:
            try:
                made = make(*arguments)
            except AuditError as error:
                made = error
            self._cache[key] = made
        if isinstance(made, AuditError):
            raise made.with_traceback(None)
        return made

    def _lookup(self, source: Source) -> lookups.Lookup:
        return lookups.Lookup(self.open(source), *source.columns)

    def _select(self, source: Source, kind: Kind, several: bool, printed: Printed | None) -> Selection:
        with localcontext(DECIMAL_CONTEXT):
            return select(source, self.open(source), kind, several, printed)

    def _open(self, source: Source, columns: tuple[str, ...]) -> Opened:
        wanted = [name for name in columns if name != FILE]
        artifact = source.artifact
        self.expect([source])
        files = self._once(("files", artifact), self._fresh_files, artifact)
        parts = {name: self._reader(name, source, files).table(source, wanted) for name in files.names}
        if files.names == [artifact]:
            return Opened(parts[artifact], files.stages, files.given)
        empty = [table.name for table in parts.values() if not table.size]
        # The programs that write a table as a folder of parts leave empty ones.
        if empty and source.reduce != "count" and not (self._root / artifact).is_dir():
            raise SelectionError(f"{listed(empty, 3)} has no rows, so {artifact} is incomplete.")
        stack = self._once(("stack", artifact, *parts.values()), Stack, artifact, parts, self._spool)
        return Opened(stack, files.stages, files.given)

    def _fresh_files(self, pattern: str) -> _Files:
        names = self._names(pattern)
        stages = {name: self._provenance and self._provenance.require_fresh(name) for name in names}
        made_by = tuple(dict.fromkeys(stage for stage in stages.values() if stage))
        size = sum((self._root / name).stat().st_size for name in names if (self._root / name).is_file())
        return _Files(names, size, made_by, tuple(name for name in names if not stages[name]))

    def _names(self, pattern: str) -> list[str]:
        location = self._root / pattern
        is_folder = location.is_dir()
        if location.is_file() or not (is_folder or paths.is_glob(pattern)):
            return [pattern]
        expected = self._provenance.expected(pattern) if self._provenance else []
        names = sorted({*paths.expand(self._root, pattern), *expected})
        if is_folder:
            names = readers.parts_of_folder(pattern, names)
        if not names:
            raise FileError(f"no file matches {pattern}.")
        # A link such as runs/latest must not count its run twice.
        real = {name: paths.inside(self._root, name) for name in names}
        direct = {path for name, path in real.items() if path == self._root / name}
        return [name for name, path in real.items() if path == self._root / name or path not in direct]

    def _reader(self, name: str, source: Source, files: _Files) -> Reader:
        def opened() -> Reader:
            coming = self._coming[source.artifact]
            file = File(name, self._existing(name), source, self._spool, coming, files.size)
            return readers.open_file(file)

        reader = self._once(("reader", name, source.pattern is None, _DIALECT(source)), opened)
        readers.require_fitting_keys(name, source)
        return reader

    def _existing(self, name: str) -> Path:
        path = paths.inside(self._root, name)
        if not path.exists() and path.parent.is_dir():
            siblings = (entry.name for entry in path.parent.iterdir())
            raise FileError(f"{name} is missing.{suggestion(path.name, siblings, 0.8)}")
        return path


def _members(test: Any) -> list[Any]:
    if isinstance(test, dict):
        return [member for value in test.values() for member in _members(value)]
    return test if isinstance(test, list) else [test]
