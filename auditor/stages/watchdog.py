"""Runs a stage's command, and ends it if the auditor dies.

Otherwise `kill -9` would leave the command writing over the outputs that the next run restores. The auditor
holds the other end of standard input, which closes however the auditor ends.

Usage: watchdog.py END_MARK PYTHONPATH COMMAND...
"""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path


def _kill(child: subprocess.Popen[bytes]) -> None:
    """Ends the command with everything that it started."""
    if sys.platform == "win32":
        child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)


def main(end_mark: str, import_path: str, *command: str) -> int:
    """Returns the command's exit code, as a shell would give it."""
    if import_path:
        os.environ["PYTHONPATH"] = import_path
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    except OSError as error:
        print(f"cannot start {command[0]}: {error.strerror}", file=sys.stderr)
        return 127

    def end_with_auditor() -> None:
        os.read(0, 1)
        _kill(child)

    # A batch system that ends a job signals every process in it.
    signal.signal(signal.SIGTERM, lambda *_: _kill(child))
    threading.Thread(target=end_with_auditor, daemon=True).start()
    code = child.wait()
    if code:
        _kill(child)
        time.sleep(0.02)  # for the last writes of the killed processes
    with suppress(OSError):
        Path(end_mark).touch()
    if code < 0:
        return 128 - code
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
