"""Finds what the names in a save are called now."""

import re

from wutherwyld.compiled.story import PICKS
from wutherwyld.runtime.saves.directory import Directory
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Routine, Thing

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[^\s!-/:-@\[-^`{-~]+|\S')
_NOT_A_NAME = re.compile(r"[!-@\[-^`{-~]|(?:d[0-9]+|true|false|none|self|and|or|not|in)$")


def short(name: str) -> str:
    """A qualified name as a player would know it."""
    return name.rpartition(".")[2]


class Names:
    def __init__(self, directory: Directory, document: SavedTable) -> None:
        self.directory, story = directory, directory.story
        # A story whose folder or file was renamed has its title still.
        saved_story = document.get("story", str)
        self.story_moved = (
            saved_story not in story.packages
            and story.name not in document.get("uses", list, [])
            and document.get("title", str, "") == story.compiled["title"]
        )
        self._old_prefix = f"{saved_story if self.story_moved else story.name}."
        self._renamed = story.compiled["renamed"]
        # What the story does not say was renamed is known by its fingerprint.
        self.recognised: dict[str, str] = {}
        fingerprints = document.table("fingerprints")
        saved = {self.current(name): fingerprints.get(name, str) for name in fingerprints.entries}
        for name, fingerprint in saved.items():
            if name not in directory.symbols and name not in directory.routines:
                if (found := directory.fingerprinted.get(fingerprint)) and found not in saved:
                    self.recognised[name] = found
        self._fingerprints = {self.current(name): each for name, each in saved.items()}
        self.former = {self.current(name): name for name in fingerprints.entries}

    def current(self, name: str) -> str:
        """A qualified name."""
        name = self._moved(name)
        if name.endswith(PICKS) and name not in self._renamed:
            procedure, dot, option = name.rpartition(".")
            return self.recognised.get(procedure, procedure) + dot + option
        return self._renamed.get(name) or self.recognised.get(name, name)

    def key(self, owner: Thing, key: str) -> str:
        """The key of a thing's field or part."""
        if key.startswith("+"):  # some saves of format 2 mark a key so, and never qualify it
            key = next((each for each in owner.fields if short(each) == key[1:]), key[1:])
        key = self._moved(key)
        for shape, old, new in self.directory.story.compiled["renamed_fields"]:
            if old == key and self.directory.holds(shape, owner):
                return new
        return key

    def file(self, name: str) -> str:
        """The name of a picture or a sound."""
        story, _, path = name.partition("/")
        return f"{self._moved(f'{story}.')[:-1]}/{path}"

    def _moved(self, name: str) -> str:
        if name.startswith(self._old_prefix):
            return f"{self.directory.story.name}.{name.removeprefix(self._old_prefix)}"
        return name

    def is_still_declared(self, word: str) -> bool:
        # Two stories may each have a private name, and only one of them be renamed.
        return word in self.directory.short_names and word not in map(short, self.recognised)

    def have_same_fingerprints(self) -> bool:
        now = self.directory.story.compiled["fingerprints"]
        return all(now.get(name) == each for name, each in self._fingerprints.items())

    def thing(self, name: str) -> Thing | None:
        symbol = self.directory.symbols.get(self.current(name))
        return symbol if isinstance(symbol, Thing) else None

    def routine(self, name: str) -> Routine | None:
        return self.directory.routines.get(self.current(name))


def changed_names(old_line: str, new_line: str) -> dict[str, str] | None:
    """The names that were replaced in a line of code. None if anything else but words was."""
    olds, news = (
        [token if token[0] != '"' else '"' for token in _TOKEN.findall(line)]
        for line in (old_line, new_line)
    )
    changed = [(old, new) for old, new in zip(olds, news, strict=False) if old != new]
    if len(olds) != len(news) or any(_NOT_A_NAME.match(n) for pair in changed for n in pair):
        return None
    return dict(changed)
