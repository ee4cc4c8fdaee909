"""`audit coverage`, `audit drift` and `audit mutate` on a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median_low
from typing import TYPE_CHECKING

from auditor.checking import display
from auditor.reports import screen, shared
from auditor.reports.screen import Line
from auditor.reports.terminal import side_by_side
from auditor.support.wording import counted, inert, listed

if TYPE_CHECKING:
    from auditor.lock.drift import Drift
    from auditor.manuscript.coverage import Coverage
    from auditor.mutation import Sensitivity

_WEAKEST_SHOWN = 10


def _ending(text: str, failed: object) -> list[Line]:
    return screen.wrapped(text, "bold red" if failed else "bold green")


def coverage(found: Coverage) -> Iterator[Line]:
    uncovered = [number for number in found.numbers if number.status == "uncovered"]
    for (file, section), numbers in groupby(
        uncovered, lambda n: (n.mention.block.file, n.mention.block.section.name)
    ):
        yield [(inert(f"Uncovered in {file}" + (f", section {section}" if section else "")), "bold")]
        for number in numbers:
            text, label = inert(number.mention.printed.text), f"  line {number.mention.line}".ljust(12)
            before, after = map(
                inert, number.surroundings(max(8, (screen.width() - len(label + text) - 4) // 2))
            )
            yield [(label, ""), (before, "dim"), (f">>{text}<<", "bold red"), (after, "dim")]
        yield []
    if found.absences:
        yield [("Not in the text", "bold")]
        for absence in found.absences:
            yield from screen.wrapped(f"{absence.name} ({absence.location})", "bold", indent=2)
            yield from screen.wrapped(absence.cause, indent=4)
        yield []
    counts, text = found.summary, shared.coverage_counts(found)
    if found.absences:
        text += f" Not in the text: {counted(counts['claims_not_in_text'], 'claim')}"
        text += f" and {counted(counts['unused_waivers'], 'waiver')}."
    yield from _ending(text, found.exit_code)


def drift(found: Drift, against: str) -> Iterator[Line]:
    if found.changes:
        yield from side_by_side(("Drift", "bold red"), "locked", "now", "bold")
    notes = set()
    for subject, changes in groupby(found.changes, lambda change: change.subject):
        yield [(inert(f"  {subject}"), "bold")]
        for change in changes:
            yield from side_by_side(
                (f"    {change.what}", ""), change.old, change.new, titles=("locked", "now")
            )
            if change.note and change.note not in notes:
                notes.add(change.note)
                yield from screen.wrapped(change.note, "dim", indent=6)
    if found.changes:
        yield []
    if found.unlocked:
        yield from screen.wrapped(f"New since the lock, and no drift: {listed(found.unlocked, 6)}.", "dim")
    if found.changes:
        yield from _ending(
            f"{counted(len(found.changes), 'change')} from {against}. "
            "If intended, run `audit lock` and have it reviewed.",
            True,
        )
    else:
        yield from _ending(f"No drift: {counted(found.compared, 'claim')} as in {against}.", False)


def mutation(found: Sequence[Sensitivity], *, everything: bool) -> Iterator[Line]:
    able = [one for one in found if one.status == "can fail"]
    measured = sorted((one for one in able if one.smallest), key=lambda one: -(one.smallest or 0))
    shown = measured + [one for one in able if not one.smallest] if everything else measured[:_WEAKEST_SHOWN]
    if shown:
        heading = "Can fail" if len(shown) == len(able) else "The least sensitive (--all lists all)"
        yield from side_by_side((heading, "bold"), "smallest relative error caught", "", "bold")
        for one in shown:
            caught = display.share(one.smallest) if one.smallest else one.how.partition(": ")[2]
            yield from side_by_side((f"  {one.result.id}", ""), caught, "", titles=("caught", ""))
        yield []
    for status, heading in (("cannot fail", "Cannot fail"), ("error", "Could not be checked")):
        if members := [one for one in found if one.status == status]:
            yield [(heading, "bold red")]
            for one in members:
                yield from screen.wrapped(f"{one.result.id} ({one.result.entry.location})", "bold", indent=2)
                yield from screen.wrapped(one.how, indent=4)
            yield []
    counts = {"can fail": 0, "cannot fail": 0} | Counter(one.status for one in found)
    tallies = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    text = f"{counted(len(found), 'claim')}: {tallies}."
    if measured:
        typical = median_low(one.smallest for one in measured if one.smallest)
        text += f" Half catch an error of {display.share(typical)} or less."
    yield from _ending(text, any(one.exit_code for one in found))
