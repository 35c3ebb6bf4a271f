"""What a session needs of the place where a story's saves are kept."""

import re
import unicodedata
from typing import NamedTuple, Protocol

from wutherwyld import SaveError
from wutherwyld.text.sentences import tr

_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[^-. ][^.]*")  # Windows reserves those
_LONGEST_NAME = 40


class Entry(NamedTuple):
    """A named save, or one version of a journey's autosave."""

    name: str  # a journey's is its number after a `#`, which no save's name can hold
    key: str  # where the store keeps it
    over: bool = False


class Stored(NamedTuple):
    text: str
    moves: str = ""  # the `.moves` file that format 1 kept beside a save


class Store(Protocol):
    """Other sessions may use the same store at once. Whatever fails raises SaveError."""

    location: str  # for the player to read

    def journeys(self) -> list[Entry]:
        """The latest first. This reads none of them."""

    def saves(self) -> list[Entry]:
        """The named saves, the latest first."""

    def file(self, path: str) -> Entry | None:
        """A save that is kept elsewhere, if there is one at this path."""

    def read(self, entry: Entry) -> Stored: ...

    def written_at(self, entry: Entry) -> float | None:
        """In seconds since 1970; None if it is no longer there."""

    def write_journey(self, text: str, over: bool, replacing: Entry | None) -> Entry:
        """Add a version of a journey, and only then remove the one version that it replaces.

        If that one is gone, another session has moved it on, so this begins a new journey.
        """

    def read_part(self, entry: Entry, name: str) -> str:
        """Some of the earlier steps of a journey. Journeys that began alike share their parts."""

    def has_part(self, name: str) -> bool: ...

    def write_part(self, name: str, text: str) -> None: ...

    def delete_part(self, name: str) -> None: ...

    def write_save(self, name: str, text: str) -> None: ...

    def delete(self, entry: Entry) -> None: ...

    def endings(self) -> list[str]:
        """The keys of the endings found, in the order of finding."""

    def write_endings(self, found: list[str]) -> None: ...

    def export(self, text: str, file: str, suffix: str, stem: str) -> str:
        """Hand the player a file, named after `stem` if they gave no name. Says where it is."""


def save_name(typed: str) -> str:
    """A save's name as it is stored, which is safe as the name of a file. Raises SaveError."""
    name = " ".join(unicodedata.normalize("NFC", typed.lower()).split())
    allowed = all(c in " -_" or unicodedata.category(c)[0] in "LMN" for c in name)
    if not (allowed and _NAME.fullmatch(name) and len(name) <= _LONGEST_NAME):
        raise SaveError(
            tr(
                "A save cannot have that name. Use up to {most} letters, digits, spaces and "
                "hyphens.",
                most=_LONGEST_NAME,
            )
        )
    return name
