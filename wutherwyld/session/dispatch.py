"""Tells a command or a panel's name from an answer, and carries it out.

A line is an option if it is a whole label, or two or more words that begin one, and else a command
if it reads as one. A slash always means a command, and is needed when the story asks for words.
"""

from typing import NamedTuple

from wutherwyld import ChoiceError, SaveError
from wutherwyld.session import help, matching, panels, saves
from wutherwyld.session.commands import Command, called, listed, shown_name, taken
from wutherwyld.session.matching import folded
from wutherwyld.session.play import Play
from wutherwyld.session.view import Passage, reported
from wutherwyld.text.sentences import tr

# If one of these also matches an option, the player is asked which they meant.
_DRASTIC = ("undo", "redo", "restore", "restart", "delete", "quit")
_WHILE_ROLLING = ("help", "odds", "saves", "quit")
_BEFORE_PLAY = ("saves", "restore", "delete", "quit")


class Request(NamedTuple):
    """A command with what follows it, or a panel, or else a word that is neither."""

    word: str
    command: Command | None = None
    rest: str = ""
    panel: str | None = None


def find(play: Play, line: str) -> Request | None:
    """What a line asks for, unless it is an answer."""
    slashed = line.startswith("/")
    if play.wants_text and (not slashed or line.startswith("//")):
        return None
    if not slashed and matching.spells_out(play.labels + [o.label for o in play.locked], line):
        return None
    word, rest = [*line.removeprefix("/").split(None, 1), "", ""][:2]
    word = folded(word)
    command = called(word, play.settings.authoring)
    if not (play.begun or play.rolling):
        return Request(word, command, rest) if command and command.name in _BEFORE_PLAY else None
    panel = (panels.by_letter(play.game, taken(play)) | panels.by_name(play.game)).get(word)
    # A story's panel hides a command, so that a new command can never break a story.
    if panel and not rest and not (slashed and command):
        return Request(word, panel=panel)
    if command and (slashed or command.takes or not rest):
        return Request(word, command, rest)
    # Players type `i` out of habit, and do not mean "Ignore him".
    return Request(word) if slashed or (word, rest) == ("i", "") else None


def carry_out(play: Play, request: Request, line: str) -> None:
    labels = [] if line.startswith("/") else play.labels
    rivals = matching.named(labels, line) if len(line) > 1 else []
    name = request.command.name if request.command else ""
    play.show([Passage.of("typed", line)])
    if name in _DRASTIC and rivals:
        which = tr(
            "That could be an option or a command. Type {numbers}, or /{line}.",
            numbers=matching.either(rivals),
            line=line,
        )
        play.show(reported(ChoiceError(which)))
        return
    try:
        _do(play, request)
    except (ChoiceError, SaveError) as error:
        play.show(reported(error))
        # The line may have been meant for an option that has just gone, like "Restore health".
        if labels and not rivals and name != "why" and request.rest.replace(" ", "").isalpha():
            play.show([Passage.of("hint", tr("No option on offer has those words either."))])
    if len(rivals) == 1:
        label, number = labels[rivals[0]], rivals[0] + 1
        play.say(tr('If you meant "{label}", type {number}.', label=label, number=number))


def _do(play: Play, request: Request) -> None:
    if request.panel:
        play.show(panels.shown(play.game, request.panel))
    elif request.word == "i":
        raise ChoiceError(tr("This story has no inventory. Type help for the list of panels."))
    elif request.command is None:
        hint = nearest(play, request.word) or tr("Type help for the list.")
        raise ChoiceError(tr("There is no such command. {hint}", hint=hint))
    elif play.rolling and request.command.name not in _WHILE_ROLLING + ("undo",) * play.begun:
        raise ChoiceError(tr("The dice are in your hand: finish this roll first."))
    else:
        request.command.do(play, request.rest)


def _words(play: Play) -> list[str]:
    return [
        *(shown_name(command.name) for command in listed(play)),
        *panels.by_shown_name(play.game),
    ]


def completions(play: Play, typed: str) -> list[str]:
    """The whole lines that what is typed so far might become."""
    slash = "/" if typed.startswith("/") else ""
    if play.wants_text and not slash:
        return []
    start = folded(typed.removeprefix("/").lstrip())
    word, space, _ = start.partition(" ")
    command = called(word, play.settings.authoring)
    name = command.name if command else ""
    if not space:
        lines = _words(play)
    elif name == "help":
        lines = [f"{word} {title}" for title in help.titles(play.game)]
    elif name in ("save", "restore", "delete"):
        names = [entry.name for entry in play.store.saves()]
        names += [saves.LATEST, saves.PREVIOUS] * (name == "restore")
        lines = [f"{word} {each}" for each in names]
    else:
        lines = [f"{shown_name('odds')} {switch}" for switch in (tr("on"), tr("off"))]
    found = [slash + line for line in lines if folded(line).startswith(start)]
    labels = [] if slash else play.labels
    meant = [labels[n] for n in matching.named(labels, typed)] if start else labels
    return list(dict.fromkeys(meant + found))


def nearest(play: Play, word: str) -> str:
    from difflib import get_close_matches

    near = get_close_matches(folded(word)[:100], _words(play), 1, 0.75)
    return tr("Did you mean the command {name}?", name=near[0]) if near else ""
