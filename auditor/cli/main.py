"""The `audit` command: the list of commands, and the one place that exits."""

from __future__ import annotations

import argparse
import gc
import io
import os
import signal
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

from auditor.cli import failures
from auditor.numbers.decimals import decimal_arithmetic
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
_INTERRUPTED = 130
_PROJECT_HELP = "the project (default: the nearest folder upwards with audit.yaml or claims/)"


def build_parser(words: Collection[str]) -> argparse.ArgumentParser:
    """Loads only the commands among these words, since start-up is most of a small run."""
    parser = argparse.ArgumentParser(
        prog="audit",
        description="Check the numbers in a paper against the results behind them.",
        epilog="Exit codes: 0 all is well, 1 something does not hold, 2 something could not be checked.",
        allow_abbrev=False,
    )
    parser.add_argument("--project", type=Path, metavar="DIR", help=_PROJECT_HELP)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, allow_abbrev=False, add_help=name in words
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


def _skip_pydantic_plugins() -> None:
    """Finding them takes a tenth of a small run, and pydantic's own switch still imports the machinery."""
    loader = ModuleType("pydantic.plugin._loader")
    loader.get_plugins = tuple  # type: ignore[attr-defined]
    sys.modules.setdefault(loader.__name__, loader)


def _stop_cleanly_on_signals() -> None:
    """`kill` and a closed terminal act like Ctrl-C, unless `nohup` said to ignore them."""
    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]

    def stop(*_: object) -> None:
        # A closed terminal sends its signal twice, and the second must not cut the tidying short.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def entry_point() -> None:
    """`main`, with the settings that suit a short process of its own."""
    gc.disable()  # what is loaded lives until the end, so collecting only costs time
    _skip_pydantic_plugins()
    _stop_cleanly_on_signals()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        code = main()
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be gone
            print("Interrupted.", file=sys.stderr)
        code = _INTERRUPTED
    except Exception:
        # Python's own exit code, 1, would read as a mismatch.
        sys.excepthook(*sys.exc_info())
        code = ExitCode.ERROR
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)  # freeing a large audit object by object would only keep the user waiting
