"""Starts the `wutherwyld` command."""

import gc
import io
import os
import signal
import sys


def run() -> None:
    # Ctrl-C during the imports would print a traceback. `cli.main` restores Python's handler.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        # The console is UTF-8 already. A pipe or a file gets a code page, which lacks most letters.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8")
    from wutherwyld.cli import main

    try:
        main(prog_name="wutherwyld")
    finally:
        gc.freeze()  # or Python would search all of a story for garbage before it exits


if __name__ == "__main__":
    run()
