"""The game in play: where it stands, how it moves on, and the way back."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from wutherwyld import ChoiceError, Game, LockedOption, PlayError, Story
from wutherwyld.session import endings, moves, questions
from wutherwyld.session.autosave import Autosave, Journey
from wutherwyld.session.history import Move, Rolled
from wutherwyld.session.matching import matching, named, words_of
from wutherwyld.session.moves import Position, Start
from wutherwyld.session.store import Store
from wutherwyld.session.view import Passage
from wutherwyld.translation import tr

# Writes a `test` block that passes through these positions, in characters that an encoding has.
Recorder = Callable[[Sequence[Position], str], str]


class Settings(NamedTuple):
    seed: int | None = None
    at: str = ""  # the thing to play in place of the story
    assignments: Sequence[str] = ()
    load: str = ""
    own_dice: bool = False
    watch: bool = False  # the front end will pass on edits to the story
    attended: bool = True  # a person is typing, rather than a pipe
    encoding: str = "utf-8"  # of the screen

    @property
    def authoring(self) -> bool:
        return bool(self.at or self.assignments or self.watch)

    @property
    def autosaves(self) -> bool:
        return self.attended and self.seed is None and not self.authoring


class Unfinished(NamedTuple):
    """A move that is being made. With the player's own dice, it waits at each roll."""

    before: Position | Start
    move: Move
    game: Game
    shown: Sequence[Passage] = ()


