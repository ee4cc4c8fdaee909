"""The `audit` command: its arguments, and the one place that exits."""

from __future__ import annotations

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from auditor.support.errors import AuditError
from auditor.support.outcomes import ExitCode

FORMATS = ("rich", "json", "markdown", "junit", "sarif", "html")


def _claim_ids(prefix: str, parsed_args: argparse.Namespace, **_: Any) -> list[str]:
    from auditor.project.loading import load

    return [name for name in load(getattr(parsed_args, "project", None)).entries if name.startswith(prefix)]


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="audit",
        description="Check the numbers in a paper against the results behind them.",
        epilog="Exit codes: 0 all is well, 1 something does not hold, 2 something could not be checked.",
        allow_abbrev=False,
    )
    project_help = "the project (default: the nearest folder upwards with audit.yaml or claims/)"
    parser.add_argument("--project", type=Path, metavar="DIR", help=project_help)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, formats: Sequence[str] = ()) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=summary, description=summary.capitalize() + ".", allow_abbrev=False
        )
        sub.add_argument("--project", type=Path, metavar="DIR", default=argparse.SUPPRESS, help=project_help)
        if formats:
            sub.add_argument("--format", choices=formats, help="default: by the name of -o, or else rich")
            sub.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the report to a file")
        return sub

    run = command("run", "check every claim", FORMATS)
    check = command("check", "explain one claim", FORMATS[:2])
    reproduce = command("reproduce", "run the stages that are out of date")
    command("lock", "record today's results in claims.lock")
    drift = command("drift", "compare today's results with claims.lock", FORMATS[:2])
    coverage = command("coverage", "list the manuscript's numbers that no claim covers", FORMATS[:2])
    draft = command("draft", "write claim skeletons for uncovered numbers")
    mutate = command("mutate", "show that each claim can fail", FORMATS[:2])
    init = command("init", "start a project")
    schema = command("schema", "print the schema of claim files, for editors")

    for sub in (run, mutate):
        sub.add_argument(
            "--only", action="append", default=[], metavar="GLOB", help="just the ids that match"
        )
        sub.add_argument(
            "--section", action="append", default=[], help="just this section, with its subsections"
        )
        sub.add_argument("--all", action="store_true", help="list every claim")
    for sub in (run, check):
        sub.add_argument("--strict", action="store_true", help="fail on known mismatches too")
        sub.add_argument(
            "--manuscript", type=Path, metavar="PATH", help="check that this text prints the numbers"
        )
    for sub in (coverage, draft):
        sub.add_argument("manuscript", type=Path, nargs="?", help="default: the one in audit.yaml")
    check.add_argument("id", help="a claim's id, or a number that claims print").completer = _claim_ids  # type: ignore[attr-defined]
    check.add_argument("--regenerate", action="store_true", help="rebuild its artifacts in a scratch folder")
    check.add_argument("--all", action="store_true", help="do not shorten assumptions to fit a screen")
    reproduce.add_argument("stages", nargs="*", metavar="STAGE", help="default: all but the slow ones")
    reproduce.add_argument("--force", action="store_true", help="run them even if they are fresh")
    reproduce.add_argument("--all", action="store_true", help="include the slow stages")
    reproduce.add_argument("--dry-run", action="store_true", help="only say why each would run")
    reproduce.add_argument(
        "--accept", metavar="STAGE", help="keep its results after an edit that cannot change them"
    )
    reproduce.add_argument("--why", metavar="TEXT", help="the reason for --accept")
    drift.add_argument("--against", metavar="GIT_REV", help="read claims.lock at this revision")
    draft.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: a new file in claims/")
    init.add_argument("--example", type=Path, metavar="DIR", help="copy the audit of the example paper there")
    schema.add_argument("--config", action="store_true", help="print the schema of audit.yaml instead")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(parser)
    arguments = parser.parse_args(argv)
    if not arguments.command and not arguments.version:
        parser.error("name a command, such as `audit run`")

    from auditor.cli import commands
    from auditor.reports import screen

    try:
        return int(getattr(commands, "version" if arguments.version else arguments.command)(arguments))
    except (AuditError, OSError) as error:
        screen.show(commands.failure(error), sys.stderr)
        return ExitCode.ERROR


def entry_point() -> None:
    """`main`, with the settings that suit a short process of its own."""
    gc.disable()  # what is loaded lives until the end, so collecting only costs time
    os.environ.setdefault(
        "PYDANTIC_DISABLE_PLUGINS", "__all__"
    )  # looking for them reads every installed package
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = main()
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        code = 130
    except Exception:
        # Python's own exit code, 1, would read as a mismatch.
        sys.excepthook(*sys.exc_info())
        code = ExitCode.ERROR
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)  # freeing a large audit object by object would only keep the user waiting
