"""The project's routine jobs. Each makes its own environment."""

import nox

nox.options.sessions = ["tests"]
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"

PROJECT = nox.project.load_toml("pyproject.toml")
EVERYTHING = ".[formats,pipeline]"


def install(session: nox.Session, *requirements: str) -> None:
    session.install(*requirements, "-c", "constraints.txt", env={"UV_COMPILE_BYTECODE": "1"})


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests."""
    install(session, "-e", EVERYTHING, *nox.project.dependency_groups(PROJECT, "test"))
    session.run("pytest", "--numprocesses=2", "--dist=worksteal", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Run ruff on all code, and check the order of imports and the types of the source."""
    install(session, "-e", EVERYTHING, *nox.project.dependency_groups(PROJECT, "lint"))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")
    session.run("mypy")


@nox.session
def reproduce(session: nox.Session) -> None:
    """Rebuild every fast stage, then audit and check drift. `-- --all` rebuilds the slow ones too."""
    install(session, "-e", ".[pipeline]")
    session.run("audit", "reproduce", "--force", *session.posargs)
    session.run("audit", "run")
    session.run("audit", "drift")


@nox.session
def bench(session: nox.Session) -> None:
    """Run the benchmarks, or one module of benchmarks/ with its options, as in `-- large`."""
    # Not editable, so that the timed command is the one that users install.
    reinstall = ["--reinstall-package=claims-audit"] if session.venv_backend == "uv" else []
    install(session, *reinstall, EVERYTHING, *nox.project.dependency_groups(PROJECT, "test"))
    name, *options = session.posargs or [""]
    benchmarks = [name] if name else ["peer", "lint", "large", "tables", "scaling", "drafts", "spectra"]
    for benchmark in benchmarks:
        session.run("python", "-m", f"benchmarks.{benchmark}", *options)
