"""SQLite. The database is opened so that nothing is written, attached or loaded."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.cells import text_of
from auditor.sources.collecting import Collector
from auditor.sources.readers import File, binary, streaming
from auditor.sources.storage import Cells
from auditor.sources.tables import LABEL_COLUMNS, Table
from auditor.support import files, limits
from auditor.support.errors import FileError

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_BATCH_ROWS = 256  # few, since a cell may be large
_STEPS_BETWEEN_CHECKS = 10_000


class Reader:
    """The tables and views of a database."""

    def __init__(self, file: File) -> None:
        self._file = file
        self._tables: dict[str, Table] = {}
        for ending in ("-wal", "-journal"):
            pending = file.path.with_name(file.path.name + ending)
            if pending.is_file() and pending.stat().st_size:
                raise FileError(
                    f"{file.name} is in use or was not closed: some of its rows may be in {pending.name}. "
                    "Close the program that writes it, or open and close it once with sqlite3."
                )
        with self._connected() as database:
            query = "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view') ORDER BY name"
            self._kinds = {
                name: kind for name, kind in database.execute(query) if not name.startswith("sqlite_")
            }

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        address = f"{self._file.path.as_uri()}?mode=ro&immutable=1"
        with (
            binary.reading(self._file.name, "SQLite"),
            closing(sqlite3.connect(address, uri=True)) as database,
        ):
            database.execute("PRAGMA trusted_schema = OFF")
            database.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
            database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.LINE_BYTES)
            database.set_authorizer(
                lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY
            )
            yield database

    def addresses(self) -> list[dict[str, Any]]:
        return [{"table": name} for name in self._kinds]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        by_letters = {name.casefold(): name for name in self._kinds}
        given = source.table and by_letters.get(source.table.casefold(), source.table)
        chosen = binary.chosen(self._file.name, "table", given, self._kinds)
        if chosen not in self._tables:
            self._tables[chosen] = self._table(chosen, source)
        return self._tables[chosen]

    def _table(self, chosen: str, source: Source) -> Table:
        file, name = self._file, f"{self._file.name}[{chosen}]"
        query = 'SELECT * FROM "{}"'.format(chosen.replace('"', '""'))
        with self._connected() as database:
            names = [column[0] for column in database.execute(f"{query} LIMIT 0").description]
        is_small = not streaming.is_large(file) and self._kinds[chosen] == "table"
        expected = set(names) if is_small else file.expected(names)
        kept = [at for at, column in enumerate(names) if at < LABEL_COLUMNS or column in expected]
        columns = self._pass(name, query, kept)

        def read(position: int) -> Cells:
            if position not in columns:
                columns.update(self._pass(name, query, [position]))
            return columns[position]

        costly = {column for position, column in enumerate(names) if position not in columns}
        style = tables.style_of(source)
        return Table(
            name, names, len(columns[0]), read, lambda row: f"{name}, row {row + 1}", style, costly=costly
        )

    def _pass(self, name: str, query: str, positions: Collection[int]) -> dict[int, Cells]:
        """Always of all columns: SQLite may answer for some of them from an index, in another order."""
        collectors = {position: Collector(self._file.spool) for position in positions}
        # A view is a program, and may never end.
        seconds = limits.QUERY_SECONDS * (1 + self._file.path.stat().st_size / (10 * limits.MIB))
        deadline = time.process_time() + seconds
        count = size = 0
        with self._connected() as database:
            database.set_progress_handler(lambda: time.process_time() > deadline, _STEPS_BETWEEN_CHECKS)
            try:
                cursor = database.execute(query)
                while rows := cursor.fetchmany(_BATCH_ROWS):
                    for position, collector in collectors.items():
                        texts = [text_of(row[position]) for row in rows]
                        size += sum(map(len, texts))
                        collector.add(texts)
                    count += len(rows)
                    streaming.check_rows(name, count)
                    files.check_size(name, size, limits.STREAMED_BYTES, unpacked=True)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                    raise
                raise FileError(f"reading {name} ran past the limit of {seconds:.0f} s.") from None
        return {position: collector.finish() for position, collector in collectors.items()}
