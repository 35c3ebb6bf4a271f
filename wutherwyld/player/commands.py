"""What each command does. One that cannot be done raises ChoiceError or SaveError."""

import time
from collections.abc import Callable
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.player import answers, author, questions, topics
from wutherwyld.player.folder import AUTOSAVE, PREVIOUS, opened, with_past
from wutherwyld.player.journey import Move
from wutherwyld.player.screen import Leave, Passage, passages, reported
from wutherwyld.player.session import Session
from wutherwyld.player.watch import WAITING
from wutherwyld.runtime.errors import ChoiceError, SaveError
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.machine import Machine

SHORT = {
    "l": "look", "u": "undo", "h": "help", "?": "help", "q": "quit", "p": "print", "exit": "quit",
}  # fmt: skip
_QUICK = "quick"  # the save that is meant when none is named


class Command(NamedTuple):
    name: str
    takes: str  # what may follow the name
    about: str
    do: Callable[[Session, str], None]

    @property
    def entry(self) -> Passage:
        return Passage("entry", f"{self.name} {self.takes}".rstrip() + f"\t{self.about}")


def available(session: Session) -> dict[str, Command]:
    commands = _PLAYERS + _AUTHORS if session.settings.authoring else _PLAYERS
    return {command.name: command for command in commands}


def panels(session: Session) -> dict[str, str]:
    """Each panel's name, by the way that it is typed."""
    names = session.code.program.root.panels
    return {folded(name): name for name in names if not name.startswith("_")}


def show_panel(session: Session, name: str, machine: Machine) -> None:
    shown = passages(machine.panel(panels(session)[name]))
    session.screen.show(shown or [Passage("aside", "There is nothing there yet.")])


def _help(session: Session, subject: str) -> None:
    commands, machine = available(session), session.machine
    if not subject:
        entries = [command.entry for command in commands.values()]
        session.screen.show(topics.overview(entries, list(panels(session)), machine))
        return
    name = folded(subject).removeprefix("/")
    command = commands.get(SHORT.get(name, name))
    shown = topics.titled(machine, subject, exactly=command is not None)
    if command:
        shown.append(command.entry)
    if not shown and name in panels(session):
        show_panel(session, name, machine)
    else:
        session.screen.show(shown or topics.mentioning(machine, subject))


def _look(session: Session, _: str) -> None:
    session.look()


def _undo(session: Session, count: str) -> None:
    steps = answers.number_in(count or "1")
    if not steps:
        raise ChoiceError("Type undo, or a number of steps, as in undo 3.")
    if not (steps := session.undo(steps)):
        raise ChoiceError("There is nothing to undo.")
    session.say("Undone." if steps == 1 else f"Undone: {steps} steps.")
    session.look()


def _save(session: Session, name: str) -> None:
    folder, name = session.folder, name or _QUICK
    name = folder.slot(name).stem
    if name in (AUTOSAVE, PREVIOUS):
        raise SaveError(f"The game keeps “{name}” for itself. Pick another name.")
    replaced = folder.has(name)
    folder.save(name, session.position)
    session.say(f"Saved as “{name}”{', in place of the old one' if replaced else ''}.")


def _restore(session: Session, name: str) -> None:
    folder, name = session.folder, name or _QUICK
    path = folder.slot(name)
    if not folder.has(name):
        there = f"You have: {', '.join(saves)}." if (saves := folder.saves()) else "There are none."
        raise SaveError(f"There is no save called “{path.stem}”. {there}")
    position = with_past(opened(session.code, path), path)
    session.say(f"Restored “{path.stem}”. Undo takes that back.")
    session.resume(position)


def _saves(session: Session, _: str) -> None:
    folder, shown = session.folder, []
    for name, made in folder.saves().items():
        try:
            where = questions.whereabouts(opened(session.code, folder.slot(name)).machine)
        except SaveError:
            where = "cannot be opened"
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(made))
        shown.append(Passage("entry", f"{name}\t{when}  {where}"))
    closing = f"They are in {folder.slot(_QUICK).parent}" if shown else "There are no saves yet."
    session.screen.show([*shown, Passage("aside", closing)])


def _restart(session: Session, _: str) -> None:
    session.start(lambda m: session.say(f"A new game, with seed {m.seed}. Undo takes that back."))


def _odds(session: Session, setting: str) -> None:
    if setting.lower() not in ("", "on", "off"):
        raise ChoiceError("Type odds on, or odds off.")
    session.shows_odds = setting.lower() == "on" if setting else not session.shows_odds
    session.say(f"Odds are {'on' if session.shows_odds else 'off'}.")
    session.stale = True


def _seed(session: Session, _: str) -> None:
    seed = session.machine.seed
    session.say(f"The seed is {seed}. With --seed {seed}, the same choices give the same game.")


def _transcript(session: Session, file: str) -> None:
    from wutherwyld.player.keepsakes import write_transcript

    write_transcript(session, file)


def _record(session: Session, file: str) -> None:
    from wutherwyld.player.keepsakes import write_record

    write_record(session, file)


def _quit(_session: Session, _: str) -> None:
    raise Leave


def _print(session: Session, expression: str) -> None:
    if not expression:
        raise ChoiceError("Give something to print, as in `print gold + 1`.")
    try:
        session.screen.show([Passage("line", author.value(session.machine, expression))])
    except StoryError as error:
        session.screen.show(reported(error))


def _set(session: Session, assignment: str) -> None:
    if not assignment:
        raise ChoiceError("Give an assignment, as in `set gold = 2`.")
    try:
        _rig(session, Move("set", assignment))
    except StoryError as error:
        session.screen.show(reported(error))


def _dice(session: Session, faces: str) -> None:
    _rig(session, Move("dice", faces))
    forced = ", ".join(map(str, session.machine.script))
    session.say(f"The next dice will show {forced}." if forced else "No dice are forced.")


def _rig(session: Session, move: Move) -> None:
    if session.held_up:
        raise ChoiceError(WAITING)
    if session.machine.over and move.verb == "set":
        raise ChoiceError("The story is over: undo or restart first.")
    session.make(move)


_PLAYERS = (
    Command("look", "", "Show the question again. Also l.", _look),
    Command("undo", "[N]", "Take back a choice, a restore or a restart. Also u.", _undo),
    Command("save", "[NAME]", "Keep this moment.", _save),
    Command("restore", "[NAME]", "Go back to a save.", _restore),
    Command("saves", "", "List this story's saves.", _saves),
    Command("restart", "", "Begin again.", _restart),
    Command("odds", "on|off", "Show or hide the chances beside options.", _odds),
    Command("seed", "", "Show the number that replays these dice.", _seed),
    Command("transcript", "[FILE]", "Write the journey as a Markdown journal.", _transcript),
    Command("record", "[FILE]", "Show this game as a test block.", _record),
    Command("help", "[TOPIC]", "Explain a rule. Also h or ?.", _help),
    Command("quit", "", "Leave. Also q, Ctrl-C or Ctrl-D.", _quit),
)
_AUTHORS = (
    Command("print", "EXPR", "Show any expression's value. Also p.", _print),
    Command("set", "X = Y", "Make an assignment.", _set),
    Command("dice", "3 4", "Force the next dice.", _dice),
)
