"""What our own tools may reach behind the public `Story` and `Game`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.files import Home
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Routine, Value
from wutherwyld.text.sentences import Interface

if TYPE_CHECKING:
    from wutherwyld.runtime.saves.record import Record


def linked_of(story: Story) -> LinkedStory:
    return story._linked


def homes_of(story: Story) -> Sequence[Home]:
    """Where each story that it uses lives, and then where it does."""
    return story._homes


def machine_of(game: Game) -> Machine:
    return game._machine


def written_at(event: Event) -> SourceRange | None:
    """The first line of the story that shows it, if any does."""
    return next((body.lines[item].span for body, item in event._written), None)


def with_linked(story: Story, linked: LinkedStory) -> Story:
    """For playing on from a test that has fixtures."""

    def refuse(*_: str) -> NoReturn:
        raise ChoiceError("Nothing can be worked out or set after a test that has fixtures.")

    return Story(linked, refuse, story._homes, [])


def formula_for(story: Story, expression: str) -> Routine:
    """Raises StoryError."""
    return story._expressions[expression]


def script_for(story: Story, body: str) -> Routine:
    """The lines of a test, compiled. Raises StoryError."""
    return story._snippet(body, "test")


def interface_of(story: Story) -> Interface | None:
    """The players' own words, in the story's language."""
    return story._linked.compiled["interface"]


def written_title_of(story: Story) -> str:
    """The same in every translation."""
    return story._linked.compiled["title"]


def record_of(game: Game) -> Record:
    """Raises SaveError."""
    return game._record()


def value_in(game: Game, expression: str) -> Value:
    """As the machine holds it. Raises StoryError."""
    return game._value(expression)
