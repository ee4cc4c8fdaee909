"""R's .rds and .RData files, as a document: a list is a mapping, and a data frame is a list of records.

No R code is run. Functions and environments are passed over.
"""

from __future__ import annotations

import bz2
import gzip
import lzma
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
from jsonpointer import escape
from rdata import conversion, parser

from auditor.schema.source import Source
from auditor.sources.cells import Doubt, text_of
from auditor.sources.readers import File, binary, documents, ending_of, records
from auditor.sources.tables import ROW, Table
from auditor.support import files, limits
from auditor.support.errors import FileError

Kind = parser.RObjectType
_PACKINGS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZ": bz2.open, b"\xfd7": lzma.open}
_VECTORS = (Kind.LGL, Kind.INT, Kind.REAL, Kind.STR)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NO_DATA = Doubt("(R object)", "an R object that holds no data, such as a function.")


class Reader(documents.Reader):
    """`table` names one object of an .RData file, and a pointer leads on from there."""

    def _parse(self, file: File) -> Any:
        self._has_named_objects = ending_of(file.name) != ".rds"
        makers = {
            name: partial(_bounded, file.name, make) for name, make in parser.DEFAULT_ALTREP_MAP.items()
        }
        with binary.reading(file.name, "R data"):
            return _plain(parser.parse_data(_unpacked(file), altrep_constructor_dict=makers).object)

    def table(self, source: Source, wanted: Sequence[str]) -> Table:
        if source.table is not None or (self._has_named_objects and not source.pointer):
            chosen = binary.chosen(
                self._name, "table", source.table, self.root if isinstance(self.root, dict) else ()
            )
            source = source.model_copy(update={"pointer": f"/{escape(chosen)}{source.pointer or ''}"})
        return super().table(source, wanted)


def _unpacked(file: File) -> bytes:
    data = file.path.read_bytes()
    if opener := _PACKINGS.get(data[:2]):
        with opener(file.path) as stream:  # seeking discards what it unpacks
            files.check_size(
                file.name, stream.seek(limits.ARTIFACT_BYTES + 1), limits.ARTIFACT_BYTES, unpacked=True
            )
            stream.seek(0)
            data = stream.read()
    if data[:2] in _PACKINGS:
        raise FileError(f"{file.name} is compressed twice, which R does not do.")
    return data


def _bounded(name: str, make: Callable[[Any], Any], state: Any) -> Any:
    """R stores a sequence such as 1:n as three numbers, the first of which is its length."""
    if state.info.type is Kind.REAL:
        binary.check_cells(name, int(state.value[0]))
    return make(state)


def _text(character: Any) -> str:
    return text_of(conversion.convert_char(character, default_encoding="utf-8"))


def _pairs(pair: Any) -> dict[str, Any]:
    """The members of a pairlist, in which R keeps attributes and the objects of an .RData file."""
    found = {}
    while pair is not None and pair.info.type is Kind.LIST:
        if pair.tag is not None:
            found[_text((pair.tag.referenced_object or pair.tag).value)] = pair.value[0]
        pair = pair.value[1]
    return found


def _attribute(node: Any, name: str) -> list[Any]:
    found = _pairs(node.attributes).get(name)
    return [] if found is None else _members(found)


def _plain(node: Any) -> Any:
    """As JSON would hold it."""
    if node.info.type is Kind.LIST:
        return {name: _plain(member) for name, member in _pairs(node).items()}
    if node.info.type is Kind.NILVALUE:
        return None
    if node.info.type is not Kind.VEC and node.info.type not in _VECTORS:
        return _NO_DATA
    names = _attribute(node, "names")
    if "data.frame" in _attribute(node, "class"):
        row_names = _attribute(node, "row.names")
        is_numbered = row_names[:1] == [""]  # R's short form of 1 to n
        return _records([] if is_numbered else row_names, names, list(map(_members, node.value)))
    members, shape = _members(node), list(map(int, _attribute(node, "dim")))
    labels = [
        _members(axis) for axis in getattr(_pairs(node.attributes).get("dimnames"), "value", None) or ()
    ]
    if len(shape) == 2 and labels and labels[1]:
        columns = [members[start : start + shape[0]] for start in range(0, len(members), shape[0] or 1)]
        return _records(labels[0], labels[1], columns)
    if len(shape) > 1:
        return np.array(members, object).reshape(shape, order="F").tolist()
    if names := names or (labels and labels[0]):
        return records.mapping_of(list(zip(names, members, strict=True)))
    return members[0] if len(members) == 1 and node.info.type is not Kind.VEC else members


def _records(row_names: list[str], names: list[str], columns: list[list[Any]]) -> list[dict[str, Any]]:
    size = len(row_names) or min(map(len, columns), default=0)
    named = [(name, column) for name, column in zip(names, columns, strict=False) if len(column) == size]
    if row_names:
        named.insert(0, (ROW, row_names))
    return [records.mapping_of([(name, column[row]) for name, column in named]) for row in range(size)]


def _members(node: Any) -> list[Any]:
    if node.info.type is Kind.VEC:
        return list(map(_plain, node.value))
    if node.info.type is Kind.STR:
        return list(map(_text, node.value))
    if node.info.type not in _VECTORS:
        return []
    classes = _attribute(node, "class")
    values = node.value
    if "integer64" in classes:  # kept in the bits of a double
        values = np.ma.masked_equal(np.asarray(values, np.float64).view(np.int64), -(2**63))
    spell = _speller(node, classes)
    return ["" if value is None or value != value else spell(value) for value in values.tolist()]


def _speller(node: Any, classes: list[str]) -> Callable[[Any], str]:
    if "factor" in classes:
        levels = _attribute(node, "levels")
        return lambda code: levels[code - 1]
    if "Date" in classes:
        return lambda days: (_EPOCH + timedelta(days)).date().isoformat()
    if "POSIXct" in classes:
        # Without a zone, R would show the time in that of the machine.
        stated = next(filter(None, _attribute(node, "tzone")), "UTC")
        zone = UTC if stated == "UTC" else ZoneInfo(stated)
        return lambda seconds: (_EPOCH + timedelta(seconds=seconds)).astimezone(zone).isoformat(" ")
    if "difftime" in classes:
        [unit] = _attribute(node, "units")
        return lambda value: f"{value} {unit}"
    return lambda value: text_of(value).removesuffix(".0")
