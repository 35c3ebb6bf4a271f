"""The loop of play: show a view, read a line, and send it to the session."""

import os
import sys
from contextlib import closing, suppress

from wutherwyld import Story, StoryError, load
from wutherwyld.project.files import Home
from wutherwyld.runtime.inside import interface_of
from wutherwyld.session import questions
from wutherwyld.session.play import Settings
from wutherwyld.session.session import Session
from wutherwyld.session.view import refusal, reported
from wutherwyld.terminal.screen import Screen
from wutherwyld.terminal.store import FolderStore
from wutherwyld.terminal.story_folder import story_folder
from wutherwyld.terminal.watch import Watcher
from wutherwyld.text.sentences import interface, tr

# A pipe such as `yes 1` never ends by itself, so it is given up after this many bad lines in a row.
_MOST_REFUSALS = 10_000


def screen_for(plain: bool) -> Screen:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if plain or not terminal or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        from wutherwyld.terminal.plain import Plain

        return Plain()
    from wutherwyld.terminal.prompt import Prompt

    return Prompt()


def play(home: Home, screen: Screen, settings: Settings, language: str | None = None) -> None:
    """Play until the player leaves. Raises an Error if the story or a save is at fault."""
    settings = settings._replace(attended=screen.attended, encoding=screen.encoding)
    watcher = Watcher(home, language) if settings.watch else None
    with closing(screen), suppress(EOFError, KeyboardInterrupt):
        while True:
            try:
                story = watcher.load() if watcher else load(home.path, language=language)
                interface.set(interface_of(story))
                store = FolderStore(story_folder(home, story))
                _run(Session(story, store, settings), screen, watcher)
                return
            except StoryError as error:
                if not watcher:
                    raise
                screen.show(reported(error))
                _wait_for_edit(screen, watcher)


def _run(session: Session, screen: Screen, watcher: Watcher | None) -> None:
    view, refusals = session.open(), 0
    while True:
        refusals = refusals + 1 if view.refused and not screen.attended else 0
        # A pipe may have many answers to spare once the game is over, and is told so only once.
        if refusals < 2 or not (view.question and view.question.over):
            screen.show(view.passages)
        if view.fault:
            raise view.fault
        if view.question is None or refusals > _MOST_REFUSALS:
            return
        try:
            line = screen.ask(view.question, session, watcher.changed if watcher else None)
        except (EOFError, KeyboardInterrupt):
            view = session.close()
            continue
        if line is not None:
            view = session.send(line)
        elif watcher:
            view = session.edited(_reloaded(watcher))


def _reloaded(watcher: Watcher) -> Story | StoryError:
    try:
        story = watcher.load()
    except StoryError as error:
        return error
    interface.set(interface_of(story))
    return story


def _wait_for_edit(screen: Screen, watcher: Watcher) -> None:
    """For a story that cannot even be started. Raises EOFError if the player quits."""
    question = questions.waiting_for_edit()
    while (line := screen.ask(question, None, watcher.changed)) is not None:
        if line.strip().removeprefix("/").lower() in ("q", "quit", "exit"):
            raise EOFError
        screen.show(refusal(line, tr("Until then there is only quit.")))
