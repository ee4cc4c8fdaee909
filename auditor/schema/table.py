"""The shape of a `table` claim: which table, and what its headers stand for."""

from __future__ import annotations

import re
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, PlainValidator, TypeAdapter

from auditor.schema.claims import ClaimKind, Known, Printing, Tolerance
from auditor.schema.fields import FiniteDecimal, Model, ProjectPath, Prose, Text, Texts, one_or_many
from auditor.schema.source import Reduction, Source, Where

BRACES = re.compile(r"\{([^{}]+)\}")  # a name that the headers fill in
Bold = Literal[
    "max", "max in row", "max in column", "max in group", "min", "min in row", "min in column", "min in group"
]


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _as_column(value: Any) -> Any:
    """A source may be given as just its column, or columns."""
    return {"column": value} if isinstance(value, str | list) else value


class SourceKeys(Source):
    """Some keys of a source. A cell's source is laid together from several of these."""

    artifact: ProjectPath | None = None  # type: ignore[assignment]


class Stars(SourceKeys):
    """The p-value that a cell's stars stand for."""

    levels: tuple[FiniteDecimal, ...] = Field(min_length=1, description="One star for each level above it.")


class Measure(SourceKeys):
    """What the cells under one header print. A list has an entry for each number in a cell."""

    column: Texts = ()  # type: ignore[assignment]
    pointer: Texts = ()  # type: ignore[assignment]
    reduce: Annotated[tuple[Reduction, ...], BeforeValidator(_as_list), one_or_many({})] = ()  # type: ignore[assignment]
    value: Text | None = Field(default=None, description="An expression, for a calculated cell.")
    sources: dict[str, Annotated[SourceKeys, BeforeValidator(_as_column)]] = {}
    bold: Bold | None = Field(default=None, description="Which cell must be bold.")
    stars: Stars | None = None
    tolerance: str | Tolerance | None = None
    kind: ClaimKind | None = None


class Side(NamedTuple):
    """What the row headers, or the column headers, stand for."""

    names: tuple[str, ...]  # of the data's columns, or of the names in braces, that headers are values of
    measures: dict[str, Measure]  # by header


@cache
def _measures() -> TypeAdapter[dict[str, Measure]]:
    return TypeAdapter(dict[str, Annotated[Measure, BeforeValidator(_as_column)]])


def _side(value: Any) -> Side:
    levels = _as_list(value)
    names = tuple(level for level in levels if isinstance(level, str))
    listings = [level for level in levels if isinstance(level, dict) and level]
    if not levels or len(listings) > 1 or len(names) + len(listings) < len(levels):
        raise ValueError("expected a column of the data, headers with their sources, or a list of both.")
    return Side(names, _measures().validate_python(listings[0]) if listings else {})


SideField = Annotated[
    Side, PlainValidator(_side, json_schema_input_type=str | dict[str, Measure | str | list[str]] | list[Any])
]
_NO_HEADERS = Side((), {})


class CellKeys(Model):
    """The keys of a claim that one cell may have for itself."""

    says: Prose | None = None
    kind: ClaimKind = "result"
    headline: bool = False
    tolerance: str | Tolerance | None = None
    also: tuple[Printing, ...] = ()
    assumes: Texts = ()
    known: Known | None = None
    unverifiable: Prose | None = None


class TableClaim(Model):
    """A table of the paper, with a source for its cells."""

    name: Text = Field(description="Its label, its number as in Table 2, or words of its caption.")
    rows: SideField = Field(default=_NO_HEADERS, description="What the row headers stand for.")
    columns: SideField = Field(default=_NO_HEADERS, description="What the column headers stand for.")
    labels: dict[str, Text | Where] = Field(default={}, description="Each header's value in the data.")
    skip: Texts = Field(default=(), description="Headers of the rows or columns to leave uncovered.")
    cells: dict[str, CellKeys] = Field(default={}, description="Keys for single cells, by the end of the id.")
    source: Measure | None = Field(default=None, description="The keys that every cell's source shares.")

    @property
    def measures(self) -> list[Measure]:
        """Every part that a cell's source may be laid together from."""
        shared = [self.source] if self.source else []
        return [*shared, *self.rows.measures.values(), *self.columns.measures.values()]

    @property
    def artifacts(self) -> set[str]:
        """The paths and globs that its cells may read."""
        sources: list[SourceKeys | None] = []
        for measure in self.measures:
            sources += [measure, measure.stars, *measure.sources.values()]
        return {BRACES.sub("*", source.artifact) for source in sources if source and source.artifact}


# For suggesting the keys that are allowed under each of these.
MODEL_UNDER: dict[str, type[Model]] = {
    "table": TableClaim,
    "rows": Measure,
    "columns": Measure,
    "source": Measure,
    "stars": Stars,
    "cells": CellKeys,
}
