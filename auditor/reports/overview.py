"""What every format says of a whole run, so that they all say the same."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from auditor.checking.results import Group, Report, Result, Standing, tally
from auditor.reports.sections import in_reading_order
from auditor.support.outcomes import ExitCode, Verdict
from auditor.support.wording import counted, listed, too_old

if TYPE_CHECKING:
    from auditor.manuscript.document import Document
    from auditor.places.coverage import Coverage

HEADINGS = {
    Standing.ERROR: "Could not be checked",
    Standing.MISMATCH: "Mismatches",
    Standing.OUTDATED: "No longer mismatches",
    Standing.PAPER_ERROR: "Errors in the paper",
    Standing.NOT_REPRODUCED: "Not reproduced",
    Standing.UNVERIFIABLE: "Unverifiable",
    Standing.REPRODUCED: "Reproduced results",
    Standing.SETTING: "Settings",
    Standing.SELF_CONSISTENT: "The paper against itself",
    Standing.OWN: "The project's own claims",
}
GROUP_NAMES = {
    Group.AGAINST_RESULTS: "The paper against the results",
    Group.SETTINGS: "Settings",
    Group.AGAINST_ITSELF: "The paper against itself",
    Group.OWN: "The project's own claims",
}
# What is only counted unless the user asks for a list, in the singular and the plural.
_COUNTED_AS = {
    Standing.REPRODUCED: ("result reproduced", "results reproduced"),
    Standing.SETTING: ("setting read back", "settings read back"),
    Standing.SELF_CONSISTENT: (
        "agrees with the paper's other numbers",
        "agree with the paper's other numbers",
    ),
    Standing.OWN: ("claim about another document holds", "claims about other documents hold"),
    Standing.NOT_REPRODUCED: ("not reproduced", "not reproduced"),
    Standing.UNVERIFIABLE: ("unverifiable", "unverifiable"),
}
LISTABLE = (Standing.PAPER_ERROR, *_COUNTED_AS)
_OPENINGS = {"abstract", "introduction"}
_OUTCOMES = {ExitCode.OK: "Passed", ExitCode.FAILED: "Failed", ExitCode.ERROR: "Incomplete"}


class Count(NamedTuple):
    number: int
    what: str
    listed_by: str  # the option or command that lists them
    standing: Standing | None = None  # none if they are no claims


def title(report: Report) -> str:
    """The paper's name, if anything gives it."""
    if title := report.project.config.title:
        return title
    return title_of(report.coverage.document) if report.coverage else ""


def title_of(document: Document) -> str:
    """Its own, or else a lone top heading with an abstract or introduction under it, as in Markdown."""
    if document.title:
        return document.title
    headings = [block for block in document.blocks if block.kind == "heading"]
    top = [block for block in headings if block.section.parent is None]
    if len(top) == 1 and any(block.section.names & _OPENINGS for block in headings[1:]):
        return top[0].text
    return ""


def headlines(report: Report) -> list[Result]:
    """The claims that the paper rests on."""
    return in_reading_order((result for result in report.results if result.claim.headline), report)


def heading(standing: Standing, results: Sequence[Result]) -> str:
    return f"{HEADINGS[standing]} ({len(results):,})"


def listings(report: Report, wanted: Collection[Standing]) -> dict[Standing, list[Result]]:
    """The claims that fail, and then those that are wanted besides."""
    return {
        standing: in_reading_order(results, report)
        for standing, results in report.standings.items()
        if standing in wanted or results[0].exit_code(report.strict)
    }


def counts(report: Report) -> list[Count]:
    """Whatever does not fail, and the numbers that no claim checks."""
    found = []
    for standing, (singular, plural) in _COUNTED_AS.items():
        results = report.standings.get(standing)
        if not results:
            continue
        what = singular if len(results) == 1 else plural
        if within_band := tally(results)[Verdict.CONSISTENT]:
            what += f", {within_band:,} only within a tolerance"
        found.append(Count(len(results), what, f"--list {standing}", standing))
    if report.coverage:
        uncovered = report.coverage.summary["uncovered"]
        numbers = "number" if uncovered == 1 else "numbers"
        found.append(Count(uncovered, f"{numbers} without a claim", "audit coverage"))
    return found


def count_cells(results: Sequence[Result]) -> list[str]:
    """A count for each verdict, in the order of `Verdict`."""
    cells = {verdict: f"{count:,}" if count else "-" for verdict, count in tally(results).items()}
    if known := [result for result in results if result.excused]:
        cells[Verdict.MISMATCH] += f" ({len(known)} known)"
    return list(cells.values())


def coverage_counts(coverage: Coverage) -> str:
    summary = coverage.summary
    tallies = ", ".join(f"{summary[status]:,} {status}" for status in ("covered", "waived", "uncovered"))
    counts = f"{coverage.name} prints {counted(summary['total'], 'number')}: {tallies}."
    if summary["computed"]:
        counts += f" Inline code, which is computed and needs no claim: {summary['computed']:,}."
    if summary["unread"]:
        counts += f" Unread: {counted(summary['unread'], 'place')}, which may print more."
    return counts


def caveats(report: Report) -> list[str]:
    """What the verdicts do not cover."""
    notes = []
    if report.is_partial:
        notes.append(f"This is a partial run: {len(report.results):,} of {report.project_size:,} claims.")
    if report.coverage is None:
        notes.append("No manuscript was given, so the text was not checked (--manuscript PATH).")
    elif report.coverage.exit_code:
        notes.append(f"{coverage_counts(report.coverage)} `audit coverage` says more.")
    else:
        notes.append(coverage_counts(report.coverage))
    if report.given:
        notes.append(f"Taken as given, since no stage makes them: {listed(report.given, 6)}.")
    for name, reasons in report.accepted.items():
        notes.append(f"Stage {name} was accepted without a rerun: {'; '.join(reasons)}.")
    notes += [too_old(name, inputs) for name, inputs in report.unwatched.items()]
    return notes


def conclusion(report: Report) -> str:
    """The outcome, and what it stands for."""
    outcome = _OUTCOMES[report.exit_code]
    if report.is_partial:
        outcome += " (partial run)"
    sentences = [f"{outcome}.", f"{counted(len(report.results), 'claim')}: {_verdicts(report)}."]
    if report.checked_nothing:
        sentences.append("Nothing was checked, since no claim could have failed.")
    elif report.exit_code is ExitCode.OK:
        sentences.append(_scope(report))
    return " ".join(filter(None, sentences))


def _verdicts(report: Report) -> str:
    parts = {verdict: f"{count:,} {verdict}" for verdict, count in tally(report.results).items() if count}
    if settings := tally(report.standings.get(Standing.SETTING, []))[Verdict.VERIFIED]:
        parts[Verdict.VERIFIED] += f" ({counted(settings, 'setting')})"
    if known := [result for result in report.results if result.excused]:
        parts[Verdict.MISMATCH] += f" ({len(known):,} known)"
    return ", ".join(parts.values())


def _scope(report: Report) -> str:
    """What a pass leaves out."""
    left_out = []
    if any(result.excused for result in report.results):
        left_out.append("the known mismatches")
    if Standing.UNVERIFIABLE in report.standings:
        left_out.append("what is unverifiable")
    if report.unwatched:
        left_out.append("edits that an old record cannot notice")
    if report.coverage is None:
        left_out.append("the paper's text")
    elif report.coverage.exit_code:
        left_out.append("what `audit coverage` lists")
    if not left_out:
        return ""
    *others, last = left_out
    named = f"{', '.join(others)} or {last}" if others else last
    return f"The pass does not cover {named}."
