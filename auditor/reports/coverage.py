"""What `audit coverage` prints."""

from __future__ import annotations

from itertools import groupby

from rich.text import Text

from auditor.manuscript.coverage import Coverage, Number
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
    return json.document(found.summary, numbers=numbers, not_in_text=absences)


def draw(found: Coverage) -> Drawing:
    uncovered = [number for number in found.numbers if number.status == "uncovered"]
    for heading, numbers in groupby(uncovered, _heading):
        yield console.text((heading, "strong"))
        yield from map(_in_its_words, numbers)
        yield BLANK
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


def _heading(number: Number) -> str:
    block = number.mention.block
    if block.section.name:
        return f"Uncovered in {block.file}, section {block.section.name}"
    return f"Uncovered in {block.file}"


def _in_its_words(number: Number) -> Text:
    printed = f">>{number.mention.printed.text}<<"
    before, after = number.surroundings(max(8, (console.width() - _PLACE_WIDTH - len(printed)) // 2))
    place = f"  line {number.mention.line}"
    return console.line(f"{place:{_PLACE_WIDTH}}", (before, "quiet"), (printed, "bad"), (after, "quiet"))
