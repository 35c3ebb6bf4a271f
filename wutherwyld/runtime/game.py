"""The public interface to the machine: a story, and a game of it."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, cast

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import whole_file
from wutherwyld.project.files import Home
from wutherwyld.runtime import answers, titles
from wutherwyld.runtime.dice import Rolled
from wutherwyld.runtime.errors import ChoiceError, SaveError
from wutherwyld.runtime.events import (
    Event,
    LockedOption,
    Notice,
    Option,
    find_option,
    is_decoration,
    locked_in,
)
from wutherwyld.runtime.linked_story import LinkedStory, SnippetCompiler
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import Odds, odds_of
from wutherwyld.runtime.own_dice import Move, Roll, checked_faces
from wutherwyld.runtime.state import Roller as MachineRoller
from wutherwyld.runtime.symbols import Lookup, Routine, Thing, Value
from wutherwyld.runtime.titles import Ending, TitlePage, Topic
from wutherwyld.runtime.wording import exported

if TYPE_CHECKING:
    from wutherwyld.runtime.saves.record import Record
    from wutherwyld.runtime.saves.trail import Trail

Roller = Callable[[int, int], Sequence[int] | None]
_BAD_START = "A seed is a whole number, and `dice` is a list of them."


def story_to_play(story: LinkedStory) -> Thing:
    if story.to_play is None:
        place = whole_file(story.sources[story.compiled["packages"][-1]["files"][0]].path)
        hint = 'Add `story NAME "Title":` with what happens, or `use lyretta` to add to hers.'
        message = "There is no story to play."
        raise StoryError([Diagnostic(Code.NOTHING_TO_PLAY, place, message, hint)])
    return story.to_play


def random_seed() -> int:
    """Short enough to read out, and to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


class Story:
    """A checked story. Get one from `load`; it can start any number of games."""

    def __init__(
        self,
        linked: LinkedStory,
        snippet: SnippetCompiler,
        homes: Sequence[Home],
        warnings: Sequence[Diagnostic],
    ) -> None:
        self._linked, self._snippet = linked, snippet
        self._homes = homes  # of the stories that it uses, and then its own
        self._warnings = warnings
        self._expressions = Lookup[str, Routine](lambda text: snippet(text, "expression"))

    @property
    def name(self) -> str:
        """The name of its folder or file."""
        return self._linked.name

    @property
    def title(self) -> str:
        return titles.story_title(self._linked)

    @property
    def title_page(self) -> TitlePage:
        return titles.title_page(self._linked)

    @property
    def warnings(self) -> list[Diagnostic]:
        """About files that were not saved as Unicode, and so may have been misread."""
        return list(self._warnings)

    def start(
        self,
        seed: int | None = None,
        *,
        dice: Iterable[int] = (),
        roller: Roller | None = None,
        own_dice: bool = False,
    ) -> Game:
        """A new game, run to its first question.

        `dice` are the faces of the first dice rolled. `roller(count, sides)` is asked for every
        other roll, and may answer None to leave that one to the seed. With `own_dice`, the game
        stops at each of those rolls instead: see `Game.wants_dice`.
        """
        seed = random_seed() if seed is None else seed
        if not isinstance(seed, int):
            raise ChoiceError(_BAD_START)
        machine, trail = Machine(self._linked, seed), None
        if dice != () or roller is not None:
            machine.script, machine.roller = _checked_script(dice), _checked_roller(roller)
            trail = machine.fork()
        game = Game(self, machine, trail, own_dice)
        game._begin(story_to_play(self._linked))
        return game

    def restore(self, path: str | os.PathLike[str], *, roller: Roller | None = None) -> Game:
        """The game in a save file, fitted to the story as it now reads. Raises `SaveError`."""
        from wutherwyld.runtime.saves.disk import read_text

        file = _save_path(path)
        try:
            return self.loads(read_text(file), roller=roller)
        except SaveError as error:
            raise SaveError(f"{os.fspath(file)}: {error}") from None

    def loads(self, text: str, *, roller: Roller | None = None) -> Game:
        """Like `restore`, from the text that `Game.dumps` gave."""
        from wutherwyld.runtime.saves.reading import opened, parsed

        if not isinstance(text, str):
            raise SaveError(f"A save is text, not {type(text).__name__}.")
        return Game(self, *opened(self._linked, parsed(text), _checked_roller(roller)))


