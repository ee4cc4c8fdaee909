"""`--format` and `-o`: which format a command answers in, and where the answer goes."""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from auditor.reports import console
from auditor.reports.console import Drawing
from auditor.reports.formats import FORMATS
from auditor.support import files
from auditor.support.errors import AuditError


def add_options(parser: ArgumentParser, formats: Sequence[str] = ("rich", "json")) -> None:
    parser.add_argument("--format", choices=formats, help="default: by the name of -o, or else rich")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the report to a file")
    parser.set_defaults(formats=formats)


def chosen_format(options: Namespace) -> str:
    """Refuses a file name that asks for a format which the command lacks."""
    if options.format:
        return str(options.format)
    suffix = options.output.suffix.lower() if options.output else ""
    name = next((name for name, known in FORMATS.items() if suffix in known.suffixes), "rich")
    if name not in options.formats:
        raise AuditError(
            f"`audit {options.command}` does not write {name}, as the name {options.output} asks. "
            f"Its formats: {', '.join(options.formats)}."
        )
    return name


def deliver(content: str | bytes | Drawing, destination: Path | None) -> None:
    """Writes to the file, or else to standard output."""
    if destination and destination.is_file() and _holds_work(destination):
        raise AuditError(
            f"{destination} seems to hold results or code, and no report, so it is not overwritten."
        )
    if isinstance(content, bytes):
        if destination is None:
            raise AuditError("A marked copy is a file. Name it with -o.")
        files.write_bytes(destination, content)
    elif destination is None and isinstance(content, str):
        console.write_utf8(content)
    elif destination is None:
        console.show(content)
    elif isinstance(content, str):
        files.write_text(destination, content)
    else:
        files.write_text(destination, console.as_text(content))


def _holds_work(path: Path) -> bool:
    """No claim may name a file yet, and a slip in `-o` must not cost it."""
    # `audit lint` does not otherwise wait for these.
    from auditor.sources import readers
    from auditor.stages.command import SCRIPT_SUFFIXES

    ending = path.suffix.lower()
    is_of_work = ending in SCRIPT_SUFFIXES or (ending != ".txt" and readers.format_of(path.name))
    if not is_of_work or not path.stat().st_size:
        return False
    if ending != ".json":
        return True
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        return False
    summary = content.get("summary") if isinstance(content, dict) else None
    return bool(content) and not (isinstance(summary, dict) and "format" in summary)
