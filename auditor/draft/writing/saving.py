"""Writes drafts to a new file of claims."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from auditor import starting
from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.survey import Survey
from auditor.draft.writing import yaml_files
from auditor.draft.writing.drafts import Drafter
from auditor.draft.writing.table_claims import Proposal
from auditor.support import files, paths
from auditor.support.layout import CLAIMS, CONFIG

_HEADER = "# Drafts. Each is an error in `audit run` until it is accepted, as with `audit accept`.\n"


class Saved(NamedTuple):
    """What was written."""

    file: str
    drafts: list[Proposal]
    left: list[Link]  # decided, but no claim could be made to state them
    started: bool = False  # whether audit.yaml was written too


def save(survey: Survey, destination: Path | None) -> Saved:
    """Without a project, it starts one, so that the drafts know their manuscript."""
    project, name = survey.project, survey.coverage.document.name
    drafter = Drafter(survey)
    drafts = drafter.drafts()
    left = list(drafter.left.values())
    if not drafts:
        return Saved("", [], left)
    is_inside = paths.own(project.root, name) == name and (project.root / name).is_file()
    starts = is_inside and not os.path.lexists(project.root / CONFIG)
    is_other = is_inside and not starts and name not in project.config.manuscripts
    own = {"document": name} if is_other else {}
    items = [yaml_files.item(draft.keys | own, _comments(draft)) for draft in drafts]
    shown = str(destination) if destination else _free_name(project.root)
    files.write_text(destination or paths.inside(project.root, shown), _HEADER + yaml_files.claim_file(items))
    if starts:
        files.write_text(project.root / CONFIG, starting.config_for(name))
    return Saved(shown, drafts, left, starts)


def _free_name(root: Path) -> str:
    names = (f"{CLAIMS}/draft.yaml" if n == 1 else f"{CLAIMS}/draft-{n}.yaml" for n in count(1))
    return next(name for name in names if not os.path.lexists(root / name))


def _comments(draft: Proposal) -> Iterator[str]:
    first = draft.links[0]
    if first.status is LinkStatus.LINKED:
        yield f"{first.number.part.place}: {first.evidence}"
    for link in draft.links:
        if link.status is LinkStatus.DISAGREES:
            yield f"{link.number.part.place}: {link.number.text} disagrees with {link.shown}; {link.evidence}"
