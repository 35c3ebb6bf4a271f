"""What the prompt and the plain player have in common."""

from collections.abc import Callable, Iterable
from typing import Protocol

from wutherwyld.session.session import Session
from wutherwyld.session.view import Passage, Question

WAKE_SECONDS = 0.2  # how often a screen calls `wake`


class Screen(Protocol):
    attended: bool  # a person is typing, rather than a pipe
    encoding: str

    def show(self, shown: Iterable[Passage]) -> None: ...

    def ask(
        self, question: Question, session: Session | None, wake: Callable[[], bool] | None
    ) -> str | None:
        """The next line, or None as soon as `wake` holds. Raises EOFError if there are no more.

        The session is only for hints and completion while the line is typed.
        """

    def close(self) -> None:
        """Finish showing whatever has been held back."""


def goes_on(typed: str) -> bool:
    """Whether a player's own words end in the backslash that asks for another paragraph."""
    return typed.endswith("\\") and (typed.startswith("//") or not typed.startswith("/"))
