"""What `audit mutate` prints."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import median_low

from rich.table import Column

from auditor.checking import display
from auditor.mutation import Sensitivity, Status
from auditor.reports import console, json
from auditor.reports.console import BLANK, Drawing
from auditor.support.wording import counted

_WEAKEST_SHOWN = 10
_FAULTS = {Status.CANNOT_FAIL: "Cannot fail", Status.ERROR: "Could not be checked"}


def as_json(found: Sequence[Sensitivity]) -> str:
    counts = Counter(claim.status.replace(" ", "_") for claim in found)
    return json.document({"total": len(found), **counts}, claims=[claim.as_dict() for claim in found])


def draw(found: Sequence[Sensitivity], *, everything: bool) -> Drawing:
    yield from _able_to_fail(found, everything=everything)
    for status, heading in _FAULTS.items():
        if faulty := [claim for claim in found if claim.status is status]:
            yield console.text((heading, "bad"))
            for claim in faulty:
                yield console.line((f"  {claim.result.id} ({claim.result.entry.location})", "strong"))
                yield console.indented(console.text(claim.how), 4)
            yield BLANK
    yield console.outcome(_conclusion(found), failed=any(claim.exit_code for claim in found))


def _able_to_fail(found: Sequence[Sensitivity], *, everything: bool) -> Drawing:
    able = [claim for claim in found if claim.status is Status.CAN_FAIL]
    shown = sorted(able, key=lambda claim: claim.smallest or 0, reverse=True)
    if not everything:
        shown = [claim for claim in shown[:_WEAKEST_SHOWN] if claim.smallest]
    if not shown:
        return
    heading = "Can fail" if len(shown) == len(able) else "The least sensitive (--all lists all)"
    table = console.grid(Column(heading), Column("smallest relative error caught"), header=True)
    for claim in shown:
        caught = display.share(claim.smallest) if claim.smallest else claim.how
        table.add_row(console.text(f"  {claim.result.id}"), console.text(caught))
    yield table
    yield BLANK


def _conclusion(found: Sequence[Sensitivity]) -> str:
    counts = {Status.CAN_FAIL: 0, Status.CANNOT_FAIL: 0} | Counter(claim.status for claim in found)
    tallies = ", ".join(f"{count:,} {status}" for status, count in counts.items())
    conclusion = f"{counted(len(found), 'claim')}: {tallies}."
    if errors := [claim.smallest for claim in found if claim.smallest]:
        conclusion += f" Half catch an error of {display.share(median_low(errors))} or less."
    return conclusion
