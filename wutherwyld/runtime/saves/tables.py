"""Reads the tables of a save, trusting none of them."""

from typing import Any, TypeVar

from wutherwyld.diagnostics import limits
from wutherwyld.runtime.errors import SaveError

Table = dict[str, Any]

_Wanted = TypeVar("_Wanted")
_NOUNS = {int: "a number", str: "a string", bool: "true or false", list: "a list", dict: "a table"}


def damaged(detail: str) -> SaveError:
    return SaveError(f"This save is damaged: {detail}.")


class SavedTable:
    """A table of a save. Asking it for the wrong type of thing is a SaveError."""

    def __init__(self, table: object, where: str) -> None:
        if not isinstance(table, dict):
            raise damaged(f"`{where}` should be a table")
        self.entries: Table = table
        self.where = where

    def get(self, key: str, wanted: type[_Wanted], default: _Wanted | None = None) -> _Wanted:
        value = self.entries.get(key, default)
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

    def table(self, key: str) -> "SavedTable":
        return SavedTable(self.entries.get(key, {}), self._name(key))

    def tables(self, key: str) -> list["SavedTable"]:
        return [SavedTable(table, self._name(key)) for table in self.get(key, list, [])]

    def strings(self, key: str) -> list[str]:
        if not all(type(each) is str for each in self.get(key, list, [])):
            raise damaged(f"`{self._name(key)}` should hold strings")
        return self.get(key, list, [])

    def _name(self, key: str) -> str:
        return f"{self.where}.{key}".lstrip(".")
