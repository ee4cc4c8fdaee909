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
