"""The real command in a pseudo-terminal, with a screen that can be read."""

import os
import signal
import sys
import time
from pathlib import Path

import pexpect
import pyte

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # seconds; only a failure ever waits this long
DIM, BLINK = 2, 5


class Screen(pyte.Screen):
    def select_graphic_rendition(self, *attributes, **more):
        # pyte has no dim, so it is kept as blink, which nothing here uses.
        super().select_graphic_rendition(*(BLINK if a == DIM else a for a in attributes), **more)


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, reports_cursor=True, **environment):
        kept = {k: v for k, v in os.environ.items() if k in ("PATH", "HOME", "WUTHERWYLD_HOME")}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "wutherwyld", *map(str, arguments)],
            cwd=ROOT,
            env={**kept, "TERM": "xterm-256color", "LANG": "C.UTF-8", **environment},
            dimensions=(rows, columns),
            # A suite that is started in the background ignores Ctrl-C, and so would its children.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.child.delaybeforesend = None
        self.output, self.rows = b"", [""]
        self.screen = Screen(columns, rows)
        if reports_cursor:
            self.screen.write_process_input = self.child.send
        self._stream = pyte.ByteStream(self.screen)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(self.rows)

    def until(self, wanted):
        """Read until some text is on the screen, or a function of nothing holds."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE
        while not holds():
            alive = self._read() and time.monotonic() < deadline
            assert alive or holds(), f"{wanted!r} never came. The screen:\n{self.text}"

    def keys(self, keys, then):
        self.child.send(keys)
        self.until(then)

    def enter(self, line, then):
        self.keys(f"{line}\r", then)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def exit_status(self):
        self.until(lambda: not self._read())
        return self.child.wait()

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        self._stream.feed(data)
        self.rows = [row.rstrip() for row in self.screen.display]
        return True
