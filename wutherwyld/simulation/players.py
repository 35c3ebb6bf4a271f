"""The players that `simulate --player` can name."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import Odds, odds_of
from wutherwyld.simulation.careful.player import CarefulPlayer
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.stepping import is_routine

# Gives the index of the option to take. It plays one game, and is asked every question in turn.
Player = Callable[[Machine], int]
NewPlayer = Callable[[Rng], Player]


def _random(rng: Rng, machine: Machine) -> int:
    return rng.below(len(machine.options))


def _best_odds(rng: Rng, machine: Machine) -> int:
    if is_routine(machine):
        return 0
    best = _with_best_odds(machine, among_at_least=1)
    return rng.pick(best) if best else _random(rng, machine)


def _careful_but_for_odds(silent_story: LinkedStory, rng: Rng) -> Player:
    careful = CarefulPlayer(silent_story, rng)

    def choose(machine: Machine) -> int:
        best = _with_best_odds(machine, among_at_least=2)
        return careful(machine, forced=rng.pick(best) if best else None)

    return choose


def _with_best_odds(machine: Machine, among_at_least: int) -> list[int]:
    """The options whose odds are best, or none if too few options have odds."""
    odds = (odds_of(machine, option) for option in machine.options)
    means = {place: _mean_result(shown) for place, shown in enumerate(odds) if shown}
    if len(means) < among_at_least:
        return []
    return [place for place, mean in means.items() if mean == max(means.values())]


def _mean_result(odds: Odds) -> Fraction:
    """From 0 to 1, taking the results to be declared from worst to best."""
    total = sum(rank * chance for rank, chance in enumerate(odds.chances.values()))
    return Fraction(total) / max(len(odds.chances) - 1, 1)


PLAYERS: dict[str, Callable[[LinkedStory], NewPlayer]] = {
    "random": lambda _: lambda rng: partial(_random, rng),
    "careful": lambda story: partial(CarefulPlayer, story.rebuilt(silent=True)),
    "odds": lambda _: lambda rng: partial(_best_odds, rng),
    "careful-odds": lambda story: partial(_careful_but_for_odds, story.rebuilt(silent=True)),
}
