"""A copy of a Word manuscript, with each edit as a tracked change."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count
from pathlib import Path, PurePosixPath

from auditor.fix.edits import Edit
from auditor.manuscript.readers.word import editing
from auditor.manuscript.readers.word.characters import stretches
from auditor.manuscript.readers.word.package import Element, Package, tag
from auditor.support import paths
from auditor.support.transaction import Replacement


def tracked_copy(root: Path, name: str, edits: Sequence[Edit]) -> Replacement:
    """Beside the original, under a name that no file has."""
    path = paths.inside(root, name)
    package = Package(path, name)
    tracker = _Tracker(package)
    located = [(stretches(package, edit.span), edit.text) for edit in edits]
    for pieces, text in reversed(located):
        runs = [editing.own_run(stretch) for stretch in reversed(pieces)]
        tracker.replace(runs[::-1], text)
    copy = next(other for other in _names_like(name) if not os.path.lexists(root / other))
    return Replacement(paths.inside(root, copy), copy, None, editing.saved(path, name, package.parts))


def _names_like(name: str) -> Iterator[str]:
    original = PurePosixPath(name)
    yield str(original.with_stem(f"{original.stem}-fixed"))
    for number in count(2):
        yield str(original.with_stem(f"{original.stem}-fixed-{number}"))


class _Tracker:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._ids = iter(editing.free_ids(package))
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def replace(self, runs: Sequence[Element], text: str) -> None:
        """The new text takes the type of the last of the runs."""
        new = deepcopy(runs[-1])
        namespace = str(new.tag).removesuffix("r")  # of the text, or of an equation
        new[-1] = editing.with_text(new.makeelement(f"{namespace}t"), text)
        for run in runs:
            if tag(run[-1]) == "t" and run.tag == editing.word_name(self._package, "r"):
                run[-1].tag = editing.word_name(self._package, "delText")
            deletion = self._change("del")
            run.addprevious(deletion)
            deletion.append(run)
        insertion = self._change("ins")
        insertion.append(new)
        self._after(deletion, insertion)

    def _after(self, deletion: Element, insertion: Element) -> None:
        """An insertion cannot stand inside someone else's, which is therefore split around it."""
        parent = deletion.getparent()
        if parent is None or tag(parent) not in ("ins", "moveTo"):
            deletion.addnext(insertion)
            return
        parent.addnext(insertion)
        if following := list(deletion.itersiblings()):
            rest = parent.makeelement(parent.tag, parent.attrib)
            rest.set(editing.word_name(self._package, "id"), str(next(self._ids)))
            rest.extend(following)
            insertion.addnext(rest)

    def _change(self, kind: str) -> Element:
        details = {"id": str(next(self._ids)), "author": editing.AUTHOR, "date": self._date}
        attributes = {editing.word_name(self._package, key): value for key, value in details.items()}
        return self._package.body.makeelement(editing.word_name(self._package, kind), attributes)
