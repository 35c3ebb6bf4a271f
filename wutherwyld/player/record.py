"""A game as a `test` block. It is run before it is handed over, so it is known to pass."""

from collections.abc import Iterator
from textwrap import indent

from wutherwyld.check.checker import check_snippet
from wutherwyld.player import author
from wutherwyld.player.journey import Position
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import find_option
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code
from wutherwyld.syntax.diagnostics import StoryError
from wutherwyld.syntax.terminal import printable

_CANNOT = "This game cannot be recorded:"


def record(position: Position) -> str:
    """Raises ChoiceError, with the reason, if no test can play this game."""
    path, machine = position.path(), position.machine
    if path[0].begun:
        raise ChoiceError(
            f"{_CANNOT} it was taken up from a save, and the choices before that are lost or "
            "no longer lead here. After restart, it can be."
        )
    body = printable("\n".join([*_moves(path), *_expectations(machine)]))
    _try_out(body, path)
    choices = sum(1 for step in path if step.move and step.move.verb == "choose")
    name = f"seed {machine.seed}, {choices} choice{'s' * (choices != 1)}"
    return f'test "{name}":\n{indent(body, "    ")}\n'


def _moves(path: list[Position]) -> Iterator[str]:
    in_step = False  # whether the test's seeded dice are where the game's were
    for step in path[1:]:
        assert step.before is not None
        assert step.move is not None
        before, move = step.before.machine, step.move
        if move.verb == "dice":
            continue  # forced dice are written where they are rolled, if they ever are
        if not in_step:
            yield f"seed {before.dice - 2**64 if before.dice >= 2**63 else before.dice}"
        # A test's dice come before the seed's, so seeded rolls before a typed one are written too.
        rolls = list(move.rolls)
        while rolls and not rolls[-1].typed:
            rolls.pop()
        in_step = all(roll.typed for roll in rolls)
        forced = before.script[: len(before.script) - len(step.machine.script)]
        if faces := [*forced, *(face for roll in rolls for face in roll.faces)]:
            yield f"dice {', '.join(map(str, faces))}"
        if move.verb == "play":
            code = before.code
            yield f"play {author.thing(code, move.what) if move.what else story_to_play(code)}"
        elif move.verb == "choose":
            yield f"choose {as_code(before.options[int(move.what)].label)}"
        else:
            yield move.what


def _expectations(machine: Machine) -> Iterator[str]:
    root = machine.code.program.root
    if machine.ending and root.find(machine.ending.name) is machine.ending:
        yield f"expect ended({machine.ending})"
    elif machine.options:
        yield f"expect offered({as_code(machine.options[0].label)})"
    elif machine.events:
        yield f"expect said({as_code(machine.events[-1].text)})"
    # The numbers that the story announces are the ones that a player would check.
    for variable, cell in machine.code.globals.items():
        value = machine.values[cell.slot]
        if variable.title and type(value) is int and root.find(variable.name) is variable:
            yield f"expect {variable} == {value}"


def _try_out(body: str, path: list[Position]) -> None:
    machine = path[-1].machine
    director = Director(machine.code)
    try:
        test = check_snippet(machine.code.program, body, statement=True)
        director.direct(test)
        director.conclude(test)
        same = (director.values, director.options) == (machine.values, machine.options)
        problem = "" if same else "a test of it would end up somewhere else."
    except StoryError as error:
        problem = f"a test of it would fail. {error.diagnostics[0].message}"
    if problem:
        raise ChoiceError(f"{_CANNOT} {next(_obstacles(path), problem)}")


def _obstacles(path: list[Position]) -> Iterator[str]:
    """What a player can do and a test cannot say."""
    for step in path:
        if step.before and step.move and step.move.verb == "choose":
            options, picked = step.before.machine.options, int(step.move.what)
            if find_option(options, options[picked].label) != picked:
                label = options[picked].label
                yield f'two options read "{label}", and a test can choose only the first.'
    for step in path:
        typed = [roll.typed for roll in step.move.rolls] if step.move else []
        if typed != sorted(typed, reverse=True):
            yield (
                "within one choice a roll was left to the seed and a later one was typed, "
                "and a test's own dice always come first."
            )
