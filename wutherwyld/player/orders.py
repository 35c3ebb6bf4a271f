"""Tells a command or a panel's name from an answer, and carries it out.

A slash always means a command, and a number an option. Without either, a whole label is that
option, and so are two or more words that begin one. Any other line that reads as a command is
one; but if it would also move the game or end it, and an option begins so, the player is asked.
"""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from wutherwyld.player import answers, topics
from wutherwyld.player.commands import SHORT, Command, available, panels, show_panel
from wutherwyld.player.own_dice import TakenBack
from wutherwyld.player.screen import Passage, reported
from wutherwyld.player.session import Session
from wutherwyld.runtime.errors import ChoiceError, SaveError
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.machine import Machine

_SHORT_PANELS = {"i": ("inventory",), "m": ("map", "board"), "b": ("board",)}
_DRASTIC = ("undo", "restore", "restart", "quit")
_WHILE_ROLLING = ("help", "odds", "saves", "quit")


class Order(NamedTuple):
    name: str  # a panel's, or an unknown one, if there is no command
    command: Command | None = None
    rest: str = ""


def find(session: Session, line: str, labels: Sequence[str]) -> Order | None:
    slashed = line.startswith("/")
    if not slashed and answers.claims(labels, line):
        return None
    word, rest = [*line.removeprefix("/").split(None, 1), "", ""][:2]
    name, known = folded(word), panels(session)
    command = available(session).get(SHORT.get(name, name))
    panel = next((p for p in (name, *_SHORT_PANELS.get(name, ())) if p in known), None)
    # A story's panel hides a command, so that a new command can never break a story.
    if panel and not rest and not (slashed and command):
        return Order(panel)
    if command and (slashed or command.takes or not rest):
        return Order(command.name, command, rest)
    if not rest and (name == "i" or (name == "inventory" and not answers.named(labels, name))):
        return Order("inventory")
    return Order(name) if slashed else None


def obey(session: Session, line: str, rolling: Machine | None = None) -> bool:
    """Carry out a line if it is a command. `rolling` is the game, if it is waiting for dice."""
    labels = [] if rolling else session.labels
    order = find(session, line, labels)
    if order is None:
        return False
    session.screen.show([Passage("typed", line)])
    rivals = [] if len(line) == 1 or line.startswith("/") else answers.named(labels, line)
    position = session.position
    try:
        if order.name in _DRASTIC and any(answers.begins(labels[n], line) for n in rivals):
            either = answers.either(rivals)
            raise ChoiceError(f"That could be an option or a command. Type {either}, or /{line}.")
        _carry_out(session, order, rolling)
    except (ChoiceError, SaveError) as error:
        session.screen.show(reported(error))
    else:
        if len(rivals) == 1 and session.position is position:
            session.say(f'If you meant "{labels[rivals[0]]}", type {rivals[0] + 1}.')
    return True


def _carry_out(session: Session, order: Order, rolling: Machine | None) -> None:
    if order.command is None:
        if order.name not in panels(session):
            missing = "This story has no inventory." if order.name == "inventory" else ""
            hint = nearest(session, order.name) or "Type help for the list."
            raise ChoiceError(f"{missing or 'There is no such command.'} {hint}")
        show_panel(session, order.name, rolling or session.machine)
    elif rolling and order.name == "undo" and session.position.begun:
        raise TakenBack
    elif rolling and order.name not in _WHILE_ROLLING:
        raise ChoiceError("The dice are in your hand: finish this roll first.")
    else:
        order.command.do(session, order.rest)


def completions(session: Session, typed: str) -> list[str]:
    """The whole lines that what is typed so far might become."""
    slash = "/" if typed.startswith("/") else ""
    start = folded(typed.removeprefix("/").lstrip())
    word, space, _ = start.partition(" ")
    if not space:
        lines = [*available(session), *panels(session)]
    elif word == "help":
        lines = [f"help {title}" for title in topics.titles(session.machine)]
    elif word in ("save", "restore"):
        lines = [f"{word} {name}" for name in session.folder.saves()]
    else:
        lines = ["odds on", "odds off"]
    found = [slash + line for line in lines if folded(line).startswith(start)]
    labels = [] if slash else session.labels
    meant = [labels[n] for n in answers.named(labels, typed)] if start else labels
    return list(dict.fromkeys(meant + found))


def nearest(session: Session, word: str) -> str:
    near = get_close_matches(folded(word)[:100], [*available(session), *panels(session)], 1, 0.75)
    return f"Did you mean the command {near[0]}?" if near else ""
