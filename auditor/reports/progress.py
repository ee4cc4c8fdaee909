"""Shows what the stages are doing: a live line on a terminal, and a line now and then in a log."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self, TextIO

from rich.live import Live
from rich.table import Column
from rich.text import Text

from auditor.reports import console
from auditor.support.wording import duration, inert

_STYLES = {
    "done": "green",
    "fresh": "green",
    "stale": "bold red",
    "accepted": "yellow",
    "saved": "yellow",
    "kept": "cyan",
}
_SECONDS_BETWEEN_LOG_LINES = 30


class StageProgress:
    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream or sys.stdout
        self._live: Live | None = None
        self._last_logged = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def _clear(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def note(self, stage: str, status: str, detail: str) -> None:
        self._clear()
        self._last_logged = 0.0
        text = f"{stage}: {detail}" if detail else stage
        row = console.grid(Column(width=len("would run"), no_wrap=True), Column())
        row.padding = (0, 1, 0, 0)
        row.add_row(console.text((status, _STYLES.get(status, "strong"))), console.text(text))
        console.show([row], self._stream)

    def progress(self, stage: str, seconds: float, last_line: str) -> None:
        text = inert(f"{'':10}{stage}, {duration(seconds)}: {last_line}")
        if self._stream.isatty():
            if self._live is None:
                self._live = Live(
                    console=console.console_for(self._stream), transient=True, auto_refresh=False
                )
                self._live.start()
            self._live.update(Text(text, no_wrap=True, overflow="ellipsis"), refresh=True)
        elif seconds - self._last_logged >= _SECONDS_BETWEEN_LOG_LINES:
            self._last_logged = seconds
            console.show([console.line(text)], self._stream)


@contextmanager
def activity() -> Iterator[Callable[[str], None]]:
    """Gives a function that says what is being done, on a passing line of a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    with Live(console=console.console_for(sys.stderr), transient=True, redirect_stdout=False) as live:
        yield lambda doing: live.update(
            Text(inert(f"{doing}..."), "quiet", no_wrap=True, overflow="ellipsis")
        )
