"""The prompt: the story scrolls by above a live menu, a line to type on and the status bar.

A menu is rubbed out once it is answered, so what is left to scroll back through is the story.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Window
from prompt_toolkit.renderer import CPR_Support

from wutherwyld.player.completion import Finisher
from wutherwyld.player.glyphs import fitted, terminal_encoding
from wutherwyld.player.layout import Layout, Row
from wutherwyld.player.palette import STYLE, formatted
from wutherwyld.player.screen import WAKE_SECONDS, Leave, Passage, Question
from wutherwyld.player.scroll import Scroll

_MORE: list[Row] = [[], [("more", " More: press Space to read on ")]]
_AROUND_MENU = 3  # rows: a blank one on each side, and the one to type on
_LINES_ADVISED = 3  # after which a player knows how to answer


class _Woken(Exception):
    pass


class _ReadOn(Exception):
    pass


class Prompt:
    attended = True

    def __init__(self) -> None:
        self.encoding = terminal_encoding()
        self._scroll = Scroll()
        self._question = Question()
        self._printed: Question | None = None  # one that was too tall to be live
        self._unsent = ""
        self._pasted = deque[str]()
        self._lines_read = 0
        finisher = Finisher(self._finishes)
        self._session = PromptSession[str](
            self._message,
            placeholder=self._advice,
            completer=finisher,
            auto_suggest=finisher,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            key_bindings=self._keys(),
            style=STYLE,
            erase_when_done=True,
            enable_suspend=True,
        )
        app = self._app = self._session.app
        # The session's own toolbar never shows on a terminal that does not report its cursor.
        bar = Window(
            FormattedTextControl(lambda: formatted(self._status())),
            height=lambda: len(self._status()),
            style="class:status",
        )
        app.layout.container = HSplit([app.layout.container, bar])
        app.renderer.cpr_not_supported_callback = None
        app.before_render += self._follow_resize
        self._size = app.output.get_size()

    def show(self, shown: Iterable[Passage]) -> None:
        self._scroll.add(shown)

    def close(self) -> None:
        self._print(self._scroll.rest(self._layout()))

    def ask(self, question: Question, wake: Callable[[], bool] | None = None) -> str | None:
        self._question = question
        try:
            while not self._pasted:
                self._turn_page()
                self._read(wake)
        except EOFError:
            raise Leave from None
        except _Woken:
            self._unsent = self._session.default_buffer.text
            return None
        finally:
            self.close()
        self._lines_read += 1
        return self._pasted.popleft()

    def _read(self, wake: Callable[[], bool] | None) -> None:
        unsent, self._unsent = self._unsent, ""
        try:
            typed = self._session.prompt(default=unsent, pre_run=lambda: self._watch(wake))
        except _ReadOn:
            return
        finally:
            # Or every prompt would wait a second for a terminal that never reports its cursor.
            if self._app.renderer.cpr_support is CPR_Support.UNKNOWN:
                self._app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED
        self._pasted += typed.splitlines() or [""]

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
        more = _MORE if self._scroll.unread else []
        menu = []
        if self._room() >= 0:
            menu = [[], *self._layout().menu(self._question, self._question.picks(self._typed()))]
        return formatted([*more, *menu, [], [("caret", fitted("› ", self.encoding))]])

    def _advice(self) -> StyleAndTextTuples:
        if self._question.routine:
            return [("class:advice", "Enter for 1")]
        if self._question.offers and self._lines_read < _LINES_ADVISED:
            return [("class:advice", "a number, a few words, or help")]
        return []

    def _status(self) -> list[Row]:
        rows = self._layout().status(self._question.status)[: self._app.output.get_size().rows // 3]
        return [[("", " "), *row] for row in rows]

    def _room(self) -> int:
        """The rows that are left for the story. Below 0, the menu is too tall to be live."""
        rows = self._app.output.get_size().rows
        if len(self._question.offers) > rows:
            return -1
        return rows - len(self._layout().menu(self._question)) - len(self._status()) - _AROUND_MENU

    def _typed(self) -> str:
        return self._session.default_buffer.text

    def _finishes(self, typed: str) -> list[str]:
        return [fitted(line, self.encoding) for line in self._question.completions(typed)]

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        empty = Condition(lambda: not self._typed())
        deciding = Condition(lambda: not self._question.routine)
        paging = Condition(lambda: bool(self._scroll.unread))

        @keys.add(" ", filter=empty)
        @keys.add("pagedown", filter=empty)
        @keys.add("enter", filter=empty & paging & deciding)
        def read_on(event: KeyPressEvent) -> None:
            if paging():
                event.app.exit(exception=_ReadOn)

        @keys.add("up", filter=~has_completions)
        @keys.add("down", filter=~has_completions)
        def move(event: KeyPressEvent) -> None:
            if count := len(self._question.offers):
                step = 1 if event.key_sequence[0].key == "down" else -1
                now = [*self._question.picks(self._typed()), -1 if step > 0 else 0][0]
                event.current_buffer.document = Document(str((now + step) % count + 1))

        @keys.add("c-l")
        def redraw(_: KeyPressEvent) -> None:
            self._redraw()

        return keys

    # What scrolls by

    def _turn_page(self) -> None:
        layout, room = self._layout(), self._room()
        self._size = self._app.output.get_size()
        self._print(self._scroll.page(layout, room, len(_MORE)))
        if room < 0 and self._printed is not self._question:
            self._printed = self._question
            self._print([[], *layout.menu(self._question)])

    def _follow_resize(self, app: Application[str]) -> None:
        size, self._size = self._size, app.output.get_size()
        if size != self._size:
            self._redraw()

    def _redraw(self) -> None:
        """Fill the screen afresh: terminals rewrap old rows badly, or not at all."""
        layout, room = self._layout(), self._room()
        rows = self._scroll.last(layout, room - len(_MORE) * bool(self._scroll.unread))
        if room < 0:
            self._printed = self._question
            rows = [*self._scroll.rest(layout), [], *layout.menu(self._question)]
        self._app.output.cursor_goto(0, 0)
        self._app.output.erase_down()
        self._print(rows)
        self._app.renderer.reset()
        self._app.renderer.request_absolute_cursor_position()

    def _layout(self) -> Layout:
        return Layout(self._app.output.get_size().columns, self.encoding)

    def _print(self, rows: list[Row]) -> None:
        if rows:
            self._app.print_text(formatted([*rows, []]), STYLE)
