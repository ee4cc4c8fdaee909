"""`audit lock`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from auditor import api
from auditor.cli.options import load_project
from auditor.lock import lockfile
from auditor.lock.projection import lock_of, places_in
from auditor.reports import console
from auditor.support.errors import AuditError
from auditor.support.layout import LOCK
from auditor.support.outcomes import ExitCode, Verdict
from auditor.support.wording import counted


def add_options(parser: ArgumentParser) -> None:
    """It has none of its own."""


def execute(options: Namespace) -> ExitCode:
    report = api.check(load_project(options))
    errors = [result for result in report.results if result.verdict is Verdict.ERROR]
    if errors:
        raise AuditError(
            f"{LOCK} was not written, since {counted(len(errors), 'claim')} could not be checked. "
            f"The first is {errors[0].id}: {errors[0].message}"
        )
    lockfile.write(report.project, lock_of(report, places_in(report)))
    message = f"Locked {counted(len(report.results), 'claim')} in {LOCK}."
    if failing := [result for result in report.results if result.exit_code()]:
        message += f" `audit run` fails on {len(failing)}."
    console.say(message)
    return ExitCode.OK
