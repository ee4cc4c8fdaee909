"""One look at a paper and the files beside it: which numbers agree, which disagree, and which are open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from auditor.draft.linking import paper
from auditor.draft.linking.links import Link, LinkStatus
from auditor.draft.results import folder, reading
from auditor.draft.results.index import Index
from auditor.draft.results.reading import Harvest
from auditor.places.coverage import Coverage
from auditor.places.scopes import Scopes, scope_of
from auditor.places.tying import cover
from auditor.project.model import Entry, Project
from auditor.schema.claims import Printing
from auditor.support import limits
from auditor.support.errors import AuditError


@dataclass(frozen=True)
class Choice:
    """What to look at. Files are given as paths or globs from the project's root."""

    manuscript: Path | None = None
    files: Sequence[str] = ()
    excluded: Sequence[str] = ()
    sections: Sequence[str] = ()


@dataclass(frozen=True)
class Survey:
    """A link for each single number of the chosen sections, in reading order."""

    project: Project
    coverage: Coverage
    harvest: Harvest
    links: list[Link]

    def is_new(self, link: Link) -> bool:
        """Whether no claim, draft or waiver accounts for the number yet."""
        return link.number.spot not in self.coverage.owners

    @property
    def counts(self) -> Counter[LinkStatus]:
        """Years, versions and the like need no claim, and are not counted."""
        return Counter(link.status for link in self.links if not link.number.mention.optional)

    def as_dict(self) -> dict[str, Any]:
        counts = self.counts
        return {
            "summary": {"file": self.coverage.name, **{str(status): counts[status] for status in LinkStatus}},
            "numbers": list(map(self._entry, self.links)),
            "files": {
                "searched": len(self.harvest.searched),
                "passed_over": self.harvest.passed_over,
                "unreadable": self.harvest.unreadable,
            },
            "unread": [unread.as_dict() for unread in self.coverage.unread],
        }

    def _entry(self, link: Link) -> dict[str, Any]:
        named = [reading.address.artifact for reading in link.readings]
        artifacts = [file for name in named for file in self.harvest.runs.get(name, [name])]
        owner = self.coverage.owners.get(link.number.spot)
        claim = owner.claim.id if isinstance(owner, Entry) else None
        return link.as_dict() | {"artifacts": list(dict.fromkeys(artifacts)), "claim": claim}


def survey(project: Project, choice: Choice, progress: Callable[[str], None]) -> Survey:
    """The whole paper is linked even if sections are chosen, since its tables help with its sentences."""
    coverage = cover(project, choice.manuscript, drafts=True)
    document = coverage.document
    places = [Printing(section=name) for name in choice.sections]
    wanted = set(map(scope_of, places))
    scopes = Scopes(document, wanted)
    if absence := next(filter(None, map(scopes.absence, places)), None):
        raise AuditError(absence)
    candidates = folder.candidates(
        project.root, choice.files, choice.excluded, [document.name, *document.files]
    )
    harvest = reading.read(project.root, candidates, None if choice.files else limits.DRAFT_BYTES, progress)
    progress("linking the numbers")
    links = paper.link(coverage.text, Index(harvest.grids))
    chosen = [link for link in links if not wanted or wanted & scopes.around(link.number.block).keys()]
    listed = [link for link in chosen if not link.number.mention.optional]
    return Survey(project, coverage, harvest, listed)
