"""What a game shows, and what it offers."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from wutherwyld.compiled.instructions import EventKind
from wutherwyld.runtime.bodies import Body, WrittenOption
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.frames import Block
from wutherwyld.runtime.symbols import Media
from wutherwyld.text.emphasis import Span, spans_of, unmarked

# The lines of a story that show a passage: for each, its routine and its item in the outline.
Written = tuple[tuple[Body, int], ...]


class Event:
    """One thing shown: its `kind`, and its `text` without emphasis marks."""

    __slots__ = ("_marked", "_written", "kind", "text")

    def __init__(self, kind: EventKind, text: str, written: Written = ()) -> None:
        self.kind, self._marked, self.text = kind, text, unmarked(text)
        self._written = written

    @property
    def spans(self) -> tuple[Span, ...]:
        return spans_of(self._marked)

    @property
    def file(self) -> str | None:
        """The path of a picture or a sound."""
        return None

    def __repr__(self) -> str:
        return f"Event({self.kind!r}, {self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and (self.kind, self.text) == (other.kind, other.text)

    def __hash__(self) -> int:
        return hash((self.kind, self.text))


class MediaEvent(Event):
    """A picture or a sound. With no text it is decoration."""

    __slots__ = ("_media",)

    def __init__(self, media: Media, text: str) -> None:
        super().__init__(media.kind, text)
        self._media = media

    @property
    def file(self) -> str:
        return self._media.path


def is_decoration(event: Event) -> bool:
    return not event.text and isinstance(event, MediaEvent)


class Notice(Event):
    """A note that says how a restored game had to change to fit its story."""

    __slots__ = ()


class Option:
    """One thing on offer: its `label`, and its `price` in words, or "" if it is free."""

    __slots__ = ("_block", "_items", "_marked", "_written", "label", "price")
    anytime = False  # whether it is from an `anytime` block; those come after a menu's own

    def __init__(
        self,
        written: WrittenOption,
        block: Block,
        label: str,
        items: tuple[Any, ...] = (),
        price: str = "",
    ) -> None:
        self._written, self._block, self._items = written, block, items
        self._marked, self.label = label, label and unmarked(label)
        self.price = price and unmarked(price)

    @property
    def spans(self) -> tuple[Span, ...]:
        return spans_of(self._marked)

    def __repr__(self) -> str:
        return f"<Option {self.label!r}{f' ({self.price})' if self.price else ''}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Option) and (self.label, self.price) == (other.label, other.price)

    def __hash__(self) -> int:
        return hash((self.label, self.price))


class AnytimeOption(Option):
    __slots__ = ()
    anytime = True


class Answer(Option):
    """The option of an `ask`, with the player's own words in place of the default."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class LockedOption:
    """An option that is shown but cannot be picked. `after` options on offer come before it."""

    label: str
    reason: str
    spans: tuple[Span, ...]
    after: int
    anytime: bool = False


class OptionsWithLocked(list[Option]):
    """What a menu with `[needs]` offers. Other menus are spared the cost, and give a plain list."""

    def __init__(self) -> None:
        self.locked: list[LockedOption] = []


def locked_in(options: Sequence[Option]) -> list[LockedOption]:
    return options.locked if isinstance(options, OptionsWithLocked) else []


def marked(shown: Event | Option) -> str:
    """For our own tools: the text with its emphasis marks (see `wutherwyld.text.emphasis`)."""
    return shown._marked


# For our own tools: where an option is written, and what its `[for]` tags stand for.
written_as: Callable[[Option], WrittenOption] = attrgetter("_written")
items_of: Callable[[Option], tuple[Any, ...]] = attrgetter("_items")


def media_name(event: MediaEvent) -> str:
    """As the story writes it."""
    return event._media.name


def find_option(options: Sequence[Option], text: str | int) -> int:
    """The first option with this label, else the only one that begins with it or contains it.

    A number is a place on the menu, from 1.
    """
    if isinstance(text, int):
        if 1 <= text <= len(options):
            return text - 1
        raise ChoiceError(f"There is no option {text}.\nOn offer:{_listed(options)}")
    wanted, labels = folded(text), [folded(option.label) for option in options]
    if wanted in labels:
        return labels.index(wanted)
    containing = [n for n, label in enumerate(labels) if wanted in label]
    beginning = [n for n in containing if labels[n].startswith(wanted)]
    if wanted and len({labels[n] for n in beginning or containing}) == 1:
        return (beginning or containing)[0]
    problem = "More than one option matches" if containing else "No option matches"
    offer = _listed([options[n] for n in containing] or options)
    raise ChoiceError(f'{problem} "{text}".\n{"They are" if containing else "On offer"}:{offer}')


def _listed(options: Sequence[Option]) -> str:
    return "".join(f"\n  * {option.label}" for option in options)


def folded(text: str) -> str:
    """Text as it is matched: in any letter case, however its accents were typed."""
    return unicodedata.normalize("NFC", unmarked(text).casefold())
