"""The careful player: what it knows of a story, and how it gets through one game."""

from wutherwyld.check.symbols import Routine
from wutherwyld.check.types import INT
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.simulation.careful.comparison import weigh
from wutherwyld.simulation.careful.horizon import nesting_of
from wutherwyld.simulation.careful.lookahead import Lookahead
from wutherwyld.simulation.careful.memory import Memory
from wutherwyld.simulation.careful.tree_search import TreeSearch
from wutherwyld.simulation.careful.trial_games import (
    Silent,
    SilentCode,
    TrialGame,
    blind_luck,
    imagine,
)
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.search import state_key
from wutherwyld.testing.stepping import coarse_key, key_of, recast

# Thought is rationed in the story's own steps, never by the clock, so it is the same everywhere.
_A_CHOICE = 7_000
_MOST_SAVED = 4 * _A_CHOICE  # what easy choices leave over is kept for hard ones
# With no option new to it for this many choices, it may be in a rut, and tries other things.
_RUT = 200


def prospects_of(code: Code) -> Routine | None:
    found = code.program.root.find("prospects")
    if isinstance(found, Routine) and found.role == "def" and not found.parameters:
        return found if found.result is INT else None
    return None


class StoryKnowledge:
    """All that it knows of a story, which is worked out once for any number of games."""

    def __init__(self, code: Code) -> None:
        self.silent = SilentCode(code)
        self.nesting = nesting_of(code.program)
        self.prospects = prospects_of(code)


class CarefulPlayer:
    """Plays one game. It must be asked every question in turn, and its answers taken."""

    def __init__(self, story: StoryKnowledge, rng: Rng) -> None:
        self._story, self._rng = story, rng
        # The same game in silent code, one choice behind, and that choice.
        self._last: tuple[Machine, int] | None = None
        self._past = Memory()
        self._saved = _MOST_SAVED

    def __call__(self, machine: Machine, forced: int | None = None) -> int:
        """The place of the option to take. Raises PlayError if `prospects` goes wrong."""
        twin = self._catch_up(machine)
        game = imagine(twin)
        self._past.been[state_key(game)] += 1
        place = forced or 0
        if forced is None and len(game.options) > 1:
            place = self._decide(game)
        self._past.took(machine.options[place])
        self._last = twin, place
        return place

    def _catch_up(self, machine: Machine) -> Machine:
        """Replay in silence what has just happened, which takes only dice already seen."""
        try:
            if self._last:
                twin = self._last[0].after(self._last[0].options[self._last[1]])
            else:
                twin = Silent(self._story.silent, machine.seed)
                twin.begin(story_to_play(twin.code))
        except PlayError:
            return recast(machine, Silent)
        # A `vary` that is both shown and stored would set the two apart.
        offers = [list(map(key_of, game.options)) for game in (twin, machine)]
        if twin.values != machine.values or offers[0] != offers[1]:
            return recast(machine, Silent)
        twin.dice = machine.dice
        return twin

    def _decide(self, game: TrialGame) -> int:
        if self._past.since_new > _RUT and self._rng.below(self._past.since_new) > _RUT:
            return self._out_of_the_rut(game)
        self._saved = min(self._saved + _A_CHOICE, _MOST_SAVED)
        allowance = max(self._saved // 2, _A_CHOICE // 2)
        # Between equals it takes the usual answer if there is one, and otherwise any.
        order = list(range(len(game.options)))
        if game.menu and not game.menu.routine:
            order = self._rng.shuffled(order)
        thought: Lookahead | TreeSearch
        if prospects := self._story.prospects:
            thought = Lookahead(game, prospects, self._story.nesting, self._past, self._rng)
            place = weigh(thought, order, allowance)
        else:
            thought = TreeSearch(game, self._rng)
            place = thought.best(self._least_worn(game, order), allowance)
        self._saved = max(self._saved - thought.work, -_MOST_SAVED)
        return place

    def _glance(self, game: TrialGame, place: int) -> TrialGame | None:
        try:
            return game.then(game.options[place], blind_luck(self._rng))
        except PlayError:
            return None

    def _least_worn(self, game: TrialGame, order: list[int]) -> list[int]:
        """The options, without those that only lead back to where it has often been."""
        times = []
        for place in order:
            after = self._glance(game, place)
            times.append(self._past.been[state_key(after)] if after and not after.position else 0)
        return [place for place, n in zip(order, times, strict=True) if n <= min(times) + 1]

    def _out_of_the_rut(self, game: TrialGame) -> int:
        """The least taken option, and one that loses at once only when the rut is very deep."""
        places = list(range(len(game.options)))
        if self._past.since_new < 10 * _RUT:
            glances = [self._glance(game, place) for place in places]
            places = [p for p, g in enumerate(glances) if not g or not g.over or g.won] or places
        return min(places, key=lambda place: self._past.taken[coarse_key(game.options[place])])
