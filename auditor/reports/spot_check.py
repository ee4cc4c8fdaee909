"""`audit check` on a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from auditor.checking.results import Report, Result
from auditor.reports import evidence, screen
from auditor.reports.screen import Line
from auditor.reports.terminal import style_of
from auditor.support.wording import duration, inert, listed, shortened

if TYPE_CHECKING:
    from auditor.regenerate import Regeneration

_INDENT = 11
_SCREEN_LINES = 24


def render(
    result: Result, report: Report, regeneration: Regeneration | None = None, *, in_full: bool = False
) -> list[Line]:
    facts = evidence.facts(result, report)
    if regeneration:
        at = next((i + 1 for i, (label, _) in enumerate(facts) if label == "Observed"), min(2, len(facts)))
        facts = [("Committed" if label == "Observed" else label, text) for label, text in facts]
        facts[at:at] = _fresh(regeneration.results[result.id], regeneration)
    lines = _lines(result, facts)
    return lines if in_full or len(lines) <= _SCREEN_LINES else _lines(result, _clipped(result, facts))


def _lines(result: Result, facts: Iterable[evidence.Fact]) -> list[Line]:
    lines = [[(result.label, style_of(result)), ("  " + inert(result.id), "bold")]]
    lines += [*screen.wrapped(result.claim.says), []]
    for label, text in facts:
        lines += screen.wrapped(text, label=(label, "bold"), indent=_INDENT)
    return lines


def _clipped(result: Result, facts: list[evidence.Fact]) -> Iterator[evidence.Fact]:
    """One line for each assumption, but for one that names the claim's own number."""
    starts, clipped = tuple(f"{name}: " for name in result.claim.assumes), False
    for label, text in facts:
        if text.startswith(starts) and result.printed_text not in [
            word.rstrip(".,") for word in text.split()
        ]:
            short = shortened(text, screen.width() - _INDENT)
            text, clipped = short, clipped or short != text
        yield label, text + (" (--all: assumptions in full)" if clipped and label == "Claim" else "")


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
