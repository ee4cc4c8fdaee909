"""JUnit XML, with a test case for each claim. What exits 0 without passing is skipped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from auditor.checking.results import Report, Result, Standing
from auditor.reports import overview, phrases, sections
from auditor.support.outcomes import ExitCode
from auditor.support.wording import inert


def _outcome(result: Result, strict: bool) -> str | None:
    failing = {ExitCode.FAILED: "failure", ExitCode.ERROR: "error"}.get(result.exit_code(strict))
    return failing or (None if result.verdict.passes else "skipped")


def render(report: Report, listed: Collection[Standing]) -> str:
    counts = Counter(_outcome(result, report.strict) for result in report.results)
    totals = {
        "tests": str(len(report.results)),
        "failures": str(counts["failure"]),
        "errors": str(counts["error"]),
    }
    root = Element("testsuites", totals, name="claims-audit")
    suite = SubElement(root, "testsuite", totals, name="claims", skipped=str(counts["skipped"]))
    for result in report.results:
        case = SubElement(
            suite, "testcase", name=inert(result.id), classname=inert(sections.section_of(result))
        )
        if outcome := _outcome(result, report.strict):
            detail = SubElement(case, outcome, message=inert(phrases.one_line(result)))
            detail.text = inert(result.entry.location)
    SubElement(suite, "system-out").text = "\n".join(map(inert, overview.caveats(report)))
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
