"""Reads a manuscript into paragraphs of plain text, each with its section, file and line."""

from __future__ import annotations

from pathlib import Path

from auditor.manuscript.blocks import Block
from auditor.support import files, limits
from auditor.support.errors import FileError


def read(path: Path, name: str, boundary: Path) -> list[Block]:
    """`boundary` is the folder that the files it includes must stay inside."""
    suffix = path.suffix.lower()
    if suffix in (".pdf", ".docx", ".doc", ".odt"):
        raise FileError(
            f"{name} is not LaTeX, Markdown or plain text. Convert it first, as with pandoc or pdftotext."
        )
    text = files.read_text(path, name, limits.MANUSCRIPT_BYTES)
    if suffix in (".tex", ".ltx", ".latex"):
        from auditor.manuscript import latex

        return latex.blocks(text, path, name, boundary)
    if suffix in (".md", ".markdown", ".qmd", ".rmd"):
        from auditor.manuscript import markdown

        return markdown.blocks(text, name)
    from auditor.manuscript import plaintext

    return plaintext.blocks(text, name)
