"""Saves each journey after every move.

Only the player ever deletes an unfinished journey. That holds because a version of a journey is
replaced only by the game that came from that very version, by a move or by undo.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from wutherwyld import SaveError
from wutherwyld.session import save_text, saves
from wutherwyld.session.history import Step
from wutherwyld.session.moves import Position
from wutherwyld.session.store import Entry, Store
from wutherwyld.session.view import Passage
from wutherwyld.translation import tr


@dataclass(eq=False)
class Journey:
    """One line of play, and the version of it that is in the store."""

    entry: Entry | None = None
    holds: Step | None = None  # the step that `entry` is at
    written: bool = False  # by this session
    before_edits: Sequence[str] = ()  # journeys that this one left because of an edit


class Autosave:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._failing = False

    def keep(self, journey: Journey, position: Position) -> list[Passage]:
        """Save a position, and give whatever the player should be told about it."""
        old = journey.entry
        try:
            text = save_text.packed(position, journey.before_edits)
            new = self._store.write_journey(text, position.game.over, old)
        except SaveError as error:
            was_failing, self._failing = self._failing, True
            warning = tr("This game is not being saved, but you can play on. {why}", why=error)
            return [] if was_failing else [Passage.of("hint", warning)]
        journey.entry, journey.holds, journey.written = new, position.step, True
        told = [tr("This game is being saved again.")] if self._failing else []
        self._failing = False
        if old is None and (kept := self._displaced()):
            told.append(tr("Your last journey is kept as {name}: restore previous", name=kept.name))
        elif old and old.name.rstrip("b") != new.name:
            told.append(
                tr("Another game has taken up this journey, so yours is now {name}.", name=new.name)
            )
        return [Passage.of("aside", text) for text in told]

    def _displaced(self) -> Entry | None:
        return saves.previous(self._store.journeys()[:2])

    def close(self, journey: Journey, position: Position) -> list[Passage]:
        """Make sure that the journey is in the store, and say so."""
        if position.game.over:
            return []
        told = []
        if self._failing or (journey.written and journey.entry and not self._is_there(journey)):
            told = self.keep(journey, position)
        if journey.holds is position.step and self._is_there(journey):
            told.append(Passage.of("aside", tr("Your journey is saved. Play again to pick it up.")))
        return told

    def _is_there(self, journey: Journey) -> bool:
        return journey.entry is not None and self._store.written_at(journey.entry) is not None
