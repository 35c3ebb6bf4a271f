"""What an author may do to a game and a player may not: look inside it, and rig it.

This is private. A game that is passed in is never changed.
"""

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.project.files import Home
from wutherwyld.runtime import why
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import Game, Story, story_to_play
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.runtime.wording import as_code


def homes(story: Story) -> list[Home]:
    """Where a story lives, and each story that it uses."""
    return list(story._homes)


def titles(story: Story) -> dict[str, str]:
    """Each thing's name, and its title if that is constant. A story's own things come first."""
    linked, found = story._linked, dict[str, str]()
    for thing in reversed(linked.things):
        title = linked.constants[thing.title] if thing.title else ""
        found.setdefault(thing.name, title if isinstance(title, str) else "")
    return found


def unstarted(story: Story, seed: int) -> Game:
    """A game before anything is played, to rig and then pass to `played`."""
    return Game(story, Machine(story._linked, seed), None)


def played(game: Game, name: str) -> Game:
    """An unstarted game once it has begun to play a thing; with no name, the story."""
    game, story = game.fork(), game._story
    game._machine.events = []
    game._begin(_thing(story, name) if name else story_to_play(story._linked))
    return game


def _thing(story: Story, name: str) -> Thing:
    for thing in reversed(story._linked.things):  # a story's own hide those that it uses
        if thing.name == name:
            return thing
    hint = did_you_mean(name, list(titles(story)))
    raise ChoiceError(f"This story has no thing called `{name}`. {hint}".rstrip())


def printed(game: Game, expression: str) -> str:
    """An expression's value, as it would be written in a story."""
    machine, formula = game._machine, game._story._expressions[expression]
    return as_code(machine.within_limits(formula.span, machine.look(formula)))


def why_hidden(game: Game) -> list[str]:
    """For each option that the open menu holds back, some lines that say where and why."""
    return [
        "\n".join(
            [
                f"{_line(hidden.option.span)}: {hidden.option.label}",
                f"  {hidden.tag.text} {hidden.why}",
                *hidden.values,
            ]
        )
        for hidden in why.hidden_options(game._machine)
    ]


def why_not_ready(game: Game, name: str) -> str:
    """Some lines that say whether a thing is ready, with its formula and the values in it."""
    if (found := why.readiness(game._machine, _thing(game._story, name))) is None:
        return f"`{name}` has no `ready` formula."
    verdict = f"`{name}` is ready." if found.ready else f"`{name}` is not ready."
    return "\n".join([verdict, f"{_line(found.condition)}: {found.condition.text}", *found.values])


def _line(span: SourceRange) -> str:
    return f"{span.source.path}:{span.line}"


def forced_dice(game: Game) -> tuple[int, ...]:
    return game._machine.script


def with_dice(game: Game, faces: tuple[int, ...]) -> Game:
    """The game with its next dice forced."""
    machine = game._machine.fork()
    machine.script = faces
    machine.events = [event for event in game.events[-1:] if event.kind == "question"]
    return _rigged(game, machine)


def assigned(game: Game, assignment: str) -> Game:
    """The game after an assignment, made just as a test makes it."""
    machine = game._machine
    scripted = ScriptedMachine.of(machine)
    scripted.run_script(game._story._snippet(assignment, "assignment"))
    after = scripted.fork(Machine)
    after.events, after.rolls = scripted.events, scripted.rolls
    if after.question and not machine.question:
        raise ChoiceError(f"`{assignment}` makes the story ask a question, so set it in play.")
    if after.over and not machine.question:
        raise ChoiceError(f"`{assignment}` ends the game, so set it in play.")
    return _rigged(game, after)


def _rigged(game: Game, machine: Machine) -> Game:
    """No moves explain it, so its record starts from a snapshot."""
    return Game(game._story, machine, machine.copy(), game.own_dice)
