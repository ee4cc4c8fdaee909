"""Keeps each claim's `printed` in step with the text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any

from auditor.fix import edits
from auditor.fix.corrections import Correction
from auditor.fix.edits import Edit
from auditor.manuscript.source import SourceText, Span
from auditor.numbers import grammar
from auditor.project.editing import Located, located_claims
from auditor.project.model import Project
from auditor.support import files, limits, paths


class ClaimFile:
    """One claim file, with where each `printed` is typed."""

    def __init__(self, project: Project, name: str) -> None:
        text = files.read_text(paths.inside(project.root, name), name, limits.YAML_BYTES)
        self._source = SourceText(name, text)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._claims = located_claims(text, name)
        self.users: dict[Span, set[str]] = {}  # the claims that print each scalar
        for claim_id, keys in self._claims.items():
            for printing in _printings(keys):
                for scalar in _scalars(printing):
                    self.users.setdefault(self._span(scalar), set()).add(claim_id)

    def _span(self, scalar: Located) -> Span:
        start, end = (self._line_starts[line - 1] + column - 1 for line, column in (scalar.start, scalar.end))
        return Span(self._source, start, end)

    def edits_for(self, correction: Correction) -> Iterator[Edit]:
        """Raises UnspellableError. A table's cell, like a quote, has no `printed` to change."""
        keys = self._claims.get(correction.result.id, {})
        for printing, numbers in zip(_printings(keys), correction.printed, strict=False):
            remaining: Sequence[Decimal] = numbers
            for scalar in _scalars(printing):
                count = len(grammar.parse(scalar).numbers)
                edit = edits.in_claim(self._span(scalar), remaining[:count])
                remaining = remaining[count:]
                if edit.text != edit.span.text:
                    yield edit


def _printings(keys: dict[str, Any]) -> list[dict[str, Any]]:
    return [keys, *(keys.get("also") or ())]


def _scalars(printing: dict[str, Any]) -> list[Located]:
    printed = printing.get("printed") or []
    return printed if isinstance(printed, list) else [printed]
