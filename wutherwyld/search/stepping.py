"""Plays a game one choice at a time, checking every `always` at each question."""

from collections import Counter
from collections.abc import Hashable, Iterable

from wutherwyld.compiled.instructions import EventKind
from wutherwyld.compiled.outlines import OPTION
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.diagnostics.limits import SHOWN, STEPS
from wutherwyld.runtime.bodies import Site, WrittenOption
from wutherwyld.runtime.conditions import broken_always
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, Written, items_of, written_as
from wutherwyld.runtime.frames import Marks
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing

# A game still going after this many choices is taken never to end.
MOST_CHOICES = 10_000
ENDLESS = Code.ENDLESS_GAME
NO_ENDING_HINT = "Write `end` and an ending's name where it stops, or lead on with `goto`."

# Where an option is written, and its `[for]` items. Unlike a label, it does not vary with values.
OptionKey = tuple[WrittenOption, tuple[object, ...]]
# A code, file, line and column. Failures with the same key count as one fault.
FaultKey = tuple[str, str, int, int]


class UnsavedGame(Machine):
    """A game that nobody saves."""

    __slots__ = ()
    may_be_saved = False

    def _viewer_class(self) -> type[Machine]:
        """Python runs a function more quickly if it only ever meets one class."""
        return UnsavedGame


class QuietGame(UnsavedGame):
    """A game that nobody reads, either."""

    __slots__ = ()

    def tell(self, kind: EventKind, text: str, written: Written = ()) -> None:
        pass


def key_of(option: Option) -> OptionKey:
    return written_as(option), items_of(option)


def coarse_key(option: Option) -> Hashable:
    """Like `key_of`, without numbers, lists or an `ask`'s default, so a story has few such keys."""
    written, items = written_as(option), items_of(option)
    if not items or written.line.sort != OPTION:
        return written
    return written, *[item for item in items if not isinstance(item, (int, tuple))]


def fault_key(diagnostic: Diagnostic) -> FaultKey:
    return diagnostic.code, diagnostic.file, diagnostic.line, diagnostic.column


def begin(story: LinkedStory, seed: int) -> Machine:
    """A game at its first question. Raises PlayError."""
    machine = (QuietGame if story.silent else UnsavedGame)(story, seed)
    machine.begin(story_to_play(story))
    return checked(machine)


def advance(machine: Machine, option: Option, dice: int | None = None) -> Machine:
    """The game after a choice, rolled from another state of the dice if one is given.

    Raises PlayError.
    """
    following = machine.fork()
    if dice is not None:
        following.dice = dice
    following.run(following.picked(option))
    return checked(following)


def advance_in_place(machine: Machine, option: Option) -> Machine:
    """Like `advance`, but quicker. After a fault, nothing about the machine can be relied on."""
    machine.events, machine.rolls, machine.steps, machine.room = [], None, STEPS, SHOWN
    machine.run(machine.picked(option))
    return checked(machine)


def checked(machine: Machine) -> Machine:
    """Raises PlayError if an `always` does not hold."""
    if always := machine.broken():
        raise PlayError([broken_always(machine, always)])
    return machine


def declares_endings(story: LinkedStory) -> bool:
    """The endings of rules that it only uses do not count: it need not mean to reach one."""
    own = (story_to_play(story).package, story.name)
    return any(ending.package in own for ending in story.every(story.built_in_kind("ending")))


def require_ending(machine: Machine) -> None:
    """Raises PlayError if a game has stopped with no ending, in a story that declares some."""
    if machine.over and not machine.ending and declares_endings(machine.story):
        played = story_to_play(machine.story)
        message = "A game stopped with none of this story's endings."
        raise PlayError([Diagnostic(Code.NO_ENDING, played.span, message, NO_ENDING_HINT)])


def visits(marks: Marks) -> dict[Thing, int]:
    return {key: count for key, count in marks.items() if type(key) is Thing}


def endless_game(menus: Iterable[Site | None]) -> Diagnostic:
    """The fault for a game that has gone on too long, placed at the commonest of these menus."""
    ((menu, _),) = Counter(filter(None, menus)).most_common(1)
    message = f"A game was still going after {MOST_CHOICES:,} choices, and kept coming back here."
    return Diagnostic(ENDLESS, menu.span, message, "From some point on, nothing leads to an end.")
