"""The prompt: the story scrolls by above a live menu, a line to type on and the status bar.

A menu is rubbed out once it is answered, so what is left to scroll back through is the story.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import has_completions
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.styles import Style

from wutherwyld.player.glyphs import fitted, terminal_encoding
from wutherwyld.player.layout import Layout, Row
from wutherwyld.player.screen import WAKE_SECONDS, Leave, Passage, Question

# Only the terminal's own colours, and only those that read on both light and dark grounds.
# Text of any length keeps the ordinary colour.
_STYLE = Style.from_dict(
    {
        "title": "bold",
        "heading": "bold",
        "rule": "dim",
        "emphasis": "italic",
        "note margin": "ansicyan",
        "note emphasis": "noitalic bold",
        "change": "ansimagenta",
        "question": "bold",
        "asked": "dim",
        "answer": "bold ansicyan",
        "typed": "dim",
        "aside": "italic",
        "hint": "ansired",
        "term": "bold",
        "number": "bold ansicyan",
        "picked": "bold",
        "odds": "dim",
        "caret": "bold ansicyan",
        "advice": "dim",
        "auto-suggestion": "fg:default dim",
        "completion-menu": "fg:default bg:default reverse",
        "completion-menu.completion.current": "fg:default bg:default noreverse bold",
    }
)
_REMEMBERED = 200  # passages: more than any screen holds
_LINES_ADVISED = 3  # after which a player knows how to answer


class Prompt:
    attended = True

    def __init__(self) -> None:
        self.encoding = terminal_encoding()
        self._shown = deque[Passage](maxlen=_REMEMBERED)
        self._question = Question()
        self._printed: Question | None = None  # one that was too tall to be live
        self._unsent = ""
        self._lines_read = 0
        helper = _Helper(lambda text: self._question.completions(text))
        self._session = PromptSession[str](
            self._message,
            placeholder=self._advice,
            completer=helper,
            auto_suggest=helper,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            key_bindings=self._keys(),
            style=_STYLE,
            erase_when_done=True,
            enable_suspend=True,
        )
        self._app = self._session.app
        self._app.renderer.cpr_not_supported_callback = None
        self._app.before_render += self._follow_resize
        self._size = self._app.output.get_size()

    def show(self, shown: Iterable[Passage]) -> None:
        new = list(shown)
        self._print(self._layout().page(new, self._shown[-1].kind if self._shown else None))
        self._shown += new

    def ask(self, question: Question, wake: Callable[[], bool] | None = None) -> str | None:
        self._question = question
        if not self._fits() and self._printed is not question:
            self._printed = question
            self._print([[], *self._layout().menu(question)])
        self._session.bottom_toolbar = self._toolbar if question.status else None
        unsent, self._unsent = self._unsent, ""
        try:
            line = self._session.prompt(default=unsent, pre_run=lambda: self._watch(wake))
        except EOFError:
            raise Leave from None
        except _Woken:
            self._unsent = self._session.default_buffer.text
            return None
        self._lines_read += 1
        return line

    def _watch(self, wake: Callable[[], bool] | None) -> None:
        async def wait(wake: Callable[[], bool]) -> None:
            while not wake():
                await asyncio.sleep(WAKE_SECONDS)
            if not self._app.is_done:
                self._app.exit(exception=_Woken)

        if wake:
            self._app.create_background_task(wait(wake))

    # What is live

    def _message(self) -> StyleAndTextTuples:
        caret = [("caret", fitted("› ", self.encoding))]
        if not self._fits():
            return _joined([[], caret])
        picked = self._question.picks(self._session.default_buffer.text)
        return _joined([[], *self._layout().menu(self._question, picked), [], caret])

    def _advice(self) -> StyleAndTextTuples:
        if self._question.routine:
            return [("class:advice", "Enter for 1")]
        if self._question.offers and self._lines_read < _LINES_ADVISED:
            return [("class:advice", "a number, a few words, or help")]
        return []

    def _toolbar(self) -> StyleAndTextTuples:
        return _joined([[("", " "), *row] for row in self._status()])

    def _status(self) -> list[Row]:
        return self._layout().status(self._question.status)[: self._app.output.get_size().rows // 2]

    def _live_rows(self) -> int:
        return len(self._layout().menu(self._question)) + 3 + len(self._status())

    def _fits(self) -> bool:
        return self._live_rows() <= self._app.output.get_size().rows

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("up", filter=~has_completions)
        @keys.add("down", filter=~has_completions)
        def move(event: KeyPressEvent) -> None:
            buffer, count = event.current_buffer, len(self._question.offers)
            if count:
                step = 1 if event.key_sequence[0].key == "down" else -1
                now = [*self._question.picks(buffer.text), -1 if step > 0 else 0][0]
                buffer.document = Document(str((now + step) % count + 1))

        @keys.add("c-l")
        def redraw(_: KeyPressEvent) -> None:
            self._redraw()

        return keys

    # What has scrolled by

    def _follow_resize(self, app: Application[str]) -> None:
        size, self._size = self._size, app.output.get_size()
        if size.columns != self._size.columns or (size != self._size and not self._fits()):
            self._redraw()

    def _redraw(self) -> None:
        """Fill the screen afresh: terminals rewrap old rows badly, or not at all."""
        output, rows = self._app.output, self._layout().page(self._shown)
        if self._fits():
            rows = rows[max(len(rows) + self._live_rows() - self._size.rows, 0) :]
        else:
            self._printed = self._question
            rows = self._layout().menu(self._question)
        output.cursor_goto(0, 0)
        output.erase_down()
        self._print(rows)
        self._app.renderer.reset()
        self._app.renderer.request_absolute_cursor_position()

    def _layout(self) -> Layout:
        return Layout(self._app.output.get_size().columns, self.encoding)

    def _print(self, rows: list[Row]) -> None:
        if rows:
            self._app.print_text(_joined([*rows, []]), _STYLE)


class _Woken(Exception):
    pass


class _Helper(Completer, AutoSuggest):
    """Tab goes through the ways to finish a line. When there is only one, it shows as you type."""

    def __init__(self, finishes: Callable[[str], Iterable[str]]) -> None:
        self._finishes = lambda text: [fitted(f, terminal_encoding()) for f in finishes(text)]

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        return (Completion(finish, -len(typed)) for finish in self._finishes(typed))

    def get_suggestion(self, _: Buffer, document: Document) -> Suggestion | None:
        typed = document.text
        finishes = self._finishes(typed) if len(typed) > 1 else []
        if len(finishes) == 1 and finishes[0].lower().startswith(typed.lower()):
            return Suggestion(finishes[0][len(typed) :])
        return None


def _joined(rows: list[Row]) -> StyleAndTextTuples:
    stretches: StyleAndTextTuples = []
    for row in rows:
        stretches += [(f"class:{style}", text) for style, text in row]
        stretches.append(("", "\n"))
    return stretches[:-1]
