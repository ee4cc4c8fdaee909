"""What `audit drift` prints."""

from __future__ import annotations

from itertools import groupby

from rich.table import Column

from auditor.lock.drift import Drift
from auditor.reports import console, json
from auditor.reports.console import BLANK, Drawing
from auditor.support.wording import counted, listed


def as_json(found: Drift) -> str:
    summary = {"compared": found.compared, "changes": len(found.changes), "new_claims": found.unlocked}
    return json.document(summary, changes=[change._asdict() for change in found.changes])


def draw(found: Drift, lock_name: str) -> Drawing:
    if found.changes:
        yield from _changes(found)
        yield BLANK
    if found.unlocked:
        yield console.text((f"New since the lock, and no drift: {listed(found.unlocked, 6)}.", "quiet"))
    if found.changes:
        changes = counted(len(found.changes), "change")
        advice = "If intended, run `audit lock` and have it reviewed."
        yield console.outcome(f"{changes} from {lock_name}. {advice}", failed=True)
    else:
        yield console.outcome(
            f"No drift: {counted(found.compared, 'claim')} as in {lock_name}.", failed=False
        )


def _changes(found: Drift) -> Drawing:
    yield console.text(("Drift", "bad"), (" (locked -> now)", "quiet"))
    said: set[str] = set()  # many changes share one note
    for subject, group in groupby(found.changes, lambda change: change.subject):
        changes = list(group)
        table = console.grid(Column(no_wrap=True), Column())
        for change in changes:
            table.add_row(console.text(change.what), console.text(change.old, (" -> ", "quiet"), change.new))
        yield console.line((f"  {subject}", "strong"))
        yield console.indented(table, 4)
        for change in changes:
            if change.note and change.note not in said:
                said.add(change.note)
                yield console.indented(console.text((change.note, "quiet")), 4)
