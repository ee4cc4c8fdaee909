"""What a rule yields for each number that it could check."""

from __future__ import annotations

from typing import NamedTuple

from auditor.lint.findings import Finding
from auditor.lint.reading.figures import Figure
from auditor.lint.reading.statements import Statement


class Check(NamedTuple):
    """A number, the stretch of its statement that it was checked against, and what is wrong, if anything."""

    statement: Statement
    figure: Figure
    span: tuple[int, int]
    slip: str | None = None
    changes_significance: bool = False

    def as_finding(self, rule: str) -> Finding:
        """The slip, at its place in the document."""
        block, start = self.statement.locate(self.figure.start)
        if self.statement.is_row:
            text = self.statement.text[slice(*self.span)].strip(" ,|")
        else:
            first = self.statement.locate(self.span[0])[1]
            text = block.text[first : first + self.span[1] - self.span[0]].strip()
        return Finding(
            rule=rule,
            message=self.slip or "",
            text=text + _missing_brackets(text),
            block=block,
            start=start,
            end=min(start + len(self.figure.text), len(block.text)),
            place=block.place(start),
            changes_significance=self.changes_significance,
        )


def _missing_brackets(text: str) -> str:
    """What closes the brackets that a quoted result leaves open."""
    return "]" * (text.count("[") - text.count("]")) + ")" * (text.count("(") - text.count(")"))
