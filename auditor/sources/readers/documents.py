"""JSON, JSON Lines, YAML and TOML. Numbers stay the text that the file holds."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.tables import Table, text_of
from auditor.support import limits, yaml_text
from auditor.support.errors import FileError, Problem, ProjectError, SelectionError
from auditor.support.wording import listed, suggestion

KEY = "_key"  # the column that holds the keys of a mapping of records
_REPEATED = "(a repeated key)"


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        # Spoil only the repeated key, since other claims may read the rest of the file.
        seen: set[str] = set()
        members |= {key: _REPEATED for key, _ in pairs if key in seen or seen.add(key)}  # type: ignore[func-returns-value]
    return members


_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_members)


def _json(text: str, name: str, first_line: int = 1) -> Any:
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        raise FileError(f"{name}:{first_line + error.lineno - 1}: invalid JSON: {error.msg}.") from None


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
        raise RecursionError
    try:
        return tomllib.loads(text, parse_float=lambda number: number.replace("_", ""))
    except ValueError as error:
        raise FileError(f"{name}: invalid TOML: {error}.") from None


class Document:
    def __init__(self, name: str, text: str, kind: str) -> None:
        self._name = name
        self._lines: list[int] = []  # of the records of JSON Lines
        self._split: dict[str, Any] = {}
        self._tables: dict[tuple[str, bool], Table] = {}
        try:
            if kind == "jsonl":
                numbered = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
                self._lines = [number for number, _ in numbered]
                self.root: Any = [_json(line, name, number) for number, line in numbered]
            else:
                self.root = {"json": _json, "yaml": _yaml, "toml": _toml}[kind](text, name)
        except RecursionError:
            raise FileError(f"{name} is nested deeper than the limit of {limits.NESTING} levels.") from None
        if not text.strip() or self.root is None:
            raise FileError(f"{name} is empty.")

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        pointer = source.pointer or ""
        node = self._resolve(pointer)
        if wanted and isinstance(node, dict) and node.keys() - {"index"} == {"columns", "data"}:
            node = self._split[pointer] = self._split.get(pointer) or _from_split(node)
        # A mapping of mappings is columns if the claim names one of its keys, and records otherwise.
        by_column = isinstance(node, dict) and any(
            name in node or name.split(".")[0] in node for name in wanted[:1]
        )
        if source.reduce == "count" and not wanted and isinstance(node, dict) and _may_be_columns(node):
            raise SelectionError(
                f"the keys of {self._name}#{pointer} may be columns or rows, which decides the count. "
                f"Name a `column` to count, or {KEY} for the keys."
            )
        if (pointer, by_column) not in self._tables:
            self._tables[pointer, by_column] = self._table(node, pointer, by_column, source)
        return self._tables[pointer, by_column]

    def _resolve(self, pointer: str) -> Any:
        from jsonpointer import JsonPointer, JsonPointerException

        try:
            parts = JsonPointer(pointer).parts
        except JsonPointerException:
            example = "/" + pointer.strip("/").replace(".", "/").replace("~", "~0")
            raise SelectionError(f"{pointer!r} is not a JSON Pointer. Write it as {example}.") from None
        node = self.root
        for depth, part in enumerate(parts):
            if isinstance(node, dict) and part in node:
                node = node[part]
            elif isinstance(node, list) and part.isdecimal() and len(part) < 12 and int(part) < len(node):
                node = node[int(part)]
            else:
                holds = f"{len(node)} items" if isinstance(node, list) else "a single value"
                holds = (
                    f"{listed(node, 20) or 'nothing'}.{suggestion(part, node)}"
                    if isinstance(node, dict)
                    else f"{holds}."
                )
                parent = "/".join(pointer.split("/")[: depth + 1]) or "Its top level"
                raise SelectionError(f"{self._name} has nothing at {pointer}. {parent} holds {holds}")
        return node

    def _table(self, node: Any, pointer: str, by_column: bool, source: Source) -> Table:
        name = f"{self._name}#{pointer}" if pointer else self._name
        if not isinstance(node, dict | list):
            return tables.of_values(name, [text_of(node)], lambda _: name, source.decimal)
        keys: Sequence[Any] = range(len(node))
        members: Any = node
        if isinstance(node, dict):
            keys, members = _transposed(node) if by_column else (list(node), list(node.values()))

        def place(row: int) -> str:
            if self._lines and not pointer:
                return f"{name}:{self._lines[row]}"
            if by_column:
                return f"{name}, row {keys[row]}" if len(keys) > 1 else name
            return f"{self._name}#{pointer}/{escaped(str(keys[row]))}"

        if not any(isinstance(member, dict) for member in members):
            values = list(map(text_of, members))
            if isinstance(node, list):
                return tables.of_values(name, values, place, source.decimal)
            members = [{tables.VALUE: value} for value in values]
            return _of_records(name, members, keys, place, source, bare=True)
        return _of_records(name, members, keys if isinstance(node, dict) else None, place, source)


def escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def _from_split(node: dict[str, Any]) -> Any:
    """The records of pandas' orient="split"."""
    try:
        return [dict(zip(map(str, node["columns"]), row, strict=True)) for row in node["data"]]
    except (TypeError, ValueError):
        return node


def _may_be_columns(node: dict[str, Any]) -> bool:
    return bool(node) and all(
        isinstance(value, list) or (isinstance(value, dict) and all(map(str.isdigit, value)))
        for value in node.values()
    )


def _transposed(columns: dict[str, Any]) -> tuple[Sequence[Any], list[Any]]:
    """The records of a mapping of columns, or the mapping as one record if it is not one."""
    values = list(columns.values())
    if all(isinstance(value, list) for value in values) and len(set(map(len, values))) == 1:
        return range(len(values[0])), [
            dict(zip(columns, row, strict=True)) for row in zip(*values, strict=True)
        ]
    if all(isinstance(value, dict) and value.keys() == values[0].keys() for value in values):
        return list(values[0]), [{name: column[key] for name, column in columns.items()} for key in values[0]]
    return [0], [columns]


def _flattened(record: dict[str, Any], prefix: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value and depth < limits.NESTING:
            yield from _flattened(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, value


def _of_records(
    name: str,
    members: list[Any],
    keys: Sequence[Any] | None,
    place: Callable[[int], str],
    source: Source,
    *,
    bare: bool = False,
) -> Table:
    records = [
        {} if not isinstance(member, dict)
        else _members(list(_flattened(member))) if any(isinstance(value, dict) for value in member.values())
        else member
        for member in members
    ]  # fmt: skip
    names = [
        *([KEY] if keys is not None else []),
        *dict.fromkeys(key for record in records for key in record),
    ]

    def read(position: int) -> list[str]:
        if keys is not None and position == 0:
            return list(map(str, keys))
        return [text_of(record.get(names[position])) for record in records]

    return Table(name, names, len(records), read, place, decimal=source.decimal, headless=bare)
