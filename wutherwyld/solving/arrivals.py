"""The states in which journeys come to a scene, or to another of its kind."""

from collections.abc import Sequence
from contextlib import suppress

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import Step
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.search.rng import Rng
from wutherwyld.search.states import cost_of
from wutherwyld.search.stepping import MOST_CHOICES
from wutherwyld.testing.coverage import is_scene

_FEWEST_JOURNEYS, _MOST_JOURNEYS = 20, 2_000
_SPARE = 4  # arrivals to choose from, for each that is wanted
_WORK_AN_ARRIVAL, _LEAST_WORK = 100_000, 5_000_000


def of_its_kind(story: LinkedStory, thing: Thing) -> list[Thing]:
    """The scenes of a thing's own kind, with itself."""
    assert thing.parent is not None
    return [each for each in story.every(thing.parent) if each is thing or is_scene(each, story)]


class _Journey(Machine):
    scenes: set[Thing]
    arrivals: list[tuple[Thing, Machine]]

    def enter_play(self, back: Step, thing: Thing) -> Step:
        if thing in self.scenes:
            self.arrivals.append((thing, self.fork(Machine)))
        return super().enter_play(back, thing)


class Arrivals:
    """From journeys whose every choice is made at random."""

    def __init__(self, story: LinkedStory, scenes: Sequence[Thing], wanted: int) -> None:
        self._story, self._wanted, rng = story, wanted, Rng(0)
        silent, found = story.rebuilt(silent=True), list[tuple[Thing, Machine]]()
        work = _LEAST_WORK + _WORK_AN_ARRIVAL * wanted
        for journeys in range(_MOST_JOURNEYS):
            if work < 0 or (journeys >= _FEWEST_JOURNEYS and len(found) >= _SPARE * wanted):
                break
            journey = _Journey(silent, rng.seed())
            journey.scenes, journey.arrivals = set(scenes), found
            with suppress(PlayError):
                journey.begin(story_to_play(story))
                for _ in range(MOST_CHOICES):
                    if journey.over or work < 0:
                        break
                    journey.advance(rng.pick(journey.options))
                    work -= cost_of(journey)
        self._found = rng.shuffled(found)

    def at(self, scene: Thing) -> list[Machine]:
        """Games that have not begun. One that came elsewhere serves if it has not been here."""
        fit = [m for thing, m in self._found if thing is scene or scene not in m.marks]
        starts = [Machine(self._story) for _ in fit[: self._wanted]]
        for start, arrival in zip(starts, fit, strict=False):
            start.values, start.marks = arrival.values.copy(), arrival.marks
        return starts
