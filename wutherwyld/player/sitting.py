"""How a sitting begins and ends."""

import os
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.player import answers, author, questions
from wutherwyld.player.dialogue import Dialogue
from wutherwyld.player.folder import AUTOSAVE, Folder, opened, with_past
from wutherwyld.player.journey import Position
from wutherwyld.player.screen import Leave, Offer, Passage, Question, Screen, refusal, reported
from wutherwyld.player.session import Session, Settings
from wutherwyld.player.watch import WAITING, Watcher
from wutherwyld.project.files import Home
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine

_CONTINUING = {"": "1", "y": "1", "yes": "1", "n": "2", "no": "2", "restart": "2"}


def screen_for(plain: bool) -> Screen:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if plain or not terminal or os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        from wutherwyld.player.plain import Plain

        return Plain()
    from wutherwyld.player.prompt import Prompt

    return Prompt()


def play(home: Home, screen: Screen, settings: Settings) -> None:
    """Play until the player leaves. Raises an Error if the story or a save is at fault."""
    session = None
    with closing(screen):
        with suppress(Leave, KeyboardInterrupt):
            session, dialogue = _open(home, screen, settings)
            dialogue.run()
        if session and session.autosave and not session.machine.over:
            if session.autosave.holds is session.machine:
                session.say("Your journey is saved. Play again to pick it up.")


def _open(home: Home, screen: Screen, settings: Settings) -> tuple[Session, Dialogue]:
    watcher = Watcher(home)
    while True:
        try:
            session = Session(watcher.load(), Folder(home), screen, settings)
            dialogue = Dialogue(session, watcher if settings.watch else None)
            _begin(session)
            return session, dialogue
        except StoryError as error:
            if not settings.watch:
                raise
            screen.show(reported(error))
        waiting = Question(WAITING)
        while (line := screen.ask(waiting, watcher.changed)) is not None:
            _leave_if_told(line)
            screen.show(refusal(line, "Until then there is only quit."))


def _begin(session: Session) -> None:
    code, settings = session.code, session.settings
    if settings.load:
        path = _save_called(settings.load, session.folder)
        position = session.rigged(with_past(opened(code, path), path))
    else:
        # What cannot be played is refused before anything is shown.
        author.thing(code, settings.at) if settings.at else story_to_play(code)
        if (unfinished := _continued(session)) is None:
            session.start(partial(_introduce, session))
            return
        position = unfinished
    _introduce(session, position.machine)
    session.resume(position)


def _introduce(session: Session, machine: Machine) -> None:
    more = ", among them print, set and dice" if session.settings.authoring else ""
    session.say(f"Seed {machine.seed}. Type help for the commands{more}.")


def _save_called(name: str, folder: Folder) -> Path:
    if folder.has(name):
        return folder.slot(name)
    if os.path.lexists(name):
        return Path(name)
    there = f" Its saves are: {', '.join(saves)}." if (saves := folder.saves()) else ""
    raise SaveError(f"This story has no save called `{name}`, and there is no such file.{there}")


def _continued(session: Session) -> Position | None:
    """The unfinished journey, if there is one and the player wants it."""
    if not session.autosave or not session.folder.has(AUTOSAVE):
        return None
    path = session.folder.slot(AUTOSAVE)
    try:
        position = opened(session.code, path)
    except SaveError as error:
        session.screen.show([Passage("hint", f"Your last journey cannot be continued. {error}")])
        return None
    if position.machine.over or not _wanted(session.screen, position.machine):
        return None
    session.autosave.holds = position.machine
    return with_past(position, path)


def _wanted(screen: Screen, machine: Machine) -> bool:
    labels = [f"Continue: {questions.whereabouts(machine)}", "Begin a new journey"]

    def picks(line: str) -> list[int]:
        return answers.matching(labels, _CONTINUING.get(line.strip().lower(), line.strip()))

    text, status = "You have an unfinished journey.", questions.status_if_sound(machine)
    question = Question(text, [*map(Offer, labels)], True, status, picks)
    while len(found := picks(line := screen.ask(question) or "")) != 1:
        _leave_if_told(line)
        screen.show(refusal(line, "First type 1 to continue, 2 to begin anew, or quit."))
    return found == [0]


def _leave_if_told(line: str) -> None:
    if line.strip().removeprefix("/").lower() in ("q", "quit", "exit"):
        raise Leave