def random_seed() -> int:
    """Short enough to read out, and to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


class Play:
    def __init__(self, story: Story, store: Store, settings: Settings, record: Recorder) -> None:
        self.story, self.store, self.settings, self.record = story, store, settings, record
        self.output: list[Passage] = []  # what the next view will show
        self.journey = Journey()
        self.rolling: Unfinished | None = None
        self.shows_odds = True
        self.must_ask = True  # the question has changed, or must be shown again
        self.awaits_edit = False  # the story does not load, or has no place for this game
        self.closed = False  # the player has quit
        self._position: Position | None = None
        self._earlier: list[tuple[Position, Journey]] = []
        self._autosave = Autosave(store) if settings.autosaves else None

    @property
    def begun(self) -> bool:
        return self._position is not None

    @property
    def position(self) -> Position:
        assert self._position is not None
        return self._position

    @property
    def game(self) -> Game:
        return self.rolling.game if self.rolling else self.position.game

    @property
    def labels(self) -> list[str]:
        """Of the options that can be picked now."""
        if self.awaits_edit or not self.begun or self.wants_text:
            return []
        return [option.label for option in self.game.options]

    @property
    def locked(self) -> list[LockedOption]:
        return self.game.locked if self.labels else []

    @property
    def wants_text(self) -> bool:
        return self.begun and not self.awaits_edit and self.game.wants_text

    def meant(self, answer: str) -> list[int]:
        """The options that an answer could pick. A locked one's whole label picks no other."""
        words, labels = words_of(answer), self.labels
        is_locked = any(words_of(option.label) == words for option in self.locked)
        if is_locked and words not in map(words_of, labels) and not answer.isdecimal():
            return []
        return matching(labels, answer)

    def show(self, shown: Iterable[Passage]) -> None:
        self.output += shown

    def say(self, text: str) -> None:
        self.show([Passage.of("aside", text)])

    def look(self) -> None:
        """Show again all that has happened since the last choice."""
        self.show(self.position.step.latest_text())
        self._arrive()

    # Moving on

    def new_seed(self) -> int:
        return random_seed() if self.settings.seed is None else self.settings.seed

    def start(self, seed: int) -> None:
        """Begin a new game, as the settings ask."""
        before: Position | Start = Start(self.story, seed)
        rigging = self._assignments()
        if self.begun and self.settings.authoring:
            from wutherwyld.author_commands import forced_dice

            # Carrying them over is the only way to force a roll before the first question.
            if faces := forced_dice(self.game):
                rigging.append(Move("dice", " ".join(map(str, faces))))
        for move in rigging:
            before = moves.after(before, move)
        self.make(Move("play", self.settings.at and self.thing(self.settings.at)), before)

    def thing(self, typed: str) -> str:
        """The name of the thing that an author means by a name or a title."""
        from wutherwyld.author_commands import titles

        every = titles(self.story)
        names = list(every)
        if typed in every or not (near := named(list(every.values()), typed)):
            return typed
        if words_of(every[name := names[near[0]]]) == words_of(typed):
            return name
        missing = tr("This story has no thing called `{name}`.", name=typed)
        raise ChoiceError(f"{missing} " + tr("Did you mean `{name}`?", name=name))

    def rigged(self, position: Position) -> Position:
        """A position with the settings' assignments made."""
        return [position, *moves.replay(position, self._assignments())][-1]

    def _assignments(self) -> list[Move]:
        return [Move("set", assignment) for assignment in self.settings.assignments]

    def make(self, move: Move, before: Position | Start | None = None) -> None:
        """Make a move and show what comes of it. If that fails, the game is as it was."""
        before = before or self.position
        try:
            game = moves.made(before, move, self.settings.own_dice)
        except PlayError as error:
            if error.diagnostics[0].code != "bad-dice" or not self.settings.authoring:
                raise
            why = error.diagnostics[0].message
            raise ChoiceError(tr("{why} Force other dice, or type dice alone.", why=why)) from None
        self._go_on(Unfinished(before, move, game))

    def roll(self, typed: tuple[int, ...]) -> None:
        """Give the faces that are awaited; none leaves them to the seed."""
        assert self.rolling is not None
        rolling, self.rolling, self.must_ask = self.rolling, None, True
        question = tr("Roll {roll}.", roll=rolling.game.wants_dice)
        faces = rolling.game.roll(typed or None)
        answer = " ".join(map(str, faces))
        answer = answer if typed else tr("{faces} (rolled for you)", faces=answer)
        self.show([Passage.of("asked", question), Passage.of("answer", answer)])
        move = rolling.move._replace(rolls=(*rolling.move.rolls, Rolled(faces, bool(typed))))
        self._go_on(rolling._replace(move=move))

    def _go_on(self, making: Unfinished) -> None:
        before, move, game, shown = making
        told = [] if move.verb == "note" else questions.told(game)
        seen = takewhile(lambda pair: pair[0] == pair[1], zip(shown, told, strict=False))
        self.show(told[len(list(seen)) :])
        if game.wants_dice:
            self.rolling, self.must_ask = making._replace(shown=told), True
        elif move.verb == "play":
            # A journey is not saved until something is chosen in it.
            self._go(moves.reached(before, move, game), Journey())
            self._arrive()
        else:
            self._go(moves.reached(before, move, game), self.journey)
            self._keep()
            if move.verb not in ("dice", "note"):
                self._arrive()

    def resume(self, position: Position, journey: Journey) -> None:
        """Take up a restored game. In mid-sitting it becomes the latest journey at once."""
        was_begun = self.begun
        self._go(position, journey)
        if was_begun:
            self._keep()
        self.look()

    # Going back, and edits

    def undo(self, steps: int) -> int:
        """Go back, and say by how many steps. Raises SaveError if an edit has closed the way."""
        steps = min(steps, len(self._earlier))
        if steps:
            position, journey = self._earlier[-steps]
            self._position, self.journey = self._carried_over(position, -steps), journey
            del self._earlier[-steps:]
            self._keep()
        return steps

    def adopt(self, story: Story) -> None:
        """Play on in an edited story. Raises SaveError if it has no place for this game."""
        self.story = story
        self._position = self._carried_over(self.position, len(self._earlier))
        self.awaits_edit = False

    def _carried_over(self, position: Position, index: int) -> Position:
        earlier = next((position for position, _ in self._earlier[:index][-1:]), None)
        return moves.carried_over(position, self.story, earlier)

    def close(self) -> None:
        self.closed = True
        if self._autosave and self.begun:
            self.show(self._autosave.close(self.journey, self.position))

    def _go(self, position: Position, journey: Journey) -> None:
        if self._position:
            self._earlier.append((self._position, self.journey))
        self._position, self.journey, self.awaits_edit = position, journey, False

    def _keep(self) -> None:
        if self._autosave:
            self.show(self._autosave.keep(self.journey, self.position))

    def _arrive(self) -> None:
        self.must_ask = True
        if self.game.over:
            store = None if self.settings.authoring else self.store
            self.show(endings.ending_screen(self.game, store))
