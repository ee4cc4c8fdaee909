"""Word documents, with tracked changes taken as accepted. A place is a paragraph of the document's body."""

from __future__ import annotations

from pathlib import Path

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.word.blocks import WordWriter
from auditor.manuscript.readers.word.package import Package


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a .docx file. Comments, headers and footers are no part of the paper."""
    WordWriter(builder, Package(path, name)).write_document()
