"""JSON, YAML and TOML: what a pointer addresses, as a table."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from jsonpointer import EndOfList, JsonPointer, JsonPointerException, escape

from auditor.schema.source import Source
from auditor.sources import cells, tables
from auditor.sources.readers import File, ending_of, records
from auditor.sources.tables import Table
from auditor.support import limits, yaml_text
from auditor.support.errors import FileError, Problem, ProjectError, SelectionError
from auditor.support.wording import listed, suggestion

_MOST_MEMBERS = 50  # of a list whose members each get an address


class Reader:
    """A parsed document."""

    def __init__(self, file: File) -> None:
        self._name = file.name
        self._tables: dict[tuple[str, bool, bool], Table] = {}
        self.root = self._parse(file)
        if self.root is None:
            raise FileError(f"{file.name} is empty.")

    def _parse(self, file: File) -> Any:
        ending = ending_of(file.name)
        text = file.text(limits.ARTIFACT_BYTES if ending == ".json" else limits.YAML_BYTES)
        parse = {".json": records.parse_json, ".toml": _toml}.get(ending, _yaml)
        try:
            return parse(text, file.name) if text.strip() else None
        except RecursionError:
            raise records.too_deep(file.name) from None

    def addresses(self) -> list[dict[str, Any]]:
        return [{"pointer": pointer} if pointer else {} for pointer in _pointers(self.root, "")]

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        pointer = source.pointer or ""
        node = self._resolve(pointer)
        is_split = by_column = False
        if isinstance(node, dict):
            counts_rows = source.reduce == "count" and not wanted
            is_split = (counts_rows or bool(wanted)) and node.keys() - {"index"} == {"columns", "data"}
            # A mapping of mappings is columns if the claim names one of its keys, and records otherwise.
            by_column = any(name in node or name.split(".")[0] in node for name in wanted[:1])
            if counts_rows and not is_split and _may_be_columns(node):
                raise SelectionError(
                    f"the keys of {self._name}#{pointer} may be columns or rows, which decides the count. "
                    f"Name a `column` to count, or {records.KEY} for the keys."
                )
        key = (pointer, is_split, by_column)
        if key not in self._tables:
            node = _from_split(node) if is_split else node
            self._tables[key] = self._table(node, pointer, by_column and isinstance(node, dict), source)
        return self._tables[key]

    def _resolve(self, pointer: str) -> Any:
        try:
            walker = JsonPointer(pointer)
        except JsonPointerException:
            example = "/" + pointer.strip("/").replace(".", "/").replace("~", "~0")
            raise SelectionError(f"{pointer!r} is not a JSON Pointer. Write it as {example}.") from None
        node = self.root
        for depth, part in enumerate(walker.parts):
            try:
                # The library would take a step into text, and numbers are text here.
                member = walker.walk(node if isinstance(node, dict | list) else {}, part)
            except (JsonPointerException, ValueError):
                raise self._absent(walker, depth, node) from None
            if isinstance(member, EndOfList):
                raise self._absent(walker, depth, node)
            node = member
        return node

    def _absent(self, walker: JsonPointer, depth: int, node: Any) -> SelectionError:
        holds = "a single value."
        if isinstance(node, dict):
            holds = f"{listed(node, 20) or 'nothing'}.{suggestion(walker.parts[depth], node)}"
        elif isinstance(node, list):
            holds = f"{len(node)} items."
        parent = JsonPointer.from_parts(walker.parts[:depth]).path or "Its top level"
        return SelectionError(f"{self._name} has nothing at {walker.path}. {parent} holds {holds}")

    def _place(self, pointer: str, key: Any) -> str:
        return f"{self._name}#{pointer}/{escape(str(key))}"

    def _table(self, node: Any, pointer: str, by_column: bool, source: Source) -> Table:
        name = f"{self._name}#{pointer}" if pointer else self._name
        if not isinstance(node, dict | list):
            return tables.of_values(name, [cells.text_of(node)], lambda _: name, source)
        keys: Sequence[Any] = range(len(node))
        members: Any = node
        if isinstance(node, dict):
            keys, members = _transposed(node) if by_column else (list(node), list(node.values()))

        def place(row: int) -> str:
            if by_column:
                return f"{name}, row {keys[row]}" if len(keys) > 1 else name
            return self._place(pointer, keys[row])

        if any(isinstance(member, dict) for member in members):
            return records.table_of(name, members, keys if isinstance(node, dict) else None, place, source)
        if isinstance(node, list):
            return tables.of_values(name, list(map(cells.text_of, members)), place, source)
        table = records.table_of(
            name, [{tables.VALUE: cells.text_of(value)} for value in members], keys, place, source
        )
        table.headless = True
        return table


def _yaml(text: str, name: str) -> Any:
    problems: list[Problem] = []
    try:
        document = yaml_text.parse(text, name, problems)
    except ProjectError as error:
        problems += error.problems
    if problems:
        raise FileError(str(problems[0]))
    return document


def _toml(text: str, name: str) -> Any:
    import tomllib

    # tomllib is quadratic in the parts of a dotted key.
    if re.search(rf"(?m)^[ \t\[]*+(?:[^.,\n=#]*+\.){{{limits.NESTING}}}", text):
        raise records.too_deep(name)
    try:
        return tomllib.loads(text, parse_float=lambda number: number.replace("_", ""))
    except ValueError as error:
        raise FileError(f"{name}: invalid TOML: {error}.") from None


def _pointers(node: Any, pointer: str) -> Iterator[str]:
    """Of each number, each list of numbers and each list of records."""
    if isinstance(node, dict):
        for key, member in node.items():
            yield from _pointers(member, f"{pointer}/{escape(key)}")
    elif isinstance(node, list):
        if node:
            yield pointer
        for position, member in enumerate(node):
            if len(node) <= _MOST_MEMBERS and not isinstance(member, dict):
                yield from _pointers(member, f"{pointer}/{position}")
    elif cells.number(str(node)) is not None:
        yield pointer


def _from_split(node: dict[str, Any]) -> Any:
    """The records of pandas' orient="split"."""
    try:
        names = [
            ".".join(filter(None, name)) if isinstance(name, list) else str(name) for name in node["columns"]
        ]
        rows = [dict(zip(names, row, strict=True)) for row in node["data"]]
        if "index" in node:
            return [{tables.ROW: label, **row} for label, row in zip(node["index"], rows, strict=True)]
    except (TypeError, ValueError):
        return node
    return rows


def _may_be_columns(node: dict[str, Any]) -> bool:
    return bool(node) and all(
        isinstance(value, list) or (isinstance(value, dict) and all(map(str.isdigit, value)))
        for value in node.values()
    )


def _transposed(columns: dict[str, Any]) -> tuple[Sequence[Any], list[Any]]:
    """The records of a mapping of columns, or the mapping as one record if it is not one."""
    values = list(columns.values())
    if all(isinstance(value, list) for value in values) and len(set(map(len, values))) == 1:
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)]
        return range(len(rows)), rows
    if all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        return list(values[0]), [{name: column[key] for name, column in columns.items()} for key in values[0]]
    return [0], [columns]
