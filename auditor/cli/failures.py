"""Tells the user why a command could not finish."""

from __future__ import annotations

import sys

from auditor.reports import console
from auditor.support.errors import ProjectError
from auditor.support.wording import counted

_MOST_PROBLEMS = 200
_OUT_OF_MEMORY = "there is not enough memory. Check fewer claims at once, with --only."


def explain(error: Exception) -> None:
    """Lines stay whole, so that an editor can follow each `file:line`."""
    if isinstance(error, ProjectError):
        lines = [console.line(str(problem)) for problem in error.problems[:_MOST_PROBLEMS]]
        total = counted(len(error.problems), "problem")
        if len(error.problems) > _MOST_PROBLEMS:
            total += f", of which the first {_MOST_PROBLEMS} are shown"
        lines.append(console.line((f"The project has {total}. Nothing was checked.", "bad")))
    else:
        message = _OUT_OF_MEMORY if isinstance(error, MemoryError) else str(error)
        first, *rest = message.split("\n")
        lines = [console.line(("error: ", "bad"), first), *map(console.line, rest)]
    console.show(lines, sys.stderr)
