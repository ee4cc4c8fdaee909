"""The records of JSON, YAML and TOML as a table. Numbers stay the text that the file holds."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from auditor.schema.source import Source
from auditor.sources import tables
from auditor.sources.cells import Doubt, text_of
from auditor.sources.tables import Table
from auditor.support import limits
from auditor.support.errors import FileError

KEY = "_key"  # the column that holds the keys of a mapping of records
_REPEATED = Doubt("(repeated)", "under a repeated key, so it has two values. Rename one of them.")


def mapping_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Only a repeated key is spoiled, since other claims may read the rest of the file."""
    members = dict(pairs)
    if len(members) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        members |= {key: _REPEATED for key, count in counts.items() if count > 1}
    return members


_JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=mapping_of)


def parse_json(text: str, name: str, first_line: int = 1) -> Any:
    """Raises FileError with the line."""
    try:
        return _JSON.decode(text)
    except json.JSONDecodeError as error:
        raise FileError(f"{name}:{first_line + error.lineno - 1}: invalid JSON: {error.msg}.") from None
    except RecursionError:
        raise too_deep(name) from None


def too_deep(name: str) -> FileError:
    """The error for a document past the limit of nesting."""
    return FileError(f"{name} is nested deeper than the limit of {limits.NESTING} levels.")


def flat(member: Any) -> dict[str, Any]:
    """A record with its nested keys as a.b. What is no record has no keys."""
    if not isinstance(member, dict):
        return {}
    if not any(isinstance(value, dict) for value in member.values()):
        return member
    return mapping_of(list(_leaves(member, "", 0)))


def _leaves(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict) and value and depth < limits.NESTING:
            yield from _leaves(value, f"{prefix}{key}.", depth + 1)
        else:
            yield prefix + key, value


def table_of(
    name: str, members: list[Any], keys: Sequence[Any] | None, place: Callable[[int], str], source: Source
) -> Table:
    """With the `keys` of a mapping, these are the first column."""
    records = list(map(flat, members))
    names = list(dict.fromkeys(key for record in records for key in record))
    if keys is not None:
        names.insert(0, KEY)

    def read(position: int) -> list[str]:
        if keys is not None and position == 0:
            return list(map(str, keys))
        return [text_of(record.get(names[position])) for record in records]

    style = tables.style_of(source, sample=lambda: list(map(read, range(len(names)))))
    return Table(name, names, len(records), read, place, style)
