"""Interactive fiction for dice-driven solo journeys.

The names here are the whole Python API. Every module below this one is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest of this file

__version__ = "0.1.0"
__all__ = [
    "ChoiceError",
    "Diagnostic",
    "Ending",
    "Error",
    "Event",
    "Game",
    "LockedOption",
    "Odds",
    "Option",
    "PlayError",
    "Roll",
    "SaveError",
    "Span",
    "Story",
    "StoryError",
    "Topic",
    "load",
]

if TYPE_CHECKING:
    from wutherwyld.diagnostics.diagnostic import Diagnostic, Error, StoryError
    from wutherwyld.emphasis import Span
    from wutherwyld.loading.stories import load
    from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
    from wutherwyld.runtime.events import Event, LockedOption, Option
    from wutherwyld.runtime.game import Game, Story
    from wutherwyld.runtime.odds import Odds
    from wutherwyld.runtime.own_dice import Roll
    from wutherwyld.runtime.titles import Ending, Topic
else:
    # Fetched on first use: our pytest plugin is imported by every pytest run in an environment,
    # and should not bring a parser with it.
    def __getattr__(name):
        if name in __all__:
            for module in (
                "emphasis",
                "diagnostics.diagnostic",
                "runtime.errors",
                "runtime.game",
                "loading.stories",
            ):
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    globals()[name] = found
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
