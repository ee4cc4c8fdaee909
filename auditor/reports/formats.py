"""The formats of `audit run`. Each is a module of this package, with `render(report, listed)`."""

from __future__ import annotations

from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from auditor.checking.results import Report, Standing
    from auditor.reports.console import Drawing


class Format(NamedTuple):
    module: str
    suffixes: tuple[str, ...]  # of the file names that choose it


FORMATS = {
    "rich": Format("terminal", ()),
    "json": Format("json", (".json",)),
    "markdown": Format("markdown", (".md",)),
    "junit": Format("junit", (".xml",)),
    "sarif": Format("sarif", (".sarif",)),
    "html": Format("html", (".html", ".htm")),
}


def render(name: str, report: Report, listed: Collection[Standing]) -> str | Drawing:
    """`listed` names the claims that the user asked to see, beyond those that fail."""
    module = import_module(f"auditor.reports.{FORMATS[name].module}")
    content: str | Drawing = module.render(report, listed)
    return content
