"""What the notes of a marked copy say, whatever its format."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from auditor.manuscript.source import Span
from auditor.reports.review.model import Marking, Remark, Review
from auditor.support.errors import AuditError


class Note(NamedTuple):
    marking: Marking
    spans: list[Span]  # of the marking, in the file that is copied
    lines: list[str]


class Notes(NamedTuple):
    summary: list[str]  # its lines, which end with the problems that have no place in this file
    placed: list[Note]


def manuscript_of(review: Review, suffix: str) -> tuple[Path, str]:
    """The file to copy, and its name. Refuses a manuscript of another format."""
    document = review.document
    if document is None or document.path is None:
        raise AuditError(f"A marked copy needs a manuscript. Give a {suffix} file with --manuscript.")
    name = document.files[0]
    if not name.lower().endswith(suffix):
        raise AuditError(
            f"A marked copy has the format of the manuscript, and {name} is no {suffix} file. "
            f"Name a {suffix} file as the manuscript, or write a page with -o review.html."
        )
    return document.path, name


def notes_of(review: Review, name: str, can_hold_note: Callable[[Span], bool]) -> Notes:
    """A note for each place of each problem in the file of this name."""
    notes = Notes(_summary(review), [])
    elsewhere = []
    for remark in review.in_reading_order:
        if not remark.state.is_problem:
            continue
        lines = [review.shareable(line) for line in _lines(remark)]
        placed = []
        for marking in dict.fromkeys(remark.markings):
            spans = marking.block.spans(marking.start, marking.end)
            spans = [span for span in spans if span.source.file == name and can_hold_note(span)]
            if spans and marking.state.is_problem:
                placed.append(Note(marking, spans, lines))
        notes.placed.extend(placed)
        if not placed:
            elsewhere.append(f"{review.shareable(remark.place)}: {' '.join(lines)}")
    if elsewhere:
        notes.summary.extend(["These problems have no place in this file:", *elsewhere])
    return notes


def _summary(review: Review) -> list[str]:
    lines = [review.conclusion]
    lines += [f"Main result, {remark.state.label}: {statement}." for remark, statement in review.headlines]
    return [review.shareable(line) for line in (*lines, *review.caveats)]


def _lines(remark: Remark) -> list[str]:
    subject = remark.subject.rstrip(".")
    if remark.case:
        subject += f" ({remark.case})"
    lines = [f"{remark.state.label.capitalize()}: {subject}.", remark.values, remark.reason]
    if remark.result:
        lines.append(f"Claim {remark.name}, {remark.result.entry.location}.")
    elif remark.name:
        lines.append(f"Rule {remark.name}.")
    return [line for line in lines if line]
