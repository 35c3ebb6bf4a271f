"""Finds, opens and lists a story's journeys and named saves."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from wutherwyld import Game, SaveError, Story
from wutherwyld.journeys import documents
from wutherwyld.journeys.documents import Contents
from wutherwyld.journeys.opening import position_in
from wutherwyld.journeys.steps import Position
from wutherwyld.session import questions
from wutherwyld.session.store import Entry, Store, save_name
from wutherwyld.session.view import Passage
from wutherwyld.text.sentences import tr, tr_plural

LATEST, PREVIOUS = "autosave", "previous"  # names for the latest journey and the one before
_PAGE = 20


class Opened(NamedTuple):
    entry: Entry
    contents: Contents
    position: Position

    @property
    def game(self) -> Game:
        return self.position.game

    @property
    def is_whole(self) -> bool:
        """Whether the position has all that the entry holds, so that it may take its place."""
        old, first = self.contents.old_history, self.position.last.since()[0]
        has_lost_moves = old is not None and old.steps != [] and first.is_resume
        return self.contents.is_whole and not (self.game.notices or has_lost_moves)


def contents_of(store: Store, entry: Entry) -> Contents:
    """Raises SaveError."""
    stored = store.read(entry)
    try:
        return documents.contents_of(*stored, partial(store.read_part, entry))
    except SaveError as error:
        raise SaveError(f"{entry.key}: {error}") from None


def opened(story: Story, entry: Entry, contents: Contents) -> Opened:
    """Raises SaveError."""
    try:
        return Opened(entry, contents, position_in(story, contents))
    except SaveError as error:
        raise SaveError(f"{entry.key}: {error}") from None


def about(game: Game, before_edits: Sequence[str] = ()) -> dict[str, Any]:
    """What a save holds to be listed by."""
    status = "  ".join(passage.text.strip() for passage in questions.status_if_sound(game))
    return {"place": questions.place(game), "status": status, "before_edits": list(before_edits)}


def delete(store: Store, entry: Entry) -> None:
    parts = set[str]()
    with suppress(SaveError):
        parts = _parts(store, entry)
    store.delete(entry)
    delete_if_unused(store, parts)


def delete_if_unused(store: Store, parts: set[str]) -> None:
    # A journey that cannot be read may need any of them.
    with suppress(SaveError):
        for entry in store.journeys() if parts else ():
            parts = parts - _parts(store, entry)
        for name in parts:
            store.delete_part(name)


def _parts(store: Store, entry: Entry) -> set[str]:
    return documents.parts_of(store.read(entry).text, partial(store.read_part, entry))


def find(store: Store, typed: str) -> Entry | None:
    """The save or the journey with a name. Raises SaveError if nothing could have that name."""
    journeys = store.journeys()
    if typed.startswith("#"):
        name = "#" + typed[1:].strip().lower()
    elif (name := save_name(typed)) == LATEST:
        return next(iter(journeys), None)
    elif name == PREVIOUS:
        return previous(journeys)
    return next((e for e in store.saves() + journeys if e.name in (name, f"#{name}")), None)


def is_json(typed: str) -> bool:
    """Whether a name is that of a file to go to or from a published page."""
    return typed.strip("\"'").lower().endswith(".json")


def previous(journeys: list[Entry]) -> Entry | None:
    return next((entry for entry in journeys[1:] if not entry.over), None)


def required(store: Store, typed: str) -> Entry:
    if entry := find(store, typed):
        return entry
    if typed.startswith("#"):
        raise SaveError(tr("There is no journey {name}. Type saves for the list.", name=typed))
    if names := ", ".join(entry.name for entry in store.saves()):
        raise SaveError(
            tr("There is no save called “{name}”. You have: {names}.", name=typed, names=names)
        )
    raise SaveError(tr("There is no save called “{name}”. Type saves for the list.", name=typed))


def to_load(store: Store, typed: str) -> Entry:
    """What `--load` names: a save, a journey or a file."""
    try:
        entry = find(store, typed)
    except SaveError:
        entry = None
    if entry := entry or store.file(typed):
        return entry
    missing = tr("This story has no save called `{name}`, and there is no such file.", name=typed)
    names = ", ".join(entry.name for entry in store.saves())
    known = tr("Its saves are: {names}.", names=names)
    raise SaveError(f"{missing} {known}" if names else missing)


def listing(story: Story, store: Store, page: int, current: Entry | None) -> list[Passage]:
    """One page of the journeys, after the named saves if it is the first."""
    journeys = store.journeys()
    entries = store.saves() * (page == 1) + journeys[(page - 1) * _PAGE : page * _PAGE]
    if not entries:
        none = tr("There are no more journeys.") if page > 1 else tr("There are no saves yet.")
        return [Passage.of("aside", none)]
    shown = []
    for entry in entries:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(store.written_at(entry)))
        what = description(story, store, entry)
        what = tr("{about}  (this one)", about=what) if entry == current else what
        shown.append(Passage.of("entry", f"{when}  {what}", entry.name))
    if (older := len(journeys) - page * _PAGE) > 0:
        more = tr_plural(
            "There is {count} older journey: type saves {page}.",
            "There are {count} older journeys: type saves {page}.",
            older,
            page=page + 1,
        )
        shown.append(Passage.of("aside", more))
    usage = tr("Type restore {name} or delete {name}, for example.", name=entries[0].name)
    where = tr("They are in {folder}", folder=store.location)
    return [*shown, Passage.of("aside", usage), Passage.of("aside", where)]


def description(story: Story, store: Store, entry: Entry) -> str:
    contents = Contents({})
    try:
        game = opened(story, entry, contents := contents_of(store, entry)).game
    except SaveError:
        return tr("{about}  (cannot be opened)", about=contents.description).strip()
    now = "  ".join(filter(None, map(about(game).get, ("place", "status"))))
    if game.notices:
        return tr("{about}  (from before an edit)", about=contents.description or now)
    return tr("{about}  (finished)", about=now) if game.over else now
