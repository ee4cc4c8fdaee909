"""The images of a paper and of its claims, as data: URLs."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from base64 import b64encode
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.manuscript.document import Document
from auditor.stages.provenance import Provenance
from auditor.support import files, limits, paths
from auditor.support.errors import AuditError

if TYPE_CHECKING:
    from auditor.checking.results import Report

_KEPT_AS_IT_IS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpeg"}
_LARGEST_KEPT = 250_000  # bytes. A larger image is scaled down


class Picture(NamedTuple):
    """An image, or else why it is not shown."""

    data: str = ""
    problem: str = ""


def pictures_of_paper(document: Document) -> dict[str, Picture]:
    """By the names that its floats give them."""
    assert document.root
    names = [name for float_ in document.floats for name in float_.images]
    # A manuscript outside the project is its own root, and its files are named as it was given.
    main, given_as = Path(document.files[0]), ""
    if main.is_absolute() or (document.root / main).resolve() != document.path:
        given_as = f"{main.parent.as_posix()}/"
    pictures = _pictures({name: name.removeprefix(given_as) for name in names}, document.root, None)
    room = limits.DOCUMENT_BYTES
    for name, uses in Counter(names).items():
        room -= uses * len(pictures[name].data)
        if room < 0:
            limit = limits.DOCUMENT_BYTES // limits.MIB
            pictures[name] = Picture(problem=f"{name} is left out, since the figures exceed {limit} MiB.")
    return pictures


def pictures_of_claims(report: Report) -> dict[str, Picture]:
    """Those that claims name as their `figure`. A stale one is not shown."""
    project = report.project
    names = {name: name for result in report.results for name in result.claim.figure}
    return _pictures(names, project.root, Provenance(project.root, project.graph))


def _pictures(names: dict[str, str], root: Path, provenance: Provenance | None) -> dict[str, Picture]:
    pictures: dict[str, Picture] = {}
    to_draw: dict[str, Path] = {}
    for name, path in names.items():
        try:
            if provenance:
                provenance.require_fresh(path)
            real = paths.inside(root, path if provenance else _in_place_of_eps(path, root))
            files.check_readable(real, path, limits.FIGURE_BYTES)
        except AuditError as error:
            pictures[name] = Picture(problem=str(error))
            continue
        pictures[name] = _as_it_is(real) or Picture(problem=f"{path} is no image that can be shown.")
        if not pictures[name].data:
            to_draw[name] = real
    if to_draw:
        pictures |= _drawn(to_draw)
    return pictures


def _in_place_of_eps(path: str, root: Path) -> str:
    """pdflatex leaves a PDF beside each EPS figure."""
    converted = path.removesuffix(".eps") + "-eps-converted-to.pdf"
    return converted if path.endswith(".eps") and (root / converted).is_file() else path


def _as_it_is(path: Path) -> Picture | None:
    content = path.read_bytes()
    if path.suffix.lower() == ".svg":  # as an image, it can run no script and make no request
        return Picture(f"data:image/svg+xml;base64,{b64encode(content).decode()}")
    for start, kind in _KEPT_AS_IT_IS.items():
        if content.startswith(start) and len(content) <= _LARGEST_KEPT:
            return Picture(f"data:image/{kind};base64,{b64encode(content).decode()}")
    return None


def _drawn(locations: dict[str, Path]) -> dict[str, Picture]:
    """Another process decodes them, so that a damaged file costs only pictures and never the report."""
    command = [sys.executable, "-P", os.fspath(Path(__file__).with_name("drawing.py"))]
    request = {"paths": list(map(os.fspath, locations.values())), "memory": limits.PDF_MEMORY_BYTES}
    try:
        answer = subprocess.run(
            command, input=json.dumps(request).encode(), capture_output=True, timeout=limits.FIGURE_SECONDS
        ).stdout
    except subprocess.TimeoutExpired as timeout:
        answer = timeout.stdout or b""
    whole_lines = answer.decode().split("\n")[:-1]
    urls = dict(zip(locations, map(str.strip, whole_lines), strict=False))
    return {name: Picture(url) for name, url in urls.items() if url}
