"""Interactive fiction for dice-driven solo journeys.

The names here are the whole Python API. Every module below this one is private.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest of this file

__version__ = "0.3.0"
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
    "Rolled",
    "SaveError",
    "Span",
    "Story",
    "StoryError",
    "TitlePage",
    "Topic",
    "load",
]

if TYPE_CHECKING:
    from wutherwyld.diagnostics.diagnostic import Diagnostic, Error, StoryError
    from wutherwyld.loading.stories import load
    from wutherwyld.runtime.dice import Rolled
    from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
    from wutherwyld.runtime.events import Event, LockedOption, Option
    from wutherwyld.runtime.game import Game, Story
    from wutherwyld.runtime.odds import Odds
    from wutherwyld.runtime.own_dice import Roll
    from wutherwyld.runtime.titles import Ending, TitlePage, Topic
    from wutherwyld.text.emphasis import Span
else:
    _MODULES = {
        "diagnostics.diagnostic": ("Diagnostic", "Error", "StoryError"),
        "text.emphasis": ("Span",),
        "loading.stories": ("load",),
        "runtime.dice": ("Rolled",),
        "runtime.errors": ("ChoiceError", "PlayError", "SaveError"),
        "runtime.events": ("Event", "LockedOption", "Option"),
        "runtime.game": ("Game", "Story"),
        "runtime.odds": ("Odds",),
        "runtime.own_dice": ("Roll",),
        "runtime.titles": ("Ending", "TitlePage", "Topic"),
    }

    # Imported on first use, because every pytest run in an environment imports our plugin.
    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__
