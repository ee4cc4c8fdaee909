"""Jupyter notebooks. The text cells are Markdown, and what a code cell shows is computed."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from auditor.manuscript.builder import Builder
from auditor.manuscript.excerpt import excerpt, part, unescaped
from auditor.manuscript.readers.markdown.blocks import MarkdownWriter
from auditor.manuscript.source import SourceText, Span
from auditor.support import files, limits
from auditor.support.errors import FileError

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_HIDING_TAGS = ("remove-cell", "remove_cell")


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a notebook. Places are in its JSON, as saved."""
    source = SourceText(name, files.read_text(path, name, limits.DOCUMENT_BYTES))
    writer = MarkdownWriter(builder, path, name, root)
    for cell, strings in _cells(source):
        if not strings or any(tag in _HIDING_TAGS for tag in cell.get("metadata", {}).get("tags", ())):
            continue
        text = excerpt(piece for string in strings for piece in unescaped(string))
        if cell.get("cell_type") == "code":
            writer.write_chunk(part(text, 0, 0), text, has_output=bool(cell.get("outputs")))
        else:
            writer.write_file(text)


def _cells(source: SourceText) -> list[tuple[dict[str, Any], list[Span]]]:
    """Each cell, with the inside of each string of its source."""
    strings = (Span(source, found.start() + 1, found.end() - 1) for found in _STRING.finditer(source.text))
    try:
        notebook = json.loads(source.text, object_pairs_hook=tuple)
        cells = _with_places(notebook, strings)["cells"]
        return [_checked(cell) for cell in cells]
    except json.JSONDecodeError as error:
        raise FileError(f"{source.file}:{error.lineno} is not a whole notebook: {error.msg}.") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise FileError(f"{source.file} is not a Jupyter notebook of version 4.") from None


def _with_places(value: Any, strings: Iterator[Span], key: str = "") -> Any:
    """The JSON value with the span of each string of a source. The parser meets strings in file order."""
    if isinstance(value, str):
        span = next(strings)
        return span if key == "source" else value
    if isinstance(value, list):
        return [_with_places(item, strings, key) for item in value]
    if isinstance(value, tuple):
        return {_with_places(name, strings): _with_places(item, strings, name) for name, item in value}
    return value


def _checked(cell: Any) -> tuple[dict[str, Any], list[Span]]:
    strings = cell["source"] if isinstance(cell["source"], list) else [cell["source"]]
    metadata = cell.get("metadata", {})
    has_tags = isinstance(metadata, dict) and isinstance(metadata.get("tags", []), list)
    if not has_tags or not all(isinstance(string, Span) for string in strings):
        raise TypeError("The cell has not the shape that nbformat gives it.")
    return cell, strings
