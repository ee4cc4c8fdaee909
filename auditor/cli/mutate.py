"""`audit mutate`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from auditor import api
from auditor.cli import output
from auditor.cli.options import add_selection, load_project
from auditor.mutation import mutate
from auditor.reports import mutation
from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    output.add_options(parser)
    add_selection(parser)
    parser.add_argument("--all", action="store_true", help="list every claim")


def execute(options: Namespace) -> ExitCode:
    format_name = output.chosen_format(options)
    report = api.check(load_project(options), only=options.only, section=options.section)
    found = [mutate(result) for result in report.results]
    if format_name == "json":
        output.deliver(mutation.as_json(found), options.output)
    else:
        output.deliver(mutation.draw(found, everything=options.all), options.output)
    code = max(sensitivity.exit_code for sensitivity in found)
    if code is ExitCode.OK and report.checked_nothing and not report.is_partial:
        raise AuditError("Nothing was mutated, since no claim checks its number.")
    return code
