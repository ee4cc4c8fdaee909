"""The shape of a source: which values of which artifact."""

import codecs
import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    WithJsonSchema,
)

from auditor.schema.fields import (
    SCALAR,
    Model,
    Parsed,
    ProjectPath,
    Prose,
    Text,
    Texts,
)
from auditor.support.wording import suggestion

COLUMN_TESTS = ("gt", "ge", "lt", "le", "ne", "contains")
REDUCTIONS = ("count", "distinct", "sum", "mean", "median", "min", "max", "std", "first", "last", "each")


def _where(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("expected columns with their values, as in where: {seed: 42}.")
    for column, test in value.items():
        if isinstance(test, str) or test is None:
            continue
        if not test:
            raise ValueError(f"nothing is given for the column {column!r}.")
        tests = test if isinstance(test, dict) else {"ne": test}  # a list takes what `ne` takes
        for operator, wanted in tests.items():
            if operator not in COLUMN_TESTS:
                hint = suggestion(operator, COLUMN_TESTS) or f" Use {', '.join(COLUMN_TESTS)}."
                raise ValueError(f"{operator!r} is not a test of a column.{hint}")
            is_list = operator == "ne" and isinstance(wanted, list)
            items = wanted if is_list else [wanted]
            if not all(isinstance(item, str) for item in items):
                raise ValueError(
                    f"the column {column!r} takes a value, a list of values or a test such as {{gt: 3}}."
                )
    return value


def _reduction(value: Any) -> str | Decimal:
    if isinstance(value, str) and value in REDUCTIONS:
        return value
    if isinstance(value, dict) and list(value) == ["quantile"]:
        if re.fullmatch(r"0?\.\d+|[01](\.0*)?", str(value["quantile"])):
            return Decimal(value["quantile"])
        raise ValueError("a quantile lies between 0 and 1.")
    hint = suggestion(str(value), REDUCTIONS) or f" Use {', '.join(REDUCTIONS)} or {{quantile: 0.25}}."
    raise ValueError(f"{value!r} is not a reduction.{hint}")


def _scale(value: Any) -> Fraction:
    parts = [part.strip() for part in str(value).split("/")]
    if len(parts) <= 2 and all(
        re.fullmatch(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?", part) for part in parts
    ):
        numerator, denominator, *_ = *map(Fraction, parts), Fraction(1)
        if numerator and denominator:
            return numerator / denominator
    raise ValueError("expected a number or a fraction other than zero, such as 0.01 or 1/3600.")


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise ValueError(f"{name!r} is not a text encoding. Try cp1252, latin-1 or utf-16.") from None
    if codecs.lookup(name).name in ("punycode", "idna"):  # quadratic, and no file's encoding
        raise ValueError(f"{name!r} is not an encoding of files.")
    return name


_TESTS = {"type": "object", "propertyNames": {"enum": list(COLUMN_TESTS)}}
_QUANTILE = {"type": "object", "properties": {"quantile": {"type": "number"}}, "additionalProperties": False}


Where = Annotated[
    dict[str, Any],
    Parsed(_where),
    WithJsonSchema(
        {"type": "object", "additionalProperties": {"anyOf": [SCALAR, {"type": ["array", "null"]}, _TESTS]}}
    ),
]
Reduction = Annotated[
    str | Decimal,  # a Decimal is a quantile
    Parsed(_reduction, lambda how: how if isinstance(how, str) else {"quantile": str(how)}),
    WithJsonSchema({"anyOf": [{"enum": list(REDUCTIONS)}, _QUANTILE]}),
]
_Lines = Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(min_length=1)]


class Source(Model):
    """Values in one artifact."""

    artifact: ProjectPath = Field(description="A file or a glob, relative to the project root.")
    column: Text | None = Field(default=None, description="The column of a table that holds the values.")
    where: Where | None = Field(
        default=None, description="For each column a value, a list of values or a test."
    )
    rows: int | None = Field(default=None, ge=0, description="How many rows must match.")
    by: Texts = Field(default=(), description="The columns whose values key the result.")
    reduce: Reduction | None = Field(default=None, description="How several values become one, or `each`.")
    scale: Annotated[Any, Parsed(_scale, str), WithJsonSchema(SCALAR)] = Field(
        default=None, description="A factor that converts to the printed unit, such as 0.01 or 1/3600."
    )
    part: int | None = Field(default=None, ge=1, description="Which number of a cell such as 0.85 ± 0.02.")
    unit: Prose | None = Field(
        default=None,
        description="The unit to read the values in, such as GiB. Bare numbers are taken to be in it.",
    )
    missing: Literal["drop"] | None = Field(
        default=None, description="Leave out empty and NaN cells, and count them."
    )
    pointer: str | None = Field(default=None, description="A JSON Pointer into a JSON, YAML or TOML file.")
    pattern: str | None = Field(default=None, description="A regular expression with one group, for a log.")
    sheet: Text | None = Field(default=None, description="The sheet of a workbook.")
    table: Text | None = Field(default=None, description="The table in an SQLite or RData file.")
    array: Text | None = Field(default=None, description="The array in an npz or HDF5 file.")
    index: Texts = Field(
        default=(), description="A position or a slice such as 2:5 for each axis of an array."
    )
    header: Annotated[int, Field(ge=0)] | _Lines | None = Field(
        default=None, description="The line or lines of the column names, or 0 if there is none."
    )
    row_names: bool | None = Field(
        default=None, description="Whether each row starts with a name that has no cell in the header."
    )
    fill_down: Texts | None = Field(
        default=None, description="The columns in which an empty cell means the label above it."
    )
    merged: Literal["once", "each"] | None = Field(
        default=None, description="Whether a number merged over several rows counts once or for each."
    )
    delimiter: Annotated[str, StringConstraints(pattern=r'^([^\n\r"]|tab)$')] | None = None
    decimal: Literal[".", ","] | None = Field(default=None, description="The decimal mark of the cells.")
    date_order: Literal["day-first", "month-first"] | None = Field(
        default=None, description="How to read a date such as 05/01/2024."
    )
    comments: bool | None = Field(
        default=None, description="Whether rows that start with #, or a last row like a note, are no data."
    )
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """Every column that the source names, with that of its values first."""
        others = (*(self.where or ()), *self.by, *(self.fill_down or ()))
        return others if self.column is None else (self.column, *others)
