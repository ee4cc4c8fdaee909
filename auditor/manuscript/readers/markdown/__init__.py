"""Markdown as GitHub, pandoc, Quarto and R Markdown read it. markdown-it parses, with rules for the rest."""

from __future__ import annotations

from pathlib import Path

from auditor.manuscript.builder import Builder
from auditor.manuscript.excerpt import whole
from auditor.manuscript.readers.markdown.blocks import MarkdownWriter
from auditor.manuscript.source import SourceText
from auditor.support import files, limits


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a Markdown file, with the files that it includes."""
    source = SourceText(name, files.read_text(path, name, limits.MANUSCRIPT_BYTES))
    MarkdownWriter(builder, path, name, root).write_file(whole(source))
