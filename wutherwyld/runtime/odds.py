"""The exact chances of the roll that an option leads to.

The option is followed on a fork to the first procedure that returns an enum, and that call is
run for every way its dice can fall, any question inside it taking its first option. So the
odds come from the story's own rules, and there is no second copy of them to go stale.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import NamedTuple

from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.frames import Call, Step, named
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import EnumMember, Thing
from wutherwyld.runtime.wording import show, spaced

# The budget for one option. It is counted in work, not time, so odds are the same everywhere.
_RUNS = 1_500
_STEPS = 120_000


@dataclass(frozen=True, slots=True)
class Odds:
    """What is rolled (`label`, which may be empty), and the chance of each result by name."""

    label: str
    chances: dict[str, Fraction]

    def __str__(self) -> str:
        shares = ", ".join(f"{spaced(name)} {_percent(p)}" for name, p in self.chances.items())
        return f"{self.label}: {shares}" if self.label else shares


def _percent(chance: Fraction) -> str:
    # What can happen is never shown as 0%, nor what can fail as 100%.
    rounded = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


class _NoOdds(Exception):
    pass


class _Explorer(Machine):
    """Follows one way for the dice to fall. Past the end of `path`, every die shows 1."""

    path: list[int]
    sides: list[int]  # of each die so far

    def draw(self, among: int) -> int:
        self.sides.append(among)
        if prod(self.sides) > _RUNS**2 or len(self.sides) > 100:
            raise _NoOdds
        return self.path[len(self.sides) - 1] if len(self.sides) <= len(self.path) else 1


class _Start(NamedTuple):
    """The game as a call begins."""

    machine: Machine
    step: Step


def odds_of(machine: Machine, option: Option) -> Odds | None:
    if "no_odds" in written_as(option).declared:
        return None
    try:
        start = _first_to_return(machine, option)
        return _enumerate(start)
    except (_NoOdds, Fault, RecursionError):
        # A fault is for the player to meet by choosing, not by looking.
        return None


def _explorer(machine: Machine, path: list[int], steps: int) -> _Explorer:
    explorer = machine.fork(_Explorer)
    explorer.script, explorer.roller = (), None
    explorer.path, explorer.sides, explorer.steps = path, [], steps
    return explorer


def _first_to_return(machine: Machine, option: Option) -> _Start:
    """The call whose result the odds are of. Nothing uncertain may come before it."""
    m, step = _explorer(machine, [], _STEPS), machine.picked(option)
    begun: list[tuple[Call, _Start | None]] = []
    certain = True
    while True:
        block, call, _ = named(step)
        if call.routine and _results(m, call):
            if block is m.story.functions[call.routine]:
                certain = certain and not m.sides
                begun.append((call, _Start(m.fork(), step) if certain else None))
        step, asked = _advance(m, step, may_ask=bool(begun))
        certain = certain and not asked
        if not begun and m.sides:
            raise _NoOdds
        if begun and step is begun[-1][0].back:
            if (start := begun[-1][1]) is None:
                raise _NoOdds
            return start


def _results(machine: Machine, call: Call) -> list[EnumMember]:
    """The members of the enum that a call returns, if it returns one."""
    story = machine.story
    match call.routine and call.routine.declared.get("result"):
        case ("enum", int(enum)):
            return [story.members[number] for number in story.compiled["enums"][enum]["members"]]
    return []


def _advance(m: _Explorer, step: Step, may_ask: bool) -> tuple[Step, bool]:
    """The step after this one, and whether it took answering a question."""
    block, frame, live = step
    if following := block(m, frame, live):
        return following, False
    m.steps -= 10
    if m.over or not may_ask or m.steps < 0:
        raise _NoOdds
    return m.picked(m.options[0]), True


def _enumerate(start: _Start) -> Odds:
    call = named(start.step).call
    chances: dict[EnumMember, Fraction] = defaultdict(Fraction)
    paths: list[list[int]] = [[]]
    steps, runs = _STEPS, 0
    while paths:
        path, runs = paths.pop(), runs + 1
        m, step = _explorer(start.machine, path, steps), start.step
        while step is not call.back:
            step, _ = _advance(m, step, may_ask=True)
        if not m.sides:
            raise _NoOdds  # nothing was rolled
        chances[m.result] += Fraction(1, prod(m.sides))
        # Each die past the path showed 1; its other faces are ways still to follow.
        for die in range(len(path), len(m.sides)):
            if runs + len(paths) + m.sides[die] > _RUNS:
                raise _NoOdds
            before = [*path, *[1] * (die - len(path))]
            paths += [[*before, face] for face in range(2, m.sides[die] + 1)]
        steps = m.steps
    things = [show(start.machine, 0, a) for a in call.arguments if isinstance(a, Thing)]
    members = _results(start.machine, call)
    return Odds(unmarked(", ".join(things)), {member.name: chances[member] for member in members})
