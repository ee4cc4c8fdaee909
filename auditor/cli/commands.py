"""What each command does. Each imports only what it needs, since start-up is most of a small run."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from auditor.reports import screen
from auditor.reports.screen import Line
from auditor.support import files
from auditor.support.errors import AuditError, ProjectError
from auditor.support.layout import CONFIG, LOCK
from auditor.support.outcomes import ExitCode
from auditor.support.wording import counted, inert

if TYPE_CHECKING:
    from auditor.checking.results import Report
    from auditor.project.model import Project

_FORMAT_OF_SUFFIX = {".json": "json", ".md": "markdown", ".xml": "junit", ".sarif": "sarif", ".html": "html"}
_JSON_FORMAT = 1
_MOST_PROBLEMS = 200
_MOST_SPOT_CHECKS = 3  # more claims than this are listed instead


def failure(error: Exception) -> list[Line]:
    if not isinstance(error, ProjectError):
        first, *rest = str(error).split("\n")
        return [
            [("error: ", "bold red"), (inert(first), "")],
            *([(inert(line), "")] for line in rest),
        ]
    lines = [[(inert(str(problem)), "")] for problem in error.problems[:_MOST_PROBLEMS]]
    shown = f", of which the first {_MOST_PROBLEMS} are shown" if len(error.problems) > _MOST_PROBLEMS else ""
    return [
        *lines,
        [
            (
                f"The project has {counted(len(error.problems), 'problem')}{shown}. Nothing was checked.",
                "bold red",
            )
        ],
    ]


def _format(arguments: Namespace) -> str:
    by_name = _FORMAT_OF_SUFFIX.get(arguments.output.suffix.lower()) if arguments.output else None
    return str(arguments.format or by_name or "rich")


def _deliver(
    arguments: Namespace, lines: Callable[[], Iterable[Line]], data: Callable[[], dict[str, Any]]
) -> None:
    if _format(arguments) == "json":
        content = data()
        content["summary"] = {"format": _JSON_FORMAT, **content["summary"]}
        _write(arguments, files.as_json(content))
    elif arguments.output:
        _write(arguments, screen.as_text(lines()))
    else:
        screen.show(lines())


def _write(arguments: Namespace, text: str) -> None:
    if getattr(arguments, "output", None):
        files.write_text(arguments.output, text)
    else:
        screen.write_utf8(text)


def _say(text: str) -> None:
    screen.show(screen.wrapped(text))


def _loaded(arguments: Namespace) -> Project:
    from auditor.project import loading

    loaded = loading.load(arguments.project)
    if (output := getattr(arguments, "output", None)) and output.is_file():
        manuscript = getattr(arguments, "manuscript", None)
        if loaded.reads(output.resolve()) or (manuscript and output.resolve() == manuscript.resolve()):
            raise AuditError(f"{output} is one of the files under audit, so it is not overwritten.")
    return loaded


def _checked(arguments: Namespace) -> Report:
    from auditor.api import check

    options = {
        name: getattr(arguments, name)
        for name in ("only", "section", "manuscript", "strict")
        if name in arguments
    }
    return check(_loaded(arguments), **options)


def _as_data(report: Report) -> dict[str, Any]:
    return {"summary": report.summary, "claims": [result.as_dict() for result in report.results]}


def run(arguments: Namespace) -> ExitCode:
    from auditor.reports import shared, terminal

    report, kind = _checked(arguments), _format(arguments)
    if kind in ("rich", "json"):
        _deliver(
            arguments, lambda: terminal.render(report, everything=arguments.all), lambda: _as_data(report)
        )
    else:
        _write(arguments, import_module(f"auditor.reports.{kind}").render(report, everything=arguments.all))
    if arguments.output:
        screen.show(screen.wrapped(f"{shared.conclusion(report)} Wrote {arguments.output}."), sys.stderr)
    return report.exit_code


def check(arguments: Namespace) -> ExitCode:
    from auditor.checking import checker
    from auditor.project import lookup
    from auditor.reports import spot_check, terminal

    loaded = _loaded(arguments)
    entries = lookup.look_up(loaded, arguments.id)
    report = checker.check(loaded, entries, manuscript=arguments.manuscript, strict=arguments.strict)
    regeneration = None
    if arguments.regenerate:
        from auditor.regenerate import regenerate
        from auditor.reports.progress import StageProgress

        with StageProgress(sys.stderr) as progress:
            regeneration = regenerate(loaded, entries, progress)
    fresh = regeneration.results if regeneration else {}
    code = max([report.exit_code, *(result.exit_code(arguments.strict) for result in fresh.values())])

    def lines() -> Iterable[Line]:
        if len(entries) > _MOST_SPOT_CHECKS and not regeneration:
            return terminal.render(report, everything=True)
        return [
            line
            for result in report.results
            for line in ([], *spot_check.render(result, report, regeneration, in_full=arguments.all))
        ][1:]

    def data() -> dict[str, Any]:
        content = _as_data(report)
        if regeneration:
            content["summary"] |= {
                "rebuilt": regeneration.rebuilt,
                "slow": regeneration.kept,
                "exit_code": int(code),
            }
            for claim in content["claims"]:
                again = fresh[claim["id"]].as_dict()
                claim["fresh"] = {key: again[key] for key in ("verdict", "observed", "message")}
        return content

    _deliver(arguments, lines, data)
    return code


def reproduce(arguments: Namespace) -> ExitCode:
    from auditor.project import loading
    from auditor.reports.progress import StageProgress
    from auditor.stages.runner import Runner

    if bool(arguments.accept) != bool((arguments.why or "").strip()):
        raise AuditError(
            "--accept STAGE and --why TEXT go together: say why the edit cannot change the results."
        )
    if arguments.accept and (arguments.stages or arguments.force or arguments.dry_run or arguments.all):
        raise AuditError("--accept runs nothing, so it takes no other stage or option.")
    root = loading.find_root(arguments.project)
    _, graph = loading.load_settings(root)
    if not graph.stages and not arguments.stages and not arguments.accept:
        _say(f"{CONFIG} has no stages, so there is nothing to run.")
    with StageProgress() as progress:
        runner = Runner(root, graph, progress)
        if arguments.accept:
            runner.accept(arguments.accept, arguments.why)
        else:
            runner.reproduce(
                arguments.stages, force=arguments.force, slow=arguments.all, dry_run=arguments.dry_run
            )
    return ExitCode.OK


def lock(arguments: Namespace) -> ExitCode:
    from auditor.lock import lockfile

    report = _checked(arguments)
    if errors := [result for result in report.results if result.exit_code() is ExitCode.ERROR]:
        raise AuditError(
            f"{LOCK} was not written, since {counted(len(errors), 'claim')} could not be checked. "
            f"The first is {errors[0].id}: {errors[0].message}"
        )
    lockfile.write(report.project, lockfile.projection(report))
    failing = sum(bool(result.exit_code()) for result in report.results)
    _say(
        f"Locked {counted(len(report.results), 'claim')} in {LOCK}."
        + (f" `audit run` fails on {failing}." if failing else "")
    )
    return ExitCode.OK


def drift(arguments: Namespace) -> ExitCode:
    from auditor.checking import checker
    from auditor.lock import drift, lockfile
    from auditor.reports import listings

    loaded = _loaded(arguments)
    old = lockfile.read(loaded, arguments.against)
    found = drift.drift(old, checker.check(loaded, list(loaded.entries.values())))
    against = f"{LOCK} at {arguments.against}" if arguments.against else LOCK
    summary = {"compared": found.compared, "changes": len(found.changes), "new_claims": found.unlocked}
    _deliver(
        arguments,
        lambda: listings.drift(found, against),
        lambda: {"summary": summary, "changes": [change._asdict() for change in found.changes]},
    )
    return ExitCode.FAILED if found.changes else ExitCode.OK


def coverage(arguments: Namespace) -> ExitCode:
    from auditor.manuscript.coverage import cover
    from auditor.reports import listings

    found = cover(_loaded(arguments), arguments.manuscript)
    _deliver(
        arguments,
        lambda: listings.coverage(found),
        lambda: {
            "summary": found.summary,
            "numbers": [number.as_dict() for number in found.numbers],
            "not_in_text": [
                {"name": a.name, "where": a.location, "message": a.cause} for a in found.absences
            ],
        },
    )
    return found.exit_code


def mutate(arguments: Namespace) -> ExitCode:
    from auditor import mutation
    from auditor.reports import listings

    found = list(map(mutation.mutate, _checked(arguments).results))
    summary = {"total": len(found), **Counter(one.status.replace(" ", "_") for one in found)}
    _deliver(
        arguments,
        lambda: listings.mutation(found, everything=arguments.all),
        lambda: {"summary": summary, "claims": [one.as_dict() for one in found]},
    )
    return max(one.exit_code for one in found)


def draft(arguments: Namespace) -> ExitCode:
    from auditor.draft import drafting

    _say(drafting.draft(_loaded(arguments), arguments.manuscript, arguments.output))
    return ExitCode.OK


def init(arguments: Namespace) -> ExitCode:
    from auditor import starting

    for line in (
        starting.copy_example(arguments.example) if arguments.example else starting.start(arguments.project)
    ):
        _say(line)
    return ExitCode.OK


def schema(arguments: Namespace) -> ExitCode:
    from auditor.schema.editors import claims_schema, config_schema

    _write(arguments, files.as_json(config_schema() if arguments.config else claims_schema()))
    return ExitCode.OK


def version(arguments: Namespace) -> ExitCode:
    from importlib import metadata

    _say(f"claims-audit {metadata.version('claims-audit')}")
    return ExitCode.OK
