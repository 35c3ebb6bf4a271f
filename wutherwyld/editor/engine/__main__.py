"""Answers requests, a line each, on the standard streams. The argument is the story's path."""

import signal
import sys

from wutherwyld.editor.engine.requests import Engine

signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C
engine = Engine(sys.argv[1], lambda message: print(message, flush=True))
for line in sys.stdin.buffer:
    engine.receive(line.decode())
