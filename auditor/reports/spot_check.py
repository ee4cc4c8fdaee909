"""`audit check` on a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from auditor import screen
from auditor.reports import evidence
from auditor.reports.terminal import style_of
from auditor.results import Report, Result
from auditor.screen import Line
from auditor.wording import duration, listed

if TYPE_CHECKING:
    from auditor.regenerate import Regeneration

_INDENT = 11


def render(result: Result, report: Report, regeneration: Regeneration | None = None) -> Iterator[Line]:
    yield [(result.label, style_of(result)), ("  " + screen.inert(result.id), "bold")]
    yield from screen.wrapped(result.claim.says)
    yield []
    facts = evidence.facts(result, report)
    if regeneration:
        at = next((i + 1 for i, (label, _) in enumerate(facts) if label == "Observed"), min(2, len(facts)))
        facts = [("Committed" if label == "Observed" else label, text) for label, text in facts]
        facts[at:at] = _fresh(regeneration.results[result.id], regeneration)
    for label, text in facts:
        yield from screen.wrapped(text, label=(label, "bold"), indent=_INDENT)


def _fresh(fresh: Result, regeneration: Regeneration) -> Iterator[evidence.Fact]:
    if not regeneration.rebuilt:
        yield "Fresh", "nothing was rebuilt, since no fast stage makes what this claim reads"
    else:
        yield (
            "Fresh",
            f"{fresh.observed_text or '-'}: {fresh.label}. {'' if fresh.verdict.passes else fresh.message}",
        )
        yield "", f"rebuilt in a scratch folder by {listed(regeneration.rebuilt)}"
    if kept := regeneration.kept:
        yield (
            "Slow",
            (
                f"started from the committed outputs of {listed(kept)}. To rebuild those too (recorded time "
                f"{duration(sum(kept.values()))}): audit reproduce --force {' '.join(kept)}"
            ),
        )
