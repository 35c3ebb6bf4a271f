"""The question that a sitting begins with, when there is a journey to continue."""

from contextlib import suppress
from typing import NamedTuple

from wutherwyld import SaveError, Story
from wutherwyld.journeys.steps import Position
from wutherwyld.session import matching, questions, saves
from wutherwyld.session.autosave import Journey
from wutherwyld.session.saves import Opened
from wutherwyld.session.store import Store
from wutherwyld.session.text import plain
from wutherwyld.session.view import Offer, Passage, Question
from wutherwyld.text.sentences import tr, tr_plural

_EDITS_REMEMBERED = 5  # each costs a load at the start


class Opening(NamedTuple):
    latest: Opened
    before_edit: Opened | None  # an earlier journey that fits the story again

    @property
    def choices(self) -> list[tuple[str, Opened | None]]:
        """Each label, and the journey that it continues."""
        found = [
            (tr("Continue: {place}", place=questions.place(self.latest.game)), self.latest),
            (tr("Begin a new journey"), None),
        ]
        if self.before_edit:
            place = questions.place(self.before_edit.game)
            label = tr("Go back to before the story was edited: {place}", place=place)
            found.append((label, self.before_edit))
        return found

    def question(self) -> Question:
        offers = [Offer(str(n), plain(label)) for n, (label, _) in enumerate(self.choices, 1)]
        status = questions.status_if_sound(self.latest.game)
        return Question(plain(tr("You have an unfinished journey.")), offers, True, status)

    def picks(self, line: str) -> list[int]:
        labels = [label for label, _ in self.choices]
        yes, no, restart = map(matching.folded, (tr("yes"), tr("no"), tr("restart")))
        short = {"y": "1", "yes": "1", "n": "2", "no": "2", "restart": "2"}
        short |= {"": "1", yes[0]: "1", yes: "1", no[0]: "2", no: "2", restart: "2"}
        return matching.matching(labels, short.get(matching.folded(line), line))

    def continued(self, chosen: Opened) -> tuple[Position, Journey]:
        position, entry = chosen.position, chosen.entry
        offered = self.before_edit.entry.name if self.before_edit else None
        earlier = [name for name in chosen.contents.before_edits if name != offered]
        if not chosen.is_whole:
            return position, Journey(before_edits=[entry.name, *earlier][:_EDITS_REMEMBERED])
        return position, Journey(entry, position, chosen.contents.last, before_edits=earlier)


def opening(story: Story, store: Store) -> tuple[Opening | None, list[Passage]]:
    """What to offer, if anything, and what to say first."""
    journeys, told = store.journeys(), []
    if journeys and not journeys[0].over:
        try:
            latest = saves.opened(story, journeys[0], saves.contents_of(store, journeys[0]))
        except SaveError as error:
            why = tr("Your last journey cannot be continued, but it is kept. {why}", why=error)
            told.append(Passage.of("hint", why))
        else:
            if not latest.game.over:
                told += [Passage.of("note", notice) for notice in latest.game.notices]
                return Opening(latest, _fitting(story, store, latest)), told
    if count := sum(not entry.over for entry in journeys[1:]):
        others = tr_plural(
            "You have {count} earlier unfinished journey: type saves.",
            "You have {count} earlier unfinished journeys: type saves.",
            count,
        )
        told.append(Passage.of("aside", others))
    return None, told


def _fitting(story: Story, store: Store, latest: Opened) -> Opened | None:
    for name in reversed(latest.contents.before_edits):
        with suppress(SaveError):
            entry = saves.required(store, name)
            earlier = saves.opened(story, entry, saves.contents_of(store, entry))
            if not (earlier.game.notices or earlier.game.over):
                return earlier
    return None
