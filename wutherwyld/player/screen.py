"""What a session hands to a front end, and what it needs of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.runtime.events import Event, EventKind, marked

WAKE_SECONDS = 0.2  # how often a screen tries `wake`

PassageKind = (
    EventKind
    | Literal[
        "title",  # a heading of the player's own
        "asked",  # the question that was just answered
        "passed",  # one that was answered ahead, on the same line, and so was never put
        "answer",
        "typed",  # a command, or a line that was not taken
        "hint",  # why it was not
        "aside",  # the player's own word, such as "Saved."
        "verbatim",  # code or a diagnostic, which is never wrapped
        "entry",  # a term, a tab, and what it means
    ]
)


class Passage(NamedTuple):
    kind: PassageKind
    text: str  # with its emphasis marks


def passages(events: Iterable[Event]) -> list[Passage]:
    return [Passage(event.kind, marked(event)) for event in events]


def refusal(line: str, why: str) -> list[Passage]:
    return [Passage("typed", line), Passage("hint", why)] if line else [Passage("hint", why)]


def reported(error: Error) -> list[Passage]:
    if not isinstance(error, StoryError):
        return [Passage("hint", line) for line in str(error).splitlines()]
    from wutherwyld.diagnostics.render import render

    return [Passage("verbatim", render(found)) for found in error.diagnostics]


class Offer(NamedTuple):
    label: str
    price: str = ""
    odds: str = ""


@dataclass(frozen=True, eq=False)
class Question:
    """All that is on show while the game waits for a line."""

    text: str = ""
    offers: Sequence[Offer] = ()
    routine: bool = False  # an empty line takes the first offer
    status: Sequence[Passage] = ()
    # The offers that a line would pick, and the ways to finish it, while it is being typed.
    picks: Callable[[str], Sequence[int]] = lambda _: ()
    completions: Callable[[str], Sequence[str]] = lambda _: ()


class Leave(Exception):
    """The player has quit, or the input has ended."""


class Screen(Protocol):
    attended: bool  # a person is typing, rather than a pipe
    encoding: str

    def show(self, shown: Iterable[Passage]) -> None: ...

    def ask(self, question: Question, wake: Callable[[], bool] | None = None) -> str | None:
        """The next line, or None as soon as `wake` holds. Raises Leave."""

    def close(self) -> None:
        """Finish showing whatever has been held back."""
