"""Copies of a game for looking ahead. They show nothing, and never use the real dice."""

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.frames import GROUND, stack
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell, Routine, Value
from wutherwyld.search.states import cost_of, cost_of_fault
from wutherwyld.search.stepping import QuietGame
from wutherwyld.simulation.careful.samples import Dice


class SilentGame(QuietGame):
    __slots__ = ()

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        self.values[cell.slot] = value


class TrialGame(SilentGame):
    __slots__ = ("trial_dice",)
    trial_dice: Dice

    @classmethod
    def of(cls, machine: Machine) -> "TrialGame":
        """A copy without anything that could tell what the real dice will show."""
        game = machine.fork(cls)
        game.seed = game.position = game.left = 0
        game.ahead, game.script, game.roller = (), (), None
        return game

    @property
    def rolled(self) -> int:
        """How many dice have been rolled since it was copied from the real game."""
        return self.position

    @property
    def is_winning(self) -> bool:
        """Whether it is won, or is asking a question inside an ending that is."""
        if self.question is None:
            return self.won
        *_, outermost = (each.call for each in stack(self.question) if each.call is not GROUND)
        (played,) = outermost.arguments
        return self.ended_at is not None and bool(self.values[played.fields["won"].slot])

    def draw(self, among: int) -> int:
        self.position += 1
        return self.trial_dice(self.position - 1, 1, among)[0]

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        self.steps -= count
        if self.steps < 0:
            self.overrun()
        self.position += count
        return self.trial_dice(self.position - count, count, sides)


class Trials:
    """Runs trial games, and adds up what they cost."""

    def __init__(self) -> None:
        self.cost = 0

    def after(self, game: TrialGame, option: Option, dice: Dice) -> TrialGame | None:
        """The game after a choice, or None if it met a fault. Only the real game reports those."""
        following = game.fork()
        following.trial_dice = dice
        try:
            following.run(following.picked(option))
        except PlayError as error:
            self.cost += cost_of_fault(error)
            return None
        self.cost += cost_of(following)
        return following

    def value_of(self, game: TrialGame, formula: Routine) -> int:
        """Raises PlayError."""

        def work_out() -> int:
            before = game.steps
            value: int = game.story.functions[formula](game, 1)
            self.cost += before - game.steps
            return value

        return int(game.peek(formula.span, work_out))
