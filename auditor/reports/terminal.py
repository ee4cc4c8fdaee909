"""`audit run` on a terminal: the counts by section, then each claim that did not pass."""

from __future__ import annotations

from collections.abc import Iterator

from auditor.checking.results import AGAINST_RESULTS, Report, Result
from auditor.reports import screen, shared
from auditor.reports.screen import Line, Span
from auditor.support.outcomes import Verdict
from auditor.support.wording import inert, shortened

STYLES = {
    Verdict.VERIFIED: "green",
    Verdict.CONSISTENT: "cyan",
    Verdict.UNVERIFIABLE: "yellow",
    Verdict.MISMATCH: "bold red",
    Verdict.ERROR: "bold magenta",
}
_VALUE_WIDTH = 17


def style_of(result: Result) -> str:
    return "yellow" if result.excused else "bold red" if result.outdated_known else STYLES[result.verdict]


def render(report: Report, *, everything: bool = False) -> Iterator[Line]:
    yield from _counts(report)
    for heading, results in shared.categories(report, everything=everything).items():
        yield []
        yield from _listing(f"{heading} ({len(results):,})", results)
    yield []
    for caveat in shared.caveats(report):
        yield from screen.wrapped(caveat, "dim")
    yield from screen.wrapped(shared.conclusion(report), "bold red" if report.exit_code else "bold green")


def _counts(report: Report) -> Iterator[Line]:
    def row(name: str, results: list[Result], style: str = "") -> list[Span]:
        cells = zip(shared.count_cells(results), STYLES.values(), strict=True)
        return [
            (shortened(name, screen.width() - 59), style),
            *((cell, "dim" if cell == "-" else s) for cell, s in cells),
        ]

    rows = [[("Section", "bold"), *((verdict.value, "bold") for verdict in Verdict)]]
    headings = {}
    for group, results in report.groups.items():
        if list(report.groups) != [AGAINST_RESULTS]:
            headings[len(rows)] = group
        rows += [
            row(" " * bool(headings) + name, members) for name, members in shared.by_section(results).items()
        ]
    if len(rows) > 2:
        rows.append(row("All", report.results, "bold"))
    for position, line in enumerate(screen.columns(rows)):
        if position in headings:
            yield [(headings[position], "italic")]
        yield line


def side_by_side(
    name: Span, left: str, right: str, style: str = "", *, titles: tuple[str, str] = ("printed", "observed")
) -> Iterator[Line]:
    """A name with two values in columns. Values that are too long for them go below, each with its title."""
    room = screen.width() - 2 * _VALUE_WIDTH
    label, left, right = inert(name[0]), inert(left), inert(right)
    pair = f"{left}  ".ljust(_VALUE_WIDTH) + right
    if len(pair.rstrip()) > 2 * _VALUE_WIDTH:
        yield [(label, name[1])]
        for title, text in zip(titles, (left, right), strict=True):
            yield from screen.wrapped(text, style, label=(f"    {title}", ""), indent=14) if text else ()
    elif len(label) < room - 1:
        yield [(label.ljust(room), name[1]), (pair, style)]
    else:
        yield from ([(label, name[1])], [(" " * room + pair, style)])


def _listing(heading: str, results: list[Result]) -> Iterator[Line]:
    yield from side_by_side((heading, f"bold {style_of(results[0])}"), "printed", "observed", "bold")
    causes: dict[str, list[Result]] = {}
    for result in results:
        # Many claims share one stale file or one reason, which is said once.
        causes.setdefault(shared.explanation(result) if not result.verdict.passes else result.id, []).append(
            result
        )
    for members in causes.values():
        for result in members:
            values = result.printed_text or "(a statement)", result.observed_text or "-"
            yield from side_by_side((f"  {result.id}", "bold"), *values, style_of(result))
            if len(members) <= 3 or result.verdict is not Verdict.ERROR:
                where = [
                    result.claim.section,
                    result.entry.location if result.exit_code() else "",
                ]
                suffix = f" ({', '.join(filter(None, where))})" if any(where) else ""
                yield from screen.wrapped(result.claim.says.rstrip(".") + suffix, "dim", indent=4)
        if (text := shared.explanation(members[0])) and (
            not members[0].verdict.passes or members[0].outdated_known
        ):
            scope = f"For the {len(members):,} above: " if len(members) > 1 else ""
            yield from screen.wrapped(scope + text, label=("    -", ""), indent=6)
