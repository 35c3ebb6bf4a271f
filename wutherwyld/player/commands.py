"""The commands: which lines are commands, and what each one does."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, NamedTuple

from wutherwyld.player import answers, author, questions, topics
from wutherwyld.player.folder import AUTOSAVE, PREVIOUS, opened, with_past
from wutherwyld.player.journey import Move
from wutherwyld.player.own_dice import TakenBack
from wutherwyld.player.screen import Leave, Passage, passages
from wutherwyld.runtime.errors import ChoiceError, SaveError
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax.diagnostics import StoryError

if TYPE_CHECKING:
    from wutherwyld.player.session import Session

_QUICK = "quick"  # the save that is meant when none is named
_SHORT = {
    "l": "look", "u": "undo", "h": "help", "?": "help", "q": "quit", "p": "print",
    "i": "inventory", "m": "map", "b": "board", "exit": "quit", "load": "restore",
}  # fmt: skip


class Command(NamedTuple):
    name: str
    takes: str  # what may follow the name
    about: str
    do: Callable[[Session, str], None]


class Order(NamedTuple):
    """A line that is a command, or a panel's name, or that has a slash and is neither."""

    name: str
    rest: str


def available(session: Session) -> dict[str, Command]:
    commands = _COMMANDS + _AUTHORS if session.settings.authoring else _COMMANDS
    return {command.name: command for command in commands}


def panels(session: Session) -> dict[str, str]:
    """Each panel's name, by the way that it is typed."""
    names = session.code.program.root.panels
    return {folded(name): name for name in names if not name.startswith("_")}


def find(session: Session, line: str, labels: Sequence[str]) -> Order | None:
    slashed, commands = line.startswith("/"), available(session)
    word, rest = [*line.removeprefix("/").split(None, 1), "", ""][:2]
    name = folded(word)
    if name not in panels(session):
        name = _SHORT.get(name, name)
    if slashed:
        return Order(name, rest)
    if answers.claims(labels, line):
        return None
    if name in commands and (commands[name].takes or not rest):
        return Order(name, rest)
    wants_panel = name in panels(session) or (
        name == "inventory" and not answers.named(labels, line)
    )
    return Order(name, "") if wants_panel and not rest else None


def carry_out(session: Session, order: Order, rolling: Machine | None) -> None:
    command = available(session).get(order.name)
    try:
        if command is None:
            _panel(session, order.name, rolling or session.machine)
        elif rolling and command.do is _undo and session.position.begun:
            raise TakenBack
        elif rolling and command.do not in (_help, _quit, _odds, _saves):
            raise ChoiceError("The dice are in your hand: finish this roll first.")
        else:
            command.do(session, order.rest)
    except (ChoiceError, SaveError) as error:
        session.report(error)


def completions(session: Session, typed: str) -> list[str]:
    """The whole lines that what is typed so far might become."""
    slash = "/" if typed.startswith("/") else ""
    start = folded(typed.removeprefix("/").lstrip())
    lines = [*available(session), *panels(session)]
    if " " in start:
        lines = ["odds on", "odds off"]
        lines += [
            f"{word} {name}" for word in ("save", "restore") for name in session.folder.saves()
        ]
        if start.startswith("help "):
            lines = [f"help {title}" for title in topics.titles(session.machine)]
    found = [slash + line for line in lines if folded(line).startswith(start)]
    labels = [] if slash else session.labels
    meant = [labels[n] for n in answers.named(labels, typed)] if start else labels
    return list(dict.fromkeys(meant + found))


def nearest(session: Session, word: str) -> str:
    near = get_close_matches(folded(word), [*available(session), *panels(session)], 1, 0.75)
    return f"Did you mean the command {near[0]}?" if near else ""


def _panel(session: Session, name: str, machine: Machine) -> None:
    if name not in panels(session):
        missing = "This story has no inventory." if name == "inventory" else "No such command."
        raise ChoiceError(f"{missing} {nearest(session, name) or 'Type help for the list.'}")
    shown = passages(machine.panel(panels(session)[name]))
    session.screen.show(shown or [Passage("aside", "There is nothing there yet.")])


def _help(session: Session, subject: str) -> None:
    commands = available(session)
    if not subject:
        session.screen.show(
            topics.overview(commands.values(), list(panels(session)), session.machine)
        )
        return
    name = folded(subject).lstrip("/")
    command = commands.get(_SHORT.get(name, name))
    shown = topics.about(session.machine, subject, exactly=command is not None)
    if command:
        shown.append(topics.entry(command))
    if shown:
        session.screen.show(shown)
    elif name in panels(session):
        _panel(session, name, session.machine)
    else:
        raise ChoiceError(topics.unknown(session.machine, subject))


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
        raise SaveError(f"The game keeps `{name}` for itself. Pick another name.")
    replaced = folder.has(name)
    folder.save(name, session.position)
    session.say(f"Saved as `{name}`{', in place of the old one' if replaced else ''}.")


def _restore(session: Session, name: str) -> None:
    folder, name = session.folder, name or _QUICK
    path = folder.slot(name)
    if not folder.has(name):
        there = f"There is: {', '.join(saves)}." if (saves := folder.saves()) else "There are none."
        raise SaveError(f"There is no save called `{path.stem}`. {there}")
    position = with_past(opened(session.code, path), path)
    session.say(f"Restored `{path.stem}`. Undo takes that back.")
    session.resume(position, same_journey=path.stem == AUTOSAVE)


def _saves(session: Session, _: str) -> None:
    folder, shown = session.folder, []
    for name, made in folder.saves().items():
        try:
            where = questions.whereabouts(opened(session.code, folder.slot(name)).machine)
        except (SaveError, StoryError):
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
    session.ask_again()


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
        raise ChoiceError("Give something to print, as in `print visits(camp_scene)`.")
    try:
        session.screen.show([Passage("line", author.value(session.machine, expression))])
    except StoryError as error:
        session.report(error)


def _set(session: Session, assignment: str) -> None:
    if not assignment:
        raise ChoiceError("Give an assignment, as in `set gold = 2`.")
    try:
        session.make(Move("set", assignment))
    except StoryError as error:
        session.report(error)


def _dice(session: Session, faces: str) -> None:
    session.make(Move("dice", faces))
    forced = ", ".join(map(str, session.machine.script))
    session.say(f"The next dice will show {forced}." if forced else "No dice are forced.")


_COMMANDS = (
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
