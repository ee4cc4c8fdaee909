"""The shape of a claim, as pydantic validates it."""

from __future__ import annotations

import codecs
import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
    model_validator,
)

from auditor import numbers, paths
from auditor.numbers import Printed
from auditor.wording import suggestion

OPERATORS = ("gt", "ge", "lt", "le", "ne", "contains")
REDUCTIONS = ("count", "distinct", "sum", "mean", "median", "min", "max", "std", "each")


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _printed(value: Any) -> Printed:
    if isinstance(value, str):
        return numbers.parse(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return numbers.parse_list(value)
    raise ValueError("expected a number or a list of numbers. Put LaTeX and bounds in single quotes.")


def _where(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("expected columns with their values, as in where: {seed: 42}.")
    for column, test in value.items():
        if isinstance(test, str) or test is None:
            continue
        if not test:
            raise ValueError(f"nothing is given for the column {column!r}.")
        for operator, wanted in test.items() if isinstance(test, dict) else [("ne", test)]:
            if operator not in OPERATORS:
                hint = suggestion(operator, OPERATORS) or f" Use {', '.join(OPERATORS)}."
                raise ValueError(f"{operator!r} is not a test of a column.{hint}")
            several = operator == "ne" and isinstance(wanted, list)
            if not all(isinstance(item, str) for item in (wanted if several else [wanted])):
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


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _one_or_many(item: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [item, {"type": "array", "items": item}]})


_SCALAR = {"type": ["string", "number", "boolean"]}
_TESTS = {"type": "object", "propertyNames": {"enum": list(OPERATORS)}}
_QUANTILE = {"type": "object", "properties": {"quantile": {"type": "number"}}, "additionalProperties": False}

Text = Annotated[str, WithJsonSchema(_SCALAR)]
Texts = Annotated[tuple[str, ...], BeforeValidator(_as_list), _one_or_many(_SCALAR)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
ProjectPath = Annotated[str, AfterValidator(paths.normalized)]
Times = Annotated[int, Field(ge=1)] | Literal["any"]
Number = Annotated[Decimal, Field(ge=Decimal("-1e999"), le=Decimal("1e999"))]
PrintedField = Annotated[
    Printed,
    PlainValidator(_printed),
    PlainSerializer(lambda printed: printed.text),
    _one_or_many(_SCALAR),
]
Where = Annotated[
    dict[str, Any],
    PlainValidator(_where),
    WithJsonSchema(
        {"type": "object", "additionalProperties": {"anyOf": [_SCALAR, {"type": ["array", "null"]}, _TESTS]}}
    ),
]
Reduction = Annotated[
    str | Decimal,  # a Decimal is a quantile
    PlainValidator(_reduction),
    PlainSerializer(lambda how: how if isinstance(how, str) else {"quantile": str(how)}),
    WithJsonSchema({"anyOf": [{"enum": list(REDUCTIONS)}, _QUANTILE]}),
]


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
    scale: Annotated[Any, PlainValidator(_scale), PlainSerializer(str), WithJsonSchema(_SCALAR)] = Field(
        default=None, description="A factor that converts to the printed unit, such as 0.01 or 1/3600."
    )
    missing: Literal["drop"] | None = Field(
        default=None, description="Leave out empty and NaN cells, and count them."
    )
    pointer: str | None = Field(default=None, description="A JSON Pointer into a JSON, YAML or TOML file.")
    pattern: str | None = Field(default=None, description="A regular expression with one group, for a log.")
    sheet: Text | None = Field(default=None, description="The sheet of a workbook.")
    array: Text | None = Field(default=None, description="The array in an npz file.")
    index: Texts = Field(
        default=(), description="A position or a slice such as 2:5 for each axis of an array."
    )
    header: int | None = Field(
        default=None, ge=0, description="The line of the column names, or 0 if there is none."
    )
    delimiter: Annotated[str, StringConstraints(pattern=r'^([^\n\r"]|tab)$')] | None = None
    decimal: Literal[".", ","] | None = Field(default=None, description="The decimal mark of the cells.")
    comments: bool | None = Field(default=None, description="Whether rows that start with # are comments.")
    encoding: Annotated[str, AfterValidator(_encoding)] | None = None


class Tolerance(Model):
    """A band that is wider than the printed precision, with its reason."""

    why: Sentence
    abs: Annotated[Number, Field(gt=0)] | None = None
    rel: Annotated[Number, Field(gt=0)] | None = None
    origin: Number | None = Field(
        default=None, alias="from", description="Where `rel` measures the distance from."
    )
    factor: Annotated[Number, Field(gt=1)] | None = None
    sigfigs: int | None = Field(default=None, ge=1, le=50)
    spread: Source | None = Field(
        default=None, description="Equally valid readings of a result that rounding decides."
    )

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if [self.abs, self.rel, self.factor, self.sigfigs, self.spread].count(None) != 4:
            raise ValueError("give exactly one of abs, rel, factor, sigfigs and spread.")
        if self.origin is not None and self.rel is None:
            raise ValueError("`from` goes with `rel`.")
        return self


class Known(Model):
    """A mismatch that is understood."""

    kind: Literal["paper-error", "not-reproduced"]
    why: Sentence
    shown_by: Texts = Field(
        default=(), description="The ids of the claims that demonstrate it. They must hold."
    )


class Place(Model):
    """Where a result is printed."""

    section: Text | None = Field(default=None, description="The section's number, title or LaTeX label.")
    printed: PrintedField | None = Field(default=None, description="The number, as the paper prints it.")
    times: Times = Field(default=1, description="How often the section prints it, or `any`.")
    context: Text | None = Field(
        default=None, description="A few nearby words, to pick between equal numbers."
    )
    document: ProjectPath | None = Field(
        default=None, description="The file that prints it, if not the manuscript."
    )


class Claim(Place):
    """One checkable statement."""

    id: Annotated[str, StringConstraints(pattern=r"^\S+$"), WithJsonSchema(_SCALAR)]
    says: Sentence = Field(description="The statement, in words.")
    source: Source | None = None
    sources: dict[str, Source] | None = Field(
        default=None, description="Named sources for `value` or `holds`."
    )
    value: Text | None = Field(default=None, description="An expression that gives the printed number.")
    holds: Text | None = Field(default=None, description="An expression that must be true.")
    tolerance: str | Tolerance | None = Field(
        default=None, description="`exact`, a name from audit.yaml or a band."
    )
    also: tuple[Place, ...] = Field(default=(), description="The other places that print this result.")
    assumes: Texts = Field(default=(), description="Names of assumptions in audit.yaml.")
    known: Known | None = None
    unverifiable: Sentence | None = Field(default=None, description="Why nothing can check this statement.")
    figure: Annotated[
        tuple[ProjectPath, ...], BeforeValidator(_as_list), _one_or_many({"type": "string"})
    ] = Field(default=(), description="PNG or JPEG files to show beside the claim.")
    draft: bool = Field(default=False, description="A guess by `audit draft`. Delete the key to accept it.")
