"""`audit reproduce`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from auditor.cli.options import add_python, settings_and_claims
from auditor.cli.overwriting import included_files
from auditor.project import loading, named
from auditor.project.model import Project
from auditor.reports import console
from auditor.reports.progress import StageProgress
from auditor.stages.clearing import Roles
from auditor.stages.process import Launcher
from auditor.stages.runner import Runner, with_found_inputs
from auditor.support import paths
from auditor.support.errors import AuditError
from auditor.support.layout import CONFIG
from auditor.support.outcomes import ExitCode


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("stages", nargs="*", metavar="STAGE", help="default: all but the slow ones")
    parser.add_argument("--force", action="store_true", help="run them even if they are fresh")
    parser.add_argument("--all", action="store_true", help="include the slow stages")
    parser.add_argument("--dry-run", action="store_true", help="only say why each would run")
    parser.add_argument(
        "--accept", metavar="STAGE", help="keep its results after an edit that cannot change them"
    )
    parser.add_argument("--why", metavar="TEXT", default="", help="the reason for --accept")
    add_python(parser)


def execute(options: Namespace) -> ExitCode:
    if bool(options.accept) != bool(options.why.strip()):
        raise AuditError(
            "--accept STAGE and --why TEXT go together: say why the edit cannot change the results."
        )
    if options.accept and (options.stages or options.force or options.dry_run or options.all):
        raise AuditError("--accept runs nothing, so it takes no other stage or option.")
    project = settings_and_claims(loading.find_root(options.project))
    graph = with_found_inputs(project.root, project.graph)
    roles = Roles(authored=_authored(project), artifacts=named.artifacts(project))
    if not graph.stages and not options.stages and not options.accept:
        console.say(f"{CONFIG} has no stages, so there is nothing to run.")
    with StageProgress() as progress:
        runner = Runner(project.root, graph, progress, Launcher(options.python), roles)
        if options.accept:
            runner.accept(options.accept, options.why)
        else:
            runner.reproduce(options.stages, force=options.force, slow=options.all, dry_run=options.dry_run)
    return ExitCode.OK


def _authored(project: Project) -> set[str]:
    """The documents, and the parts of those that lie among outputs. Other parts there are generated."""
    documents = named.documents(project)
    parts = [
        paths.own(project.root, str(part))
        for document in filter(project.graph.producer, documents)
        for part in included_files(project, project.root / document)
    ]
    return documents.union(filter(None, parts))
