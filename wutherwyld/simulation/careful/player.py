"""The careful player of one game: its budget, and its way out of loops."""

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.rng import Rng
from wutherwyld.search.stepping import coarse_key, key_of
from wutherwyld.simulation.careful.comparison import best_option
from wutherwyld.simulation.careful.lookahead import Lookahead
from wutherwyld.simulation.careful.memory import Memory
from wutherwyld.simulation.careful.samples import independent_dice
from wutherwyld.simulation.careful.tree_search import TreeSearch
from wutherwyld.simulation.careful.trial_games import SilentGame, TrialGame, Trials
from wutherwyld.solving.guide import Guide
from wutherwyld.solving.solution import Solution

# In the story's own steps. What easy choices leave over is saved for hard ones.
_BUDGET_A_CHOICE = 3_500
_MOST_SAVED = 4 * _BUDGET_A_CHOICE
# After so many choices with no new option, it may be in a loop, and begins to try other things.
_LOOP_SUSPECTED = 200


class CarefulPlayer:
    """It must be asked every question of its game in turn, and its answers must be taken."""

    def __init__(
        self, silent_story: LinkedStory, rng: Rng, solution: Solution | None = None
    ) -> None:
        """With a `solution`, it looks ahead only to choose among the best options."""
        self._silent_story, self._rng, self._solution = silent_story, rng, solution
        self._guide: Guide | None = None
        self._memory = Memory()
        self._saved = _MOST_SAVED
        # The game at the last question, in the silent story, and the answer that it was given.
        self._last: tuple[Machine, int] | None = None

    def __call__(self, machine: Machine, forced: int | None = None) -> int:
        """The index of the option to take. Raises PlayError if `prospects` goes wrong."""
        silent = self._in_silent_story(machine)
        game = TrialGame.of(silent)
        self._memory.arrive(game)
        if self._solution and not self._guide:
            self._guide = Guide(self._solution, machine.seed)
        places = (self._guide and self._guide.best()) or list(range(len(game.options)))
        place = places[0] if forced is None else forced
        if forced is None and len(places) > 1:
            place = self._decide(game, places)
        if self._guide:
            self._guide.take(place)
        self._memory.take(game.options[place])
        self._last = silent, place
        return place

    def _in_silent_story(self, machine: Machine) -> Machine:
        """The same game in the story built without prose, which runs much faster.

        A game cannot move between builds, so each choice is made again there, on the same dice.
        """
        try:
            if self._last:
                before, place = self._last
                silent = before.after(before.options[place])
            else:
                silent = SilentGame(self._silent_story, machine.seed)
                silent.begin(story_to_play(silent.story))
        except PlayError:
            return machine.fork(SilentGame)
        # The two can differ, if a `vary` is both shown and stored.
        offers = [list(map(key_of, game.options)) for game in (silent, machine)]
        if silent.values != machine.values or offers[0] != offers[1]:
            return machine.fork(SilentGame)
        silent.dice = machine.dice
        return silent

    def _decide(self, game: TrialGame, places: list[int]) -> int:
        stale = self._memory.since_new_option
        if stale > _LOOP_SUSPECTED and self._rng.below(stale) > _LOOP_SUSPECTED:
            return self._least_taken(game, places)
        self._saved = min(self._saved + _BUDGET_A_CHOICE, _MOST_SAVED)
        budget = max(self._saved, _BUDGET_A_CHOICE) // 2
        # Between equals it takes the first option of a routine menu, and otherwise any.
        order = places if game.at_routine_menu else self._rng.shuffled(places)
        search: Lookahead | TreeSearch
        if prospects := game.story.prospects:
            search = Lookahead(game, prospects, self._memory, self._rng)
            place = best_option(search, order, budget)
        else:
            search = TreeSearch(game, self._rng)
            place = search.best_option(self._without_repeats(game, order), budget)
        self._saved = max(self._saved - search.cost, -_MOST_SAVED)
        return place

    def _try_once(self, game: TrialGame, place: int) -> TrialGame | None:
        return Trials().after(game, game.options[place], independent_dice(self._rng))

    def _without_repeats(self, game: TrialGame, order: list[int]) -> list[int]:
        """Leaves out the options that only lead back to where the game has often been."""
        games = [self._try_once(game, place) for place in order]
        times = [self._memory.times_at(g) if g and not g.rolled else 0 for g in games]
        return [place for place, n in zip(order, times, strict=True) if n <= min(times) + 1]

    def _least_taken(self, game: TrialGame, places: list[int]) -> int:
        """An option that loses at once is taken only after ten times as long in the loop."""
        if self._memory.since_new_option < 10 * _LOOP_SUSPECTED:
            games = [self._try_once(game, place) for place in places]
            tried = zip(places, games, strict=True)
            places = [p for p, g in tried if not g or not g.over or g.won] or places
        return min(places, key=lambda place: self._memory.taken[coarse_key(game.options[place])])
