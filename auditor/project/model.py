"""A loaded project and its claims."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.schema.claims import Claim, Place, Tolerance
from auditor.schema.config import Config
from auditor.schema.source import Source
from auditor.stages.graph import Graph
from auditor.support import paths
from auditor.support.layout import CLAIMS, CONFIG, LOCK

if TYPE_CHECKING:
    from auditor.numbers.expressions import Expression


class Entry(NamedTuple):
    """A claim, with where it is written and what its names refer to."""

    claim: Claim
    file: str
    line: int
    expression: Expression | None  # of `value` or `holds`
    band: Tolerance | None

    @property
    def location(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def references(self) -> Sequence[str]:
        """The claims whose printed numbers it calculates with."""
        return self.expression.references if self.expression else ()

    @property
    def places(self) -> list[Place]:
        """Every place that prints the result, each with what it prints."""
        claim = self.claim
        return [claim] + [
            place.model_copy(
                update={
                    "printed": place.printed or claim.printed,
                    "document": place.document or claim.document,
                }
            )
            for place in claim.also
        ]

    @property
    def sources(self) -> list[Source]:
        claim = self.claim
        own = [claim.source] if claim.source else list((claim.sources or {}).values())
        return own + ([self.band.spread] if self.band and self.band.spread else [])


@dataclass(frozen=True, kw_only=True)
class Project:
    root: Path
    config: Config
    graph: Graph
    entries: dict[str, Entry]  # by id, in the order of the files

    def reads(self, path: Path) -> bool:
        """Whether a file is the manuscript, a part of the audit or one of its artifacts."""
        patterns = {CONFIG, LOCK, f"{CLAIMS}/**/*.y*ml", self.config.manuscript, "**/*.tex"}
        for entry in self.entries.values():
            patterns |= {source.artifact for source in entry.sources} | {
                place.document for place in entry.places
            }
        if not path.is_relative_to(self.root):
            return False
        return any(
            paths.matches(path.relative_to(self.root).as_posix(), pattern)
            for pattern in filter(None, patterns)
        )
