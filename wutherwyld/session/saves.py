"""Finds, opens and lists a story's journeys and named saves."""

import time
from typing import NamedTuple

from wutherwyld import Game, SaveError, Story
from wutherwyld.session import moves, save_text
from wutherwyld.session.moves import Position
from wutherwyld.session.save_text import Contents
from wutherwyld.session.store import Entry, Store, save_name
from wutherwyld.session.view import Passage
from wutherwyld.translation import tr, tr_plural

LATEST, PREVIOUS = "autosave", "previous"  # names for the latest journey and the one before
_PAGE = 20


class Opened(NamedTuple):
    entry: Entry
    story: Story
    game: Game
    contents: Contents

    def position(self) -> Position:
        return moves.resumed(self.story, self.game, self.contents.step)


def opened(story: Story, store: Store, entry: Entry) -> Opened:
    """Raises SaveError."""
    contents = save_text.unpacked(store.read(entry))
    try:
        return Opened(entry, story, story.loads(contents.save), contents)
    except SaveError as error:
        raise SaveError(f"{entry.key}: {error}") from None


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
        about = description(story, store, entry)
        about = tr("{about}  (this one)", about=about) if entry == current else about
        shown.append(Passage.of("entry", f"{when}  {about}", entry.name))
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
    contents = Contents("")
    try:
        contents = save_text.unpacked(store.read(entry))
        game = story.loads(contents.save)
    except SaveError:
        return tr("{about}  (cannot be opened)", about=contents.description).strip()
    if game.notices:
        about = contents.description or save_text.described(game)
        return tr("{about}  (from before an edit)", about=about)
    about = save_text.described(game)
    return tr("{about}  (finished)", about=about) if game.over else about
