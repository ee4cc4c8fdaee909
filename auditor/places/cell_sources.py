"""Works out a cell's sources from its row, its column and the data that their headers name."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from auditor.places.headers import Nameables, PrintedHeader
from auditor.places.lines import Line
from auditor.schema.source import Source
from auditor.schema.table import BRACES, SourceKeys, TableClaim
from auditor.sources.artifacts import Artifacts
from auditor.sources.readers.records import KEY
from auditor.sources.tables import Table
from auditor.support import paths
from auditor.support.errors import PlaceError
from auditor.support.wording import listed, suggestion

Keys = dict[str, Any]  # of a source, as far as they are known

_TEMPLATES = ("artifact", "pointer", "column")  # each narrows what the next can be
_WITHOUT_KEYS = Source.model_construct(artifact="")
_SOURCE_KEYS = frozenset(Source.model_fields)
_LISTS = ("column", "pointer", "reduce")


def laid_together(parts: Sequence[SourceKeys | None]) -> Keys:
    """The keys of all the parts. A later one overrides, but filters add up."""
    keys: Keys = {}
    for part in filter(None, parts):
        where = (keys.get("where") or {}) | (part.where or {})
        keys |= {key: getattr(part, key) for key in part.model_fields_set}
        keys["where"] = where
    return keys


def for_each_number(keys: Keys) -> list[Keys]:
    """The source keys of each number in a cell. A list has an entry for each, and the rest is shared."""
    lists = {key: keys[key] for key in _LISTS if isinstance(keys.get(key), tuple)}
    shared = {key: keys[key] for key in keys if key in _SOURCE_KEYS and key not in lists}
    count = max([1, *map(len, lists.values())])
    for key, entries in lists.items():
        if 1 < len(entries) < count:
            raise PlaceError(f"`{key}` lists {len(entries)} entries, and another key lists {count}.")
    return [
        shared | {key: entries[min(position, len(entries) - 1)] for key, entries in lists.items() if entries}
        for position in range(count)
    ]


def _source(keys: Keys) -> Source:
    """The keys are validated already, and copying is several times as quick as constructing."""
    return _WITHOUT_KEYS.model_copy(update=keys)


class CellSources:
    """Fills in a source's filters, and its names in braces, from the headers of one table."""

    def __init__(self, claim: TableClaim, root: Path, artifacts: Artifacts) -> None:
        self._claim = claim
        self._root = root
        self._artifacts = artifacts
        self._labels = Nameables(claim.labels)
        self.found: set[PrintedHeader] = set()  # the headers that have named a value in the data
        self._choices: dict[tuple[Any, ...], Nameables] = {}

    def resolve(self, keys: Keys, row: Line, column: Line, *, fixed: Keys | None = None) -> Source:
        """`fixed` holds filters that no header may override, such as a baseline's."""
        if not keys.get("artifact"):
            raise PlaceError("The cell has no `artifact`. Give one to the claim, or to each measure.")
        keys = keys | {"where": dict(keys.get("where") or {})}
        lines = dict.fromkeys(self._claim.rows.names, row) | dict.fromkeys(self._claim.columns.names, column)
        values = self._labelled(row, self._claim.rows.names) | self._labelled(
            column, self._claim.columns.names
        )
        used: list[PrintedHeader] = []
        in_braces = set()
        for key in _TEMPLATES:
            while isinstance(keys.get(key), str) and (braces := BRACES.search(keys[key])):
                name = braces[1]
                if name not in values and name not in lines:
                    raise PlaceError(f"{braces[0]} in `{key}` is named by neither `rows` nor `columns`.")
                if name not in values:
                    values[name] = self._value(name, lines[name], self._fillings(keys, key, braces), used)
                keys[key] = keys[key].replace(braces[0], _escaped(key, values[name], braces[0]))
                in_braces.add(name)
        for name, line in lines.items():
            if name not in values:
                values[name] = self._value(name, line, self._column_values(keys, name), used)
        keys["where"] |= {name: test for name, test in values.items() if test and name not in in_braces}
        keys["where"] = keys["where"] | (fixed or {}) or None
        self.found.update(used)
        return _source(keys)

    def _labelled(self, line: Line, names: Sequence[str]) -> Keys:
        """What a label that gives several columns says. The line's other names then select anything."""
        values: Keys = {}
        for header in line.value_headers:
            label = self._label(header)
            if isinstance(label, dict):
                position = line.value_headers.index(header) - len(line.value_headers)
                values |= label or dict.fromkeys(names[position:][:1])
        return values

    def _label(self, header: PrintedHeader) -> str | Keys | None:
        if not self._claim.labels:
            return None
        key = self._labels.meant_by(header)
        return None if key is None else self._claim.labels[key]

    def _value(self, name: str, line: Line, choices: Nameables, used: list[PrintedHeader]) -> str:
        """The one of the choices that a header of the line names."""
        named: dict[PrintedHeader, str] = {}
        for header in line.value_headers:
            label = self._label(header)
            value = choices.spelled(label) if isinstance(label, str) else choices.meant_by(header)
            if value and header not in used:
                named[header] = value
        if not named:
            raise PlaceError(self._why_unmatched(name, line, choices))
        chosen = self._in_position(name, line) if len(set(named.values())) > 1 else next(iter(named))
        if chosen is None or chosen not in named:
            raise PlaceError(
                f"Each of {listed(named.values())} may be the {name}. List every header's column."
            )
        used.append(chosen)
        return named[chosen]

    def _why_unmatched(self, name: str, line: Line, choices: Nameables) -> str:
        holds = f" It holds {listed(choices.all) or 'nothing'}."
        if not line.value_headers:
            return f"The cell has no header, to its left or above it, that gives its {name}."
        for header in line.value_headers:
            label = self._label(header)
            if isinstance(label, str) and not choices.spelled(label):
                hint = suggestion(label, choices.all) or holds
                return f"`labels` gives {label!r} for {header.text!r}, which is no {name} in the data.{hint}"
        hint = suggestion(line.name, choices.all) or holds
        return f"{line.name!r} matches no {name} in the data.{hint} Name it in `labels`, or `skip` it."

    def _in_position(self, name: str, line: Line) -> PrintedHeader | None:
        """Where the data cannot tell, headers go with the names in order, if there are as many."""
        side = self._claim.rows if name in self._claim.rows.names else self._claim.columns
        if len(side.names) != len(line.value_headers):
            return None
        return line.value_headers[side.names.index(name)]

    def _table(self, keys: Keys, **changes: Any) -> Table:
        return self._artifacts.open(_source(keys | {"where": None} | changes)).table

    def _column_values(self, keys: Keys, name: str) -> Nameables:
        address = (name, *(keys.get(key) for key in ("artifact", "sheet", "pointer", "array", "table")))
        if address not in self._choices:
            self._choices[address] = Nameables(self._table(keys, by=(name,)).column(name).written)
        return self._choices[address]

    def _fillings(self, keys: Keys, key: str, braces: re.Match[str]) -> Nameables:
        """What may stand for the first name in braces."""
        address = tuple(keys.get(other) for other in _TEMPLATES[: _TEMPLATES.index(key) + 1])
        if address in self._choices:
            return self._choices[address]
        before, after = braces.string[: braces.start()], braces.string[braces.end() :]
        names: Iterable[str]
        if key == "artifact":
            names = paths.expand(self._root, BRACES.sub("*", braces.string))
        elif key == "pointer":
            parent, _, before = before.rpartition("/")
            after = after.partition("/")[0]
            names = self._table(keys, pointer=parent, column=KEY).column(KEY).written
        else:
            names = self._table(keys, column=None).names
        rest = ".+".join(re.escape(words) for words in BRACES.split(after)[::2])
        pattern = re.compile(f"{re.escape(before)}(.+?){rest}")
        self._choices[address] = Nameables(match[1] for match in map(pattern.fullmatch, names) if match)
        return self._choices[address]


def _escaped(key: str, value: Any, braces: str) -> str:
    if not isinstance(value, str) or BRACES.search(value):
        raise PlaceError(f"{braces} in `{key}` needs one plain value, and `labels` gives none.")
    if key == "pointer":
        return value.replace("~", "~0").replace("/", "~1")
    return value
