"""`audit run`"""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from auditor import api
from auditor.checking.results import Standing
from auditor.cli import output
from auditor.cli.options import add_checking, add_selection, keep, load_project
from auditor.reports import console, formats, overview
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    output.add_options(parser, list(formats.FORMATS))
    add_selection(parser)
    add_checking(parser)
    parser.add_argument("--all", action="store_true", help="list every claim")
    kinds = [standing.value for standing in overview.LISTABLE]
    parser.add_argument(
        "--list",
        action="append",
        default=[],
        choices=kinds,
        metavar="KIND",
        help=f"also list these claims: {', '.join(kinds)}",
    )


def execute(options: Namespace) -> ExitCode:
    format_name = output.chosen_format(options)
    report = api.check(
        load_project(options),
        only=options.only,
        section=options.section,
        manuscript=options.manuscript,
        strict=options.strict,
    )
    keep(options, report)
    listed = set(Standing) if options.all else set(map(Standing, options.list))
    output.deliver(formats.render(format_name, report, listed), options.output)
    if options.output:
        console.say(f"{overview.conclusion(report)} Wrote {options.output}.", sys.stderr)
    return report.exit_code
