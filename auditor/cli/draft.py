"""`audit draft`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor.cli.options import load_project
from auditor.draft import drafting
from auditor.reports import console
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("manuscript", type=Path, nargs="?", help="default: the one in audit.yaml")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: a new file in claims/")


def execute(options: Namespace) -> ExitCode:
    project = load_project(options, required=not options.manuscript)
    console.say(drafting.draft(project, options.manuscript, options.output))
    return ExitCode.OK