def is_path(path: object) -> bool:
    return isinstance(os.fspath(path) if isinstance(path, os.PathLike) else path, str)


def _save_path(path: str | os.PathLike[str]) -> str | os.PathLike[str]:
    if not is_path(path):
        raise SaveError(f"A save file is given by its path, not {path!r}.")
    return path


def _checked_script(dice: object) -> tuple[int, ...]:
    script = tuple(dice) if isinstance(dice, Iterable) else (None,)
    if not {*map(type, script)} <= {int}:
        raise ChoiceError(_BAD_START)
    return cast(tuple[int, ...], script)


def _checked_roller(roller: Roller | None) -> MachineRoller | None:
    if roller is None:
        return None
    if not callable(roller):
        raise ChoiceError(f"A roller is a function of `count` and `sides`, not {roller!r}.")
    return lambda _, count, sides: checked_faces(roller(count, sides), Roll(count, sides))


class Game:
    """One game: waiting for the player, or over. Get one from a `Story`."""

    __slots__ = ("_machine", "_story", "_trail", "_unfinished", "own_dice")

    def __init__(
        self, story: Story, machine: Machine, trail: Trail, own_dice: bool = False
    ) -> None:
        self._story, self._machine, self._trail = story, machine, trail
        self._unfinished: Move | None = None  # the move that is waiting for dice
        self.own_dice = own_dice

    def __eq__(self, other: object) -> bool:
        """Whether two games would be saved alike, but for how they came to be so."""
        from wutherwyld.runtime.saves.writing import document_of

        if not isinstance(other, Game) or self._unfinished or other._unfinished:
            return self is other
        return document_of(self._machine) == document_of(other._machine)

    @property
    def events(self) -> list[Event]:
        """What has happened since the last choice."""
        return [event for event in self._machine.events if not is_decoration(event)]

    @property
    def rolls(self) -> list[Rolled]:
        """The dice that were rolled `openly` since the last choice."""
        hidden = [n for n, event in enumerate(self._machine.events) if is_decoration(event)]
        rolls = self._machine.rolls or []
        return [each._replace(after=each.after - bisect_left(hidden, each.after)) for each in rolls]

    @property
    def text(self) -> str:
        """`events` as plain text, a line each."""
        machine, lines = self._machine, []
        # A loop is quicker than a comprehension, before Python 3.12.
        for event in self.events if machine.story.media else machine.events:
            lines.append(event.text)
        return "\n".join(lines)

    @property
    def options(self) -> list[Option]:
        return [*self._machine.options]

    @property
    def locked(self) -> list[LockedOption]:
        """The options that are shown but cannot be picked, because a `[needs]` does not hold."""
        return locked_in(self._machine.options).copy()

    @property
    def wants_text(self) -> bool:
        """Whether the open question is an `ask`. Its one option gives the default."""
        return answers.wants_text(self._machine)

    @property
    def routine(self) -> bool:
        """Whether the open question is routine, so that its first option is a fair default."""
        return self._machine.at_routine_menu

    @property
    def wants_dice(self) -> Roll | None:
        """The roll that a game with `own_dice` has stopped at. Answer it with `roll`."""
        return self._unfinished.wanted if self._unfinished else None

    @property
    def wants_dice_for(self) -> str:
        """What the story says that those dice are for, if it does."""
        return self._machine.purpose if self._unfinished else ""

    @property
    def notices(self) -> list[str]:
        """How a game just restored had to change to fit its story. They are `events` too."""
        return [event.text for event in self._machine.events if isinstance(event, Notice)]

    @property
    def place(self) -> str:
        """The title of the ending, or of the innermost thing in play that has one; else ""."""
        return titles.place(self._machine)

    @property
    def endings(self) -> list[Ending]:
        """Every ending that the story has."""
        return titles.endings(self._machine)

    @property
    def topics(self) -> list[Topic]:
        """The help that the story offers."""
        return titles.topics(self._machine)

    @property
    def panels(self) -> list[str]:
        return [name for name in self._machine.story.panels if name[0] != "_"]

    def panel(self, name: str) -> list[Event]:
        """What a panel shows now. The game does not change."""
        if name not in self.panels:
            known = ", ".join(self.panels) or "none"
            raise ChoiceError(f"There is no panel {name!r}. This story has: {known}.")
        return self._machine.drawing(name).events

    @property
    def over(self) -> bool:
        return self._machine.over

    @property
    def ending(self) -> str | None:
        """The name of the ending that was reached, if one was."""
        return self._machine.ending.name if self._machine.ending else None

    @property
    def seed(self) -> int:
        return self._machine.seed

    def choose(self, choice: int | str) -> None:
        """Pick an option by its index or its label. If that fails, the game is as it was."""
        machine = self._machine
        if (
            type(choice) is int
            and 0 <= choice < len(machine.options)
            and not (self.own_dice or machine.roller)
        ):
            machine.advance(option := machine.options[choice])
            self._trail = (self._trail, option, ())
        else:
            self._pick(self._option(choice))

    def answer(self, text: str) -> None:
        """Give the player's own words, when `wants_text`. Empty text gives the default."""
        if not isinstance(text, str):
            raise ChoiceError(f"An answer is text, not {text!r}.")
        self._pick(answers.answer_option(self._machine, text))

    def _pick(self, option: Option) -> None:
        self._attempt(Move(self._machine, option), self.own_dice)

    def roll(self, faces: Sequence[int] | None = None) -> tuple[int, ...]:
        """Give the faces for `wants_dice`, or None to leave them to the seed. Returns them."""
        move = self._unfinished
        if move is None or move.wanted is None:
            raise ChoiceError("The game is not waiting for dice.")
        return self._attempt(move.given(checked_faces(faces, move.wanted)), own_dice=True)

    def _begin(self, thing: Thing) -> None:
        if self.own_dice or self._machine.roller:
            self._attempt(Move(self._machine, thing), self.own_dice)
        else:
            self._machine.begin(thing)
            self._trail = (self._trail, thing, ())

    def _attempt(self, move: Move, own_dice: bool) -> tuple[int, ...]:
        self._machine, move, faces = move.attempt(own_dice)
        self._unfinished = move if move.wanted else None
        if not move.wanted:
            self._trail = (self._trail, move.what, move.answers)
        return faces

    def odds(self, choice: int | str) -> Odds | None:
        """The chances of the roll that an option leads to, if it leads to one."""
        return odds_of(self._machine, self._option(choice))

    def _option(self, choice: int | str) -> Option:
        options = self._machine.options
        if not options:
            raise ChoiceError(f"The game is {'waiting for dice' if self._unfinished else 'over'}.")
        if isinstance(choice, str):
            return options[find_option(options, choice)]
        if (
            isinstance(choice, bool)
            or not isinstance(choice, int)
            or not 0 <= choice < len(options)
        ):
            raise ChoiceError(
                f"There is no option {choice!r}: they run from 0 to {len(options) - 1}."
            )
        return options[choice]

    def value(self, expression: str) -> Any:
        """Any pure expression's value. Things and enum members come back as their names."""
        if not isinstance(expression, str):
            raise ChoiceError(f"An expression is given as text, not {expression!r}.")
        return exported(self._value(expression))

    def _value(self, expression: str) -> Value:
        machine, formula = self._machine, self._story._expressions[expression]
        return machine.within_limits(formula.span, machine.look(formula))

    def fork(self) -> Game:
        """An independent copy."""
        other = Game(self._story, self._machine.copy(), self._trail, self.own_dice)
        other._unfinished = self._unfinished
        return other

    def dumps(self, *, as_json: bool = False) -> str:
        """The game as the text of a save: TOML, or the JSON of a page. Raises `SaveError`."""
        from wutherwyld.runtime.saves.writing import text_of, with_record

        record = self._record()
        save = with_record(self._machine, record, {"moves": record.moves()}, as_json)
        return text_of(save, as_json)

    def _record(self) -> Record:
        from wutherwyld.runtime.saves.trail import recorded

        if self._unfinished:
            raise SaveError("A game cannot be saved while it waits for dice.")
        self._trail = recorded(self._trail, self._machine)
        return self._trail.record

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file, wholly or not at all. Raises `SaveError`.

        A name that ends in `.json` gets JSON, which a published page can import.
        """
        from wutherwyld.runtime.saves.disk import write_whole

        as_json = os.fspath(_save_path(path)).lower().endswith(".json")
        write_whole(path, self.dumps(as_json=as_json))
