"""The gate's outcome in Markdown, with whatever failed it, small enough for a GitHub job summary."""

from __future__ import annotations

import re
from collections.abc import Sequence

from auditor.gate import Outcome
from auditor.reports.markdown import escaped
from auditor.support import limits
from auditor.support.wording import counted

# GitHub shows nothing of a summary past 1 MiB. The rest is left for the headings and the table.
_DETAIL_BYTES = limits.MIB - 32 * 1024
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def render(outcomes: Sequence[Outcome]) -> str:
    """A table of the checks, and then the details of those that did not pass, or else the last report."""
    failed = [outcome for outcome in outcomes if outcome.exit_code]
    shown = [outcome for outcome in outcomes if outcome.code]
    if failed:
        conclusion = f"Failed: {len(failed)} of {counted(len(outcomes), 'check')}."
    else:
        conclusion = "Passed."
        shown += [outcome for outcome in outcomes if outcome.markdown][-1:]
    lines = ["# Claims audit", "", f"**{conclusion}**", "", "| Check | Outcome |", "|---|---|"]
    lines += [f"| {escaped(outcome.check.title)} | {_status(outcome)} |" for outcome in outcomes]
    for outcome in shown:
        lines += [
            "",
            f"## {escaped(outcome.check.title)}",
            "",
            _details(outcome, _DETAIL_BYTES // len(shown)),
        ]
    return "\n".join(lines) + "\n"


def _status(outcome: Outcome) -> str:
    if outcome.exit_code:
        return "**failed**"
    if outcome.code:
        return "accepted for this commit"
    return "ok"


def _details(outcome: Outcome, room: int) -> str:
    if outcome.markdown:
        body = outcome.markdown.partition("\n")[2].strip()
        return _shortened(re.sub(r"(?m)^#", "##", body), room)
    # Indented, it is a block of code that nothing inside it can end.
    lines = _COLOUR.sub("", outcome.text).splitlines()
    return _shortened("\n".join(f"    {line}" for line in lines), room)


def _shortened(text: str, room: int) -> str:
    encoded = text.encode(errors="replace")
    if len(encoded) <= room:
        return text
    start = encoded[:room].decode(errors="ignore").rpartition("\n")[0]
    left_out = text.count("\n") - start.count("\n")
    return f"{start}\n\nThe job's log has the rest ({counted(left_out, 'more line')})."
