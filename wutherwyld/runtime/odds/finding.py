"""Finds the roll that an option leads to, by following it with every die showing 1."""

from typing import NamedTuple

from wutherwyld.runtime.events import Option
from wutherwyld.runtime.frames import Call, Step, named
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.trial import Escaped, NoOdds, RollCall, Trial
from wutherwyld.runtime.symbols import EnumMember

_STEPS = 120_000
_MOST_DICE = 2_000  # a roll that rerolls its ones would never finish here


class _Endless(Exception):
    pass


class _Ones(Trial):
    __slots__ = ("drawn",)
    drawn: int

    def draw(self, among: int) -> int:
        self.drawn += 1
        if self.drawn > _MOST_DICE:
            raise _Endless
        return 1


class _Begun(NamedTuple):
    back: Step
    drawn: int  # before it began
    roll: RollCall | None  # None if something uncertain came before it


def find_roll(machine: Machine, option: Option) -> RollCall:
    """The first call to finish that returns an enum and uses chance. Raises NoOdds."""
    m, step = _Ones.of(machine, _STEPS), machine.picked(option)
    m.drawn = 0
    begun: list[_Begun] = []
    try:
        while begun or not m.drawn:
            block, call, _ = named(step)
            if (
                call.routine
                and results_of(m.story, call)
                and block is m.story.functions[call.routine]
            ):
                certain = not (m.drawn or m.questions)
                begun.append(
                    _Begun(call.back, m.drawn, RollCall(m.fork(Machine), step) if certain else None)
                )
            m.after_roll = begun[-1].back if begun else None
            step = m.step_after(step)
            if begun and step is begun[-1].back:
                if m.drawn > begun[-1].drawn:
                    break
                begun.pop()
    except (Escaped, _Endless):
        while begun and m.drawn == begun[-1].drawn:
            begun.pop()
    if not begun or begun[-1].roll is None:
        raise NoOdds
    return begun[-1].roll


def results_of(story: LinkedStory, call: Call) -> list[EnumMember]:
    """The members of the enum that a call returns, if it returns one."""
    match call.routine and call.routine.declared.get("result"):
        case ("enum", int(enum)):
            return [story.members[number] for number in story.compiled["enums"][enum]["members"]]
    return []
