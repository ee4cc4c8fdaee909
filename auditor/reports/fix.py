"""What `audit fix` prints."""

from __future__ import annotations

from difflib import unified_diff
from typing import Any

from auditor.checking import display
from auditor.checking.results import Result
from auditor.fix.fixing import Fixes
from auditor.fix.plan import Held, Mend
from auditor.places.shortages import places_of
from auditor.reports import console, json, phrases
from auditor.reports.console import BLANK, Drawing
from auditor.support.transaction import Replacement
from auditor.support.wording import counted, listed, shortened

_DIFF_STYLES = {"+": "added", "-": "removed", "@": "place"}
_MOST_ERRORS = 20


def as_json(fixes: Fixes, *, written: bool) -> str:
    plan = fixes.plan
    summary = {
        "written": written,
        "files": [replacement.name for replacement in (*plan.replacements, *fixes.copies)],
        "exit_code": int(fixes.exit_code(written=written)),
    }
    edits = [
        {"id": mend.correction.result.id, **span.place.as_dict(), "old": span.text, "new": text}
        for mend in plan.mends
        for span, text in (*mend.in_text, *mend.in_claims)
    ]
    quotes = [{"id": offer.result.id, "old": offer.old, "new": offer.new} for offer in fixes.offers]
    errors = [{"id": result.id, "message": result.message} for result in fixes.errors]
    repeats = [{**spot.place.as_dict(), "text": spot.text} for spot in fixes.repeats]
    held = list(map(_held_as_dict, plan.held))
    return json.document(summary, edits=edits, held=held, repeats=repeats, quotes=quotes, errors=errors)


def _held_as_dict(held: Held) -> dict[str, Any]:
    places = [place.as_dict() for place in held.result.places]
    return {"id": held.result.id, "reason": f"It {held.reason}.", "places": places}


def draw(fixes: Fixes, *, written: bool) -> Drawing:
    plan = fixes.plan
    for replacement in plan.replacements:
        yield from _diff(replacement)
    if elsewhere := [mend for mend in plan.mends if not mend.is_in_place]:
        yield console.text(("Edits to make in the source of the PDF, or to accept in Word", "strong"))
        yield console.lines(line for mend in elsewhere for line in _listed(mend))
        yield BLANK
    if plan.held:
        yield console.text((f"Held back, to reread ({len(plan.held):,})", "bad"))
        for held in plan.held:
            yield from _held(held)
        yield BLANK
    yield from _repeats(fixes)
    yield from _errors(fixes)
    yield console.outcome(_conclusion(fixes, written=written), failed=bool(fixes.exit_code(written=written)))


def _diff(replacement: Replacement) -> Drawing:
    old, new = (content.decode().splitlines() for content in (replacement.old or b"", replacement.new))
    lines = unified_diff(old, new, f"a/{replacement.name}", f"b/{replacement.name}", n=1, lineterm="")
    yield console.lines((line, _DIFF_STYLES.get(line[0], "quiet")) for line in lines)
    yield BLANK


def _listed(mend: Mend) -> list[str]:
    correction = mend.correction
    return [
        f"  {spot.place}: {spot.text} -> {display.as_printed(new, spot.printed)}  ({correction.result.id})"
        for spot, new in correction.spots.items()
    ]


def _sentences(result: Result) -> list[str]:
    sentences = [tie.spot.mention.sentence for tie in result.ties if not tie.spot.block.cell]
    return list(dict.fromkeys([*sentences, *(statement.sentence for statement in result.statements)]))


def _held(held: Held) -> Drawing:
    result = held.result
    where = listed(dict.fromkeys(map(str, result.places)), 4) or result.entry.location
    yield console.line((f"  {where}", "place"), (f"  {result.id}", "strong"))
    for sentence in _sentences(result)[:2]:
        yield console.indented(console.text((f'"{shortened(sentence, 300)}"', "quiet")), 4)
    yield console.indented(console.text(f"{phrases.values(result)} It {held.reason}.".strip()), 4)


def _repeats(fixes: Fixes) -> Drawing:
    if not fixes.repeats:
        return
    yield console.text(
        (f"Old numbers that also stand without a claim, and stay ({len(fixes.repeats):,})", "strong")
    )
    for spot in fixes.repeats[:_MOST_ERRORS]:
        yield console.line((f"  {places_of([spot])}", "place"), (f"  {spot.text}", "strong"))
    yield BLANK


def _errors(fixes: Fixes) -> Drawing:
    if not fixes.errors:
        return
    yield console.text((f"Could not be checked, so left alone ({len(fixes.errors):,})", "error"))
    for result in fixes.errors[:_MOST_ERRORS]:
        yield console.line((f"  {result.entry.location}", "place"), (f"  {result.id}", "strong"))
        yield console.indented(console.text((result.message, "quiet")), 4)
    for offer in fixes.offers:
        quote = offer.new.replace("'", "''")
        yield console.text(
            f"  If {offer.result.id} is now the {offer.spot.text} at {offer.spot.place}, give it:"
        )
        yield console.line((f"    quote: '{quote}'", "strong"))
    yield BLANK


def _conclusion(fixes: Fixes, *, written: bool) -> str:
    plan, sentences = fixes.plan, []
    if in_place := [mend for mend in plan.mends if mend.is_in_place]:
        scope = f"{counted(len(in_place), 'claim')} in {listed([one.name for one in plan.replacements], 6)}"
        sentences.append(f"Updated {scope}." if written else f"`audit fix --write` updates {scope}.")
    for copy in fixes.copies:
        if written:
            sentences.append(
                f"Wrote {copy.name}, with tracked changes. Once it is the manuscript, fix again."
            )
        else:
            sentences.append(f"`audit fix --write` writes {copy.name}, with tracked changes.")
    if by_hand := len(plan.mends) - len(in_place):
        sentences.append(
            f"{counted(by_hand, 'mismatch', 'mismatches')} in a file that cannot be edited in place."
        )
    if plan.held:
        sentences.append(f"{counted(len(plan.held), 'claim')} held back.")
    if fixes.outdated:
        sentences.append(f"`known` no longer fits {listed([result.id for result in fixes.outdated], 4)}.")
    if fixes.errors:
        sentences.append(f"{counted(len(fixes.errors), 'claim')} could not be checked: see `audit run`.")
    return " ".join(sentences) or "Nothing to fix: no claim has a new mismatch."
