"""JSON Schemas of claim files and of audit.yaml, for editors."""

from __future__ import annotations

from typing import Any

from auditor.schema.claims import Claim
from auditor.schema.config import Config
from auditor.schema.table import TableClaim

_DRAFT = "https://json-schema.org/draft/2020-12/schema"


def config_schema() -> dict[str, Any]:
    return {"$schema": _DRAFT, **Config.model_json_schema(), "title": "audit.yaml"}


def claims_schema() -> dict[str, Any]:
    """Defaults and cases may supply any key, so only a claim's `id` is required where it is written."""
    claim = Claim.model_json_schema()
    definitions = claim.pop("$defs")
    table = TableClaim.model_json_schema()
    definitions |= table.pop("$defs")
    claim["properties"]["table"] = table
    source = definitions["Source"]
    del source["required"], claim["required"]
    claim["properties"] |= {key: source["properties"][key] for key in ("artifact", "where")}
    shared_by_cells = {"$ref": "#/$defs/Measure"}
    claim["properties"]["source"]["anyOf"].append(shared_by_cells)
    cases = {
        "description": "One claim for each case, which overrides keys of this one.",
        "type": "object",
        "additionalProperties": {"$ref": "#/$defs/Keys"},
    }
    definitions["Keys"] = claim
    definitions["Claim"] = claim | {"properties": claim["properties"] | {"cases": cases}, "required": ["id"]}
    return {
        "$schema": _DRAFT,
        "title": "A claim file",
        "type": "object",
        "properties": {
            "format": {"const": 1, "description": "The version of this file's format."},
            "defaults": {"$ref": "#/$defs/Keys"},
            "claims": {"type": ["array", "null"], "items": {"$ref": "#/$defs/Claim"}},
        },
        "patternProperties": {"^x-": {"description": "A place for YAML anchors."}},
        "additionalProperties": False,
        "$defs": definitions,
    }
