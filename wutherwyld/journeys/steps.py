"""A journey as a line of steps, and a position on it.

A step's entry is a move of the game's record (see docs/saves.md) with the passages that it
`shown`, or else a `note`. Undo only moves the position, so what was undone is still on the line.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from wutherwyld.journeys import passages
from wutherwyld.runtime.answers import as_paragraphs
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.saves.record import is_choice
from wutherwyld.runtime.saves.tables import Table


class Step:
    """The last of some steps. Lines that begin alike share their earlier ones."""

    __slots__ = ("before", "entry", "game", "moves", "number", "part")

    def __init__(self, before: Step | None, entry: Table, game: Game | None = None) -> None:
        self.before, self.entry = before, entry
        self.game = game  # never changed; None until it is needed, if the step was read from a file
        self.number: int = before.number + 1 if before else 1
        self.moves: int = (before.moves if before else 0) + (not self.is_note)
        self.part = ""  # the name of the stored part that ends here, if one does

    @property
    def is_note(self) -> bool:
        return "note" in self.entry

    @property
    def is_rigging(self) -> bool:
        return "set" in self.entry or "force" in self.entry

    @property
    def is_resume(self) -> bool:
        """Whether play was taken up here from a save that the earlier steps do not explain."""
        return "snapshot" in self.entry and not self.is_rigging and "at" not in self.entry

    @property
    def shown(self) -> list[Table]:
        if self.is_note:
            return [{"kind": "noted", "text": self.entry["note"]}]
        return list(self.entry.get("shown", ()))

    @property
    def words(self) -> str:
        """What the player typed."""
        return str(self.entry.get("note") or self.entry.get("answer", ""))

    def since(self, earlier: Step | None = None) -> list[Step]:
        """The steps after an earlier one, or else all of them, up to this."""
        steps: list[Step] = []
        step: Step | None = self
        while step and step is not earlier:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def last_move(self) -> Step:
        step = self
        while step.is_note and step.before:
            step = step.before
        return step


def line_of(entries: Iterable[Table], before: Step | None = None) -> Step | None:
    for entry in entries:
        before = Step(before, entry)
    return before


class Position(NamedTuple):
    story: Story
    step: Step
    last: Step  # of the line; those after `step` have been undone

    @classmethod
    def at(cls, story: Story, step: Step, undone: Iterable[Step] = ()) -> Position:
        """At a new step. Notes are never undone, so it takes in any that come next."""
        last = step
        for each in undone:
            is_next = last is step and each.is_note
            last = Step(last, each.entry, step.game if is_next else None)
            step = last if is_next else step
        return cls(story, step, last)

    @property
    def game(self) -> Game:
        assert self.step.game is not None
        return self.step.game

    @property
    def undone(self) -> list[Step]:
        return self.last.since(self.step)

    @property
    def draft(self) -> str:
        """The answer that was undone here, if one was."""
        return next((step.words for step in self.undone[:1] if self.game.wants_text), "")

    @property
    def waiting(self) -> Table | None:
        """The entry of a move that was left here at a roll of the player's own dice, if one was."""
        entry = next((step.entry for step in self.undone[:1]), {})
        return entry if "rolls" in entry and "shown" not in entry else None

    def steps(self) -> list[Step]:
        """What the journal holds."""
        return [*self.step.since(), *(step for step in self.undone if step.is_note)]

    def latest_text(self) -> list[Table]:
        """What has been shown since the last choice."""
        step, since = self.step, [step.shown for step in self.undone if step.is_note]
        while step.before and (step.is_note or step.is_rigging):
            since.insert(0, step.shown)
            step = step.before
        shown = passages.told(step.game) if step.game else step.shown
        shown = [passage for passage in shown if passage["kind"] not in passages.EXCHANGE]
        return shown + [passage for each in since for passage in each]

    def with_note(self, text: str) -> Position:
        """Raises ChoiceError if it is too long."""
        entry, moves = {"note": as_paragraphs(text)}, [s for s in self.undone if not s.is_note]
        return Position.at(self.story, Step(self._with_notes(), entry, self.game), moves)

    def with_move(self, entry: Table, game: Game) -> Position:
        """What was undone is dropped, unless this very move was the next of it."""
        undone = self.undone
        if undone and undone[0].entry == entry:
            return self.redone(entry, game)
        return Position.at(self.story, Step(self._with_notes(), entry, game))

    def redone(self, entry: Table, game: Game) -> Position:
        """After the next undone move, which an edit may have given another entry."""
        step, *rest = self.undone
        if step.entry != entry:
            return Position.at(self.story, Step(self.step, entry, game), rest)
        step.game = game
        for each in rest:
            if not each.is_note:
                break
            step, each.game = each, game
        return self._replace(step=step)

    def with_undone(self, entry: Table) -> Position:
        """With a move that could not be finished in place of what was undone."""
        step = self._with_notes()
        return Position(self.story, step, Step(step, entry))

    def without_waiting(self) -> Position:
        """With the move that was left at a roll taken back. Only its words are kept."""
        entry = {key: value for key, value in self.last.entry.items() if key != "rolls"}
        return self.with_undone(entry) if self.last.words else self._replace(last=self.step)

    def loses_words(self, later: Position) -> bool:
        """Whether an answer that was undone here is not on a later position's line."""
        if later.last is self.last:
            return False
        answers = [step.words for step in self.undone if step.words and not step.is_note]
        kept = [step.words for step in later.last.since(self.step) if is_choice(step.entry)]
        return bool(answers) and not set(answers) <= set(kept)

    def _with_notes(self) -> Step:
        step = self.step
        for each in self.undone:
            step = Step(step, each.entry, self.game) if each.is_note else step
        return step
