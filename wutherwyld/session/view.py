"""What a session gives a front end to show."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from wutherwyld import Diagnostic, Error, Event, LockedOption, Odds, StoryError
from wutherwyld.journeys.passages import caption, passage_of, spans_in
from wutherwyld.session.text import Text, plain, text_of


class Passage(NamedTuple):
    """A paragraph or a line. Its kind is that of an `Event`, or one of the session's own:

    title     a heading that is not the story's, such as "The End"
    asked     the question that was just answered
    passed    a question that was answered ahead on the same line, and so was never put
    answer    the option that was picked, or the faces of dice
    written   the player's own words, in answer to a question
    noted     the player's own words, given with `note`
    typed     a command, or a line that was refused
    hint      why it was refused
    aside     a remark of the session's, such as "Saved."
    verbatim  code or a diagnostic, which is never wrapped
    entry     a `term` and what it means
    """

    kind: str
    spans: Text
    term: str = ""

    @classmethod
    def of(cls, kind: str, text: str, term: str = "") -> Passage:
        return cls(kind, plain(text), term)

    @property
    def text(self) -> str:
        return text_of(self.spans)


class Offer(NamedTuple):
    """An option on a menu. Typing its `key` picks it, whatever the other labels are."""

    key: str
    label: Text
    price: str = ""
    odds: Odds | None = None
    anytime: bool = False


@dataclass(frozen=True, eq=False)
class Question:
    """All that is on show while the session waits for a line."""

    spans: Text = ()
    offers: Sequence[Offer] = ()
    routine: bool = False  # an empty line takes the first offer
    status: Sequence[Passage] = ()
    locked: Sequence[LockedOption] = ()
    default: str | None = None  # given if the question wants the player's own words
    draft: str = ""  # the words that were undone here
    has_undo: bool = True
    over: bool = False  # the game has ended, so only commands are left

    @property
    def text(self) -> str:
        return text_of(self.spans)


class View(NamedTuple):
    """A session's reply to one input."""

    passages: Sequence[Passage]  # to add to what is on show
    # The same object as last time, if it need not be put again. None once the session is over.
    question: Question | None
    refused: bool = False  # the line was neither an answer nor a command
    fault: Error | None = None  # what ended the session, if the player did not


def passages(events: Iterable[Event]) -> list[Passage]:
    return from_journal(map(passage_of, events))


def from_journal(shown: Iterable[dict[str, Any]]) -> list[Passage]:
    """Without what only a page draws: dice, and pictures and sounds that have no words."""
    return [
        Passage(passage["kind"], spans_in(passage))
        for passage in shown
        if passage["kind"] != "dice" and (passage["text"] or "file" not in passage)
    ]


def captioned(passage: Passage) -> Text:
    """A passage's words, after a caption if it is a note, a picture or a sound."""
    return plain(caption(passage.kind, passage.text)) or passage.spans


def refusal(line: str, why: str) -> list[Passage]:
    return [Passage.of("typed", line)] * bool(line) + [Passage.of("hint", why)]


def reported(error: Error) -> list[Passage]:
    if not isinstance(error, StoryError):
        return [Passage.of("hint", line) for line in str(error).splitlines()]
    return [*map(rendered, error.diagnostics)]


def rendered(diagnostic: Diagnostic) -> Passage:
    from wutherwyld.diagnostics.render import render

    return Passage.of("verbatim", render(diagnostic))
