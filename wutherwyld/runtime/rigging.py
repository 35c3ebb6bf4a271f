"""Starts a game anywhere, assigns in it and forces its dice. A game passed in is never changed."""

from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import Game, Story, story_to_play
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.tables import SavedTable, Table
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Thing


def unstarted(story: Story, seed: int) -> Game:
    """A game before anything is played, to rig and then pass to `played`."""
    return Game(story, Machine(story._linked, seed), None)


def unstarted_as(story: Story, seed: int, save: Table) -> Game:
    """The same, with the values and visits of a save, as far as the story still has them."""
    from wutherwyld.runtime.saves.directory import directory_of
    from wutherwyld.runtime.saves.mapper import Mapper
    from wutherwyld.runtime.saves.state import Snapshot, read_state

    machine, saved = Machine(story._linked, seed), SavedTable(save, "")
    mapper = Mapper(directory_of(machine.story), saved)
    state = read_state(saved.table("state"), Snapshot(tuple(machine.values), {}, 0), mapper)
    return _rigged(unstarted(story, seed), state._replace(dice=machine.dice).put_in(machine))


def played(game: Game, name: str) -> Game:
    """An unstarted game once it has begun to play a thing; with no name, the story."""
    game, story = game.fork(), game._machine.story
    game._machine.events = []
    game._begin(thing_called(story, name) if name else story_to_play(story))
    return game


def thing_called(story: LinkedStory, name: str) -> Thing:
    for thing in reversed(story.things):  # a story's own hide those that it uses
        if thing.name == name:
            return thing
    hint = did_you_mean(name, [thing.name for thing in reversed(story.things)])
    raise ChoiceError(f"This story has no thing called `{name}`. {hint}".rstrip())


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
