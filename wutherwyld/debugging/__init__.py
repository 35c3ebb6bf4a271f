"""What an author may do to a game and a player may not. Every front end comes through here.

To start at a thing, to assign and to force dice are moves. Make them with `journeys.moves`, and
they are undone, saved and replayed like any other.
"""

from wutherwyld.debugging.looking import (
    forced_dice,
    hidden_options,
    printed,
    titles,
    why_hidden,
    why_not_ready,
)
from wutherwyld.journeys.moves import Move
from wutherwyld.journeys.steps import Position

__all__ = [
    "assign",
    "force_dice",
    "forced_dice",
    "hidden_options",
    "printed",
    "recorded",
    "start_at",
    "titles",
    "why_hidden",
    "why_not_ready",
]


def start_at(thing: str) -> Move:
    """With no name, the story."""
    return Move("play", thing)


def assign(assignment: str) -> Move:
    return Move("set", assignment)


def force_dice(faces: str) -> Move:
    return Move("force", faces)


def recorded(position: Position, encoding: str) -> str:
    """The game as a `test` block, in characters that the encoding has.

    Raises ChoiceError, with the reason, if no test can play it.
    """
    # The writer needs the parser, which play otherwise does without.
    from wutherwyld.debugging.recording import as_test

    return as_test(position, encoding)
