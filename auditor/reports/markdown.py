"""Markdown, for a pull request or a job summary."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from auditor.checking.results import Report
from auditor.reports import shared
from auditor.support.outcomes import Verdict
from auditor.support.wording import inert


def _text(text: str) -> str:
    """Escapes markup, and breaks what a forge would turn into a link or a mention."""
    escaped = re.sub(r"[\\`*_\[\]<>|&~$!#]", r"\\\g<0>", inert(text))
    return re.sub(r"(?<=@)(?=\w)|(?<=:)(?=//)|(?<=\bwww)(?=\.)", "&#8203;", escaped)


def _table(header: list[str], rows: Iterable[Iterable[str]], alignment: str = "---") -> Iterator[str]:
    yield f"| {' | '.join(header)} |"
    yield f"|---|{f'{alignment}|' * (len(header) - 1)}"
    for row in rows:
        yield f"| {' | '.join(map(_text, row))} |"
    yield ""


def render(report: Report, *, everything: bool = False) -> str:
    lines = ["# Claims audit", "", f"**{shared.conclusion(report)}**", ""]
    for group, results in report.groups.items():
        rows = ([name, *shared.count_cells(members)] for name, members in shared.by_section(results).items())
        lines += [f"## {group}", "", *_table(["Section", *Verdict], rows, "--:")]
    for heading, results in shared.categories(report, everything=everything).items():
        rows = (
            [r.id, r.claim.says, r.printed_text, r.observed_text, shared.explanation(r), r.entry.location]
            for r in results
        )
        lines += [
            f"## {heading}",
            "",
            *_table(["Claim", "Says", "Printed", "Observed", "Why", "Where"], rows),
        ]
    lines += [f"- {_text(caveat)}" for caveat in shared.caveats(report)]
    return "\n".join(lines) + "\n"
