"""The options that several commands share, and what they lead to."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor.project import loading
from auditor.project.model import Project
from auditor.support.errors import AuditError


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("--only", action="append", default=[], metavar="GLOB", help="just the ids that match")
    parser.add_argument(
        "--section", action="append", default=[], help="just this section, with its subsections"
    )


def add_checking(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on known mismatches too")
    parser.add_argument(
        "--manuscript", type=Path, metavar="PATH", help="check that this text prints the numbers"
    )


def load_project(options: Namespace) -> Project:
    """The project, once it is certain that `-o` would overwrite none of its files."""
    project = loading.load(options.project)
    output = getattr(options, "output", None)
    if output and output.is_file():
        manuscript = getattr(options, "manuscript", None)
        if project.reads(output.resolve()) or (manuscript and output.resolve() == manuscript.resolve()):
            raise AuditError(f"{output} is one of the files under audit, so it is not overwritten.")
    return project
