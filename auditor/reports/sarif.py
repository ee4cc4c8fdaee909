"""SARIF 2.1.0 as GitHub's code scanning takes it, so that each finding shows on the claim's line."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from auditor.checking.results import Report, Result, Standing
from auditor.reports import overview, phrases
from auditor.support import files, limits, paths
from auditor.support.outcomes import Verdict
from auditor.support.wording import inert

_MOST_RESULTS = 25_000  # GitHub rejects a run with more
_LEVELS = ("error", "warning", "note")
_ALWAYS_LISTED = (Standing.PAPER_ERROR, Standing.NOT_REPRODUCED, Standing.UNVERIFIABLE)
_OUTDATED_KNOWN = "outdated-known"


class _Rule(NamedTuple):
    level: str
    title: str
    description: str
    help: str


_RULES = {
    Verdict.MISMATCH.value: _Rule(
        "error",
        "The claim does not hold.",
        "What the paper prints differs from what the results give, at the printed precision.",
        "`audit check ID` shows both. Correct the paper or the claim's source, or explain it under `known`.",
    ),
    Verdict.ERROR.value: _Rule(
        "error",
        "The claim could not be checked.",
        "Its artifact is missing, stale or unreadable, or its source does not select usable values.",
        "The message names the cause. `audit reproduce` brings a stale artifact up to date.",
    ),
    _OUTDATED_KNOWN: _Rule(
        "error",
        "A known mismatch now holds.",
        "The claim is marked as a known mismatch, but the paper and the results agree.",
        "Remove `known` from the claim.",
    ),
    Verdict.UNVERIFIABLE.value: _Rule(
        "note",
        "Nothing can check the claim.",
        "The claim gives a reason in place of a source, so its number is taken on trust.",
        "Give it a source once a result stands behind it.",
    ),
}


def _message(text: str) -> dict[str, str]:
    """In SARIF's plain text, brackets make a link and braces a placeholder."""
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", inert(text)).replace("{", "{{").replace("}", "}}")}


def _rule(name: str, rule: _Rule) -> dict[str, Any]:
    return {
        "id": name,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": rule.description},
        "help": {"text": rule.help},
        "defaultConfiguration": {"level": rule.level},
    }


def _level(result: Result, strict: bool) -> str:
    if result.exit_code(strict):
        return "error"
    if result.excused:
        return "warning"
    return "note"


class _Locations:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._repository = paths.repository_root(root)
        self._file = cache(self._read)

    def _read(self, name: str) -> tuple[str, list[str]]:
        real = paths.inside(self._root, name)  # GitHub shows nothing for a link
        uri = quote(real.relative_to(self._repository).as_posix(), errors="replace")
        return uri, files.read_text(real, name, limits.YAML_BYTES).split("\n")

    def of_line(self, name: str, line: int) -> dict[str, Any]:
        uri, lines = self._file(name)
        text = "".join(lines[line - 1 : line])
        end = len(text.encode("utf-16-le")) // 2 + 1
        region = {"startLine": line, "startColumn": 1, "endLine": line, "endColumn": end}
        return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _finding(result: Result, strict: bool, locations: _Locations) -> dict[str, Any]:
    # From the id and not from the line, which the cases of one claim share and which a correction edits.
    fingerprint = sha256(result.id.encode(errors="replace")).hexdigest()[:16]
    return {
        "ruleId": _OUTDATED_KNOWN if result.verdict.passes else result.verdict.value,
        "level": _level(result, strict),
        "message": _message(f"{result.id}: {phrases.one_line(result)}"),
        "locations": [locations.of_line(result.entry.file, result.entry.line)],
        "partialFingerprints": {"primaryLocationLineHash": f"{fingerprint}:1", "claimId/v1": result.id},
    }


def render(report: Report, listed: Collection[Standing]) -> str:
    """A claim that passes is never listed, whatever `listed` asks: GitHub would open an alert for it."""
    locations = _Locations(report.project.root)
    findings = [
        _finding(result, report.strict, locations)
        for results in overview.listings(report, _ALWAYS_LISTED).values()
        for result in results
        if not result.verdict.passes or result.exit_code(report.strict)
    ]
    findings.sort(key=lambda finding: _LEVELS.index(finding["level"]))
    caveats = overview.caveats(report)
    if len(findings) > _MOST_RESULTS:
        caveats.append(f"Only the first {_MOST_RESULTS:,} of {len(findings):,} findings are listed.")
    notes = [{"level": "note", "message": _message(caveat)} for caveat in caveats]
    run = {
        "tool": {"driver": {"name": "claims-audit", "rules": [_rule(*item) for item in _RULES.items()]}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notes}],
        "columnKind": "utf16CodeUnits",
        "results": findings[:_MOST_RESULTS],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return files.as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})
