"""Drafts as YAML that reads as if a person had typed it."""

from __future__ import annotations

from collections.abc import Iterable
from textwrap import indent
from typing import Any

import yaml

from auditor.support.wording import inert

_LONGEST_FLOW = 110  # characters of a mapping that stays on one line


class _Dumper(yaml.SafeDumper):
    """Claims read every scalar as text, so only what would read as nothing needs quotes."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        tag = super().resolve(kind, value, implicit)
        is_typed = tag.endswith((":int", ":float", ":bool", ":timestamp"))
        return self.DEFAULT_SCALAR_TAG if is_typed else tag

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _mapping(dumper: _Dumper, mapping: dict[str, Any]) -> yaml.Node:
    is_short = not {"id", "name", "quote"} & mapping.keys() and (
        "artifact" in mapping or len(str(mapping)) <= _LONGEST_FLOW
    )
    return dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, mapping.items(), flow_style=is_short)


def _sequence(dumper: _Dumper, items: list[Any]) -> yaml.Node:
    is_flat = not any(isinstance(item, dict) for item in items)
    return dumper.represent_sequence(dumper.DEFAULT_SEQUENCE_TAG, items, flow_style=is_flat)


_Dumper.add_representer(dict, _mapping)
_Dumper.add_representer(list, _sequence)
_Dumper.add_representer(
    tuple, lambda dumper, items: dumper.represent_sequence(dumper.DEFAULT_SEQUENCE_TAG, items, True)
)
_Dumper.add_representer(bool, lambda dumper, value: dumper.represent_str(str(value).lower()))
_Dumper.add_representer(int, lambda dumper, value: dumper.represent_str(str(value)))
_Dumper.add_multi_representer(str, lambda dumper, value: dumper.represent_str(str(value)))


def item(content: dict[str, Any], comments: Iterable[str] = ()) -> str:
    """One member of a list, not indented, with comments above it."""
    text = yaml.dump([content], Dumper=_Dumper, allow_unicode=True, width=10**6)
    return "".join(f"# {inert(comment)}\n" for comment in comments) + text


def inline(value: Any) -> str:
    """A value on one line."""
    return yaml.dump((value,), Dumper=_Dumper, allow_unicode=True, width=10**6).strip()[1:-1]


def claim_file(items: Iterable[str]) -> str:
    """A whole file of claims."""
    return "format: 1\nclaims:\n" + "\n".join(indent(text, "  ") for text in items)
