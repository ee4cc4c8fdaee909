"""What `audit coverage` prints."""

from __future__ import annotations

from itertools import groupby

from rich.text import Text

from auditor.manuscript.document import Gap
from auditor.places.coverage import Coverage, Number
from auditor.reports import console, json, overview
from auditor.reports.console import BLANK, Drawing
from auditor.support.wording import counted

_PLACE_WIDTH = 12


def as_json(found: Coverage) -> str:
    absences = [
        {"name": absence.name, "where": absence.location, "message": absence.cause}
        for absence in found.absences
    ]
    numbers = [number.as_dict() for number in found.numbers]
    unread = [entry.as_dict() for entry in found.unread]
    computed = [gap.as_dict() for gap in found.document.computed]
    return json.document(
        found.summary, numbers=numbers, not_in_text=absences, unread=unread, computed=computed
    )


def draw(found: Coverage) -> Drawing:
    uncovered = [number for number in found.numbers if number.status == "uncovered"]
    for heading, numbers in groupby(uncovered, _heading):
        yield console.text((heading, "strong"))
        yield from map(_in_its_words, numbers)
        yield BLANK
    yield from _gaps("Computed", found.document.computed, with_cause=False)
    yield from _gaps("Unread", [entry.gap for entry in found.unread if not entry.waiver], with_cause=True)
    conclusion = overview.coverage_counts(found)
    if found.absences:
        yield console.text(("Not in the text", "strong"))
        for absence in found.absences:
            yield console.line((f"  {absence.name} ({absence.location})", "strong"))
            yield console.indented(console.text(absence.cause), 4)
        yield BLANK
        claims = counted(found.summary["claims_not_in_text"], "claim")
        waivers = counted(found.summary["unused_waivers"], "waiver")
        conclusion += f" Not in the text: {claims} and {waivers}."
    yield console.outcome(conclusion, failed=bool(found.exit_code))


def _gaps(heading: str, gaps: list[Gap], *, with_cause: bool) -> Drawing:
    if not gaps:
        return
    yield console.text((heading, "strong"))
    for gap in gaps:
        yield console.line(f"  {gap.place}  ", (gap.text, "strong"))
        if with_cause:
            yield console.indented(console.text(gap.cause), 4)
    if with_cause:
        yield console.text(
            ("  Mend each, or add a waiver with `unread:` and its text to audit.yaml.", "quiet")
        )
    yield BLANK


def _heading(number: Number) -> str:
    mention, block = number.mention, number.mention.block
    heading = f"Uncovered in {(mention.use or mention.place).file}"
    if block.float and block.float.name:
        return f"{heading}, {block.float.name}"
    return f"{heading}, section {block.section.name}" if block.section.name else heading


def _in_its_words(number: Number) -> Text:
    printed = f">>{number.mention.printed.text}<<"
    before, after = number.surroundings(max(8, (console.width() - _PLACE_WIDTH - len(printed)) // 2))
    place = "  " + (number.mention.use or number.mention.place).within_file
    return console.line(f"{place:{_PLACE_WIDTH - 1}} ", (before, "quiet"), (printed, "bad"), (after, "quiet"))
