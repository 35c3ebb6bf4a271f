"""Saves each journey after every move.

Only the player ever deletes an unfinished journey. That holds because a version of a journey is
replaced only by the game that came from that very version, by a move or by undo.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from wutherwyld import SaveError
from wutherwyld.journeys import documents
from wutherwyld.journeys.steps import Position, Step
from wutherwyld.session import saves
from wutherwyld.session.store import Entry, Store
from wutherwyld.session.view import Passage
from wutherwyld.text.sentences import tr


@dataclass(eq=False)
class Journey:
    """One line of play, and the version of it that is in the store."""

    entry: Entry | None = None
    holds: Position | None = None  # what `entry` opens as
    stored: Step | None = None  # the last step of `entry`, by which its parts are known
    written: bool = False  # by this session
    before_edits: Sequence[str] = ()  # journeys that this one left because of an edit


class Autosave:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._owed: dict[Journey, Position] = {}  # what could not be written, the latest last

    def keep(self, journey: Journey, position: Position, quietly: bool = False) -> list[Passage]:
        """Save a position, and give whatever the player should be told about it."""
        old, was_failing = journey.entry, bool(self._owed)
        self._owed.pop(journey, None)
        self._owed[journey] = position
        try:
            for each in list(self._owed):
                self._write(each, self._owed[each])
                del self._owed[each]
        except SaveError as error:
            warning = tr("This game is not being saved, but you can play on. {why}", why=error)
            return [] if was_failing else [Passage.of("hint", warning)]
        name = journey.entry.name if journey.entry else ""
        told = [tr("This game is being saved again.")] if was_failing else []
        if old is None and not quietly and (kept := saves.previous(self._store.journeys()[:2])):
            told.append(tr("Your last journey is kept as {name}: restore previous", name=kept.name))
        elif old and old.name.rstrip("b") != name:
            told.append(
                tr("Another game has taken up this journey, so yours is now {name}.", name=name)
            )
        return [Passage.of("aside", text) for text in told]

    def _write(self, journey: Journey, position: Position) -> None:
        store, is_there = self._store, self._is_there(journey)
        ends = documents.part_ends(position.last)
        # Its stored version vouches for its parts. Without one, they may have been deleted.
        if is_there and journey.stored:
            missing = [*takewhile(lambda end: not end.part, ends)]
        else:
            missing = [end for end in ends if not (end.part and store.has_part(end.part))]
        for end in reversed(missing):
            name = end.part or os.urandom(8).hex()
            store.write_part(name, documents.part_text(end))
            end.part = name
        text = documents.head(position, saves.about(position.game, journey.before_edits))
        journey.entry = store.write_journey(text, position.game.over, journey.entry)
        saves.delete_if_unused(store, _dropped_parts(journey.stored, position.last))
        journey.holds, journey.stored, journey.written = position, position.last, True

    def close(self, journey: Journey, position: Position) -> list[Passage]:
        """Make sure that the journey is in the store, and say so."""
        told = []
        is_gone = journey.written and journey.entry and not self._is_there(journey)
        if self._owed or (is_gone and not position.game.over):
            told = self.keep(journey, position)
        if journey.holds == position and self._is_there(journey) and not position.game.over:
            told.append(Passage.of("aside", tr("Your journey is saved. Play again to pick it up.")))
        return told

    def _is_there(self, journey: Journey) -> bool:
        return journey.entry is not None and self._store.written_at(journey.entry) is not None


def _dropped_parts(old: Step | None, new: Step) -> set[str]:
    """The parts of one line that another lacks. It looks only as far back as they differ."""
    dropped, kept = set[str](), documents.part_ends(new)
    ours = next(kept, None)
    for end in documents.part_ends(old) if old else ():
        while ours and ours.number > end.number:
            ours = next(kept, None)
        if ours and ours.part == end.part:
            break
        dropped.add(end.part)
    return dropped - {""}
