"""Steps a game as the tools play it: checked at every question, and never for ever."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from wutherwyld.check.symbols import Thing
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import Span
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.evidence import broken_always
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax import nodes

_Machine = TypeVar("_Machine", bound=Machine)

# A game still going after this many choices is taken never to end.
LONGEST = 10_000
ENDLESS = "endless-game"

# Tells an option from the others of its menu, whatever its label reads today.
OptionKey = tuple[nodes.Option, tuple[object, ...]]
# Two failures with the same of these are one fault.
FaultKey = tuple[str, Span]


class Choice(NamedTuple):
    """One choice in a game. With its own dice it falls the same way wherever it is replayed."""

    option: Option
    dice: int | None  # the state to roll from; None carries on from the move before


def key_of(option: Option) -> OptionKey:
    return node_of(option), option._items


def named_key(option: Option) -> OptionKey:
    """Like `key_of`, without numbers and lists, so that a story has only so many."""
    items = (item for item in option._items if not isinstance(item, int | tuple))
    return node_of(option), tuple(items)


def fault_of(diagnostic: Diagnostic) -> FaultKey:
    return diagnostic.code, span_of(diagnostic)


def begin(code: Code, seed: int) -> Machine:
    """A game at its first question. Raises PlayError."""
    machine = Machine(code, seed)
    machine.begin(story_to_play(code))
    return _checked(machine)


def advance(machine: Machine, option: Option, dice: int | None = None) -> Machine:
    """The game after a choice. Raises PlayError."""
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


def draw_panels(machine: Machine) -> None:
    """A player may open any panel at any question. Raises PlayError."""
    for name in machine.code.program.root.panels:
        machine.panel(name)


def visited(machine: Machine) -> dict[Thing, int]:
    return {key: count for key, count in machine.marks.items() if isinstance(key, Thing)}


def never_ends(menus: Iterable[nodes.Menu | None]) -> Diagnostic:
    """The finding for a game that has gone on too long, given the last menus that it met."""
    ((menu, _),) = Counter(filter(None, menus)).most_common(1)
    message = f"A game was still going after {LONGEST:,} choices, and kept coming back here."
    return Diagnostic(ENDLESS, menu.span, message, "From some point on, nothing leads to an end.")
