"""An option's odds, as the API gives them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from wutherwyld.compiled.words import ENGLISH
from wutherwyld.runtime import wording
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.frames import named
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.estimate import estimated_chances
from wutherwyld.runtime.odds.exact import exact_chances
from wutherwyld.runtime.odds.finding import find_roll, results_of
from wutherwyld.runtime.odds.trial import NoOdds
from wutherwyld.runtime.symbols import Thing
from wutherwyld.text.counts import percent, whole_percent
from wutherwyld.text.emphasis import unmarked


@dataclass(frozen=True, slots=True)
class Odds:
    """What is rolled (`label`, which may be empty), and the chance of each result by name.

    Unless they are `exact`, the chances are the shares of a sample.
    """

    label: str
    chances: dict[str, Fraction]
    exact: bool = True
    _words: Mapping[str, str] = field(default_factory=ENGLISH.copy, repr=False, compare=False)

    def __str__(self) -> str:
        words = self._words
        shares = words["comma"].join(
            f"{title} {share if self.exact else words['about'].format(percent=share)}"
            for _, title, share in shares_of(self)
        )
        return words["odds"].format(roll=self.label, chances=shares) if self.label else shares


def shares_of(odds: Odds) -> Iterator[tuple[str, str, str]]:
    """Each result's name, that name as a player reads it, and its chance, such as "42%"."""
    for name, chance in odds.chances.items():
        share = percent(chance) if odds.exact else f"{whole_percent(chance)}%"
        yield name, wording.named(odds._words, name), share


def odds_of(machine: Machine, option: Option) -> Odds | None:
    if "no_odds" in written_as(option).declared:
        return None
    try:
        roll = find_roll(machine, option)
        exact = exact_chances(roll)
        found = exact or estimated_chances(roll)
        call = named(roll.step).call
        things = [wording.show(roll.machine, 0, a) for a in call.arguments if isinstance(a, Thing)]
    except (NoOdds, Fault, RecursionError):
        # A fault is for the player to meet by choosing, not by looking.
        return None
    chances = {member.name: Fraction(0) for member in results_of(machine.story, call)}
    label = unmarked(", ".join(things))
    return Odds(label, chances | dict(sorted(found.items())), bool(exact), machine.story.words)
