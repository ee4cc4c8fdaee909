"""Styled lines, and writing them to a terminal or a pipe. Whatever a project says stays text."""

from __future__ import annotations

import os
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from auditor.support.wording import inert

Span = tuple[str, str]  # text, and its rich style
Line = list[Span]


def width() -> int:
    if os.environ.get("COLUMNS", "").isdecimal():
        return max(40, int(os.environ["COLUMNS"]))
    return max(40, min(os.get_terminal_size().columns or 80, 120)) if sys.stdout.isatty() else 80


def wrapped(text: str, style: str = "", *, label: Span = ("", ""), indent: int = 0) -> list[Line]:
    """A paragraph that starts with the label and continues at the indent."""
    text, start = inert(text), label[0].ljust(indent)
    room = max(20, width() - len(start))
    lines = (
        [text]
        if len(text) <= room
        else textwrap.wrap(text, room, break_on_hyphens=False, break_long_words=False)
    )
    return [
        [(start, label[1]) if i == 0 else (" " * len(start), ""), (line, style)]
        for i, line in enumerate(lines or [""])
    ]


def columns(rows: Sequence[Sequence[Span]], *, right_from: int = 1) -> list[Line]:
    """Rows as a table, with the columns from `right_from` on aligned right."""
    cleaned = [[(inert(text), style) for text, style in row] for row in rows]
    widths = [max(len(text) for text, _ in column) for column in zip(*cleaned, strict=True)]
    return [
        [
            (("  " if i else "") + (text.rjust if i >= right_from else text.ljust)(widths[i]), style)
            for i, (text, style) in enumerate(row)
        ]
        for row in cleaned
    ]


def as_text(lines: Iterable[Line]) -> str:
    return "".join("".join(text for text, _ in line).rstrip() + "\n" for line in lines)


@contextmanager
def _tolerating_closed_pipe(stream: TextIO) -> Iterator[None]:
    """`audit run | head` still ends with the audit's own exit code."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def write_utf8(text: str) -> None:
    """For formats that programs read, whatever the terminal's encoding."""
    with _tolerating_closed_pipe(sys.stdout):
        sys.stdout.buffer.write(text.encode(errors="replace"))


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    capable = stream.isatty() and os.environ.get("TERM") != "dumb"
    if os.environ.get("NO_COLOR") or not (capable or os.environ.get("FORCE_COLOR")):
        text = as_text(lines)
    else:
        from rich.style import Style

        text = as_text(
            [(Style.parse(style or "none").render(part), "") for part, style in line] for line in lines
        )
    with _tolerating_closed_pipe(stream):
        stream.write(text)
