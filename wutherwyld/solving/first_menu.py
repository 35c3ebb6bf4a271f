"""Where each option of the first menu leads, with the best play after it and at random."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from wutherwyld.search.stepping import OptionKey
from wutherwyld.solving.chains import Row
from wutherwyld.solving.explorer import Outcome
from wutherwyld.solving.graph import START
from wutherwyld.solving.plays import ENDLESS, Policy
from wutherwyld.solving.sampling import Sample
from wutherwyld.solving.solution import Solution

Outcomes = dict[Outcome, float]

_MOST_OPTIONS = 40
_NEGLIGIBLE = 1e-6  # a chance of leaving the graph that is not worth sampling


class Chances(NamedTuple):
    """Of a whole game, or of the games in which the first menu offers an option that is taken."""

    offered: float
    best: Outcomes  # with the best play
    random: Outcomes
    least_win: float  # the best chance of a win is proved to be no less than this
    most_win: float
    margin: float  # how far an estimated chance may be out, 19 times in 20


class FirstMenu:
    def __init__(self, solution: Solution) -> None:
        self._solution, self._graph = solution, solution.graph
        self._plays, self._sampler = solution.plays, solution.sampler

    @cached_property
    def _stops(self) -> Row:
        """Where chance may take play before anything is chosen."""
        return self._plays.spread([{START: 1.0}], None, to_first_menu=True)[0]

    @cached_property
    def _before_any(self) -> float:
        """The chance that play leaves the graph before it comes to a menu."""
        return sum(self._stops.get(position, 0.0) for position in self._graph.unwalked)

    def _options(self) -> Iterable[tuple[OptionKey, int, int, float]]:
        """Each option's key, its menu's position and its own, and the chance of that menu."""
        for position, chance in sorted(self._stops.items()):
            if position != ENDLESS and (menu := self._graph.points[position].menu):
                for key, target in zip(menu.keys, self._graph.targets[position], strict=False):
                    yield key, position, target, chance

    @cached_property
    def sometimes_best(self) -> set[OptionKey]:
        first = self._options()
        return {key for key, menu, target, _ in first if self._solution.is_best(menu, target)}

    @cached_property
    def chances(self) -> dict[OptionKey | None, Chances]:
        """By each option of the first menu, and under None for the whole."""
        starts: dict[OptionKey | None, Row] = defaultdict(lambda: defaultdict(float))
        starts[None][START] = 1.0
        for option, _, target, chance in self._options():
            starts[option][target] += chance
        for option in (option for game in self._sampler.first_games for option in game.first_menu):
            starts.setdefault(option, {})
        keys = list(starts)[: 1 + _MOST_OPTIONS]
        rows = [starts[key] for key in keys]
        best = self._plays.spread(rows, self._solution.policy)
        random = self._plays.spread(rows, None)
        found = {}
        for key, *spread in zip(keys, rows, best, random, strict=True):
            # The whole gets half of the sampling, and its options share the rest.
            work = self._graph.legs.budget.for_sampling // (4 * (len(keys) - 1 if key else 1))
            if (chances := self._chances_of(key, work, *spread)).offered > 0:
                found[key] = chances
        return found

    def _chances_of(
        self, key: OptionKey | None, work: int, starts: Row, at_best: Row, at_random: Row
    ) -> Chances:
        """From where an option starts, and where play then stops."""
        unseen = self._before_any if key else 0.0
        best, margin = self._completed(at_best, unseen, self._solution.policy, key, work)
        random, other_margin = self._completed(at_random, unseen, None, key, work)
        bounds = self._solution.win_bounds
        least, most = (sum(chance * won[n] for n, chance in starts.items()) for won in bounds)
        most_offered = (sum(starts.values()) + unseen) or 1.0
        return Chances(
            min(sum(best.values()), 1.0),
            _scaled(best),
            _scaled(random),
            least / most_offered,
            (most + unseen) / most_offered,
            max(margin, other_margin),
        )

    def _completed(
        self, stops: Row, unseen: float, policy: Policy | None, first: OptionKey | None, work: int
    ) -> tuple[Outcomes, float]:
        """The chance of each outcome, and its margin. That of leaving the graph is shared out as
        the sampled games that left it were."""
        known: Outcomes = defaultdict(float)
        for position, chance in stops.items():
            if position == ENDLESS:
                known[Outcome(endless=True)] += chance
            elif outcome := self._graph.points[position].outcome:
                known[outcome] += chance
            else:
                unseen += chance
        games = self._sampler.games(policy, first, work) if unseen > _NEGLIGIBLE else []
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
