"""JSON, for programs."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from auditor.support import files

if TYPE_CHECKING:
    from auditor.checking.results import Report, Standing

FORMAT = 1


def document(summary: dict[str, Any], **lists: list[Any]) -> str:
    """The shape that every command's JSON has: a summary that states the format, and then lists."""
    return files.as_json({"summary": {"format": FORMAT, **summary}, **lists})


def render(report: Report, listed: Collection[Standing]) -> str:
    """Every claim, whatever is `listed`."""
    return document(report.summary, claims=[result.as_dict() for result in report.results])
