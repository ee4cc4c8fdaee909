"""The terminal: one theme, and the shapes that commands draw with. Whatever a project says stays text."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.segment import Segment, Segments
from rich.table import Column, Table
from rich.text import Text
from rich.theme import Theme

from auditor.support.wording import inert

Drawing = Iterable[RenderableType]
Styled = str | tuple[str, str]  # text, alone or with the name of its style

_STYLES = {
    "good": "bold green",
    "bad": "bold red",
    "strong": "bold",
    "quiet": "dim",
    "place": "cyan",
    "added": "green",
    "removed": "red",
    "known": "yellow",
    "verified": "green",
    "consistent": "cyan",
    "unverifiable": "yellow",
    "mismatch": "bold red",
    "error": "bold magenta",
}
_NARROWEST, _USUAL, _WIDEST = 40, 80, 120
_WIDEST_ALIGNED = 14
BLANK = Text()


def text(*parts: Styled) -> Text:
    """Text that wraps. rich reads markup in a plain `str`, so everything drawn goes through here."""
    built = Text(overflow="fold")
    for part in parts:
        words, style = (part, "") if isinstance(part, str) else part
        built.append(inert(words), style)
    return built


def line(*parts: Styled) -> Text:
    """Text that is never broken, such as a path."""
    built = text(*parts)
    built.overflow = "ignore"
    return built


def lines(rows: Iterable[Styled]) -> Text:
    """Many unbroken lines, which are far quicker to draw as one shape."""
    return Text("\n", overflow="ignore").join(map(line, rows))


def indented(shape: RenderableType, by: int = 2) -> RenderableType:
    if isinstance(shape, Text) and shape.cell_len + by <= width():
        shape.pad_left(by)
        return shape
    return Padding(shape, (0, 0, 0, by))


def grid(*columns: Column | str, header: bool = False) -> Table:
    """A table without rules."""
    return Table(*columns, box=None, padding=(0, 2, 0, 0), pad_edge=False, show_header=header)


def long_table(header: Sequence[str], rows: Sequence[Sequence[Text]]) -> Drawing:
    """Indented columns, drawn as lines, since rich takes ten times as long to lay out a table.

    A wide cell moves the rest of its own row. The last cell is never broken, and may get a line to itself.
    """
    all_rows: list[Sequence[Text]] = [[text((name, "strong")) for name in header], *rows]
    widths = [
        max(cell.cell_len for cell in column if cell.cell_len <= _WIDEST_ALIGNED)
        for column in zip(*all_rows, strict=True)
    ]
    room = width() - 2
    for *cells, last in all_rows:
        start = text()
        for cell, cell_width in zip(cells, widths, strict=False):
            start.append(cell).pad_right(max(0, cell_width - cell.cell_len) + 2)
        if start.cell_len + last.cell_len <= room:
            yield indented(start.append(last))
        else:
            yield indented(start)
            yield line("    ").append(last)


def outcome(sentence: str, *, failed: bool) -> Text:
    """The last words of a command."""
    return text((sentence, "bad" if failed else "good"))


def width() -> int:
    """How many columns a report may take."""
    given = os.environ.get("COLUMNS", "")
    if given.isdecimal():
        return max(_NARROWEST, int(given))
    if not sys.stdout.isatty():
        return _USUAL
    columns = os.get_terminal_size().columns or _USUAL
    return max(_NARROWEST, min(columns, _WIDEST))


def console_for(stream: TextIO, *, plain: bool = False) -> Console:
    """A console in our theme. rich's own NO_COLOR would keep bold type, and with it escape codes."""
    return Console(
        file=stream,
        width=width(),
        height=25,  # without a height, rich ignores the width on a dumb terminal
        theme=Theme(_STYLES),
        color_system=None if plain or os.environ.get("NO_COLOR") else "auto",
        markup=False,
        emoji=False,
        highlight=False,
    )


def _drawn(drawing: Drawing, console: Console) -> str:
    with console.capture() as capture:
        console.print(Segments(_segments(drawing, console)), crop=False)
    return "".join(f"{row.rstrip()}\n" for row in capture.get().splitlines())


def _segments(drawing: Drawing, console: Console) -> Iterator[Segment]:
    """Most of a report is single lines, which need none of the time that layout takes."""
    options = console.options
    for shape in drawing:
        if isinstance(shape, Text) and (shape.overflow == "ignore" or shape.cell_len <= options.max_width):
            yield from shape.render(console, end="\n")
        else:
            yield from console.render(shape, options)


def as_text(drawing: Drawing) -> str:
    """Without colour, for a file."""
    return _drawn(drawing, console_for(io.StringIO(), plain=True))


def show(drawing: Drawing, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    with _tolerating_closed_pipe(stream):
        stream.write(_drawn(drawing, console_for(stream)))


def say(sentence: str, stream: TextIO | None = None) -> None:
    show([text(sentence)], stream)


def write_utf8(content: str) -> None:
    """For formats that programs read, whatever the terminal's encoding."""
    with _tolerating_closed_pipe(sys.stdout):
        sys.stdout.buffer.write(content.encode(errors="replace"))


@contextmanager
def _tolerating_closed_pipe(stream: TextIO) -> Iterator[None]:
    """`audit run | head` still ends with the audit's own exit code."""
    try:
        yield
        stream.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
