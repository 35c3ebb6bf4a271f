"""Interactive fiction for dice-driven solo journeys.

The names here are the whole Python API. Every module below this one is private.
"""

from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
from wutherwyld.runtime.events import Event, Option
from wutherwyld.runtime.game import Game, Story, load
from wutherwyld.runtime.odds import Odds
from wutherwyld.syntax.diagnostics import Diagnostic, Error, StoryError

__all__ = [
    "ChoiceError",
    "Diagnostic",
    "Error",
    "Event",
    "Game",
    "Odds",
    "Option",
    "PlayError",
    "SaveError",
    "Story",
    "StoryError",
    "load",
]
