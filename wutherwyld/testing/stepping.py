"""Plays a game one choice at a time, checking every `always` at each question."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from wutherwyld.check.symbols import Thing
from wutherwyld.diagnostics import codes
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.evidence import broken_always
from wutherwyld.runtime.frames import GROUND
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine, start_call, stop
from wutherwyld.syntax import nodes

_Machine = TypeVar("_Machine", bound=Machine)

# A game still going after this many choices is taken never to end.
MOST_CHOICES = 10_000
ENDLESS = codes.Code.ENDLESS_GAME

# Where an option is written, and its `[for]` items. Unlike a label, it does not vary with values.
OptionKey = tuple[nodes.Option, tuple[object, ...]]
# A code, file, line and column. Failures with the same key count as one fault.
FaultKey = tuple[str, str, int, int]


def key_of(option: Option) -> OptionKey:
    return node_of(option), option._items


def coarse_key(option: Option) -> OptionKey:
    """Like `key_of`, without items that are numbers or lists, so a story has few such keys."""
    if not option._items:
        return node_of(option), ()
    items = [item for item in option._items if not isinstance(item, int | tuple)]
    return node_of(option), tuple(items)


def fault_key(diagnostic: Diagnostic) -> FaultKey:
    return diagnostic.code, diagnostic.file, diagnostic.line, diagnostic.column


def begin(code: Code, seed: int) -> Machine:
    """A game at its first question. Raises PlayError."""
    machine = Machine(code, seed)
    machine.begin(story_to_play(code))
    return _checked(machine)


def advance(machine: Machine, option: Option, dice: int | None = None) -> Machine:
    """The game after a choice, rolled from another state of the dice if one is given.

    Raises PlayError.
    """
    following = machine.fork()
    if dice is not None:
        following.dice = dice
    following.run(following.picked(option))
    return _checked(following)


def _checked(machine: Machine) -> Machine:
    if always := machine.broken():
        raise PlayError([broken_always(machine, always)])
    return machine


def recast(machine: Machine, as_a: type[_Machine]) -> _Machine:
    """A fork that is of another class."""
    fork, other = machine.fork(), as_a(machine.code)
    for slot in Machine.__slots__:
        if hasattr(fork, slot):
            setattr(other, slot, getattr(fork, slot))
    return other


def panel_names(code: Code) -> list[str]:
    return list(code.program.root.panels)


def draw_panel(machine: Machine, name: str) -> Machine:
    """The fork on which a panel was drawn. Raises PlayError."""
    viewer, panel = machine.fork(), machine.code.program.root.panels[name]
    viewer.run((start_call, GROUND, ((stop, GROUND, ()), panel)))
    return viewer


def visits(machine: Machine) -> dict[Thing, int]:
    return {key: count for key, count in machine.marks.items() if isinstance(key, Thing)}


def endless_game(menus: Iterable[nodes.Menu | None]) -> Diagnostic:
    """The fault for a game that has gone on too long, placed at the commonest of these menus."""
    ((menu, _),) = Counter(filter(None, menus)).most_common(1)
    message = f"A game was still going after {MOST_CHOICES:,} choices, and kept coming back here."
    return Diagnostic(ENDLESS, menu.span, message, "From some point on, nothing leads to an end.")
