"""PDF, through pdfium. A place is a page, and an offset into the characters that pdfium finds on it."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from pathlib import Path

from auditor.manuscript.builder import Builder
from auditor.manuscript.readers.pdf.layout import LaidOutPage
from auditor.manuscript.readers.pdf.writing import PdfWriter
from auditor.manuscript.source import SourceText
from auditor.support import files, limits
from auditor.support.errors import FileError


def read(path: Path, name: str, root: Path, builder: Builder) -> None:
    """Reads a PDF."""
    files.check_readable(path, name, limits.DOCUMENT_BYTES)
    pages = _extracted(path, name)
    sources = {page.number: SourceText(name, page.text, page=page.number) for page in pages}
    writer = PdfWriter(builder, sources, [item for page in pages for item in page.items])
    for page in pages:
        for item in page.items:
            writer.write(item)
        if page.doubt:
            builder.unread(sources[page.number].labelled(f"[page {page.number}]"), page.doubt)
            builder.end_block()


def _extracted(path: Path, name: str) -> list[LaidOutPage]:
    # -P keeps the working folder, which may be a stranger's, off the path of imports.
    command = [sys.executable, "-P", "-m", f"{__name__}.worker", os.fspath(path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(command, capture_output=True, env=environment, timeout=limits.PDF_SECONDS)
    except subprocess.TimeoutExpired:
        raise FileError(f"{name} takes longer to read than the limit of {limits.PDF_SECONDS} s.") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        memory = f"{limits.PDF_MEMORY_BYTES // limits.MIB:,} MiB"
        raise FileError(
            f"{name} is damaged, or needs more memory than the limit of {memory}. {cause}".strip()
        )
    result: list[LaidOutPage] | FileError = pickle.loads(done.stdout)
    if isinstance(result, FileError):
        raise FileError(f"{name} {result}")
    return result
