"""What can go wrong in play."""

from typing import NamedTuple

from wutherwyld.compiled.story import Role
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.diagnostics.source import SourceRange


class Fault(Exception):
    """A `PlayError` that does not know its place yet; see `runtime.tracebacks`."""

    def __init__(self, code: Code, message: str, hint: str = "") -> None:
        super().__init__(code, message, hint)
        self.code, self.message, self.hint = code, message, hint


class CallPlace(NamedTuple):
    """One link in a chain of calls: a routine, and how far it had got."""

    label: str
    role: Role
    span: SourceRange


class PlayError(StoryError):
    """A story went wrong in play. Its one diagnostic gives the place, and the chain of calls."""

    # What the diagnostic's hint was made from. The calls are innermost first.
    _advice: str | None = None
    _calls: tuple[CallPlace, ...] = ()


class ChoiceError(Error):
    """A choice, a seed, a die's face or another argument that the game cannot take."""


class SaveError(Error):
    """A save cannot be written or opened."""
