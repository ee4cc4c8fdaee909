"""The parts of a document that a claim or a waiver confines itself to."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from auditor.manuscript.document import Block, Document, Gap
from auditor.manuscript.outline import Float, Section, folded
from auditor.numbers.notation import plain
from auditor.schema.claims import Printing
from auditor.schema.config import Waiver
from auditor.support.wording import listed, suggestion


class Scope(NamedTuple):
    """A section or a table by its folded name. With neither, it is the whole document."""

    section: str = ""
    table: str = ""


def scope_of(place: Printing | Waiver) -> Scope:
    """Where a claim's or a waiver's number is looked for."""
    if isinstance(place, Waiver) and place.table:
        return Scope(table=place.table)
    return Scope(section=folded(plain(place.section))) if place.section else Scope()


class Scopes:
    """Finds the blocks of each scope. A section's include its subsections and the floats typed in it."""

    def __init__(self, document: Document, wanted: set[Scope]) -> None:
        self._document = document
        self._tables = {scope: document.tables_named(scope.table) for scope in wanted if scope.table}
        self._by_home: dict[tuple[Section, Float | None], dict[Scope, int]] = {}
        self.depths: dict[Scope, int] = {}
        self.blocks: dict[Scope, list[Block]] = defaultdict(list, {Scope(): []})
        for block in document.blocks:
            for scope in self.around(block):
                self.blocks[scope].append(block)

    def named(self, section: str) -> list[Block]:
        """The blocks of the section or float that goes by this name."""
        return self.blocks.get(Scope(section=folded(plain(section))), [])

    def around(self, block: Block) -> dict[Scope, int]:
        """Each scope that holds the block, and how many sections lie between the two."""
        home = block.section, block.float
        if home not in self._by_home:
            self._by_home[home] = self._around_home(*home)
        if not self._tables:
            return self._by_home[home]
        table = block.cell.table if block.cell else None
        named = [
            scope
            for scope, tables in self._tables.items()
            if table in tables or (not table and block.float and block.float in [t.float for t in tables])
        ]
        return self._by_home[home] | dict.fromkeys(named, 0)

    def _around_home(self, section: Section, float_: Float | None) -> dict[Scope, int]:
        lineage, scopes = section.lineage, {Scope(): 0}
        for distance, ancestor in reversed(list(enumerate(lineage))):
            for name in ancestor.names:
                scopes[Scope(name)], self.depths[Scope(name)] = distance, len(lineage) - distance
        if float_:
            for name in float_.names:
                scopes[Scope(name)], self.depths[Scope(name)] = 0, len(lineage) + 1
        return scopes

    def owns(self, scope: Scope, content: Block | Gap) -> bool:
        """Whether a waiver of the whole scope covers this. A float belongs to its own caption."""
        if scope.table and isinstance(content, Block):
            return scope in self.around(content)
        if scope.table:
            float_ = content.float
            return float_ is not None and (float_.is_called(scope.table) or float_.caption_says(scope.table))
        if content.float and content.float.captions:
            return scope.section in content.float.names
        return any(scope.section in section.names for section in content.section.lineage)

    def absence(self, place: Printing | Waiver) -> str | None:
        """What to say if the document has no such section or table."""
        document, scope = self._document, scope_of(place)
        if scope in self.blocks or any(self.owns(scope, gap) for gap in document.unread):
            return None
        if scope.table:
            kind, name = "table", scope.table
            names = [float_.name for float_ in document.floats if float_.kind == "Table"]
        else:
            kind, name = "section", place.section or ""
            names = [section.name for section, _ in self._by_home]
        known = dict.fromkeys(filter(None, names))
        hint = suggestion(name, known) or f" Its {kind}s: {listed(known) or 'none'}."
        return f"{document.name} has no {kind} {name}.{hint}"

    def describe(self, place: Printing | Waiver) -> str:
        """Such as "Section 2 of paper.tex"."""
        name = self._document.name
        if isinstance(place, Waiver) and place.table:
            return f"The table {place.table!r} of {name}"
        return f"Section {place.section} of {name}" if place.section else name
