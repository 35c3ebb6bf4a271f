"""What can go wrong in play."""

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Error, StoryError


class Fault(Exception):
    """A `PlayError` that does not know its place yet; see `runtime.tracebacks`."""

    def __init__(self, code: Code, message: str, hint: str = "") -> None:
        super().__init__(code, message, hint)
        self.code, self.message, self.hint = code, message, hint


class PlayError(StoryError):
    """A story went wrong in play. Its one diagnostic gives the place, and the chain of calls."""


class ChoiceError(Error):
    """A choice, a seed, a die's face or another argument that the game cannot take."""


class SaveError(Error):
    """A save cannot be written or opened."""
