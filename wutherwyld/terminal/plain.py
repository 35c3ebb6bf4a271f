"""The plain player: lines of text, only ever added to, for pipes and screen readers."""

import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

from wutherwyld.session.session import Session
from wutherwyld.session.view import Passage, Question
from wutherwyld.terminal.characters import terminal_encoding
from wutherwyld.terminal.layout import Layout, Row, row_text
from wutherwyld.terminal.screen import WAKE_SECONDS, goes_on
from wutherwyld.text.sentences import tr

_LONGEST_LINE = 100_000


class Plain:
    def __init__(self) -> None:
        self.attended = sys.stdin is not None and sys.stdin.isatty()
        self.encoding = terminal_encoding()
        self._last: str | None = None
        self._question: Question | None = None
        self._begun = ""  # the paragraphs so far of an answer
        self._status: Sequence[Passage] = ()
        self._coming: SimpleQueue[bytes] | None = None  # a line that a thread is waiting for

    def show(self, shown: Iterable[Passage]) -> None:
        # The question is there already, and so is whatever a person has typed.
        there = ("asked", "typed") if self.attended else ("asked",)
        if new := [passage for passage in shown if passage.kind not in there]:
            self._write(self._layout().page(new, self._last))
            self._last = new[-1].kind

    def ask(
        self, question: Question, session: Session | None, wake: Callable[[], bool] | None
    ) -> str | None:
        if question is not self._question:
            self._question = question
            self._begun *= question.default is not None
            self._show_question(question)
        while (line := self._line(question, wake)) is not None:
            typed, self._begun = self._begun + line, ""
            if question.default is None or not goes_on(typed):
                return typed
            self._begun = typed[:-1] + "\n"
        return None

    def _line(self, question: Question, wake: Callable[[], bool] | None) -> str | None:
        if self.attended:
            default = f"{tr('Enter for 1')} " if question.routine else ""
            print(f"\n{default}> ", end="", flush=True)
            self._last = None
        line = None
        try:
            line = self._read(wake)
        finally:
            if self.attended and not line:
                print()
        if line is None:
            return None
        if not (line or self._begun):
            raise EOFError
        return line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff").rstrip("\r\n")

    def close(self) -> None:
        pass

    def _show_question(self, question: Question) -> None:
        layout = self._layout()
        if question.status != self._status:
            self._status = question.status
            if question.status:
                self._write([[], *layout.status(question.status)])
        if question.draft:
            draft = tr("You had written this, and /redo gives it again:")
            draft = draft if question.has_undo else tr("You had written this:")
            shown = [Passage.of("aside", draft), Passage.of("written", question.draft)]
            self._write([[], *layout.page(shown)])
        self._write([[], *layout.menu(question)])
        self._last = "prose"

    def _read(self, wake: Callable[[], bool] | None) -> bytes | None:
        if self._coming is None:
            if wake is None:
                return _next_line()
            coming = self._coming = SimpleQueue()
            Thread(target=lambda: coming.put(_next_line()), daemon=True).start()
        while not (wake and wake()):
            try:
                line = self._coming.get(timeout=WAKE_SECONDS)
            except Empty:
                continue
            if wake and wake():  # the edit came first, so the line waits for it
                self._coming.put(line)
                break
            self._coming = None
            return line
        return None

    def _layout(self) -> Layout:
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        return Layout(columns, self.encoding, plain=True)

    def _write(self, rows: list[Row]) -> None:
        print("\n".join(row_text(row).rstrip() for row in rows), flush=True)


def _next_line() -> bytes:
    """A line with its newline, or nothing once the input has ended."""
    if sys.stdin is None:
        return b""
    # Unbuffered, since Python cannot exit while a waiting thread holds the buffer's lock.
    source: BinaryIO = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    try:
        return source.readline(_LONGEST_LINE)
    except OSError:
        return b""
