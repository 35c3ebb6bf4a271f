"""Finds the dice that give a roll the result that an author wants."""

from contextlib import suppress
from random import Random

from wutherwyld.runtime.dice import faces_of
from wutherwyld.runtime.errors import ChoiceError, Fault
from wutherwyld.runtime.game import Game
from wutherwyld.runtime.inside import machine_of
from wutherwyld.runtime.odds.finding import find_roll
from wutherwyld.runtime.odds.trial import NoOdds, Trial

_STEPS = 1_000_000  # in all the tries together
_MOST_TRIES = 20_000


def faces_for(game: Game, option: int, result: str) -> list[int]:
    """Faces to force, so that the roll after an option has one of the results in its odds.

    Raises ChoiceError.
    """
    machine, chance, faces = machine_of(game), Random(0), list[int]()

    def roller(_: object, count: int, sides: int) -> list[int]:
        faces.extend(rolled := chance.choices(faces_of(sides), k=count))
        return rolled

    with suppress(NoOdds, Fault, RecursionError):
        roll, steps = find_roll(machine, machine.options[option]), _STEPS
        for _ in range(_MOST_TRIES):
            faces.clear()
            trial = Trial.of(roll.machine, steps)
            trial.roller = roller
            if trial.outcome(roll.step) == result:
                return faces
            steps = trial.steps
    raise ChoiceError("No dice were found that give that result. Try giving their faces yourself.")
