"""Solves a question from one of its starts: walks it, and finds the best play."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from wutherwyld.reducing.story import ReducedStory
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.explorer import Explorer, Measures, Outcome
from wutherwyld.solving.facts import Facts
from wutherwyld.solving.graph import walk
from wutherwyld.solving.legs import Legs
from wutherwyld.solving.plays import TIE, Plays, Policy
from wutherwyld.solving.question import Question
from wutherwyld.solving.sampling import Sampler

# A scene that the game outlasts, where a win is 1 and a loss 0. As for the careful player, the
# game is staked only on a gamble that is three times as likely to win as to lose.
_GOING_ON = 0.75


class Solution:
    def __init__(self, question: Question, start: Machine, budget: Budget) -> None:
        self.question, self.start, self._budget = question, start, budget
        reduced = question.reduced
        if not isinstance(reduced, ReducedStory):
            budget.work = 0
        machine = Explorer(reduced, question.watched)
        self.graph = walk(Legs(machine, Facts(reduced, start), question.played, budget))
        self._ran_out, budget.work = self.graph.full or budget.work <= 0, 0
        self.plays, self.sampler = Plays(self.graph), Sampler(self.graph, self._fate)

    # How far it can be trusted

    @cached_property
    def open_asks(self) -> list[WrittenOption]:
        """The asks on the way whose answers could not all be tried."""
        menus = (point.menu for point in dict.fromkeys(self.graph.points))
        asks = dict.fromkeys(menu.keys[0][0] for menu in menus if menu and menu.asks)
        return [ask for ask in asks if ask in self.question.reduced.answers.open_ended]

    @property
    def walked_all(self) -> bool:
        """Whether what was not reached cannot be."""
        return not (self.graph.unwalked or self.open_asks)

    @property
    def doubts(self) -> list[str]:
        """Why it is not exact, if it is not."""
        found = [
            f"what is typed at {ask.span.source.path}:{ask.span.line} steers play in more ways "
            "than can be tried"
            for ask in self.open_asks
        ]
        if not isinstance(self.question.reduced, ReducedStory):
            found.append("the story uses a form that cannot be solved yet")
        elif self.graph.unwalked and self._budget.stopped:
            found.append("it was stopped")
        elif self.graph.unwalked and self._ran_out:
            found.append("the budget ran out")
        elif self.graph.unwalked:
            found.append("a roll, a shuffle or a count has too many results to try them all")
        if not self.plays.settled:
            found.append("a loop of positions was too tangled to work out in full")
        return found

    # The best play

    @cached_property
    def at_start(self) -> Measures:
        start, prospects = self.start, 0
        with suppress(PlayError):
            prospects = start.look(start.story.prospects) if start.story.prospects else 0
        watched = self.question.watched or ()
        return Measures(prospects, tuple(start.values[cell.slot] for cell in watched))

    @cached_property
    def outcomes(self) -> dict[int, Outcome]:
        return {n: point.outcome for n, point in enumerate(self.graph.points) if point.outcome}

    @cached_property
    def prospects_range(self) -> tuple[int, int]:
        found = (*self.outcomes.values(), *(sample.outcome for sample in self.sampler.first_games))
        every = [self.at_start.prospects, *(each.after.prospects for each in found if each.after)]
        return min(every), max(every)

    def _fate(self, outcome: Outcome) -> float:
        goes_on = not (outcome.ending or outcome.fault or outcome.endless)
        return _GOING_ON if goes_on and self.question.is_scene else float(outcome.won)

    def _prospects(self, outcome: Outcome) -> float:
        least, most = self.prospects_range
        if not outcome.after or (outcome.ending and not outcome.won):
            return 0.0
        return (outcome.after.prospects - least) / (most - least)

    def _best_by(
        self, worth: Callable[[Outcome], float], among: list[float] | None = None
    ) -> tuple[list[float], Policy]:
        """What was not walked is taken to be worth what it is, on average, at random."""
        beyond = [worth(game.outcome) for game in self.sampler.first_games if game.left_the_graph]
        return self._best_with(worth, (sum(beyond) + 0.5) / (len(beyond) + 1), among)

    def _best_with(
        self, worth: Callable[[Outcome], float], unwalked: float, among: list[float] | None = None
    ) -> tuple[list[float], Policy]:
        outcomes = self.outcomes
        return self.plays.best(lambda n: worth(outcomes[n]) if n in outcomes else unwalked, among)

    @cached_property
    def _rankings(self) -> list[tuple[list[float], Policy]]:
        """By how the game ends, and then, between equals, by `prospects`."""
        by_fate = self._best_by(self._fate)
        if not self.question.measures or len(set(self.prospects_range)) == 1:
            return [by_fate]
        return [by_fate, self._best_by(self._prospects, among=by_fate[0])]

    @property
    def policy(self) -> Policy:
        return self._rankings[-1][1]

    def is_best(self, menu: int, target: int) -> bool:
        return all(values[target] >= values[menu] - 10 * TIE for values, _ in self._rankings)

    def best_at(self, menu: int) -> list[int]:
        """The places of a menu's best options."""
        targets = self.graph.targets[menu]
        return [place for place, target in enumerate(targets) if self.is_best(menu, target)]

    @cached_property
    def win_bounds(self) -> tuple[list[float], list[float]]:
        """For each position, the least and the most that its best chance of a win can be."""

        def wins(outcome: Outcome) -> float:
            return float(outcome.won)

        if not any(outcome.won for outcome in self.outcomes.values()):
            least = [0.0] * len(self.graph)
        elif self.graph.unwalked or self.question.is_scene:
            least = self._best_with(wins, 0.0)[0]
        else:
            least = self._rankings[0][0]
        most = self._best_with(wins, 1.0)[0] if self.graph.unwalked and any(least) else least
        is_open = (
            self.open_asks or not self.plays.settled or (self.graph.unwalked and not any(least))
        )
        return least, [1.0] * len(least) if is_open else most
