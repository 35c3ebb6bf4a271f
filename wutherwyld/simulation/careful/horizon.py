"""How far an option is followed before its result is judged.

The next question is often too soon: the dice may be thrown and not yet read, or a tool picked
and not its target. So play goes on to the end of the option's block. If the menu is itself
inside a recently taken option, play goes on to the end of that one's block.

It stops sooner at the same menu again. It also stops in a scene that dice led to, because one
sample says little about all the scenes that they might have led to.
"""

from collections.abc import Container
from typing import NamedTuple

from wutherwyld.compiled.outlines import OPTION
from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.events import written_as
from wutherwyld.runtime.frames import Block, Call, named, stack
from wutherwyld.simulation.careful.trial_games import TrialGame


class Horizon(NamedTuple):
    menu: Block  # the one being decided
    rolled: int  # how many dice had been rolled by then
    begun: list[Call]  # the calls in progress then
    call: Call
    option: Line  # play is followed to the end of this option's block, in that call

    @classmethod
    def of_options(cls, game: TrialGame, recent: Container[Line]) -> list["Horizon"]:
        """One for each. An option taken long ago does not count: it may hold the whole game."""
        assert game.question is not None
        waiting = list(stack(game.question))
        start = waiting[0].block, game.rolled, [each.call for each in waiting]
        for block, call, _ in waiting:
            if site := game.story.sites.get(block):
                around = [line for line in (site.line, *site.line.around) if line.sort == OPTION]
                if around and around[0] in recent:
                    return [cls(*start, call, around[0])] * len(game.options)
        return [cls(*start, waiting[0].call, written_as(option).line) for option in game.options]

    def is_passed(self, game: TrialGame) -> bool:
        assert game.question is not None
        block, call, _ = named(game.question)
        if block is self.menu:
            return True
        while call.back is not self.call.back:
            if call.routine is self.option.body.routine and call.routine.role == "anytime":
                return False  # whose block is a call of its own
            if call.depth < self.call.depth or (not call.routine and self._dice_led_to(call)):
                return True
            block, call, _ = named(call.back)
        site = game.story.sites.get(block)
        line = site.line if site else None
        while line and line is not self.option:
            line = line.parent
        return line is None

    def _dice_led_to(self, play: Call) -> bool:
        return play.position > self.rolled and not any(play.back is old.back for old in self.begun)
