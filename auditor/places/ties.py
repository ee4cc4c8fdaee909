"""A project as its texts complete it: quotes read, tables expanded, and each claim tied to its places."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.project.model import Entry, Project
from auditor.sources.artifacts import Artifacts
from auditor.support.outcomes import Verdict

if TYPE_CHECKING:
    from auditor.places.coverage import Coverage
    from auditor.places.emphasis import Rival
    from auditor.places.matching import Need
    from auditor.places.spots import Spot, Statement, Tie


class Fault(NamedTuple):
    """What the text has against a claim, whatever its result."""

    verdict: Verdict
    cause: str
    can_be_known: bool = False  # a fault of the paper, and not of the tie between claim and paper


@dataclass(kw_only=True, eq=False, repr=False)
class Tied:
    """The dictionaries are by claim id."""

    project: Project  # with a claim for each table cell, and each quote's number as `printed`
    coverages: dict[str | None, Coverage] = field(default_factory=dict)  # by `document`; None is the paper
    ties: dict[str, list[Tie]] = field(default_factory=dict)
    statements: dict[str, list[Statement]] = field(default_factory=dict)
    faults: dict[str, Fault] = field(default_factory=dict)
    needs: dict[Spot, Need] = field(
        default_factory=dict
    )  # what each spot that is found by its digits went to
    contests: list[list[Rival]] = field(default_factory=list)  # the cells that are compared for bold type


def tie(project: Project, artifacts: Artifacts, manuscript: Path | None, entries: Collection[Entry]) -> Tied:
    """Reads the manuscript, if there is one, and every `document` that these entries name."""
    has_manuscript = manuscript is not None or bool(project.config.manuscripts)
    if not has_manuscript and not any(entry.needs_text for entry in entries):
        return Tied(project=project)
    # A run without any text does not wait for the readers.
    from auditor.places.tying import read_and_tie

    return read_and_tie(project, artifacts, manuscript, entries)
