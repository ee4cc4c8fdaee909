"""`audit fix`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor import api
from auditor.cli import output
from auditor.cli.options import add_selection, load_project
from auditor.fix.fixing import prepare
from auditor.manuscript import reading
from auditor.reports import fix
from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode
from auditor.support.transaction import replace_together


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--write", action="store_true", help="apply the diff")
    parser.add_argument("--manuscript", type=Path, metavar="PATH", help="default: the one in audit.yaml")
    add_selection(parser)
    output.add_options(parser)


def execute(options: Namespace) -> ExitCode:
    format_name = output.chosen_format(options)
    project = load_project(options)
    if options.manuscript and reading.name_in(project, options.manuscript) is None:
        raise AuditError(f"{options.manuscript} is outside the project, so it is not changed.")
    # Every claim is checked, since one that is not chosen may share a sentence or a macro with one that is.
    report = api.check(project, manuscript=options.manuscript)
    fixes = prepare(report, options.only, options.section)
    if options.write:
        replace_together([*fixes.plan.replacements, *fixes.copies])
    if format_name == "json":
        output.deliver(fix.as_json(fixes, written=options.write), options.output)
    else:
        output.deliver(fix.draw(fixes, written=options.write), options.output)
    return fixes.exit_code(written=options.write)
