"""How a sitting begins and ends."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from wutherwyld.player import answers, author, questions
from wutherwyld.player.folder import AUTOSAVE, Folder, opened, with_past
from wutherwyld.player.journey import Move, Position
from wutherwyld.player.screen import Leave, Offer, Passage, Question, Screen
from wutherwyld.player.session import WAITING, Session, Settings, reported
from wutherwyld.player.watch import Watcher
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax.diagnostics import StoryError
from wutherwyld.syntax.files import Home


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
    with suppress(Leave, KeyboardInterrupt):
        session = _open(home, screen, settings)
        session.run()
    if session and session.autosave and session.autosave.ours and not session.machine.over:
        if not session.autosave.failing:
            session.say("Your journey is saved. Play again to pick it up.")


def _open(home: Home, screen: Screen, settings: Settings) -> Session:
    watcher = Watcher(home)
    while True:
        try:
            session = Session(watcher.load(), Folder(home), screen, settings, watcher)
            _begin(session)
            return session
        except StoryError as error:
            if not settings.watch or error.diagnostics[0].file == "<expression>":
                raise
            screen.show(reported(error))
        waiting = Question(WAITING)
        while (line := screen.ask(waiting, watcher.changed)) is not None:
            if line.strip().lstrip("/").lower() in ("q", "quit"):
                raise Leave
            screen.show([Passage("hint", "Until then there is only quit.")])


def _begin(session: Session) -> None:
    code, settings = session.code, session.settings
    if settings.at:
        author.thing(code, settings.at)  # refused before anything is shown
    if settings.load:
        path = _save_called(settings.load, session.folder)
        position = with_past(opened(code, path), path)
        for assignment in settings.assignments:
            position = position.after(Move("set", assignment))
        _introduce(session, position.machine)
        session.resume(position, same_journey=path == session.folder.slot(AUTOSAVE))
    elif (unfinished := _unfinished(session)) and _wanted(session, unfinished.machine):
        _introduce(session, unfinished.machine)
        session.resume(with_past(unfinished, session.folder.slot(AUTOSAVE)), same_journey=True)
    else:
        session.start(lambda machine: _introduce(session, machine))


def _introduce(session: Session, machine: Machine) -> None:
    more = " You can also print, set and force dice." if session.settings.authoring else ""
    session.say(f"Seed {machine.seed}. Type help for the commands.{more}")


def _save_called(name: str, folder: Folder) -> Path:
    if folder.has(name):
        return folder.slot(name)
    if os.path.lexists(name):
        return Path(name)
    there = f" Its saves are: {', '.join(saves)}." if (saves := folder.saves()) else ""
    raise SaveError(f"This story has no save called `{name}`, and there is no such file.{there}")


def _unfinished(session: Session) -> Position | None:
    if not session.autosave or not session.folder.has(AUTOSAVE):
        return None
    try:
        position = opened(session.code, session.folder.slot(AUTOSAVE))
    except SaveError as error:
        session.screen.show([Passage("hint", f"Your last journey cannot be continued. {error}")])
        return None
    return None if position.machine.over else position


def _wanted(session: Session, machine: Machine) -> bool:
    """Offer to continue a journey."""
    labels = [f"Continue: {questions.whereabouts(machine)}", "Begin a new journey"]

    def picks(line: str) -> list[int]:
        line = line.strip().lower()
        short = {"": "1", "y": "1", "yes": "1", "n": "2", "no": "2", "restart": "2"}
        return answers.matching(labels, short.get(line, line))

    text = "You have an unfinished journey."
    question = Question(text, [*map(Offer, labels)], True, questions.status(machine), picks)
    while len(found := picks(line := session.read(question))) != 1:
        if line.lstrip("/").lower() in ("q", "quit"):
            raise Leave
        session.refuse(line, "First type 1 to continue, or 2 to begin again, or quit.")
    return found == [0]
