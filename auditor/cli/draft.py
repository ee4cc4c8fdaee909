"""`audit draft`"""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor.cli import output
from auditor.cli.options import load_project
from auditor.draft.survey import Choice, survey
from auditor.draft.writing.saving import save
from auditor.project.model import Project
from auditor.reports import console, draft, progress
from auditor.reports.json import document
from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("manuscript", type=Path, nargs="?", help="default: the one in audit.yaml")
    repeated = {"action": "append", "default": [], "metavar": "PATH"}
    parser.add_argument("--from", dest="files", help="search just this file, folder or glob", **repeated)  # type: ignore[arg-type]
    parser.add_argument("--exclude", help="leave out this file, folder or glob", **repeated)  # type: ignore[arg-type]
    parser.add_argument("--section", action="append", default=[], help="just this section or table")
    parser.add_argument("--all", action="store_true", help="list the linked and unsure numbers too")
    parser.add_argument("--dry-run", action="store_true", help="write no drafts")
    parser.add_argument(
        "--format", choices=("rich", "json"), help="json lists every number, and writes no drafts"
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: a new file in claims/")


def execute(options: Namespace) -> ExitCode:
    project = load_project(options, required=not options.manuscript)
    destination = options.output
    wants_json = options.format == "json" or (
        not options.format and destination and destination.suffix == ".json"
    )
    if destination and destination.is_file() and not wants_json:
        raise AuditError(f"{destination} exists, and a draft overwrites nothing. Name a new file.")
    choice = Choice(
        options.manuscript,
        _from_root(project, options.files),
        _from_root(project, options.exclude),
        options.section,
    )
    with progress.activity() as show:
        found = survey(project, choice, show)
        show("trying the drafts")
        saved = None if wants_json or options.dry_run else save(found, destination)
    if not wants_json:
        console.show(draft.draw(found, saved, every=options.all))
    elif destination and found.harvest.has_met(os.path.relpath(destination.resolve(), project.root)):
        raise AuditError(f"{destination} may hold results, so it is not overwritten.")
    else:
        report = found.as_dict()
        output.deliver(document(report.pop("summary"), **report), destination)
    return ExitCode.OK


def _from_root(project: Project, given: list[str]) -> list[str]:
    """Paths are typed from the working folder, or from the root if that is outside the project."""
    start = Path.cwd().resolve()
    start = start if start.is_relative_to(project.root) else project.root
    found = [Path(os.path.relpath(start / path, project.root)).as_posix() for path in given]
    return ["**" if path == "." else path for path in found]
