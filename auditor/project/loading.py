"""Finds a project and loads its settings and claims, reporting every problem at once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from auditor.numbers.decimals import decimal_arithmetic
from auditor.project import references
from auditor.project.entries import entry_of
from auditor.project.inheritance import Layered, claims_in
from auditor.project.model import Entry, Project
from auditor.project.validation import line_of, validated
from auditor.schema.claims import Claim
from auditor.schema.config import Config
from auditor.stages.graph import Graph, GraphError
from auditor.support import files, limits, paths, yaml_text
from auditor.support.errors import (
    AuditError,
    FileError,
    Problem,
    ProjectError,
    UnreadableError,
)
from auditor.support.layout import CLAIMS, CONFIG, nearest_project


def find_root(given: Path | str | None = None) -> Path:
    start = Path(given or ".").resolve()
    root = nearest_project(start)
    if root and (root == start or not given):
        return root
    where = f"in {given}" if given else "here or in a folder above"
    raise AuditError(f"There is no {CONFIG} or {CLAIMS}/ {where}. Start a project with `audit init`.")


def _read_yaml(root: Path, name: str, problems: list[Problem]) -> Any:
    try:
        return yaml_text.parse(
            files.read_text(paths.inside(root, name), name, limits.YAML_BYTES), name, problems
        )
    except ProjectError as error:
        problems += error.problems
    except UnreadableError as error:
        problems.append(error.problem)
    except FileError as error:
        problems.append(Problem(name, 1, str(error)))
    return None


def load_settings(root: Path) -> tuple[Config, Graph]:
    problems: list[Problem] = []
    if (root / "audit.yml").exists():
        problems.append(Problem("audit.yml", 1, f"this file is not read. Rename it to {CONFIG}."))
    raw = _read_yaml(root, CONFIG, problems) if (root / CONFIG).exists() else None
    if raw is None and not problems:
        return Config.model_construct(), Graph({})
    if isinstance(raw, dict):
        for key in [key for key, value in raw.items() if value is None and key in Config.model_fields]:
            del raw[key]
    config = validated(Config, raw, [raw], CONFIG, problems) if raw is not None else None
    if config and "exact" in config.tolerances:
        cause = "`exact` is built in. Choose another name."
        problems.append(Problem(CONFIG, line_of([raw], ("tolerances", "exact")), cause))
    if config is None or problems:
        raise ProjectError(problems)
    try:
        return config, Graph(config.stages)
    except GraphError as error:
        raise ProjectError([Problem(CONFIG, line_of([raw], ("stages", error.stage)), str(error))]) from None


def claim_files(root: Path) -> list[str]:
    return [name for name in paths.expand(root, CLAIMS) if name.lower().endswith((".yaml", ".yml"))]


def load_or_empty(given: Path | str | None = None) -> Project:
    """The project, or else one without claims whose root is the working folder."""
    try:
        root = find_root(given)
    except AuditError:
        if given:
            raise
        return Project(
            root=Path.cwd().resolve(), config=Config.model_construct(), graph=Graph({}), entries={}
        )
    return load(root)


@decimal_arithmetic()
def load(given: Path | str | None = None) -> Project:
    """The project in this folder, or the nearest one upwards. Raises AuditError if it is invalid."""
    root = find_root(given)
    problems: list[Problem] = []
    config: Config | None = None
    try:
        config, graph = load_settings(root)
    except ProjectError as error:
        problems += error.problems
    entries = _entries(_written_claims(root, problems), config, problems)
    if problems or config is None:
        raise ProjectError(problems)
    return Project(root=root, config=config, graph=graph, entries=entries)


def with_only(project: Project, claim_file: str) -> Project:
    """The project with just the claims in this YAML text. Raises ProjectError if they are invalid."""
    problems: list[Problem] = []
    name = "(unsaved claims)"
    claims = claims_in(yaml_text.parse(claim_file, name, problems), name, problems)
    entries = _entries(claims, project.config, problems)
    if problems:
        raise ProjectError(problems)
    return replace(project, entries=entries)


def _entries(claims: Iterator[Layered], config: Config | None, problems: list[Problem]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    written: dict[str, Layered] = {}  # invalid claims too
    for layered in claims:
        claim_id = layered.merged.get("id")
        if isinstance(claim_id, str) and (first := written.setdefault(claim_id, layered)) is not layered:
            cause = f"the id {claim_id!r} is repeated (first at {first.file}:{first.line}). Rename one."
            problems.append(Problem(layered.file, layered.line, cause))
        if len(written) > limits.CLAIMS:
            cause = f"past the limit of {limits.CLAIMS:,} claims."
            raise ProjectError([Problem(layered.file, layered.line, cause)])
        if claim := validated(Claim, layered.merged, layered.layers, layered.file, problems):
            entries[claim.id] = entry_of(claim, layered, config, problems)
    for entry, keys, cause in references.faults(entries, written):
        problems.append(Problem(entry.file, line_of(written[entry.claim.id].layers, keys), cause))
    return entries


def _written_claims(root: Path, problems: list[Problem]) -> Iterator[Layered]:
    for name in claim_files(root):
        yield from claims_in(_read_yaml(root, name, problems), name, problems)
