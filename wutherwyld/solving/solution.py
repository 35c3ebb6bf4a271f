"""Solves a question from one of its starts: the best play, and where each option then leads."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from wutherwyld.reducing.story import ReducedStory
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.stepping import OptionKey
from wutherwyld.solving.budget import Budget
from wutherwyld.solving.chains import Row
from wutherwyld.solving.explorer import Explorer, Measures, Outcome
from wutherwyld.solving.facts import Facts
from wutherwyld.solving.graph import START, walk
from wutherwyld.solving.legs import Legs
from wutherwyld.solving.plays import ENDLESS, TIE, Plays, Policy
from wutherwyld.solving.question import Question
from wutherwyld.solving.sampling import Sample, Sampler

Outcomes = dict[Outcome, float]

MOST_OPTIONS = 40  # of the first menu
# A scene that the game outlasts, where a win is 1 and a loss 0. As for the careful player, the
# game is staked only on a gamble that is three times as likely to win as to lose.
_GOING_ON = 0.75
_FEWEST_GAMES, _MOST_GAMES = 8, 10_000  # for one estimate
_WORK_FOR_FEWEST = 300_000
_NEGLIGIBLE = 1e-6  # a chance of leaving the graph that is not worth sampling


class Chances(NamedTuple):
    """Of a whole game, or of the games in which the first menu offers an option that is taken."""

    offered: float
    best: Outcomes  # with the best play
    random: Outcomes
    least_win: float  # the best chance of a win is proved to be no less than this
    most_win: float
    margin: float  # how far an estimated chance may be out, 19 times in 20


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
        found = (*self.outcomes.values(), *(sample.outcome for sample in self._first_games))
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
        beyond = [worth(game.outcome) for game in self._first_games if game.left_the_graph]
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

    def _is_best(self, menu: int, target: int) -> bool:
        return all(values[target] >= values[menu] - 10 * TIE for values, _ in self._rankings)

    def best_at(self, menu: int) -> list[int]:
        """The places of a menu's best options."""
        targets = self.graph.targets[menu]
        return [place for place, target in enumerate(targets) if self._is_best(menu, target)]

    @cached_property
    def _win_bounds(self) -> tuple[list[float], list[float]]:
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

    # The first menu

    @cached_property
    def _first_stops(self) -> Row:
        return self.plays.spread([{START: 1.0}], None, to_first_menu=True)[0]

    def _first_options(self) -> Iterable[tuple[OptionKey, int, int, float]]:
        """Each option's key, its menu's position and its own, and the chance of that menu."""
        for position, chance in sorted(self._first_stops.items()):
            if position != ENDLESS and (menu := self.graph.points[position].menu):
                for key, target in zip(menu.keys, self.graph.targets[position], strict=False):
                    yield key, position, target, chance

    @cached_property
    def sometimes_best(self) -> set[OptionKey]:
        first = self._first_options()
        return {key for key, menu, target, _ in first if self._is_best(menu, target)}

    @cached_property
    def chances(self) -> dict[OptionKey | None, Chances]:
        """By each option of the first menu, and under None for the whole."""
        starts: dict[OptionKey | None, Row] = defaultdict(lambda: defaultdict(float))
        starts[None][START] = 1.0
        for option, _, target, chance in self._first_options():
            starts[option][target] += chance
        for option in (option for game in self._first_games for option in game.first_menu):
            starts.setdefault(option, {})
        keys = list(starts)[: 1 + MOST_OPTIONS]
        rows = [starts[key] for key in keys]
        best, random = self.plays.spread(rows, self.policy), self.plays.spread(rows, None)
        # Play may leave the graph before it comes to a menu.
        unseen = sum(self._first_stops.get(position, 0.0) for position in self.graph.unwalked)
        found: dict[OptionKey | None, Chances] = {}
        for key, row, at_best, at_random in zip(keys, rows, best, random, strict=True):
            # The whole gets half of the sampling, and its options share the rest.
            work = self._budget.for_sampling // (4 * (len(keys) - 1 if key else 1))
            before = unseen if key else 0.0
            best_play, margin = self._completed(at_best, before, self.policy, key, work)
            random_play, other_margin = self._completed(at_random, before, None, key, work)
            least, most = (sum(p * won[n] for n, p in row.items()) for won in self._win_bounds)
            if (offered := min(sum(best_play.values()), 1.0)) > 0:
                most_offered = sum(row.values()) + before
                found[key] = Chances(
                    offered,
                    _scaled(best_play),
                    _scaled(random_play),
                    least / most_offered,
                    (most + before) / most_offered,
                    max(margin, other_margin),
                )
        return found

    # Sampling

    @cached_property
    def _first_games(self) -> list[Sample]:
        return (
            self._games(None, None, self._budget.for_sampling // 5) if self.graph.unwalked else []
        )

    def _games(self, policy: Policy | None, first: OptionKey | None, work: int) -> list[Sample]:
        games, start = list[Sample](), self.sampler.work
        while len(games) < _MOST_GAMES:
            games.append(self.sampler.game(policy, first))
            self._budget.report()
            allowed = min(work, self._budget.for_sampling)  # which falls if it is stopped
            if len(games) < _FEWEST_GAMES:
                allowed = 4 * allowed + _WORK_FOR_FEWEST
            if self.sampler.work - start > allowed:
                break
        return games

    def _completed(
        self, stops: Row, unseen: float, policy: Policy | None, first: OptionKey | None, work: int
    ) -> tuple[Outcomes, float]:
        """The chance of each outcome, and its margin. That of leaving the graph is shared out as
        the sampled games that left it were."""
        known: Outcomes = defaultdict(float)
        for position, chance in stops.items():
            if (
                outcome := Outcome(endless=True)
                if position == ENDLESS
                else self.outcomes.get(position)
            ):
                known[outcome] += chance
            else:
                unseen += chance
        games = self._games(policy, first, work) if unseen > _NEGLIGIBLE else []
        # With an option, those that went on from it, or that left before any menu.
        left = [g for g in games if g.left_the_graph and (g.left_first or _offers(g, first))]
        counts = Counter(game.outcome for game in left if _offers(game, first))
        for outcome, count in counts.items():
            known[outcome] += unseen * count / len(left)
        sampled = unseen * counts.total() / len(left) if counts else unseen
        return known, min(sampled / (sum(known.values()) or 1) / sqrt(counts.total() or 1), 1.0)


def _offers(game: Sample, first: OptionKey | None) -> bool:
    return first is None or first in game.first_menu


def _scaled(outcomes: Outcomes) -> Outcomes:
    total = sum(outcomes.values())
    return {outcome: chance / total for outcome, chance in outcomes.items() if chance}
