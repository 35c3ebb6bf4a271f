"""Reads a save's tables and values, trusting none of them."""

from typing import Any, TypeVar

from wutherwyld import limits
from wutherwyld.compiled.story import Type
from wutherwyld.runtime import outlines
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.outlines import Item, Path
from wutherwyld.runtime.saves import alignment
from wutherwyld.runtime.saves.directory import REFERENCE, Directory
from wutherwyld.runtime.symbols import Thing, Value

_Wanted = TypeVar("_Wanted")
_NOUNS = {int: "a number", str: "a string", bool: "true or false", list: "a list", dict: "a table"}


def damaged(detail: str) -> SaveError:
    return SaveError(f"This save is damaged: {detail}.")


class Record:
    """A TOML table. Asking it for the wrong type of thing is a SaveError."""

    def __init__(self, table: object, where: str) -> None:
        if not isinstance(table, dict):
            raise damaged(f"`{where}` should be a table")
        self.table: dict[str, Any] = table
        self.where = where

    def get(self, key: str, wanted: type[_Wanted], default: _Wanted | None = None) -> _Wanted:
        value = self.table.get(key, default)
        if type(value) is not wanted:
            problem = "is missing" if value is None else f"should be {_NOUNS[wanted]}"
            raise damaged(f"`{self._name(key)}` {problem}")
        return value

    def count(self, key: str, least: int = 0) -> int:
        if not least <= (number := self.get(key, int)) < limits.LARGEST // 2:
            raise damaged(f"`{self._name(key)}` is out of range")
        return number

    def unsigned(self, key: str, base: int) -> int:
        try:
            number = int(self.get(key, str), base)
        except ValueError:
            number = -1
        if not 0 <= number < 2**64:
            raise damaged(f"`{self._name(key)}` is not a 64-bit number")
        return number

    def record(self, key: str) -> "Record":
        return Record(self.table.get(key, {}), self._name(key))

    def records(self, key: str) -> list["Record"]:
        return [Record(table, self._name(key)) for table in self.get(key, list, [])]

    def _name(self, key: str) -> str:
        return f"{self.where}.{key}".lstrip(".")


class Unfit(Exception):
    """A saved value that its variable can no longer hold."""


class Translator:
    """Finds what a save names in the story as it now reads, and notes what it cannot."""

    def __init__(self, directory: Directory, document: Record, renamed: dict[str, str]) -> None:
        self.directory, self.renamed = directory, renamed
        self.notes: dict[str, None] = {}  # in order, each once
        self._outlines = document.record("outlines")
        self._parsed: dict[str, Item] = {}

    def note(self, note: str) -> None:
        self.notes[note] = None

    def current(self, name: str) -> str:
        """A qualified name, allowing for the story's folder or file having been renamed."""
        for old, new in self.renamed.items():
            if name.startswith(f"{old}."):
                return new + name[len(old) :]
        return name

    def thing(self, name: str) -> Thing | None:
        symbol = self.directory.symbols.get(self.current(name))
        return symbol if isinstance(symbol, Thing) else None

    def value(self, saved: object, wanted: Type) -> Value:
        """A saved value, as the type that it must now have. Raises Unfit."""
        if isinstance(saved, list):
            if wanted[0] != "list" or len(saved) > limits.ITEMS:
                raise Unfit
            item: Any = wanted[1]
            return tuple(self.value(each, item) for each in saved if not self._gone(each))
        if not self.directory.holds(wanted, value := self._plain(saved)):
            raise Unfit
        return value

    def _plain(self, saved: object) -> Value:
        if isinstance(saved, int) and limits.SMALLEST <= saved <= limits.LARGEST:
            return saved
        if not isinstance(saved, str) or len(saved) > limits.TEXT + 1 or self._gone(saved):
            raise Unfit
        if (name := _referred_to(saved)) is None:
            return saved.removeprefix(REFERENCE)
        return self.directory.symbols.get(self.current(name))

    def _gone(self, saved: object) -> bool:
        name = _referred_to(saved)
        if name is None or name == "none" or self.current(name) in self.directory.symbols:
            return False
        self.gone(name)
        return True

    def gone(self, name: str) -> None:
        self.note(f"`{short(name)}` is no longer in the story, and was dropped.")

    def outline(self, name: str) -> Item:
        """A routine's outline as it was saved."""
        if (old := self._parsed.get(name) or outlines.parse(self._outlines.get(name, str))) is None:
            raise damaged(f"the outline of `{name}` cannot be read")
        self._parsed[name] = old
        return old

    def recognises_story(self) -> bool:
        """Whether the routines that were saved have anything in common with their namesakes."""
        for name in self._outlines.table:
            if routine := self.directory.routines.get(self.current(name)):
                old, new = self.outline(name), self.directory.story.bodies[routine].outline
                if old.written == new.written or old.all_words & new.all_words:
                    return True
        return not self._outlines.table

    def follow(self, place: Record, new: Item, mark: bool = False) -> tuple[Item, Path] | None:
        """A saved place's old item, and its path in a new outline, if it can be told."""
        name = place.get("in", str)
        old = self.outline(name)
        try:
            path = [int(step) for step in place.get("at", str).split(".")]
            item = old.along(path)[-1]
        except (ValueError, IndexError):
            path = [-1]
        if min(path) < 0:
            raise damaged(f"a place in `{name}` is not in its outline")
        found = (alignment.follow_mark if mark else alignment.follow)(path, old, new)
        return None if found is None else (item, found)


def _referred_to(saved: object) -> str | None:
    if isinstance(saved, str) and saved.startswith(REFERENCE) and saved[1:2] != REFERENCE:
        return saved[1:]
    return None


def short(name: str) -> str:
    """A qualified name as a player would know it."""
    return name.rpartition(".")[2]
