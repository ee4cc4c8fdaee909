"""The `audit` command: the list of commands, and running one."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path

from auditor.cli import failures
from auditor.numbers.decimals import decimal_arithmetic
from auditor.reports import console
from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode

# Each is a module of this package, with `add_options(parser)` and `execute(options)`.
COMMANDS = {
    "run": "check every claim",
    "check": "explain one claim",
    "fix": "bring the paper's numbers up to date with the results",
    "reproduce": "run the stages that are out of date",
    "lock": "record today's results in claims.lock",
    "drift": "compare today's results with claims.lock",
    "gate": "do all the checks that CI should",
    "lint": "check a paper against itself",
    "coverage": "list the manuscript's numbers that no claim covers",
    "draft": "link the paper's numbers to its results, and draft claims",
    "accept": "go through the drafts, or accept some by id",
    "mutate": "show that each claim can fail",
    "init": "start a project",
    "schema": "print the schema of claim files, for editors",
}
_PROJECT_HELP = "the project (default: the nearest folder upwards with audit.yaml or claims/)"


def build_parser(words: Sequence[str]) -> argparse.ArgumentParser:
    """Loads only the commands among these words, since start-up is most of a small run."""
    # Without a width, argparse loads shutil and three compression libraries to find one.
    formatter = partial(argparse.HelpFormatter, width=console.width() - 2)
    parser = argparse.ArgumentParser(
        prog="audit",
        formatter_class=formatter,
        description="Check the numbers in a paper against the results behind them.",
        epilog="Exit codes: 0 all is well, 1 something does not hold, 2 something could not be checked.",
        allow_abbrev=False,
    )
    parser.add_argument("--project", type=Path, metavar="DIR", help=_PROJECT_HELP)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    is_named_first = bool(words) and words[0] in COMMANDS
    offered = words[:1] if is_named_first else list(COMMANDS)
    for name in offered:
        summary = COMMANDS[name]
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name,
            help=summary,
            description=description,
            formatter_class=formatter,
            allow_abbrev=False,
            add_help=name in words,
        )
        if name in words:
            command.add_argument(
                "--project", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=_PROJECT_HELP
            )
            module = import_module(f"auditor.cli.{name}")
            module.add_options(command)
            command.set_defaults(execute=module.execute)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit code."""
    if argv is None:
        argv = sys.argv[1:]
    if "_ARGCOMPLETE" in os.environ:
        import_module("argcomplete").autocomplete(build_parser(os.environ.get("COMP_LINE", "").split()))
    parser = build_parser(argv)
    options = parser.parse_args(argv)
    if options.version:
        print("claims-audit", import_module("importlib.metadata").version("claims-audit"))
        return ExitCode.OK
    if not options.command:
        parser.error("name a command, such as `audit run`")
    try:
        with decimal_arithmetic():
            return int(options.execute(options))
    except (AuditError, OSError, MemoryError) as error:
        failures.explain(error)
        return ExitCode.ERROR
