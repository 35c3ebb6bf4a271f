"""What a session hands to a front end, and what it needs of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from wutherwyld.runtime.events import Event, EventKind, marked

# Besides what a story shows:
#   title     the story's name          aside     the player's own word, such as "Saved."
#   asked     a question just answered  hint      why a line was not taken
#   answer    what was picked           verbatim  code or a diagnostic, which is never wrapped
#   typed     a command, as typed       entry     a term, a tab, and what it means
PassageKind = (
    EventKind | Literal["title", "asked", "answer", "typed", "aside", "hint", "verbatim", "entry"]
)


class Passage(NamedTuple):
    kind: PassageKind
    text: str  # with its emphasis marks


def passages(events: Iterable[Event]) -> list[Passage]:
    return [Passage(event.kind, marked(event)) for event in events]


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


WAKE_SECONDS = 0.2  # how often `wake` is tried
