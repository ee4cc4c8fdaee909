"""`audit init`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor import starting
from auditor.reports import console
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--example", type=Path, metavar="DIR", help="copy the audit of the example paper there"
    )


def execute(options: Namespace) -> ExitCode:
    steps = starting.copy_example(options.example) if options.example else starting.start(options.project)
    for step in steps:
        console.say(step)
    return ExitCode.OK
