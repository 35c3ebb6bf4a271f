"""Games that are only imagined: they show nothing, and never touch the real dice."""

from collections.abc import Callable

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine
from wutherwyld.limits import STEPS
from wutherwyld.runtime.code import Cell, Code
from wutherwyld.runtime.events import EventKind, Option
from wutherwyld.runtime.frames import Value
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax import nodes
from wutherwyld.testing.rng import Rng
from wutherwyld.testing.stepping import recast

# The face of the nth die since the real game was left, given its sides.
Luck = Callable[[int, int], int]
_LARGEST_DECK = 100


class SilentCode(Code):
    """A story built without its prose and labels, which are much of the cost of playing it."""

    def __init__(self, code: Code) -> None:
        self._unsaid = _shown_texts(code.program)
        super().__init__(code.program)
        self.start = code.start

    def constant(self, node: nodes.Expression | None) -> Value:
        return "" if node in self._unsaid else super().constant(node)


def _shown_texts(program: Program) -> set[nodes.Text]:
    texts = set()
    for routine in program.routines:
        for node in (node for statement in routine.body for node in statement.walk()):
            match node:
                case (
                    nodes.Show(text=text)
                    | nodes.Option(label=text)
                    | nodes.Menu(question=nodes.Text() as text)
                ):
                    texts.add(text)
    return texts


class Silent(Machine):
    __slots__ = ()

    def tell(self, kind: EventKind, text: str) -> None:
        pass

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        self.values[cell.slot] = value


class TrialGame(Silent):
    """Its `position` starts from 0, and so counts the dice rolled. `luck` says what they show."""

    __slots__ = ("luck",)
    luck: Luck

    def then(self, option: Option, luck: Luck) -> "TrialGame":
        """The game after a choice. Raises PlayError."""
        other = self.fork()
        other.luck = luck
        other.run(other.picked(option))
        return other

    def reckon(self, formula: Routine) -> tuple[int, int]:
        """A formula's value, and the steps that it took. Raises PlayError."""

        def pure() -> tuple[int, int]:
            return self.code.functions[formula](self, 1), STEPS - self.steps

        reckoned: tuple[int, int] = self.peek(formula, pure)
        return reckoned

    def draw(self, among: int) -> int:
        self.position += 1
        return self.luck(self.position, among)


def imagine(machine: Machine) -> TrialGame:
    """The one way into imagined play. Whatever could tell of the dice to come is left behind."""
    imagined = recast(machine, TrialGame)
    imagined.seed = imagined.position = imagined.left = 0
    imagined.ahead, imagined.script, imagined.roller = (), (), None
    return imagined


class Samples:
    """Ways for the dice to fall, which say more than as many independent ones would.

    Every option is tried with the same samples, so their differences are not down to luck. And
    from one sample to the next each die is dealt from a deck of its faces, so none is left out.
    """

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._dealt: dict[tuple[int, int], list[int]] = {}

    def luck(self, sample: int) -> Luck:
        def face(die: int, sides: int) -> int:
            dealt = self._dealt.setdefault((die, sides), [])
            while len(dealt) <= sample:
                if sides <= _LARGEST_DECK:
                    dealt += self._rng.shuffled(range(1, sides + 1))
                else:
                    dealt.append(1 + self._rng.below(sides))
            return dealt[sample]

        return face


def blind_luck(rng: Rng) -> Luck:
    return lambda _, sides: 1 + rng.below(sides)
