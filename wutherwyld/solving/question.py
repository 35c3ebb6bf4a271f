"""What is to be solved: a thing to play, the states to play it from, and what to measure."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from wutherwyld.debugging import titles
from wutherwyld.reducing.flow import Flow, Unknown
from wutherwyld.reducing.story import ReducedStory, WholeStory
from wutherwyld.reducing.uses import Need, Use
from wutherwyld.runtime import rigging
from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import folded
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import linked_of, machine_of
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell, Routine, Thing
from wutherwyld.search.numbers import titled_cells


def thing_meant(story: Story, typed: str) -> Thing:
    """By its name or its title. Raises ChoiceError."""
    try:
        return rigging.thing_called(linked_of(story), typed)
    except ChoiceError:
        names = [name for name, title in titles(story).items() if folded(title) == folded(typed)]
        if not names:
            raise
        return rigging.thing_called(linked_of(story), names[0])


def rigged(story: Story, machine: Machine, assignments: Sequence[str]) -> Machine:
    """A game that has not begun, after some assignments. Raises ChoiceError or StoryError."""
    game = Game(story, machine, None)
    for assignment in assignments:
        game = rigging.assigned(game, assignment)
    return machine_of(game)


@dataclass
class Question:
    story: LinkedStory
    played: Thing
    starts: Sequence[Machine]
    is_scene: bool = False  # so that to reach its end is no loss
    measures: bool = False  # `prospects`, and the titled numbers and lists
    traced: Collection[Line] = ()  # whether these can be reached

    @cached_property
    def reduced(self) -> WholeStory:
        """It is not reduced if it has an instruction that is unknown, or nests too deeply."""
        story = self.story
        formulas = [*story.always, *filter(None, [story.prospects if self.measures else None])]
        wanted: dict[Cell | Routine, Use] = dict.fromkeys(formulas, Need.WHOLE)
        for ending in story.every(story.built_in_kind("ending")):
            wanted[ending.fields["won"]] = Need.WHOLE
        for cell in titled_cells(story) if self.measures else ():
            is_list = type(story.start[cell.slot]) is tuple
            wanted[cell] = Need.UNORDERED if is_list else Need.WHOLE
        try:
            flow = Flow(story, self.played, formulas, [start.values for start in self.starts])
            return ReducedStory(flow, wanted, self.traced)
        except (Unknown, RecursionError):
            return WholeStory(story)

    @cached_property
    def watched(self) -> list[Cell] | None:
        """Those of the titled numbers and lists that may change."""
        if not self.measures:
            return None
        return [cell for cell in titled_cells(self.story) if cell in self.reduced.written]
