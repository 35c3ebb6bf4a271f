"""What an author may do to a game and a player may not: look inside it, and rig it."""

from wutherwyld.check.checker import check_snippet
from wutherwyld.check.symbols import Thing
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.player.answers import named, number_in, words_of
from wutherwyld.runtime import operations
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code
from wutherwyld.syntax import nodes


def thing(code: Code, name: str) -> Thing:
    """A thing by its name, or failing that by its title."""
    program = code.program
    if isinstance(found := program.root.find(name), Thing):
        return found
    things = program.things[::-1]  # a story's own come before those that it uses
    titles = [code.constants[each.title] if each.title else "" for each in things]
    titles = [title if isinstance(title, str) else "" for title in titles]
    for each, title in zip(things, titles, strict=True):
        if each.name == name or (title and words_of(title) == words_of(name)):
            return each
    hint = did_you_mean(name, [each.name for each in things])
    if not hint and (near := named(titles, name)):
        hint = f"Did you mean `{things[near[0]].name}`?"
    raise ChoiceError(f"This story has no thing called `{name}` to play. {hint}".rstrip())


def value(machine: Machine, expression: str) -> str:
    formula = check_snippet(machine.code.program, expression)
    found = machine.look(formula)
    machine.peek(formula, lambda: operations.touch(machine, (found,)))
    return as_code(found)


def faces(text: str) -> tuple[int, ...]:
    numbers = [number_in(word) for word in text.replace(",", " ").split()]
    if not all(numbers):
        raise ChoiceError("Give the faces of the next dice, as in `dice 6 6`.")
    return tuple(filter(None, numbers))


def assigned(machine: Machine, assignment: str) -> Machine:
    """The game after an assignment, made just as a test makes it."""
    routine = check_snippet(machine.code.program, assignment, statement=True)
    if [type(statement) for statement in routine.body] != [nodes.Assign]:
        raise ChoiceError(f"`{assignment}` is not an assignment, such as `gold = 2`.")
    director, after = Director(machine.code), Machine(machine.code)
    _copy(machine.fork(), director)
    director.direct(routine)
    _copy(director, after)
    if after.question and not machine.question:
        raise ChoiceError(f"`{assignment}` makes the story ask a question, so set it in play.")
    if after.over and not machine.question:
        raise ChoiceError(f"`{assignment}` ends the game, so set it in play.")
    return after


def _copy(source: Machine, target: Machine) -> None:
    for name in Machine.__slots__:
        setattr(target, name, getattr(source, name, None))
