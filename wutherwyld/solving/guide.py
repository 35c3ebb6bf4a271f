"""Tells a simulated player which options are the best, in a story small enough to solve."""

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.groups import TooMany
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.facts import View
from wutherwyld.solving.question import Question
from wutherwyld.solving.sampling import Roller
from wutherwyld.solving.solution import Solution

# A story that ends within so many positions soon runs only legs that are known, and so takes
# little work. One that does not is still finding new ones.
_POSITIONS, _WORK = 30_000, 600_000
_MOST_ROUTINES = 500  # a longer story is so seldom small enough that it is not tried


class _GivingUp(Budget):
    """Only an exact answer is of use, so it does not go on once the work has run out."""

    def spend(self, work: int) -> None:
        super().spend(work)
        if self.work <= 0:
            raise _TooLarge


class _TooLarge(Exception):
    pass


def solved(story: LinkedStory) -> Solution | None:
    """None unless the answer is exact."""
    if len(story.routines) > _MOST_ROUTINES:
        return None
    start, budget = Machine(story), _GivingUp(_POSITIONS, work=_WORK)
    try:
        solution = Solution(Question(story, story_to_play(story), [start]), start, budget)
    except _TooLarge:
        return None
    return solution if solution.walked_all else None


class Guide:
    """Follows one game in the reduced story, on the same dice. It looks only at those rolled."""

    def __init__(self, solution: Solution, seed: int) -> None:
        self._solution, self._legs = solution, solution.graph.legs
        self._game, self._view = Roller(solution.question.reduced, None), View(self._legs.facts, 0)
        self._game.dice = seed
        self._step = self._legs.start.step

    def best(self) -> list[int]:
        """Go on to the next menu, and give the places of its best options, if they are known."""
        try:
            if self._step is None:
                return []
            self._game.go(self._view, self._step)
            self._menu = self._game.offered()
            _, state = self._legs.facts.change_in(self._view)
        except (PlayError, TooMany):
            self._step = None
            return []
        position = self._solution.graph.find(self._legs.point_of(self._menu), state)
        return [] if position is None or self._menu.asks else self._solution.best_at(position)

    def take(self, place: int) -> None:
        self._step = self._step and self._menu.steps[place]
