"""What an author may do to a game and a player may not: look inside it, and rig it.

This is private, and loads the parser, so it is imported only when an author's command is used.
A game that is passed in is never changed.
"""

from wutherwyld.check.checker import check_snippet
from wutherwyld.check.symbols import Thing
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.project.files import Home
from wutherwyld.runtime import operations
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import Game, Story, story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import as_code
from wutherwyld.syntax import nodes


def homes(story: Story) -> list[Home]:
    """Where a story lives, and each story that it uses."""
    return [package.home for package in story._code.program.packages if package.home]


def titles(story: Story) -> dict[str, str]:
    """Each thing's name, and its title if that is constant. A story's own things come first."""
    code, found = story._code, dict[str, str]()
    for thing in reversed(code.program.things):
        title = code.constants[thing.title] if thing.title else ""
        found.setdefault(thing.name, title if isinstance(title, str) else "")
    return found


def unstarted(story: Story, seed: int) -> Game:
    """A game before anything is played, to rig and then pass to `played`."""
    return Game(story, Machine(story._code, seed))


def played(game: Game, name: str) -> Game:
    """An unstarted game once it has begun to play a thing; with no name, the story."""
    game, code = game.fork(), game._machine.code
    game._machine.events = []
    game._begin(_thing(game._story, name) if name else story_to_play(code))
    return game


def _thing(story: Story, name: str) -> Thing:
    program = story._code.program
    for thing in (program.root.find(name), *reversed(program.things)):
        if isinstance(thing, Thing) and thing.name == name:
            return thing
    hint = did_you_mean(name, list(titles(story)))
    raise ChoiceError(f"This story has no thing called `{name}` to play. {hint}".rstrip())


def printed(game: Game, expression: str) -> str:
    """An expression's value, as it would be written in a story."""
    machine, formula = game._machine, game._story._expressions[expression]
    value = machine.look(formula)
    machine.peek(formula, lambda: operations.touch(machine, (value,)))
    return as_code(value)


def forced_dice(game: Game) -> tuple[int, ...]:
    return game._machine.script


def with_dice(game: Game, faces: tuple[int, ...]) -> Game:
    """The game with its next dice forced."""
    game = game.fork()
    game._machine.script = faces
    game._machine.events = [event for event in game.events[-1:] if event.kind == "question"]
    return game


def assigned(game: Game, assignment: str) -> Game:
    """The game after an assignment, made just as a test makes it."""
    machine = game._machine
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
    return Game(game._story, after, game.own_dice)


def _copy(source: Machine, target: Machine) -> None:
    for name in Machine.__slots__:
        setattr(target, name, getattr(source, name, None))
