"""Which claims `--section` selects."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from auditor.places.ties import Tied
from auditor.project.model import Entry
from auditor.support.errors import AuditError
from auditor.support.wording import suggestion

if TYPE_CHECKING:
    from auditor.manuscript.document import Block


def in_sections(tied: Tied, entries: Sequence[Entry], sections: Collection[str]) -> list[Entry]:
    """Each section must select some claim."""
    chosen: set[str] = set()
    for section in sections:
        ids = _claims_in(tied, section)
        if not ids:
            names = {entry.claim.section or "" for entry in tied.project.entries.values()}
            raise AuditError(f"--section {section} selects no claim.{suggestion(section, names)}")
        chosen |= ids
    selected = [entry for entry in entries if entry.claim.id in chosen]
    if not selected:
        raise AuditError("--only and --section together select no claim.")
    return selected


def _claims_in(tied: Tied, section: str) -> set[str]:
    """Those that name the section, and those whose number the text has in it, under whatever name."""
    paper = tied.coverages.get(None)
    blocks = set(paper.scopes.named(section)) if paper else set()
    prefix = f"{section.casefold()}."
    ids = set()
    for claim_id, entry in tied.project.entries.items():
        names = [printing.section for printing in entry.printings if printing.section]
        names_it = any(f"{name.casefold()}.".startswith(prefix) for name in names)
        if names_it or (blocks and _may_be_among(tied, entry, names, blocks)):
            ids.add(claim_id)
    return ids


def _may_be_among(tied: Tied, entry: Entry, sections: Sequence[str], blocks: Collection[Block]) -> bool:
    claim_id = entry.claim.id
    found = [tie.spot.block for tie in tied.ties.get(claim_id, ())]
    found += [statement.block for statement in tied.statements.get(claim_id, ())]
    if any(block in blocks for block in found):
        return True
    is_lost = claim_id in tied.faults and not found
    scopes = tied.coverages[None].scopes
    for section in sections:
        own = scopes.named(section)
        if own and own[0] in blocks and own[-1] in blocks:
            return True
        if is_lost and any(block in blocks for block in own):
            return True
    # A number that is gone, and whose claim names no section, may have been anywhere.
    return is_lost and not sections and tied.project.document_of(entry.claim) is None
