"""The claims that fail, in SARIF, so that a forge shows each on the claim's line."""

from __future__ import annotations

from collections.abc import Collection

from auditor.checking.results import Report, Result, Standing
from auditor.reports import overview, phrases, sarif_log
from auditor.reports.sarif_log import Alert, AlertKind, Locations
from auditor.support.outcomes import Verdict

_ALWAYS_LISTED = (Standing.PAPER_ERROR, Standing.NOT_REPRODUCED, Standing.UNVERIFIABLE)
_OUTDATED_KNOWN = "outdated-known"
_RULES = {
    Verdict.MISMATCH.value: AlertKind(
        "error",
        "The claim does not hold.",
        "What the paper prints differs from what the results give, at the printed precision.",
        "`audit check ID` shows both. Correct the paper or the claim's source, or explain it under `known`.",
    ),
    Verdict.ERROR.value: AlertKind(
        "error",
        "The claim could not be checked.",
        "Its artifact is missing, stale or unreadable, or its source does not select usable values.",
        "The message names the cause. `audit reproduce` brings a stale artifact up to date.",
    ),
    _OUTDATED_KNOWN: AlertKind(
        "error",
        "A known mismatch now holds.",
        "The claim is marked as a known mismatch, but the paper and the results agree.",
        "Remove `known` from the claim.",
    ),
    Verdict.UNVERIFIABLE.value: AlertKind(
        "note",
        "Nothing can check the claim.",
        "The claim gives a reason in place of a source, so its number is taken on trust.",
        "Give it a source once a result stands behind it.",
    ),
}


def _level(result: Result, strict: bool) -> str:
    if result.exit_code(strict):
        return "error"
    if result.excused:
        return "warning"
    return "note"


def _alert(result: Result, strict: bool, locations: Locations) -> Alert:
    return Alert(
        rule=_OUTDATED_KNOWN if result.verdict.passes else result.verdict.value,
        level=_level(result, strict),
        message=f"{result.id}: {phrases.one_line(result)}",
        location=locations.of_line(result.entry.file, result.entry.line),
        identity=result.id,  # not the line, which the cases of one claim share and which a correction edits
        fingerprints={"claimId/v1": result.id},
    )


def render(report: Report, listed: Collection[Standing]) -> str:
    """A claim that passes is never listed, whatever `listed` asks: GitHub would open an alert for it."""
    locations = Locations(report.project.root)
    alerts = [
        _alert(result, report.strict, locations)
        for results in overview.listings(report, _ALWAYS_LISTED).values()
        for result in results
        if not result.verdict.passes or result.exit_code(report.strict)
    ]
    return sarif_log.write(_RULES, alerts, overview.caveats(report))
