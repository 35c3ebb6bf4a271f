"""Adds the options of the story's `anytime` blocks to a menu.

Each block is a routine of one menu, which is drawn here and never waited at. Picking one of its
options calls that routine at the option's block. It returns to the block that draws the other menu.
"""

from dataclasses import replace
from functools import partial

from wutherwyld.runtime.events import AnytimeOption, Option, OptionsWithLocked, locked_in
from wutherwyld.runtime.frames import DEPTH, FRAME, GROUND, Block, Frame, Live, Step, stack
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Routine


def is_allowed(m: Machine, question: Step) -> bool:
    """Not inside a roll, an `on change`, an `exit`, an ending or an `anytime` block."""
    ending = m.story.built_in_kind("ending")
    return not m.openly and not any(
        "no_anytime" in call.routine.declared if call.routine else call.arguments[0].is_a(ending)
        for _, call, _ in stack(question)
        if call is not GROUND
    )


def with_anytime(m: Machine, offered: list[Option], question: Step) -> list[Option]:
    if not is_allowed(m, question):
        return offered
    every, marks_before_menu = OptionsWithLocked(), m.marks_before_menu
    every += offered
    every.locked += locked_in(offered)
    draw, frame, live = question
    for routine in m.story.anytime:
        own_frame = (question, frame[DEPTH] + 1, routine, (), (), m.marks, m.position)
        step: Step | None = m.story.functions[routine], own_frame, ()
        while step:
            step = step[0](m, *step[1:])
        every.locked += (
            replace(each, after=len(every) + each.after, anytime=True)
            for each in locked_in(m.options)
        )
        for each in m.options:
            block = partial(_pick, draw, len(live), routine, each._block)
            every.append(AnytimeOption(each._written, block, each._marked, each._items, each.price))
    m.marks_before_menu = marks_before_menu
    return every


def _pick(
    draw: Block, own: int, routine: Routine, block: Block, m: Machine, frame: Frame, live: Live
) -> Step:
    """The first `own` of `live` are the other menu's locals, and the rest are `[for]` items."""
    m.marks = m.marks_before_menu  # so that a `vary` draws the same question again
    return block, m.call((draw, frame, live[:own]), routine, ())[FRAME], live[own:]
