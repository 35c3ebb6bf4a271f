"""The public face of the machine: a story, and a game of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from wutherwyld.check.checker import check, check_snippet
from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import whole_file
from wutherwyld.project.files import locate, shown
from wutherwyld.runtime import operations
from wutherwyld.runtime.code import Code, Lookup
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Event, Option, find_option
from wutherwyld.runtime.initial import prepare
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import Odds, odds_of
from wutherwyld.runtime.wording import exported

Roller = Callable[[int, int], Sequence[int] | None]


def load(story: str | os.PathLike[str]) -> Story:
    """Read and check a story, given a bundled name or a path. Raises `StoryError`."""
    home = locate(story)
    # A bundled story's tests are known to be sound, and play starts sooner without them.
    return Story(prepare(check(home, tests=not home.bundled)))


def story_to_play(code: Code) -> Thing:
    root = code.program.root
    if root.story is None:
        assert root.home is not None
        place = whole_file(root.files[0].source.path if root.files else shown(root.home.path))
        hint = 'Add `story NAME "Title":` with what happens, or `use lyretta` to add to hers.'
        raise StoryError([Diagnostic("nothing-to-play", place, "There is no story to play.", hint)])
    return root.story


def random_seed() -> int:
    """Short enough to read out, and to type again."""
    return int.from_bytes(os.urandom(4)) % 1_000_000


class Story:
    """A checked story. Get one from `load`; it can start any number of games."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._expressions = Lookup[str, Routine](partial(check_snippet, code.program))

    def start(
        self, seed: int | None = None, *, dice: Iterable[int] = (), roller: Roller | None = None
    ) -> Game:
        """A new game, run to its first question.

        `dice` are the faces of the first dice rolled. `roller(count, sides)` is asked for every
        other roll, and may answer None to leave that one to the seed.
        """
        seed, script = random_seed() if seed is None else seed, tuple(dice)
        if not isinstance(seed, int) or not {*map(type, script)} <= {int}:
            raise ChoiceError("A seed and the faces of dice are whole numbers.")
        machine = Machine(self._code, seed)
        machine.script, machine.roller = script, roller and partial(_ask_roller, roller)
        machine.begin(story_to_play(self._code))
        return Game(self, machine)

    def restore(self, path: str | os.PathLike[str], *, roller: Roller | None = None) -> Game:
        """The game in a save, fitted to the story as it now reads. Raises `SaveError`."""
        from wutherwyld.runtime.saves import restore

        return Game(self, restore(self._code, path, roller and partial(_ask_roller, roller)))


def _ask_roller(roller: Roller, _: Machine, count: int, sides: int) -> Sequence[int] | None:
    faces = roller(count, sides)
    if faces is None:
        return None
    given = list(faces) if isinstance(faces, Iterable) else []
    if len(given) != count or not all(type(f) is int and 1 <= f <= sides for f in given):
        raise ChoiceError(f"The roller gave {faces!r} for {count}d{sides}.")
    return given


class Game:
    """One game, waiting at a question or over. Get one from `Story.start` or `Story.restore`."""

    __slots__ = ("_machine", "_story")

    def __init__(self, story: Story, machine: Machine) -> None:
        self._story, self._machine = story, machine

    def __eq__(self, other: object) -> bool:
        """Whether two games would be saved alike."""
        from wutherwyld.runtime.saves.writing import document

        return isinstance(other, Game) and document(self._machine) == document(other._machine)

    @property
    def events(self) -> list[Event]:
        """What has happened since the last choice."""
        return self._machine.events.copy()

    @property
    def text(self) -> str:
        """`events` as plain text, a line each."""
        lines = []
        for event in self._machine.events:  # quicker than a comprehension, before Python 3.12
            lines.append(event.text)
        return "\n".join(lines)

    @property
    def options(self) -> list[Option]:
        return [*self._machine.options]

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
        if type(choice) is int and 0 <= choice < len(machine.options):
            machine.advance(machine.options[choice])
        else:
            machine.advance(self._option(choice))

    def odds(self, choice: int | str) -> Odds | None:
        """The exact chances of the roll that an option leads to, if it leads to one."""
        return odds_of(self._machine, self._option(choice))

    def _option(self, choice: int | str) -> Option:
        options = self._machine.options
        if not options:
            raise ChoiceError("The game is over.")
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
        machine, formula = self._machine, self._story._expressions[expression]
        value = machine.look(formula)
        machine.peek(formula, lambda: operations.touch(machine, (value,)))
        return exported(value)

    def fork(self) -> Game:
        """An independent copy."""
        machine = self._machine.fork()
        machine.events = self._machine.events
        return Game(self._story, machine)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file, wholly or not at all. Raises `SaveError`."""
        from wutherwyld.runtime.saves import save

        save(self._machine, path)
