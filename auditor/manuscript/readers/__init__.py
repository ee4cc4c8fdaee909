"""One reader for each format of manuscript.

A reader is a module or package here, with a line in `READERS` and this function:

    def read(path: Path, name: str, root: Path, builder: Builder) -> None

`name` is what places call the file, and `root` is the folder that any file it includes must stay inside.
It adds each file that it includes to `builder.document.files`, and raises FileError if it can read nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from auditor.manuscript.builder import Builder
from auditor.manuscript.document import Document
from auditor.support.errors import FileError

if TYPE_CHECKING:
    from auditor.manuscript.readers.latex import Fragments

# Each module, with the endings of its files. It is imported only when such a file is read.
READERS = {
    "latex": (".tex", ".ltx", ".latex"),
    "markdown": (".md", ".markdown", ".qmd", ".rmd"),
    "notebook": (".ipynb",),
    "pdf": (".pdf",),
    "plaintext": (".txt", ".text"),
    "word": (".docx", ".docm"),
}


def read_file(path: Path, name: str, root: Path) -> Document:
    """One file of a manuscript, with all that it includes."""
    for module, endings in READERS.items():
        if name.lower().endswith(endings):
            builder = Builder(name)
            builder.document.path, builder.document.root = path, root
            import_module(f"{__name__}.{module}").read(path, name, root, builder)
            return builder.finish()
    known = ", ".join(ending for endings in READERS.values() for ending in endings)
    raise FileError(f"{name} is no type of manuscript that can be read. Save it as one of: {known}.")


def latex_on_demand(
    builder: Builder, path: Path | None = None, name: str = "", root: Path | None = None
) -> Callable[[], Fragments]:
    """Gives the one reader for the LaTeX within a file of another format. Most never load it."""

    @cache
    def fragments() -> Fragments:
        from auditor.manuscript.readers.latex import Fragments

        return Fragments(builder, path, name, root)

    return fragments
