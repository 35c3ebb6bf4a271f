"""The game in play: where it stands, how it moves on, and the way back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from wutherwyld import ChoiceError, Error, Game, LockedOption, PlayError, Story, debugging
from wutherwyld.journeys import moves, passages, retracing
from wutherwyld.journeys.journal import with_purpose
from wutherwyld.journeys.moves import Given, Move, Start
from wutherwyld.journeys.steps import Position, Step
from wutherwyld.runtime.game import random_seed
from wutherwyld.session import endings
from wutherwyld.session.autosave import Autosave, Journey
from wutherwyld.session.matching import matching, named, words_of
from wutherwyld.session.store import Store
from wutherwyld.session.view import Passage, from_journal, reported
from wutherwyld.session.visits import Visit, Visits
from wutherwyld.text.sentences import tr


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

    before: Step | None
    seed: int
    move: Move
    game: Game
    shown: Sequence[Passage] = ()


class Play:
    def __init__(self, story: Story, store: Store, settings: Settings) -> None:
        self.story, self.store, self.settings = story, store, settings
        self.output: list[Passage] = []  # what the next view will show
        self.rolling: Unfinished | None = None
        self.shows_odds = True
        self.must_ask = True  # the question has changed, or must be shown again
        self.awaits_edit = False  # the story does not load, or has no place for this game
        self.closed = False  # the player has quit
        self._visits: Visits | None = None
        self._has_warned = False  # that this game does not save itself
        self._autosave = Autosave(store) if settings.autosaves else None

    @property
    def begun(self) -> bool:
        return self._visits is not None

    @property
    def has_undo(self) -> bool:
        """A story may take undo and redo from its players, but not from its author."""
        return self.story.title_page.undo or self.settings.authoring

    @property
    def visits(self) -> Visits:
        assert self._visits is not None
        return self._visits

    @property
    def position(self) -> Position:
        return self.visits.now.position

    @property
    def journey(self) -> Journey:
        return self._visits.now.journey if self._visits else Journey()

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
        self.show(from_journal(self.position.latest_text()))
        self._arrive()

    def warn_if_unsaved(self) -> None:
        """Before the player first gives words of their own."""
        if not (self._autosave or self._has_warned):
            self._has_warned = True
            self.say(tr("This game does not save itself. To keep your words, type /save."))

    # Moving on

    def new_seed(self) -> int:
        return random_seed() if self.settings.seed is None else self.settings.seed

    def start(self, seed: int) -> None:
        """Begin a new game, as the settings ask."""
        rigging = self._assignments()
        if self.begun and self.settings.authoring:
            # Carrying them over is the only way to force a roll before the first question.
            if faces := debugging.forced_dice(self.game):
                rigging.append(debugging.force_dice(" ".join(map(str, faces))))
        move = debugging.start_at(self.settings.at and self.thing(self.settings.at))
        self._make(self._rigged_start(seed, rigging), seed, move)

    def thing(self, typed: str) -> str:
        """The name of the thing that an author means by a name or a title."""
        every = debugging.titles(self.story)
        names = list(every)
        if typed in every or not (near := named(list(every.values()), typed)):
            return typed
        if words_of(every[name := names[near[0]]]) == words_of(typed):
            return name
        missing = tr("This story has no thing called `{name}`.", name=typed)
        raise ChoiceError(f"{missing} " + tr("Did you mean `{name}`?", name=name))

    def rigged(self, position: Position) -> Position:
        """A position with the settings' assignments made."""
        for move in self._assignments():
            game = moves.made(position.game, move)
            position = position.with_move(moves.entry_of(position.game, move, game), game)
        return position

    def _rigged_start(self, seed: int, rigging: list[Move]) -> Step | None:
        step = None
        for move in rigging:
            game = moves.made(before := self._game_at(step, seed), move)
            step = Step(step, moves.entry_of(before, move, game), game)
        return step

    def _game_at(self, step: Step | None, seed: int) -> Game | Start:
        return step.game if step and step.game else Start(self.story, seed)

    def _assignments(self) -> list[Move]:
        return [debugging.assign(assignment) for assignment in self.settings.assignments]

    def make(self, move: Move) -> None:
        """Make a move and show what comes of it. If that fails, the game is as it was."""
        self._make(self.position.step, self.game.seed, move)

    def _make(self, before: Step | None, seed: int, move: Move) -> None:
        try:
            game = moves.made(self._game_at(before, seed), move, self.settings.own_dice)
        except PlayError as error:
            self._keep_words(move)
            if error.diagnostics[0].code != "bad-dice" or not self.settings.authoring:
                raise
            why = error.diagnostics[0].message
            raise ChoiceError(tr("{why} Force other dice, or type dice alone.", why=why)) from None
        if game.wants_dice and not self._autosave:
            self._keep_words(move)
        self._go_on(Unfinished(before, seed, move, game))

    def _keep_words(self, move: Move) -> None:
        """An answer that is not finished is kept as if it had been undone."""
        position = self.position if move.verb == "answer" and move.what else None
        if position and position.draft != move.what:
            self._change_line(position.with_undone(moves.unfinished_entry(position.game, move)))

    def roll(self, typed: tuple[int, ...]) -> None:
        """Give the faces that are awaited; none leaves them to the seed."""
        assert self.rolling is not None
        rolling, self.rolling, self.must_ask = self.rolling, None, True
        game = rolling.game
        question = with_purpose(game.wants_dice_for, tr("Roll {roll}.", roll=game.wants_dice))
        faces = game.roll(typed or None)
        answer = " ".join(map(str, faces))
        answer = answer if typed else tr("{faces} (rolled for you)", faces=answer)
        self.show([Passage.of("asked", question), Passage.of("answer", answer)])
        move = rolling.move._replace(rolls=(*rolling.move.rolls, Given(faces, bool(typed))))
        self._go_on(rolling._replace(move=move))

    def _go_on(self, making: Unfinished) -> None:
        before, seed, move, game, shown = making
        told = from_journal(passages.told(game))
        seen = takewhile(lambda pair: pair[0] == pair[1], zip(shown, told, strict=False))
        self.show(told[len(list(seen)) :])
        if game.wants_dice:
            self.rolling, self.must_ask = making._replace(shown=told), True
            if self._autosave and move.verb != "play":
                waiting = moves.waiting_entry(self.position.game, move)
                self._change_line(self.position.with_undone(waiting))
            return
        entry = moves.entry_of(self._game_at(before, seed), move, game)
        if move.verb == "play":
            # A journey is not saved until something is chosen or rolled in it.
            self._enter(Position.at(self.story, Step(before, entry, game)), Journey())
            if any(given.typed for given in move.rolls):
                self.keep()
        else:
            self._change_line(self.position.with_move(entry, game))
        if move.verb != "force":
            self._arrive()

    def drop_dice(self) -> None:
        """Take back the move that is waiting for a roll."""
        self.rolling, self.must_ask = None, True
        if self.position.waiting:
            self._change_line(self.position.without_waiting())

    def _pick_up_dice(self) -> None:
        """Go on to the roll that a move was left at, unless an edit has taken it away."""
        if not (entry := self.position.waiting):
            return
        with suppress(Error):
            game, move = moves.at_its_roll(self.position.game, entry)
            if game.wants_dice:
                told = from_journal(passages.told(game))
                self.show([*from_journal(moves.exchange(self.position.game, move)), *told])
                self.rolling = Unfinished(self.position.step, game.seed, move, game, told)

    def note(self, text: str) -> None:
        self.warn_if_unsaved()
        self.visits.now.position = self.position.with_note(text)
        self.keep()

    def _change_line(self, position: Position) -> None:
        """Go on from here. If that drops an answer, the old line becomes a journey of its own."""
        old, visit, autosave = self.position, self.visits.now, self._autosave
        is_kept = autosave is not None and old.loses_words(position)
        if autosave and is_kept:
            kept, visit.journey = visit.journey, Journey(before_edits=visit.journey.before_edits)
            self.show(autosave.keep(kept, retracing.all_redone(old), quietly=True))
            if kept.entry:
                self.say(tr("The words that you undid are kept in {name}.", name=kept.entry.name))
        self.visits.move_on(position)
        self.awaits_edit = False
        self.keep(quietly=is_kept)

    def resume(self, position: Position, journey: Journey) -> None:
        """Take up a restored game. In mid-sitting it becomes the latest journey at once."""
        was_begun = self.begun
        self._enter(position, journey)
        if was_begun:
            self.keep()
        self.look()
        self._pick_up_dice()

    def _enter(self, position: Position, journey: Journey) -> None:
        self.awaits_edit = False
        if self._visits:
            self._visits.enter(Visit(position, journey))
        else:
            self._visits = Visits(Visit(position, journey))

    # Going back and forth, and edits

    def undo(self, steps: int) -> int:
        """Go back, and say by how many steps."""
        return self._travel(self.visits.undo, steps)

    def redo(self, steps: int) -> int:
        """Go forward again, and say by how many steps."""
        return self._travel(self.visits.redo, steps)

    def _travel(self, one_step: Callable[[], bool], steps: int) -> int:
        done = 0
        try:
            while done < steps and one_step():
                done += 1
                if self.position.story is not self.story:  # it was left before an edit
                    if stop := self.adopt(self.story):
                        raise stop
        except Error as error:
            if not done:
                raise
            self.show(reported(error))
        if done:
            self.keep()
        return done

    def adopt(self, story: Story) -> Error | None:
        """Make the same moves in an edited story, and give why they stop short, if they do.

        Raises Error if the game cannot even begin.
        """
        self.story, self.awaits_edit, visit = story, True, self.visits.now
        goal = visit.goal or visit.position.step.moves
        seed, last = visit.position.game.seed, visit.position.last
        visit.position, stop = retracing.previewed(story, seed, last, goal)
        visit.goal, self.awaits_edit = goal, False
        return stop

    def close(self) -> None:
        self.closed = True
        if self._autosave and self.begun:
            self.show(self._autosave.close(self.journey, self.position))

    def keep(self, quietly: bool = False) -> None:
        if self._autosave:
            self.show(self._autosave.keep(self.journey, self.position, quietly))

    def _arrive(self) -> None:
        self.must_ask = True
        if self.game.over:
            store = None if self.settings.authoring else self.store
            self.show(endings.ending_screen(self.game, store))
