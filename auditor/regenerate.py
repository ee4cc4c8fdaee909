"""Rebuilds what some claims rest on in a scratch folder, leaving the checkout as it is."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Sequence
from decimal import localcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from auditor.checking.checker import Checker
from auditor.checking.results import Result
from auditor.numbers.decimals import DECIMAL_CONTEXT
from auditor.project.model import Entry, Project
from auditor.sources.artifacts import Artifacts
from auditor.stages.provenance import Provenance
from auditor.stages.runner import Observer, Runner
from auditor.support import paths
from auditor.support.errors import StageError


class Regeneration(NamedTuple):
    results: dict[str, Result]
    rebuilt: list[str]
    kept: dict[str, float]  # the slow stages that it started from, with their recorded seconds


def regenerate(project: Project, entries: Sequence[Entry], observer: Observer) -> Regeneration:
    graph, provenance = project.graph, Provenance(project.root, project.graph)
    demonstrations = [
        project.entries[name] for entry in entries if entry.claim.known for name in entry.claim.known.shown_by
    ]
    patterns = {source.artifact for entry in (*entries, *demonstrations) for source in entry.sources}
    patterns |= {provenance.real(pattern) for pattern in patterns}
    makers = [name for pattern in patterns for name in graph.makers(pattern)]
    needed = graph.ancestry(makers, past_slow=False)
    rebuilt = [name for name in needed if not graph.stages[name].slow]
    patterns |= {pattern for name in rebuilt for pattern in graph.stages[name].inputs}
    wanted = {
        path
        for pattern in patterns
        for path in (*paths.expand(project.root, pattern), *provenance.expected(pattern))
    }
    with TemporaryDirectory(prefix="audit-") as folder:
        scratch = Path(folder).resolve()
        for path in sorted(wanted):
            if graph.producer(path) in rebuilt:
                continue
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            if graph.producer(provenance.real(path)) in rebuilt:
                (scratch / path).symlink_to(scratch / provenance.real(path))
            else:
                provenance.require_fresh(path)
                shutil.copy(paths.inside(project.root, path), scratch / path)
        for output in (output for name in rebuilt for output in graph.stages[name].outputs):
            if (project.root / output).is_dir():
                (scratch / output).mkdir(parents=True, exist_ok=True)
        runner = Runner(scratch, graph, observer, {"PYTHONPATH": _import_path(project.root, scratch)})
        for name in rebuilt:
            try:
                runner.run(name, "in a scratch folder")
            except StageError as error:
                raise StageError(
                    f"{error}\nThe scratch folder held only the declared inputs. Is one undeclared?"
                ) from None
        checker = Checker(project, Artifacts(scratch, None))
        with localcontext(DECIMAL_CONTEXT):
            results = {entry.claim.id: checker.check(entry) for entry in entries}
    slow = [name for name in graph.ancestry(needed) if graph.stages[name].slow]
    return Regeneration(
        results, rebuilt, {name: record.seconds for name in slow if (record := provenance.record(name))}
    )


def _import_path(root: Path, scratch: Path) -> str:
    """Puts the copies first, where PYTHONPATH or an editable install would import the checkout's own code."""
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    copies = [str(scratch / folder.relative_to(root)) for folder in folders if folder.is_relative_to(root)]
    return os.pathsep.join(filter(None, [*copies, os.environ.get("PYTHONPATH")]))
