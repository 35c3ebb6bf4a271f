"""The players that `simulate --player` can name."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from wutherwyld.runtime.events import Option
from wutherwyld.runtime.frames import named
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import Odds, odds_of
from wutherwyld.runtime.odds.finding import find_roll, results_of
from wutherwyld.search.rng import Rng
from wutherwyld.simulation.careful.player import CarefulPlayer
from wutherwyld.solving.guide import solved

# Gives the index of the option to take. It plays one game, and is asked every question in turn.
Player = Callable[[Machine], int]
NewPlayer = Callable[[Rng], Player]


def _random(rng: Rng, machine: Machine) -> int:
    return rng.below(len(machine.options))


def _best_odds(rng: Rng, machine: Machine) -> int:
    if machine.at_routine_menu:
        return 0
    best = _with_best_odds(machine, among_at_least=1)
    return rng.pick(best) if best else _random(rng, machine)


def _careful(story: LinkedStory) -> Callable[[Rng], CarefulPlayer]:
    return partial(CarefulPlayer, story.rebuilt(silent=True), solution=solved(story))


def _careful_but_for_odds(new_careful: Callable[[Rng], CarefulPlayer], rng: Rng) -> Player:
    careful = new_careful(rng)

    def choose(machine: Machine) -> int:
        best = _with_best_odds(machine, among_at_least=2)
        return careful(machine, forced=rng.pick(best) if best else None)

    return choose


def _with_best_odds(machine: Machine, among_at_least: int) -> list[int]:
    """The options whose odds are best, or none if too few options have odds."""
    means = {
        place: _mean_result(machine, option, odds)
        for place, option in enumerate(machine.options)
        if (odds := odds_of(machine, option))
    }
    if len(means) < among_at_least:
        return []
    return [place for place, mean in means.items() if mean == max(means.values())]


def _mean_result(machine: Machine, option: Option, odds: Odds) -> Fraction:
    """The enum's members count from 0 to 1, taking them to be declared from worst to best."""
    members = results_of(machine.story, named(find_roll(machine, option).step).call)
    worth = {m.name: Fraction(rank, max(len(members) - 1, 1)) for rank, m in enumerate(members)}
    worth |= {name: _worth_of_leaving(machine, name) for name in odds.chances.keys() - worth.keys()}
    return Fraction(sum(worth[name] * chance for name, chance in odds.chances.items()))


def _worth_of_leaving(machine: Machine, outcome: str) -> Fraction:
    """An ending is worse or better than any result. Nothing is known of a `goto` or a `leave`."""
    for ending in machine.story.every(machine.story.built_in_kind("ending")):
        if ending.name == outcome:
            return Fraction(2 if machine.values[ending.fields["won"].slot] else -1)
    return Fraction(1, 2)


PLAYERS: dict[str, Callable[[LinkedStory], NewPlayer]] = {
    "random": lambda _: lambda rng: partial(_random, rng),
    "careful": _careful,
    "odds": lambda _: lambda rng: partial(_best_odds, rng),
    "careful-odds": lambda story: partial(_careful_but_for_odds, _careful(story)),
}
