"""Finds where the values of a claim are typed, so that they can be changed in place."""

from __future__ import annotations

from typing import Any

import yaml

from auditor.project.inheritance import claims_in
from auditor.support import yaml_text
from auditor.support.errors import Problem, ProjectError


class Located(str):
    """A scalar, with where it starts and ends in its file. Lines and columns count from 1."""

    __slots__ = ("end", "start")
    start: tuple[int, int]
    end: tuple[int, int]


class _LocatingParser(yaml.CBaseLoader):
    def get_event(self) -> Any:
        event = super().get_event()
        if isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
            located = Located(event.value)
            located.start = (event.start_mark.line + 1, event.start_mark.column + 1)
            located.end = (event.end_mark.line + 1, event.end_mark.column + 1)
            event.value, event.style, event.tag = located, None, None
        return event


def located_claims(text: str, name: str) -> dict[str, dict[str, Any]]:
    """The keys of each claim by its id, with `defaults` and `cases` applied. Each value is `Located`.

    Claims that inherit a value, or share it through an anchor, have the very same object.
    """
    problems: list[Problem] = []
    document = yaml_text.parse(text, name, problems, _LocatingParser)
    claims = {
        str(layered.merged.get("id")): layered.merged for layered in claims_in(document, name, problems)
    }
    if problems:
        raise ProjectError(problems)
    return claims
