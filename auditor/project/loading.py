"""Finds a project and loads its settings and claims, reporting every problem at once."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from auditor.numbers.decimals import decimal_arithmetic
from auditor.project import references
from auditor.project.inheritance import Layered, claims_in
from auditor.project.model import Entry, Project
from auditor.project.validation import line_of, validated
from auditor.schema.claims import Claim, Tolerance
from auditor.schema.config import Config
from auditor.stages.graph import Graph, GraphError
from auditor.support import files, limits, paths, yaml_text
from auditor.support.errors import (
    AuditError,
    ExpressionError,
    FileError,
    Problem,
    ProjectError,
    UnreadableError,
)
from auditor.support.layout import CLAIMS, CONFIG
from auditor.support.wording import listed, suggestion

if TYPE_CHECKING:
    pass


def find_root(given: Path | str | None = None) -> Path:
    start = Path(given or ".").resolve()
    for folder in [start] if given else [start, *start.parents]:
        if (folder / CONFIG).is_file() or (folder / CLAIMS).is_dir():
            return folder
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
    entries: dict[str, Entry] = {}
    written: dict[str, Layered] = {}  # invalid claims too
    for name in claim_files(root):
        for layered in claims_in(_read_yaml(root, name, problems), name, problems):
            claim = validated(Claim, layered.merged, layered.layers, name, problems)
            claim_id = layered.merged.get("id")
            if isinstance(claim_id, str):
                first = written.setdefault(claim_id, layered)
                if first is not layered:
                    cause = (
                        f"the id {claim_id!r} is repeated (first at {first.file}:{first.line}). Rename one."
                    )
                    problems.append(Problem(name, layered.line, cause))
            if claim:
                entries[claim.id] = _entry(claim, name, layered, config, problems)
            if len(written) > limits.CLAIMS:
                raise ProjectError(
                    [Problem(name, layered.line, f"past the limit of {limits.CLAIMS:,} claims.")]
                )
    for entry, keys, cause in references.faults(entries, written):
        problems.append(Problem(entry.file, line_of(written[entry.claim.id].layers, keys), cause))
    if problems or config is None:
        raise ProjectError(problems)
    return Project(root=root, config=config, graph=graph, entries=entries)


def _entry(
    claim: Claim, file: str, layered: Layered, config: Config | None, problems: list[Problem]
) -> Entry:
    faults = list(_contradictions(claim))
    expression = None
    if text := claim.value or claim.holds:
        from auditor.numbers.expressions import Expression

        try:
            expression = Expression(text, claim.sources or ())
        except ExpressionError as error:
            faults.append(("value" if claim.value else "holds", str(error)))
    band = claim.tolerance if isinstance(claim.tolerance, Tolerance) else None
    if config:
        if isinstance(claim.tolerance, str) and claim.tolerance != "exact":
            band = config.tolerances.get(claim.tolerance)
            if band is None:
                hint = suggestion(claim.tolerance, ["exact", *config.tolerances])
                hint = hint or " Define it there, or write a band such as {rel: 0.1, why: ...}."
                faults.append(("tolerance", f"{CONFIG} has no tolerance {claim.tolerance!r}.{hint}"))
        for name in claim.assumes:
            if name not in config.assumptions:
                hint = suggestion(name, config.assumptions) or " Add it under `assumptions`."
                faults.append(("assumes", f"{CONFIG} has no assumption {name!r}.{hint}"))
    for key, cause in faults:
        problems.append(Problem(file, line_of(layered.layers, (key,)), cause))
    return Entry(claim, file, layered.line, expression, band)


def _contradictions(claim: Claim) -> Iterator[tuple[str, str]]:
    """Each key that does not fit the others, with the cause."""
    ways = [key for key in ("source", "value", "holds", "unverifiable") if getattr(claim, key)]
    if len(ways) > 1:
        hint = " An expression reads `sources`, which names each source." if "source" in ways else ""
        yield ways[1], f"a claim takes only one of {listed(ways)}.{hint}"
    elif claim.sources and not (claim.value or claim.holds):
        yield "sources", "`sources` needs a `value` or `holds` expression that uses them."
    elif not ways and not claim.draft:
        yield "id", "nothing checks this claim. Give it a source, value, holds or unverifiable."
    elif claim.holds and (claim.printed or any(place.printed for place in claim.also)):
        yield "printed", "`holds` would leave the printed number unchecked. Use `value`, or a claim for each."
    elif claim.printed is None and (claim.source or claim.value):
        yield "id", "`printed` is missing. Give the number as the paper prints it, or use `holds`."
    if claim.known and claim.unverifiable:
        yield "known", "an unverifiable claim cannot be a known mismatch. Keep one of the two."
