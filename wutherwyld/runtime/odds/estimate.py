"""Estimates a roll's chances from a sample, with dice that are always the same."""

from collections import Counter
from fractions import Fraction

from wutherwyld.runtime.odds.trial import NoOdds, RollCall, Trial

# 1,000 rolls are within about three points of the truth, 19 times in 20.
_MOST_ROLLS, _FEWEST_ROLLS = 1_000, 100
_STEPS = 120_000


def estimated_chances(roll: RollCall) -> dict[str, Fraction]:
    """Raises NoOdds if too few rolls fit in the budget to say anything."""
    outcomes, dice, steps = Counter[str](), 0, _STEPS
    while outcomes.total() < _MOST_ROLLS and steps >= 0:
        m = Trial.of(roll.machine, _STEPS)
        m.dice = dice
        outcomes[m.outcome(roll.step)] += 1
        dice, steps = m.dice, steps - (_STEPS - m.steps)
    if (rolls := outcomes.total()) < _FEWEST_ROLLS:
        raise NoOdds
    return {outcome: Fraction(count, rolls) for outcome, count in outcomes.items()}
