"""A game as a `test` block. It is run before it is handed over, so it is known to pass."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from wutherwyld.check.checker import check_snippet
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.player import author
from wutherwyld.player.journey import Position
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Option, find_option
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code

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
            yield _choice(before.options, int(move.what))
        else:
            yield move.what


def _choice(options: Sequence[Option], picked: int) -> str:
    """By its label, which outlives a reordering, unless that would pick another."""
    label = options[picked].label
    if label and label == printable(label) and find_option(options, label) == picked:
        return f"choose {as_code(label)}"
    return f"choose {picked + 1}  # {label}"


def _expectations(machine: Machine) -> Iterator[str]:
    root = machine.code.program.root
    if machine.ending and root.find(machine.ending.name) is machine.ending:
        yield f"expect ended({machine.ending})"
    elif machine.options:
        yield f"expect offered({_quoted(machine.options[0].label)})"
    elif machine.events:
        yield f"expect said({_quoted(machine.events[-1].text)})"
    # The numbers that the story announces are the ones that a player would check.
    for variable, cell in machine.code.globals.items():
        value = machine.values[cell.slot]
        if variable.title and type(value) is int and root.find(variable.name) is variable:
            yield f"expect {variable} == {value}"


def _quoted(text: str) -> str:
    """The longest part of a text that can be shown as it is."""
    return as_code(max(printable(text).split("\ufffd"), key=len))


def _try_out(body: str, path: list[Position]) -> None:
    machine = path[-1].machine
    director = Director(machine.code)
    try:
        test = check_snippet(machine.code.program, body, statement=True)
        director.direct(test)
        director.conclude(test)
        if (director.values, director.options) == (machine.values, machine.options):
            return
        why = "a test of it would end up somewhere else."
    except StoryError as error:
        why = f"a test of it would fail. {error.diagnostics[0].message}"
    typed = [[roll.typed for roll in step.move.rolls] for step in path if step.move]
    if any(rolls != sorted(rolls, reverse=True) for rolls in typed):
        why = (
            "within one choice, a roll was left to the seed and a later one was typed. "
            "A test cannot say that and also draw the same picks."
        )
    raise ChoiceError(f"{_CANNOT} {why}")
