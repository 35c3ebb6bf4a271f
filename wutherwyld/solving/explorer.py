"""The machine that runs a reduced story, on a `View` of a state, with the dice that it is told."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.limits import CALLS, SHOWN, STEPS
from wutherwyld.reducing.story import WholeStory
from wutherwyld.runtime import operations
from wutherwyld.runtime.answers import answer_option, wants_text
from wutherwyld.runtime.dice import faces_of
from wutherwyld.runtime.errors import Fault, PlayError
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.frames import BACK, DEPTH, FRAME, GROUND, Frame, Live, Step
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds.groups import Faces, Readings, TooMany, pool_groups, total_groups
from wutherwyld.runtime.python.operation_table import WITH_MACHINE
from wutherwyld.runtime.symbols import Cell, Routine, Thing, Value
from wutherwyld.runtime.tracebacks import located
from wutherwyld.search.stepping import FaultKey, OptionKey, QuietGame, key_of
from wutherwyld.solving.facts import AT_FIRST_MENU, ItemCount, View

_Way = TypeVar("_Way")
_MOST_FORKS = 100  # in one run
_EVERY_FACE = Readings(frozenset({"faces"}))


class Picked(NamedTuple):
    """A draw that is no die. A test cannot give it, and must find a seed that does."""

    among: int
    number: int | None  # None if any will do


Draw = Faces | Picked


class Measures(NamedTuple):
    """What a card measures: `prospects`, and the values of the cells that it watches."""

    prospects: int
    values: tuple[Value, ...]


class Outcome(NamedTuple):
    """How play stopped."""

    ending: Thing | None = None
    won: bool = False
    fault: FaultKey | None = None
    endless: bool = False
    before: Measures | None = None  # at the first menu
    after: Measures | None = None


class Menu:
    """The options on offer. An `ask` offers its default, and then each answer to try."""

    __slots__ = ("asks", "keys", "steps")

    def __init__(self, keys: Sequence[OptionKey], steps: Sequence[Step], asks: bool) -> None:
        self.keys, self.steps, self.asks = keys, steps, asks


class _Marks:
    """A machine's `marks`, kept among its values."""

    def __init__(self, machine: Machine) -> None:
        self._machine: Any = machine

    def get(self, key: Hashable, _default: int) -> int:
        return self._machine.values[key]  # type: ignore[no-any-return]

    def __contains__(self, key: Hashable) -> bool:
        return self.get(key, 0) > 0

    def __setitem__(self, key: Hashable, count: int) -> None:
        self._machine.values[key] = count

    def __len__(self) -> int:
        return 0

    def copy(self) -> "_Marks":
        return self


