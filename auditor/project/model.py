"""A loaded project and its claims."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from auditor.schema.claims import Claim, Printing, Tolerance
from auditor.schema.config import Config, Waiver
from auditor.schema.source import Source
from auditor.stages.graph import Graph
from auditor.support.layout import RECORDS

if TYPE_CHECKING:
    from auditor.numbers.expressions import Expression
    from auditor.stages.provenance import Provenance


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
    def printings(self) -> list[Printing]:
        """The claim itself and each entry of `also`, which prints the same unless it says otherwise."""
        claim = self.claim
        printings: list[Printing] = [claim]
        for other in claim.also:
            inherited: dict[str, object] = {"document": other.document or claim.document}
            if other.printed is None and other.quote is None:
                inherited["printed"] = claim.printed
            printings.append(other.model_copy(update=inherited))
        return printings

    @property
    def is_completed_by_text(self) -> bool:
        """Whether its ids or its numbers are known only once the text is read."""
        claim = self.claim
        if claim.quote or claim.also:
            return any(printing.is_read_from_text for printing in self.printings)
        return claim.table is not None

    @property
    def needs_text(self) -> bool:
        """Whether a text must be read for it, even if no manuscript is given."""
        claim = self.claim
        if claim.also:
            return bool(claim.table) or any(place.document or place.quote for place in self.printings)
        return bool(claim.document or claim.quote or claim.table)

    @property
    def sources(self) -> list[Source]:
        claim = self.claim
        own = [claim.source] if claim.source else list((claim.sources or {}).values())
        return own + ([self.band.spread] if self.band and self.band.spread else [])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Project:
    root: Path
    config: Config
    graph: Graph
    entries: dict[str, Entry]  # by id, in the order of the files

    def document_of(self, place: Printing | Waiver) -> str | None:
        """The file that prints a number, or None if that is the manuscript."""
        return None if place.document in self.config.manuscript else place.document

    def provenance(self) -> Provenance | None:
        """A fresh look at what the stages recorded, or None if there never was a stage."""
        if not self.graph.stages and not (self.root / RECORDS).exists():
            return None
        # Most projects have no stage, and do not wait for this.
        from auditor.stages.provenance import Provenance

        return Provenance(self.root, self.graph)
