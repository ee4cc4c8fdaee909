"""The options that several commands share, and what they lead to."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor.project import loading
from auditor.project.model import Project
from auditor.support.errors import ProjectError


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("--only", action="append", default=[], metavar="GLOB", help="just the ids that match")
    parser.add_argument(
        "--section", action="append", default=[], help="just this section, with its subsections"
    )


def add_checking(parser: ArgumentParser) -> None:
    parser.add_argument("--strict", action="store_true", help="fail on known mismatches too")
    parser.add_argument(
        "--manuscript", type=Path, metavar="PATH", help="check that this text prints the numbers"
    )


def add_python(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--python",
        type=_program,
        metavar="PROGRAM",
        help="what `python` means in a stage's command (default: the interpreter that runs audit)",
    )


def _program(given: str) -> str:
    """Stages run in the project's root, so a relative path is made absolute. A link in a venv stays one."""
    return str(Path(given).absolute()) if Path(given).name != given else given


def load_project(options: Namespace, *, required: bool = True) -> Project:
    """The project, once it is certain that `-o` would overwrite none of its files."""
    load = loading.load if required else loading.load_or_empty
    project = load(options.project)
    if output := getattr(options, "output", None):
        from auditor.cli.overwriting import refuse_named_file

        refuse_named_file(project, output, getattr(options, "manuscript", None))
    return project


def keep(options: Namespace, large: object) -> None:
    """Spares the process the time to free something, since only the collector frees a cycle."""
    options.kept = (options, large)


def settings_and_claims(root: Path) -> Project:
    """The project, without its claims if they are broken: stages can run while claims are being written."""
    try:
        return loading.load(root)
    except ProjectError:
        config, graph = loading.load_settings(root)
        return Project(root=root, config=config, graph=graph, entries={})