class Explorer(QuietGame):
    """Wherever chance decides, it takes the way that `path` gives, and after those the first."""

    values: Any
    marks: Any

    def __init__(self, reduced: WholeStory, watched: Sequence[Cell] | None) -> None:
        """With `watched` cells, each outcome has its `Measures`."""
        super().__init__(reduced.story)
        self.reduced, self.watched = reduced, watched
        self._marks = _Marks(self)
        self.roller = _no_faces  # so that generated code asks for totals, and not for each die
        self.path: list[int] = []

    def go(self, view: View, step: Step, result: Value = None) -> Step | None:
        """Run to a pause, and give the step after it; or to a question or an end.

        Raises PlayError, or TooMany if chance has too many ways.
        """
        self.values, self.marks, self.result = view, self._marks, result
        self.steps, self.room, self.over, self.question = STEPS, SHOWN, False, None
        self.sizes: list[int] = []  # how many ways there were at each fork so far
        self.chance = 1.0  # of the ways taken
        self.draws: list[Draw] = []
        self.arrived: Menu | Outcome | None = None  # only after a check
        self._idle = self._paused = False
        self._step, self.openly = step, ()
        try:
            return self._run_from(step)
        except (Fault, RecursionError) as error:
            raise located(error, None, self.story.sites, self.story.routines[0].span) from None

    def _run_from(self, step: Step) -> Step | None:
        """It pauses after a return, too: many ways through a call give the same result."""
        depth = step[FRAME][DEPTH]
        while following := step[0](self, step[1], step[2]):
            if self._paused or self.sizes or following[FRAME][DEPTH] < depth:
                break
            step = self._step = following
        return following

    def pause(self, back: Step) -> Step:
        self._paused = bool(self.values)  # before anything is touched, it would gain nothing
        return back

    # What comes after a run

    def offered(self) -> Menu:
        if not wants_text(self):
            return Menu([*map(key_of, self.options)], [*map(self._taken, self.options)], asks=False)
        ask = written_as(self.options[0])
        answers = ["", *self.reduced.answers.to_try(ask)]
        steps = [self.picked(answer_option(self, answer)) for answer in answers]
        return Menu([(ask, (answer,)) for answer in answers], steps, asks=True)

    def _taken(self, option: Option) -> Step:
        """The first step of an option's own block."""
        block, frame, live = step = self.picked(option)
        return (option.anytime and block(self, frame, live)) or step

    def check_always(self) -> None:
        for always in self.story.always:
            if not self.story.functions[always](self, 1):
                message = "This `always` does not hold."
                raise PlayError([Diagnostic(Code.ALWAYS_BROKEN, always.span, message)])

    def measures(self) -> Measures | None:
        if self.watched is None:
            return None
        formula = self.story.prospects
        prospects = self.story.functions[formula](self, 1) if formula else 0
        return Measures(prospects, tuple([self.values[cell.slot] for cell in self.watched]))

    # Chance

    def _fork(self, size: int) -> int:
        if self._idle or size == 1:
            return 0
        if (at := len(self.sizes)) >= _MOST_FORKS:
            raise TooMany
        self.sizes.append(size)
        return self.path[at] if at < len(self.path) else 0

    def _one_of(self, ways: Sequence[tuple[_Way, float]]) -> _Way:
        way, chance = ways[self._fork(len(ways))]
        self.chance *= chance
        return way

    def _among(self, count: int) -> int:
        self.chance /= 1 if self._idle else count
        return self._fork(count)

    def draw(self, among: int) -> int:
        number = 1 + self._among(among)
        self.draws.append(Picked(among, None if self._idle else number))
        return number

    def roll(self, count: int, sides: int) -> Faces:
        self.steps -= count
        faces = faces_of(sides)
        self.draws.append(rolled := tuple([faces[self._among(len(faces))] for _ in range(count)]))
        return rolled

    def total(self, count: int, sides: int, keep: int = 0) -> int:
        if self._idle or count == 1:
            return super().total(count, sides, keep)
        total, faces = self._one_of(_totals(count, sides, keep))
        self.draws.append(faces)
        return total

    def unordered_pool(self, count: int, sides: int) -> Faces:
        self.idly("pool", count, sides)  # which refuses a pool that cannot be rolled
        if count:
            self.draws[-1] = faces = self._one_of(_pools(count, sides))
        return faces if count else ()

    def idly(self, operation: str, *arguments: Value) -> None:
        self._idle = True
        (Explorer.total if operation == "total" else WITH_MACHINE[operation])(self, *arguments)
        self._idle = False

    # The other operations of a reduced story

    def rolling_call(self, result: Value) -> Value:
        return result

    def note_openly(self) -> None:
        """Dice are not shown, but a menu has no `anytime` options while they would be."""
        self.openly = ("",) * self.openly_in(self._step[FRAME][BACK])

    def all_but_first(self, items: Live) -> Live:
        self.steps -= len(items) >> 6
        return items[1:]

    def call_in_steps(self, back: Step, callee: Routine | str, arguments: Live) -> Step:
        """Call a routine, or the part with this key, on the machine's own stack."""
        if isinstance(callee, str):
            self.story.function_of[callee][arguments[0]]  # refuses `none`
        routine = arguments[0].routine(callee) if isinstance(callee, str) else callee
        if (depth := back[FRAME][DEPTH] + 1) > CALLS or self.steps < 0:
            self.overrun(depth)
        return self.reduced.in_steps[routine], (back, depth, routine, (), (), {}, 0), arguments

    def count_of_item(self, cell: Cell, item: Value) -> int:
        return self.values[ItemCount(cell, item)]  # type: ignore[no-any-return]

    def append_items(self, cell: Cell, items: Live) -> None:
        counts = self.reduced.counts_items(cell)
        for item in operations.charge_items(self, items):
            self.values[ItemCount(cell, item)] = self.count_of_item(cell, item) + 1 if counts else 1

    def remove_items(self, cell: Cell, item: Value) -> None:
        self.values[ItemCount(cell, item)] = max(self.count_of_item(cell, item) - 1, 0)

    # Doing less than a real game does

    def store(self, depth: int, cell: Cell, value: Value) -> None:
        if cell in self.reduced.announced:
            super().store(depth, cell, value)
        self.values[cell.slot] = value

    def enter_play(self, back: Step, thing: Thing) -> Step:
        if self.reduced.use_of(thing) == 1:
            self.values[thing] = 1  # earlier visits make no difference, so they are not read
        return super().enter_play(back, thing)


def check_at_menu(m: Explorer, _: Frame, live: Live) -> None:
    m.check_always()
    if m.watched is not None and m.values[AT_FIRST_MENU] is None:
        m.values[AT_FIRST_MENU] = m.measures()
    (m.arrived,) = live


def check_at_end(m: Explorer, _: Frame, live: Live) -> None:
    m.check_always()
    (m.ending,) = live
    before = None if m.watched is None else m.values[AT_FIRST_MENU]
    m.arrived = Outcome(m.ending, m.won, before=before, after=m.measures())


def check_of(arrival: Menu | Thing | None) -> Step:
    """What runs at a menu, or at the end, given its ending."""
    return check_at_menu if isinstance(arrival, Menu) else check_at_end, GROUND, (arrival,)


def _no_faces(*_: object) -> None:
    return None


@lru_cache(maxsize=64)
def _pools(count: int, sides: int) -> list[tuple[Faces, float]]:
    groups = pool_groups(count, sides, _EVERY_FACE)
    return [(faces, ways / sides**count) for faces, ways in groups]


@lru_cache(maxsize=64)
def _totals(count: int, sides: int, keep: int) -> list[tuple[tuple[int, Faces], float]]:
    """Each total, with some faces that make it, and its chance."""
    faces, kept = faces_of(sides), abs(keep) or count
    dropped = (faces[-1] if keep < 0 else faces[0],) * (count - kept)

    def making(total: int) -> Faces:
        return tuple((total + die) // kept for die in range(kept)) + dropped

    ways = total_groups(count, sides, keep)
    return [((total, making(total)), n / len(faces) ** count) for total, n in ways]
