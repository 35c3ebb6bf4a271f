"""A save and its history as one text, so that one write keeps both.

The history follows the save as TOML comments, which leaves it a save that `Story.restore` opens.
docs/playing.md describes the format.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wutherwyld import Game
from wutherwyld.session import history, questions
from wutherwyld.session.history import Step
from wutherwyld.session.moves import Position
from wutherwyld.session.store import Stored

_FORMAT = 1
_MARKER = "\n# history "
_DAMAGE = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


class Contents(NamedTuple):
    save: str
    step: Step | None = None
    description: str = ""  # as it was when saved, for a save that no longer opens as it was
    before_edits: Sequence[str] = ()  # the journeys that this one left because of an edit


def described(game: Game) -> str:
    """Where a game is, and its status line."""
    status = [passage.text.strip() for passage in questions.status_if_sound(game)]
    return "  ".join([questions.place(game), *status])


def packed(position: Position, before_edits: Sequence[str] = ()) -> str:
    rows = [f"# {step.as_json}\n" for step in position.step.path()]
    header = {
        "format": _FORMAT,
        "steps": len(rows),
        "description": described(position.game),
        "before_edits": before_edits,
    }
    return f"{position.game.dumps()}{_MARKER}{json.dumps(header)}\n{''.join(rows)}"


def unpacked(stored: Stored) -> Contents:
    """A history that is damaged, or is from a later release, is left out."""
    save, marker, rest = stored.text.rpartition(_MARKER)
    with suppress(*_DAMAGE):
        if marker:
            first, *rows = rest.strip().splitlines()
            header = json.loads(first)
            if header["format"] == _FORMAT and header["steps"] == len(rows):
                step = history.from_json(json.loads(row.removeprefix("#")) for row in rows)
                before_edits = [*map(str, header["before_edits"])]
                return Contents(save, step, str(header["description"]), before_edits)
        elif (old := json.loads(stored.moves))["format"] == 1:
            return Contents(stored.text, history.from_json([*row, None] for row in old["moves"]))
    return Contents(stored.text)
