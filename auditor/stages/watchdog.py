"""Runs a stage's command, and ends it if the auditor dies.

Otherwise `kill -9` would leave the command writing over the outputs that the next run restores. The auditor
holds the other end of standard input, which closes however the auditor ends.
"""

import os
import signal
import subprocess
import sys
import threading


def main(command: list[str]) -> int:
    try:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    except OSError as error:
        print(f"cannot start {command[0]}: {error.strerror}", file=sys.stderr)
        return 127

    def end_with_auditor() -> None:
        os.read(0, 1)
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_auditor, daemon=True).start()
    code = child.wait()
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
