"""Where a preview begins: at the story, at a thing, as a player might arrive, or after a test."""

from typing import NamedTuple, TypedDict

from wutherwyld import debugging
from wutherwyld.editor.engine.contents import contents_of
from wutherwyld.journeys import moves
from wutherwyld.journeys.moves import Start
from wutherwyld.loading.drafts import Draft
from wutherwyld.runtime import rigging
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import linked_of, with_linked
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.runtime.scripted import ScriptedMachine


class Opening(TypedDict):
    at: str | None  # a thing's name; "" for the story; None to leave it to `thing_to_play`
    test: str  # the title of one to run in its place
    arrival: Table | None  # a simulated game, as it came to that thing
    assignments: list[str]
    dice: str
    seed: str  # JavaScript would round a long number
    first: Table | None  # how a report's record begins, in place of all that


class Begun(NamedTuple):
    """How a journey's record starts and, if that is a snapshot, what was shown before it."""

    story: Story
    entries: list[Table]
    game: Game | None = None
    history: list[Event | str] | None = None  # a test's; a choice is a plain string
    fault: PlayError | None = None


def thing_to_play(opening: Opening, draft: Draft) -> str:
    """A story that only adds to another starts at what it adds.

    So does one whose opening names a thing that has gone, as it does while a name is being typed.
    """
    program, at = draft.program, opening["at"]
    if at == "" or any(thing.name == at for thing in program.things):
        return at or ""
    if program.root.story and program.root.story.package is program.root:
        return ""
    added = (e for e in contents_of(program) if e.plays and e.kind not in ("test", "amend"))
    return next((entry.name for entry in added), "")


def begun(opening: Opening, draft: Draft) -> Begun:
    """Raises StoryError or ChoiceError."""
    if opening["test"]:
        return _after_test(opening["test"], draft)
    if opening["first"]:
        return Begun(draft.story(), [opening["first"]])
    story, at = draft.story(), thing_to_play(opening, draft)
    rigged = [debugging.assign(assignment) for assignment in opening["assignments"]]
    rigged += [debugging.force_dice(opening["dice"])] * bool(opening["dice"])
    if not opening["arrival"]:
        return Begun(story, [*({move.verb: move.what} for move in rigged), {"at": at}])
    game: Game | Start = rigging.unstarted_as(story, int(opening["seed"]), opening["arrival"])
    for move in (*rigged, debugging.start_at(at)):
        game = moves.made(game, move)
    assert isinstance(game, Game)
    return Begun(story, [{"snapshot": game.dumps(as_json=True)}], game)


def _after_test(title: str, draft: Draft) -> Begun:
    """The game where a test leaves it, or where the test fails."""
    test = next((test for test in draft.under_test().tests if test.title == title), None)
    if test is None:
        raise ChoiceError(f"There is no longer a test called “{title}”.")
    story, fault = draft.under_test().game, None
    if test.story is not linked_of(story):
        story = with_linked(story, test.story)
    scripted = ScriptedMachine.of(Machine(test.story))
    try:
        scripted.run_script(test.routine)
        scripted.conclude(test.routine)
    except PlayError as error:
        fault = error
    if not (scripted.question or scripted.over):
        return Begun(story, [], None, scripted.history, fault)
    machine = scripted.fork(Machine)
    machine.events = scripted.events
    game = Game(story, machine, machine.copy())
    return Begun(story, [{"snapshot": game.dumps(as_json=True)}], game, scripted.history, fault)
