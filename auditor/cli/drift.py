"""`audit drift`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from auditor.checking import checker
from auditor.cli import output
from auditor.cli.options import load_project
from auditor.lock import lockfile
from auditor.lock.drift import find_drift
from auditor.reports import drift
from auditor.support.layout import LOCK
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    output.add_options(parser)
    parser.add_argument("--against", metavar="GIT_REV", help="read claims.lock at this revision")


def execute(options: Namespace) -> ExitCode:
    format_name = output.chosen_format(options)
    project = load_project(options)
    locked = lockfile.read(project, options.against)
    found = find_drift(locked, checker.check(project, lambda whole: list(whole.entries.values())))
    if format_name == "json":
        output.deliver(drift.as_json(found), options.output)
    else:
        lock_name = f"{LOCK} at {options.against}" if options.against else LOCK
        output.deliver(drift.draw(found, lock_name), options.output)
    return ExitCode.FAILED if found.changes else ExitCode.OK
