"""A journey's history: each move, and what it showed.

The text is for the journal, which therefore outlives any edit to the story. The moves are for
playing the journey again, which `record` and `--watch` do.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from wutherwyld import Span
from wutherwyld.session.view import Passage


class Rolled(NamedTuple):
    """One roll in a game with the player's own dice."""

    faces: tuple[int, ...]
    typed: bool  # or else left to the seed


class Move(NamedTuple):
    """Something that the player did. The verbs, and what goes with each:

    play    the name of a thing, or "" for the story
    choose  an option's index
    answer  the text that was asked for
    note    text for the journal
    set     an author's assignment
    dice    the faces that an author forces
    resume  nothing: a save was opened that had no history, or had to change to fit the story
    """

    verb: str
    what: str = ""
    rolls: tuple[Rolled, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """The latest move of a history. Histories that begin alike share their earlier steps."""

    before: Step | None
    move: Move
    shown: tuple[Passage, ...] | None  # None if it is not known: release 0.1 kept only moves

    def path(self) -> list[Step]:
        """Every step from the first to this one."""
        path = [self]
        while path[-1].before:
            path.append(path[-1].before)
        return path[::-1]

    def latest_text(self) -> list[Passage]:
        """What the story has shown since the last choice."""
        step, shown = self, list(self.shown or ())
        while step.before and step.move.verb in ("set", "dice", "note"):
            step = step.before
            shown[:0] = step.shown or ()
        return shown[2 * (step.move.verb in ("choose", "answer")) :]

    @cached_property
    def as_json(self) -> str:
        shown = self.shown and [[p.kind, *map(_span_as_json, p.spans)] for p in self.shown]
        return json.dumps([*self.move, shown], separators=(",", ":"))


def _span_as_json(span: Span) -> str | Span:
    return span if span.emphasis or span.strong else span.text


def from_json(rows: Iterable[Any]) -> Step | None:
    """The history in some decoded rows. Raises ValueError or TypeError if they are not one."""
    step = None
    for verb, what, rolls, shown in rows:
        rolled = tuple(Rolled(tuple(map(int, faces)), bool(typed)) for faces, typed in rolls)
        text = None if shown is None else tuple(_passage(*passage) for passage in shown)
        step = Step(step, Move(str(verb), str(what), rolled), text)
    return step


def _passage(kind: object, *spans: Any) -> Passage:
    styled = (Span(span) if isinstance(span, str) else Span(*span) for span in spans)
    return Passage(str(kind), tuple(span._replace(text=str(span.text)) for span in styled))
