"""`audit gate`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path

from auditor import gate
from auditor.cli.options import add_python, settings_and_claims
from auditor.cli.overwriting import refuse_named_file
from auditor.lock import history
from auditor.project import loading
from auditor.project.model import Project
from auditor.reports import console, job_summary
from auditor.support.errors import AuditError, ProjectError
from auditor.support.outcomes import ExitCode
from auditor.support.wording import listed

_BOOLEANS = ("true", "false")


def add_options(parser: ArgumentParser) -> None:
    def switch(name: str, default: str, meaning: str) -> None:
        # It takes a value, so that a CI system can pass on its own setting, and a mistyped one is refused.
        choices = list(dict.fromkeys([*_BOOLEANS, default]))
        meaning += f" (default: {default})"
        parser.add_argument(
            name, nargs="?", const="true", default=default, type=str.lower, choices=choices, help=meaning
        )

    switch("--committed", "true", "audit the results as they are")
    switch("--reproduce", "false", "rerun every stage that is not slow, and audit again")
    switch("--coverage", "auto", "check coverage; auto does if there is a manuscript")
    parser.add_argument("--against", metavar="GIT_REV", help="claims.lock at this revision must hold too")
    switch("--accept-drift", "false", "list the drift from --against without failing")
    add_python(parser)
    parser.add_argument("--summary", type=Path, metavar="FILE", help="append a Markdown summary to this file")


def execute(options: Namespace) -> ExitCode:
    if options.committed == "false" and options.reproduce == "false":
        raise AuditError("With neither --committed nor --reproduce, no result would be audited.")
    root = loading.find_root(options.project)
    project = _readable(root)
    if project and options.summary:
        refuse_named_file(project, options.summary)
    has_manuscript = bool(project and project.config.manuscript)
    plan = gate.Steps(
        committed=options.committed == "true",
        reproduce=options.reproduce == "true",
        python=options.python,
        against=options.against,
        accept_drift=options.accept_drift == "true" and _can_compare(root, options.against),
        coverage=options.coverage == "true" or (options.coverage == "auto" and has_manuscript),
    )
    outcomes = []
    for check in gate.checks(plan):
        console.show([console.line((f"== {check.title}", "strong"))])
        outcomes.append(gate.perform(check, root, console.write_utf8))
        console.write_utf8("\n")
    if options.summary:
        with options.summary.open("a", encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(job_summary.render(outcomes))
    failed = [outcome.check.title for outcome in outcomes if outcome.exit_code]
    sentence = f"The gate failed on: {listed(failed)}." if failed else "The gate passed."
    console.show([console.outcome(sentence, failed=bool(failed))])
    return max(outcome.exit_code for outcome in outcomes)


def _can_compare(root: Path, revision: str | None) -> bool:
    """Nobody has reviewed the drift from a revision that the clone lacks."""
    return bool(revision and history.has_commit(root, revision))


def _readable(root: Path) -> Project | None:
    """A broken audit.yaml is left for the first check to report, so that it reaches the summary."""
    try:
        return settings_and_claims(root)
    except ProjectError:
        return None
