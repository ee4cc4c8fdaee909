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
from auditor.places.ties import Tied
from auditor.project.model import Entry
from auditor.sources.artifacts import Artifacts
from auditor.stages.clearing import Roles
from auditor.stages.process import Launcher
from auditor.stages.provenance import Provenance
from auditor.stages.runner import Observer, Runner, with_found_inputs
from auditor.support import paths
from auditor.support.errors import StageError


class Regeneration(NamedTuple):
    results: dict[str, Result]
    rebuilt: list[str]
    kept: dict[str, float]  # the slow stages that it started from, with their recorded seconds


def regenerate(
    tied: Tied, entries: Sequence[Entry], observer: Observer, python: str | None = None
) -> Regeneration:
    """Runs the stages behind these claims on copies of their inputs, and checks the claims again."""
    project = tied.project
    graph = with_found_inputs(project.root, project.graph)
    provenance = Provenance(project.root, graph)
    demonstrations = [
        project.entries[name] for entry in entries if entry.claim.known for name in entry.claim.known.shown_by
    ]
    patterns = {source.artifact for entry in (*entries, *demonstrations) for source in entry.sources}
    patterns |= {provenance.real(pattern) for pattern in patterns}
    makers = [name for pattern in patterns for name in graph.makers(pattern)]
    needed = graph.ancestry(makers, past_slow=False)
    rebuilt = [name for name in needed if not graph.stages[name].slow]
    with TemporaryDirectory(prefix="audit-") as folder:
        scratch = Path(folder).resolve()
        _furnish(scratch, provenance, patterns, rebuilt)
        launcher = Launcher(python, _import_path(project.root, scratch))
        runner = Runner(scratch, graph, observer, launcher, Roles(), is_scratch=True)
        for name in rebuilt:
            try:
                runner.run(name, "in a scratch folder")
            except StageError as error:
                raise StageError(
                    f"{error}\nThe scratch folder held only the stages' inputs. "
                    "Is one undeclared, or a library not installed?"
                ) from None
        with localcontext(DECIMAL_CONTEXT):
            results = {
                result.id: result for result in Checker(tied, Artifacts(scratch, None)).check_all(entries)
            }
    slow = [name for name in graph.ancestry(needed) if graph.stages[name].slow]
    return Regeneration(
        results, rebuilt, {name: record.seconds for name in slow if (record := provenance.record(name))}
    )


def _furnish(scratch: Path, provenance: Provenance, artifacts: set[str], rebuilt: list[str]) -> None:
    """Copies what the claims and the stages read, except for what the stages are to write."""
    root, graph = provenance.root, provenance.graph
    wanted: set[str] = set()
    for pattern in artifacts:
        wanted.update(paths.expand(root, pattern), provenance.expected(pattern))
    code: set[str] = set()
    for name in rebuilt:
        wanted |= provenance.inputs.listed(name)
        code |= provenance.inputs.search(name).files
        if record := provenance.record(name):
            code.difference_update(record.byproducts)
    for path in sorted(wanted | code):
        if _is_rebuilt(path, provenance, rebuilt):
            continue
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        if _is_rebuilt(provenance.real(path), provenance, rebuilt):
            (scratch / path).symlink_to(scratch / provenance.real(path))
            continue
        if not paths.is_hidden_below(path, "") and graph.producer(path) not in rebuilt:
            provenance.require_fresh(path)
        if (root / path).is_file():
            shutil.copy(paths.inside(root, path), scratch / path)
    for name in rebuilt:
        for output in graph.stages[name].outputs:
            if (root / output).is_dir() and not (root / output).is_symlink():
                (scratch / output).mkdir(parents=True, exist_ok=True)


def _is_rebuilt(path: str, provenance: Provenance, rebuilt: list[str]) -> bool:
    """A script may lie in the folder that its stage writes to, and is then still copied."""
    maker = provenance.graph.producer(path)
    if maker is None or maker not in rebuilt:
        return False
    record = provenance.record(maker)
    return record is None or path not in record.inputs


def _import_path(root: Path, scratch: Path) -> str:
    """Puts the copies first, where PYTHONPATH or an editable install would import the checkout's own code."""
    folders = [Path(entry).resolve() for entry in sys.path if entry]
    copies = [str(scratch / folder.relative_to(root)) for folder in folders if folder.is_relative_to(root)]
    return os.pathsep.join(filter(None, [*copies, os.environ.get("PYTHONPATH")]))
