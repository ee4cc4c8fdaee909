"""Turns edits into the new contents of files, and proves that those read as they should."""

from __future__ import annotations

import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.fix.edits import Edit
from auditor.manuscript import reading
from auditor.manuscript.source import SavedText
from auditor.places.spots import Spot
from auditor.places.text import Text
from auditor.project.model import Project
from auditor.support import paths
from auditor.support.errors import FileError
from auditor.support.transaction import Replacement


def by_file(edits: Iterable[Edit]) -> dict[str, list[Edit]]:
    """In the order of each file. A macro's definition is edited once, however often it is used."""
    files: dict[str, dict[tuple[object, ...], Edit]] = {}
    for edit in edits:
        files.setdefault(edit.span.source.file, {})[edit.key] = edit
    return {name: sorted(edits.values(), key=_position) for name, edits in files.items()}


def _position(edit: Edit) -> tuple[int, ...]:
    source = edit.span.source
    return source.page or 0, source.paragraph or 0, edit.span.start


def edited(root: Path, name: str, edits: Sequence[Edit]) -> Replacement:
    """A text file in which only these characters differ."""
    path = paths.inside(root, name)
    old = path.read_bytes()
    saved, pieces, position = SavedText(old), [], 0
    if saved.normalized != edits[0].span.source.text:
        raise FileError(f"{name} was changed meanwhile. No file was written.")
    for span, text in edits:
        start, end = span.as_saved(saved)
        pieces += [saved.text[position:start], text]
        position = end
    return Replacement(path, name, old, "".join([*pieces, saved.text[position:]]).encode())


def misread(
    project: Project, text: Text, replacements: Sequence[Replacement], changes: Mapping[Spot, Decimal]
) -> list[Spot]:
    """Reads the edited text in a scratch folder. Returns the changes that did not come out as planned."""
    document = text.document
    if not any(replacement.name in document.files for replacement in replacements):
        return []
    with TemporaryDirectory(prefix="audit-") as folder:
        scratch = Path(folder).resolve()
        for name in document.files:
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(paths.inside(project.root, name), scratch / name)
        for replacement in replacements:
            if replacement.name in document.files:
                (scratch / replacement.name).write_bytes(replacement.new)
        again = reading.read_named(replace(project, root=scratch), document.main_files)
    found = Text(again, {*text.claimed, *changes.values()}).spots
    for index, spot in enumerate(text.spots):
        wanted = (changes[spot],) if spot in changes else spot.printed.numbers
        if index >= len(found) or found[index].printed.numbers != wanted:
            return _nearest_changes(text.spots, index, changes)
    return [] if len(found) == len(text.spots) else _nearest_changes(text.spots, len(text.spots), changes)


def _nearest_changes(spots: Sequence[Spot], index: int, changes: Mapping[Spot, Decimal]) -> list[Spot]:
    changed = [position for position, spot in enumerate(spots) if spot in changes]
    return [spots[min(changed, key=lambda position: abs(position - index))]]
