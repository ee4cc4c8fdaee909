"""The `audit` process: its settings, its signals, and the one place that exits."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from types import ModuleType

from auditor.support.outcomes import ExitCode

_INTERRUPTED = 130


def _skip_pydantic_plugins() -> None:
    """Finding them takes a tenth of a small run, and pydantic's own switch still imports the machinery."""
    loader = ModuleType("pydantic.plugin._loader")
    loader.get_plugins = tuple  # type: ignore[attr-defined]
    sys.modules.setdefault(loader.__name__, loader)


def _stop_cleanly_on_signals() -> None:
    """`kill` and a closed terminal act like Ctrl-C, unless `nohup` said to ignore them."""
    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]

    def stop(*_: object) -> None:
        # A closed terminal sends its signal twice, and the second must not cut the tidying short.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        raise KeyboardInterrupt

    for number in numbers:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def entry_point() -> None:
    """`main`, with the settings that suit a short process of its own."""
    gc.disable()  # what is loaded lives until the end, so collecting only costs time
    _skip_pydantic_plugins()
    _stop_cleanly_on_signals()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from auditor.cli.main import main  # only now, so that loading it is not slowed by collections

        code = main()
    except KeyboardInterrupt:
        with suppress(OSError):  # the terminal may be gone
            print("Interrupted.", file=sys.stderr)
        code = _INTERRUPTED
    except Exception:
        # Python's own exit code, 1, would read as a mismatch.
        sys.excepthook(*sys.exc_info())
        code = ExitCode.ERROR
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)  # freeing a large audit object by object would only keep the user waiting
