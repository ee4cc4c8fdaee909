"""SARIF 2.1.0, so that a forge shows each finding on the claim's line."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import quote

from auditor.checking.results import Report, Result
from auditor.reports import shared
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
        "message": _message(f"{result.id}: {shared.one_line(result)}"),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"claimId/v1": result.id},
    }


def render(report: Report, *, everything: bool = False) -> str:
    listed = [
        result for results in shared.categories(report, everything=everything).values() for result in results
    ]
    rules = [{"id": verdict.value, "shortDescription": {"text": text}} for verdict, text in _RULES.items()]
    notes = [{"level": "note", "message": _message(caveat)} for caveat in shared.caveats(report)]
    run = {
        "tool": {"driver": {"name": "claims-audit", "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "results": [_finding(result, report.strict) for result in listed],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})
