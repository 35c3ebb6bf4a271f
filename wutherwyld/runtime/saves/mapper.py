"""Finds a save's values and places in the story as it now reads, and notes what it cannot."""

import re
from typing import Any, NamedTuple

from wutherwyld.compiled.story import SLIGHT, Type
from wutherwyld.diagnostics import limits
from wutherwyld.runtime import outlines
from wutherwyld.runtime.bodies import Body, Line
from wutherwyld.runtime.outlines import Item, Path
from wutherwyld.runtime.saves import alignment
from wutherwyld.runtime.saves.directory import REFERENCE, Directory
from wutherwyld.runtime.saves.names import Names, short
from wutherwyld.runtime.saves.tables import SavedTable, damaged
from wutherwyld.runtime.symbols import Value

# How JSON holds an integer that JavaScript would round.
_LARGE = re.compile(rf"{REFERENCE}-?[0-9]{{1,19}}")
_QUOTED_NAME = re.compile(r"`\{(\w+)\}`")
PRIVATE = re.compile(r"(?:^|[. ])_")


class Unfit(Exception):
    """Something saved that the story no longer has room for."""


class Followed(NamedTuple):
    """A saved place, and where it is now."""

    outline: Item  # as it was saved
    path: Path
    line: Line
    same_ignoring_renames: bool  # the whole routine

    @property
    def item(self) -> Item:
        return self.outline.along(self.path)[-1]


class Mapper:
    def __init__(self, directory: Directory, document: SavedTable) -> None:
        self.directory, self.story = directory, directory.story
        self.names = Names(directory, document)
        self.notices: dict[str, None] = {}  # in order, each once
        self._document, self._outlines = document, document.table("outlines")
        self._parsed: dict[tuple[str, Body | None], Item] = {}
        for old, new in self.names.recognised.items():
            if self.story.compiled["fingerprints"][new].startswith(SLIGHT):
                self.tell("save_replaced", name=short(old), new=short(new))

    def tell(self, words: str, **values: str) -> None:
        """A name in backticks is one from the source, which a player has never seen."""
        form = self.story.words[words]
        names = {key: values[key] for key in _QUOTED_NAME.findall(form)}
        if any(map(PRIVATE.search, names.values())):
            form = self.story.words["save_private"]
        plain = {key: re.sub("[._]", " ", name) for key, name in names.items()}
        self.notices[_QUOTED_NAME.sub(r"“{\1}”", form).format(**values | plain)] = None

    def dropped(self, name: str) -> None:
        self.tell("save_dropped", name=short(name))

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
        if isinstance(saved, str) and _LARGE.fullmatch(saved):
            saved = int(saved[1:])
        if isinstance(saved, int) and limits.SMALLEST <= saved <= limits.LARGEST:
            return saved
        if not isinstance(saved, str) or len(saved) > limits.TEXT + 1 or self._gone(saved):
            raise Unfit
        if (name := _referred_to(saved)) is None:
            return saved.removeprefix(REFERENCE)
        return self.directory.symbols.get(self.names.current(name))

    def _gone(self, saved: object) -> bool:
        name = _referred_to(saved)
        if name is None or name == "none" or self.names.current(name) in self.directory.symbols:
            return False
        self.dropped(name)
        return True

    def outline(self, name: str, body: Body | None) -> Item:
        """A saved outline, with its hashes brought up to date with a routine's `renamed` names."""
        if (name, body) not in self._parsed:
            former = body.compiled.get("former", {}) if body else {}
            if (old := outlines.parse(self._outlines.get(name, str), former)) is None:
                raise damaged(f"the outline of `{name}` cannot be read")
            self._parsed[name, body] = old
        return self._parsed[name, body]

    def sees_no_edit(self) -> bool:
        """Whether all that the save holds of its story is as it was."""
        if "edition" in self._document.entries:
            return self._document.get("edition", str) == self.story.compiled["edition"]
        bodies = {name: self.body(name) for name in self._outlines.entries}
        return self.names.have_same_fingerprints() and all(
            body and self.outline(name, body).written == body.outline.written
            for name, body in bodies.items()
        )

    def body(self, name: str) -> Body | None:
        routine = self.names.routine(name)
        return self.story.bodies[routine] if routine else None

    def recognises_story(self) -> bool:
        """Whether the routines that were saved have anything in common with their namesakes."""
        for name in self._outlines.entries:
            if body := self.body(name):
                old = self.outline(name, body)
                if old.written == body.outline.written or old.all_words & body.outline.all_words:
                    return True
        return not self._outlines.entries

    def saved_place(self, place: SavedTable, body: Body | None) -> tuple[Item, Path]:
        """The saved outline that a place points into, and its path there."""
        name = place.get("in", str)
        old = self.outline(name, body)
        if (path := old.path(place.get("at", str))) is None:
            raise damaged(f"a place in `{name}` is not in its outline")
        return old, path

    def follow(self, place: SavedTable, body: Body, *, mark: bool = False) -> Followed | None:
        """Where a saved place is in a routine, if that can be told."""
        return self.follow_path(*self.saved_place(place, body), body, mark=mark)

    def follow_path(
        self, old: Item, path: Path, body: Body, *, mark: bool = False
    ) -> Followed | None:
        same = _same_ignoring_renames(old, body)
        find = alignment.follow_mark if mark else alignment.follow
        found = path if same else find(path, old, body.outline)
        return Followed(old, path, body.line_at(found), same) if found else None


def _same_ignoring_renames(old: Item, body: Body) -> bool:
    return alignment.same_ignoring_renames(old, body.outline, body.compiled.get("inserting", ()))


def _referred_to(saved: object) -> str | None:
    if not isinstance(saved, str) or not saved.startswith(REFERENCE) or _LARGE.fullmatch(saved):
        return None
    return None if saved[1:2] == REFERENCE else saved[1:]
