"""The base model and the field types that claims and audit.yaml share."""

from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    WithJsonSchema,
)
from pydantic_core import core_schema

from auditor.numbers import grammar
from auditor.numbers.printed import Printed
from auditor.support import paths


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Parsed:
    """Annotates a field whose value a function of ours makes, and another turns back into JSON.

    pydantic's PlainValidator would first build a validator for the annotated type, at every start.
    """

    def __init__(self, parse: Callable[[Any], Any], dump: Callable[[Any], Any] | None = None) -> None:
        self._parse = parse
        self._dump = dump

    def __get_pydantic_core_schema__(self, *_: object) -> core_schema.CoreSchema:
        dumping = core_schema.plain_serializer_function_ser_schema(self._dump) if self._dump else None
        return core_schema.no_info_plain_validator_function(self._parse, serialization=dumping)


def _printed(value: Any) -> Printed:
    if isinstance(value, str):
        return grammar.parse(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return grammar.parse_list(value)
    raise ValueError("expected a number or a list of numbers. Put LaTeX and bounds in single quotes.")


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def one_or_many(item: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [item, {"type": "array", "items": item}]})


SCALAR = {"type": ["string", "number", "boolean"]}


Text = Annotated[str, WithJsonSchema(SCALAR)]
Texts = Annotated[tuple[str, ...], BeforeValidator(as_list), one_or_many(SCALAR)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
ProjectPath = Annotated[str, AfterValidator(paths.normalized)]
Times = Annotated[int, Field(ge=1)] | Literal["any"]
FiniteDecimal = Annotated[Decimal, Field(ge=Decimal("-1e999"), le=Decimal("1e999"))]
PrintedField = Annotated[Printed, Parsed(_printed, lambda printed: printed.text), one_or_many(SCALAR)]
