"""The prompt: the story scrolls by above a menu, a line to type on and the status bar.

A menu is erased once it is answered, so what is left to scroll back through is the story.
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

from wutherwyld.session.session import Session
from wutherwyld.session.view import Passage, Question
from wutherwyld.terminal.characters import fitted, terminal_encoding
from wutherwyld.terminal.completion import LineCompleter
from wutherwyld.terminal.layout import Layout, Row
from wutherwyld.terminal.pager import Pager
from wutherwyld.terminal.screen import WAKE_SECONDS, goes_on
from wutherwyld.terminal.styles import STYLE, formatted
from wutherwyld.text.sentences import tr

_AROUND_MENU = 3  # rows: a blank one on each side, and the one to type on
_LINES_ADVISED = 3  # after which a player knows how to answer


class _StoryEdited(Exception):
    pass


class _NextPage(Exception):
    pass


class Prompt:
    attended = True

    def __init__(self) -> None:
        self.encoding = terminal_encoding()
        self._pager = Pager()
        self._question = Question()
        self._session: Session | None = None
        self._printed: Question | None = None  # one that was too tall to redraw
        self._unsent = ""
        self._picked: dict[str, list[int]] = {}
        self._pasted = deque[str]()
        self._lines_read = 0
        completer = LineCompleter(self._completions)
        self._prompt = PromptSession[str](
            self._message,
            placeholder=self._advice,
            completer=completer,
            auto_suggest=completer,
            complete_while_typing=False,
            reserve_space_for_menu=0,
            key_bindings=self._keys(),
            style=STYLE,
            erase_when_done=True,
            enable_suspend=True,
        )
        app = self._app = self._prompt.app
        # PromptSession's own toolbar never shows on a terminal that does not report its cursor.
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
        self._pager.add(shown)

    def close(self) -> None:
        self._print(self._pager.rest(self._layout()))

    def ask(
        self, question: Question, session: Session | None, wake: Callable[[], bool] | None
    ) -> str | None:
        if question is not self._question:
            self._unsent = self._unsent or question.draft
        self._question, self._session, self._picked = question, session, {}
        try:
            while not self._pasted:
                self._turn_page()
                self._read(wake)
        except _StoryEdited:
            self._unsent = self._prompt.default_buffer.text
            return None
        finally:
            self.close()
        self._lines_read += 1
        return self._pasted.popleft()

    def _read(self, wake: Callable[[], bool] | None) -> None:
        unsent, self._unsent = self._unsent, ""
        try:
            typed = self._prompt.prompt(default=unsent, pre_run=lambda: self._watch(wake))
        except _NextPage:
            return
        finally:
            # Or every prompt would wait a second for a terminal that never reports its cursor.
            if self._app.renderer.cpr_support is CPR_Support.UNKNOWN:
                self._app.renderer.cpr_support = CPR_Support.NOT_SUPPORTED
        # Pasted lines are answers in turn, but paragraphs of the player's own words are one.
        is_own_words = self._question.default is not None and not typed.startswith("/")
        self._pasted += [typed] if is_own_words else typed.splitlines() or [""]

    def _watch(self, wake: Callable[[], bool] | None) -> None:
        async def wait(wake: Callable[[], bool]) -> None:
            while not wake():
                await asyncio.sleep(WAKE_SECONDS)
            if not self._app.is_done:
                self._app.exit(exception=_StoryEdited)

        if wake:
            self._app.create_background_task(wait(wake))

    # What is redrawn as the player types

    def _message(self) -> StyleAndTextTuples:
        rows: list[Row] = []
        if self._pager.unread:  # options mean little before the text that leads to them
            rows = [[], [("more", " " + tr("More: press Space to read on") + " ")]]
        elif self._room() >= 0:
            rows = [[], *self._layout().menu(self._question, self._picks())]
        return formatted([*rows, [], [("caret", fitted("› ", self.encoding))]])

    def _advice(self) -> StyleAndTextTuples:
        if self._pager.unread:
            return []
        if self._question.default is not None:
            return [
                (
                    "class:advice",
                    fitted(tr("For a new paragraph, end a line with \\"), self.encoding),
                )
            ]
        if self._question.routine:
            return [("class:advice", tr("Enter for 1"))]
        if self._question.offers and self._lines_read < _LINES_ADVISED:
            return [("class:advice", tr("a number, a few words, or help"))]
        return []

    def _status(self) -> list[Row]:
        rows = self._layout().status(self._question.status)[: self._app.output.get_size().rows // 3]
        return [[("", " "), *row] for row in rows]

    def _room(self) -> int:
        """The rows that are left for the story. Below 0, the menu is too tall to redraw."""
        rows = self._app.output.get_size().rows
        if len(self._question.offers) > rows:
            return -1
        return rows - len(self._layout().menu(self._question)) - len(self._status()) - _AROUND_MENU

    def _room_on_page(self) -> int:
        """The same, when a one-row "More" stands in for the menu."""
        return self._app.output.get_size().rows - 1 - len(self._status()) - _AROUND_MENU

    def _typed(self) -> str:
        return self._prompt.default_buffer.text

    def _before_cursor(self) -> str:
        return self._prompt.default_buffer.document.text_before_cursor

    def _completions(self, typed: str) -> list[str]:
        lines = self._session.completions(typed) if self._session else []
        return [fitted(line, self.encoding) for line in lines]

    def _picks(self) -> list[int]:
        # Kept, since a long line is asked about once for each row that it fills.
        typed = self._typed()
        if typed not in self._picked:
            self._picked = {typed: self._session.picks(typed) if self._session else []}
        return self._picked[typed]

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        empty = Condition(lambda: not self._typed())
        paging = Condition(lambda: bool(self._pager.unread))
        at_menu = Condition(lambda: bool(self._question.offers))

        @keys.add(" ", filter=empty)
        @keys.add("pagedown", filter=empty)
        @keys.add("enter", filter=empty & paging)
        def read_on(event: KeyPressEvent) -> None:
            if paging():
                event.app.exit(exception=_NextPage)

        # With no menu they recall earlier lines, such as an answer that was too long.
        @keys.add("up", filter=at_menu & ~has_completions)
        @keys.add("down", filter=at_menu & ~has_completions)
        def move(event: KeyPressEvent) -> None:
            if not paging():
                offers = self._question.offers
                step = 1 if event.key_sequence[0].key == "down" else -1
                now = [*self._picks(), -1 if step > 0 else 0][0]
                event.current_buffer.document = Document(offers[(now + step) % len(offers)].key)

        # Or a second /undo would become the end of the answer that the first brought back.
        @keys.add("/", filter=Condition(lambda: self._typed() == self._question.draft))
        def begin_command(event: KeyPressEvent) -> None:
            event.current_buffer.document = Document("/")

        writing = Condition(lambda: self._question.default is not None)

        @keys.add("escape", "enter", filter=writing)
        @keys.add("enter", filter=writing & Condition(lambda: goes_on(self._before_cursor())))
        def new_paragraph(event: KeyPressEvent) -> None:
            event.current_buffer.delete_before_cursor(goes_on(self._before_cursor()))
            event.current_buffer.insert_text("\n\n")

        @keys.add("c-l")
        def redraw(_: KeyPressEvent) -> None:
            self._redraw()

        return keys

    # What scrolls by

    def _turn_page(self) -> None:
        layout, room = self._layout(), self._room()
        self._size = self._app.output.get_size()
        self._print(self._pager.page(layout, room, self._room_on_page()))
        if room < 0 and not self._pager.unread and self._printed is not self._question:
            self._printed = self._question
            self._print([[], *layout.menu(self._question)])

    def _follow_resize(self, app: Application[str]) -> None:
        size, self._size = self._size, app.output.get_size()
        if size != self._size:
            self._redraw()

    def _redraw(self) -> None:
        """Fill the screen afresh: terminals rewrap old rows badly, or not at all."""
        layout, room = self._layout(), self._room()
        rows = self._pager.last(layout, self._room_on_page() if self._pager.unread else room)
        if room < 0 and not self._pager.unread:
            self._printed = self._question
            rows = [*self._pager.rest(layout), [], *layout.menu(self._question)]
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
