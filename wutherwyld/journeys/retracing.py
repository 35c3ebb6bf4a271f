"""Plays a journey's steps again: to undo, to redo, to preview an edit and to record a test."""

from contextlib import suppress
from typing import NamedTuple

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.journeys import moves
from wutherwyld.journeys.moves import Move, Start
from wutherwyld.journeys.steps import Position, Step
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import machine_of, record_of


class Played(NamedTuple):
    story: Story
    game: Game
    move: Move  # that led to it


def undone(position: Position) -> Position | None:
    """The position before the last move, unless play began there or cannot be retraced."""
    step = position.step.last_move()
    if step.before and ("choose" in step.entry or step.is_rigging):
        with suppress(Error):
            if retrace(step.before, Start(position.story, position.game.seed)):
                return position._replace(step=step.before)
    return None


def retrace(goal: Step, start: Start) -> bool:
    """Give a game to each step up to this, from the last that has one. Raises Error."""
    steps = [goal]
    while not (steps[-1].game or "snapshot" in steps[-1].entry or "play" in steps[-1].entry):
        if steps[-1].before is None:
            return False
        steps.append(steps[-1].before)
    game: Game | Start = start
    for step in reversed(steps):
        if step.game is None and "snapshot" in step.entry:
            step.game = start.story.loads(step.entry["snapshot"])
        elif step.game is None and step.is_note and isinstance(game, Game):
            step.game = game
        elif step.game is None:
            game = moves.again(game, step.entry)[0]
            if record_of(game).move["happened"] != step.entry.get("happened"):
                return False
            step.game = game
        game = step.game
    return True


def redone(position: Position) -> Position:
    """The position after the next undone move. Raises StoryError or ChoiceError."""
    game, move = moves.again(position.game, position.undone[0].entry)
    return position.redone(moves.entry_of(position.game, move, game), game)


def all_redone(position: Position) -> Position:
    """As far as the undone moves go that were once finished, and can still be made."""
    undone = position.undone
    with suppress(Error):
        for step in undone:
            if not (step.is_note or "shown" in step.entry):
                break
            retrace(step, Start(position.story, position.game.seed))
            position = position._replace(step=step) if step.game else position
    return position


def previewed(story: Story, seed: int, last: Step, goal: int) -> tuple[Position, Error | None]:
    """A line's first `goal` moves, made in an edited story; and why they stop short, if they do.

    The rest are left undone. Raises Error if the game cannot even begin.
    """
    steps = last.since()
    first = max((n for n, step in enumerate(steps) if step.is_resume), default=0)
    step, entry = steps[first].before, steps[first].entry
    game = story.loads(entry["snapshot"]) if steps[first].is_resume else Start(story, seed)
    stop: Error | None = None
    for old in steps[first:]:
        entry = old.entry
        if old.moves > goal:
            break
        if not (old.is_note or old.is_resume):
            try:
                after, move = moves.again(game, entry)
            except Error as error:
                if not (isinstance(game, Game) and (game.options or game.over)):
                    raise
                stop = error
                break
            entry, game = moves.entry_of(game, move, after), after
        step = Step(step, entry, game if isinstance(game, Game) else None)
    assert step is not None
    return Position.at(story, step, steps[step.number :]), stop


def played_from_seed(position: Position) -> list[Played]:
    """Each move and its game, if they lead from the seed to this position; else nothing."""
    story, path = position.story, list[Played]()
    with suppress(Error):
        for step in position.step.since():
            if not step.is_note:
                before = path[-1].game if path else Start(story, position.game.seed)
                path.append(Played(story, *moves.again(before, step.entry)))
        if is_same_state(path[-1].game, position.game):
            return path
    return []


def is_same_state(one: Game, other: Game) -> bool:
    """But for the words that they show, which an edit may change."""
    from wutherwyld.runtime.saves.writing import document_of

    saves = [document_of(machine_of(game)) for game in (one, other)]
    places = [[(c.get("in"), c.get("at")) for c in save.get("calls", ())] for save in saves]
    # A save that was fitted lacks any new local that nothing is going to read.
    pairs = zip(*(save.get("calls", ()) for save in saves), strict=False)
    held = [(ours.get("locals", {}), theirs.get("locals", {})) for ours, theirs in pairs]
    return (
        (saves[0]["state"], places[0], one.ending) == (saves[1]["state"], places[1], other.ending)
    ) and all(ours | theirs == theirs | ours for ours, theirs in held)
