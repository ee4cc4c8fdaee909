"""What every format says, so that they all say the same."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from auditor.checking.results import Report, Result, tally
from auditor.support.outcomes import ExitCode, Verdict
from auditor.support.wording import counted, listed

if TYPE_CHECKING:
    from auditor.manuscript.coverage import Coverage

KNOWN_KINDS = {"paper-error": "Error in the paper", "not-reproduced": "Not reproduced"}
_FRONT = ("abstract", "summary")
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})(?=\.|$)")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def section_of(result: Result) -> str:
    return result.claim.document or result.claim.section or "(no section)"


def _reading_order(section: str) -> tuple[Any, ...]:
    """Numbered sections by number. Named ones keep the order of the claim files."""
    if section.casefold() in _FRONT:
        return (0,)
    if (roman := _ROMAN.match(section)) and roman[0]:
        section = f"{10 * len(roman[1]) + _ONES.index(roman[2])}{section[roman.end() :]}"
    if not re.match(r"\d+(\.|$)", section):
        return (2,)
    return (1, [part.rjust(9, "0") for part in section.split(".")])


def by_section(results: Iterable[Result]) -> dict[str, list[Result]]:
    sections: dict[str, list[Result]] = {}
    for result in results:
        sections.setdefault(section_of(result), []).append(result)
    return {name: sections[name] for name in sorted(sections, key=_reading_order)}


def count_cells(results: Sequence[Result]) -> list[str]:
    """A count for each verdict, in the order of `Verdict`."""
    cells = {verdict: f"{count:,}" if count else "-" for verdict, count in tally(results).items()}
    if known := sum(result.excused for result in results):
        cells[Verdict.MISMATCH] += f" ({known} known)"
    return list(cells.values())


def categories(report: Report, *, everything: bool = False) -> dict[str, list[Result]]:
    """The claims worth listing under a heading each, the most pressing first."""
    headings = [
        "Could not be checked",
        "Mismatches",
        "No longer mismatches",
        "Known mismatches",
        "Unverifiable",
    ]
    found: dict[str, list[Result]] = {heading: [] for heading in [*headings, "Consistent", "Verified"]}
    for result in report.results:
        if result.verdict is Verdict.ERROR:
            found["Could not be checked"].append(result)
        elif result.verdict is Verdict.MISMATCH:
            found["Known mismatches" if result.excused else "Mismatches"].append(result)
        elif result.outdated_known:
            found["No longer mismatches"].append(result)
        elif everything or not result.verdict.passes:
            found[result.verdict.capitalize()].append(result)
    return {
        heading: [result for section in by_section(results).values() for result in section]
        for heading, results in found.items()
        if results
    }


def explanation(result: Result) -> str:
    known = result.known
    if not known or not result.excused:
        return result.message
    shown = f" Shown by {listed(known.shown_by)}." if known.shown_by else ""
    return f"{KNOWN_KINDS[known.kind]}: {known.why.rstrip('.')}.{shown}"


def one_line(result: Result) -> str:
    """For formats that have a single message."""
    values = (
        f" Printed {result.printed_text}, observed {result.observed_text}."
        if result.printed and result.observed
        else ""
    )
    return f"{result.label}: {result.claim.says.rstrip('.')}.{values} {explanation(result)}".strip()


def coverage_counts(coverage: Coverage) -> str:
    counts = coverage.summary
    tallies = ", ".join(f"{counts[status]:,} {status}" for status in ("covered", "waived", "uncovered"))
    return f"{coverage.name} prints {counted(counts['total'], 'number')}: {tallies}."


def caveats(report: Report) -> list[str]:
    """What the verdicts do not cover."""
    notes = []
    if report.coverage:
        more = " `audit coverage` says more." if report.coverage.exit_code else ""
        notes.append(coverage_counts(report.coverage) + more)
    else:
        notes.append("No manuscript was given, so the text was not checked (--manuscript PATH).")
    if report.given:
        notes.append(f"Taken as given, since no stage makes them: {listed(report.given, 6)}.")
    for name, reasons in report.accepted.items():
        notes.append(f"Stage {name} was accepted without a rerun: {'; '.join(reasons)}.")
    return notes


def conclusion(report: Report) -> str:
    counts, known = tally(report.results), sum(result.excused for result in report.results)
    parts = [
        f"{count:,} {verdict}" + (f" ({known} known)" if verdict == Verdict.MISMATCH and known else "")
        for verdict, count in counts.items()
        if count
    ]
    outcome = {ExitCode.OK: "Passed", ExitCode.FAILED: "Failed", ExitCode.ERROR: "Incomplete"}[
        report.exit_code
    ]
    return f"{outcome}. {counted(len(report.results), 'claim')}: {', '.join(parts)}."
