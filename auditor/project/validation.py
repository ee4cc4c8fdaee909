"""Turns pydantic's errors into problems with a line, a cause and a likely fix."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from auditor.schema.claims import Claim, Known, Printing, Tolerance
from auditor.schema.config import Config, Stage, Waiver
from auditor.schema.source import Source
from auditor.support.errors import Problem
from auditor.support.wording import listed, shortened, suggestion
from auditor.support.yaml_text import Mapping

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

M = TypeVar("M", bound=BaseModel)
Location = Sequence[str | int]

_MODEL_UNDER: dict[str | int, type[BaseModel]] = {
    **dict.fromkeys(("source", "sources", "spread"), Source),
    **dict.fromkeys(("tolerance", "tolerances"), Tolerance),
    "known": Known,
    "also": Printing,
    "stages": Stage,
    "waivers": Waiver,
}
_EXPECTED = {
    "string_type": "expected text. If it starts with [ or {, put it in single quotes",
    "model_type": "expected keys with their values",
    "dict_type": "expected keys with their values",
    "list_type": "expected a list, as in [a, b]",
    "tuple_type": "expected a list, as in [a, b]",
    "string_too_short": "must not be empty",
    "too_short": "must not be empty",
    "string_pattern_mismatch": "holds a character that is not allowed here, such as a space",
}


def validated(model: type[M], raw: Any, layers: list[Any], file: str, problems: list[Problem]) -> M | None:
    try:
        valid: M = model.__pydantic_validator__.validate_python(raw)  # `model_validate`, without its options
        return valid
    except ValidationError as error:
        for detail in error.errors(include_url=False):
            location = _written(detail["loc"])
            if cause := _cause(detail, location, model):
                problems.append(Problem(file, line_of(layers, location), cause))
        return None


def _written(location: Location) -> list[str | int]:
    """Without the names that pydantic adds for the members of a union."""
    members = ("function-", "constrained-", "literal[", "[key]", "Tolerance")
    return [step for step in location if step != "str" and not str(step).startswith(members)]


def line_of(layers: list[Any], location: Location) -> int:
    """The line of the layer that spells out most of the location."""
    best_depth, best_line = 0, getattr(layers[0], "line", 1)
    for node in layers:
        if location and location[-1] in ("where", "artifact") and location[-1] in getattr(node, "lines", ()):
            if best_depth < len(location):
                best_depth, best_line = len(location), node.lines[location[-1]]
            continue
        for depth, step in enumerate(location, 1):
            if isinstance(node, Mapping) and step in node:
                line, node = node.lines[str(step)], node[str(step)]
            elif isinstance(item := _item(node, step), Mapping):
                line, node = item.line, item
            else:
                break
            if depth > best_depth:
                best_depth, best_line = depth, line
    return best_line


def _item(node: Any, step: str | int) -> Any:
    """The member of a list, which in another layer may be shorter."""
    if isinstance(node, list) and isinstance(step, int) and step < len(node):
        return node[step]
    return None


def _keys(model: type[BaseModel]) -> list[str]:
    keys = [field.alias or name for name, field in model.model_fields.items()]
    return keys + (["cases", "where", "artifact"] if model is Claim else [])


def _model_at(location: Location, model: type[BaseModel]) -> type[BaseModel]:
    """The model of the mapping that these keys lead to."""
    models = _MODEL_UNDER
    if "table" in location[:1]:
        models = models | import_module("auditor.schema.table").MODEL_UNDER
    for step in location:
        model = models.get(step, model)
    return model


def _cause(detail: ErrorDetails, location: Location, model: type[BaseModel]) -> str | None:
    kind, given = detail["type"], detail["input"]
    path = ".".join(step for step in location if isinstance(step, str)) or "this file"
    key = str(location[-1]) if location else ""
    if kind == "extra_forbidden":
        model = _model_at(location[:-1], model)
        hint = suggestion(key, _keys(model)) or f" The keys here: {listed(_keys(model), 30)}."
        if model is Claim and key in _keys(Source):
            hint = " It belongs under `source`."
        elif given is None:
            hint = " Inside {...}, a value with a comma needs single quotes."
        return f"unknown key {key!r}.{hint}"
    if kind == "missing":
        return f"`{path}` is missing. " + ("Give the reason in words." if key == "why" else "Add it.")
    if detail["loc"][-1:] == ("str",) and isinstance(given, dict):
        return None  # a tolerance that is a mapping is reported as one
    if kind == "value_error":
        return f"{path}: {detail['ctx']['error']}"
    if key == "times":
        return f"{path}: expected a whole number from 1, or `any`."
    if key == "run" and model is Config:
        return f"{path}: expected the program and its arguments as a list, as in [python, fit.py]."
    message = _EXPECTED.get(kind) or detail["msg"].replace("Input should be", "expected")
    found = "nothing" if given is None else shortened(repr(given))
    return f"{path}: {message} (found {found})."
