"""SARIF 2.1.0, so that a forge shows each finding on the claim's line."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any
from urllib.parse import quote

from auditor.checking.results import Report, Result, Standing
from auditor.reports import overview, phrases
from auditor.support.files import as_json
from auditor.support.outcomes import Verdict
from auditor.support.wording import inert

_RULES = {
    Verdict.VERIFIED: "The claim holds at the printed precision.",
    Verdict.CONSISTENT: "The claim holds only within its declared tolerance.",
    Verdict.UNVERIFIABLE: "Nothing can check the claim.",
    Verdict.MISMATCH: "The claim does not hold.",
    Verdict.ERROR: "The claim could not be checked.",
}


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", inert(text)).replace("{", "{{").replace("}", "}}")}


def _finding(result: Result, strict: bool) -> dict[str, Any]:
    level = "error" if result.exit_code(strict) else "warning" if result.excused else "note"
    passed = result.verdict.passes and not result.exit_code(strict)
    place = {
        "artifactLocation": {"uri": quote(result.entry.file, errors="replace")},
        "region": {"startLine": result.entry.line},
    }
    return {
        "ruleId": result.verdict.value,
        **({"kind": "pass", "level": "none"} if passed else {"level": level}),
        "message": _message(f"{result.id}: {phrases.one_line(result)}"),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"claimId/v1": result.id},
    }


def render(report: Report, listed: Collection[Standing]) -> str:
    wanted = {*listed, Standing.PAPER_ERROR, Standing.NOT_REPRODUCED, Standing.UNVERIFIABLE}
    findings = [result for results in overview.listings(report, wanted).values() for result in results]
    rules = [{"id": verdict.value, "shortDescription": {"text": text}} for verdict, text in _RULES.items()]
    notes = [{"level": "note", "message": _message(caveat)} for caveat in overview.caveats(report)]
    run = {
        "tool": {"driver": {"name": "claims-audit", "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_finding(result, report.strict) for result in findings],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})
