"""Turns what a save holds into a position, in the story as it now reads."""

from contextlib import suppress

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.journeys import moves, passages, retracing
from wutherwyld.journeys.documents import Contents
from wutherwyld.journeys.moves import Start
from wutherwyld.journeys.old_histories import OldHistory
from wutherwyld.journeys.steps import Position, Step, line_of
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import linked_of, machine_of, record_of
from wutherwyld.runtime.saves.reading import opened
from wutherwyld.runtime.saves.record import MOVE_KEYS, is_choice, is_start
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.runtime.saves.trail import Recorded


def position_in(story: Story, contents: Contents) -> Position:
    """Its game's `notices` say how it had to change. Raises SaveError."""
    if contents.old_history and (position := _replayed(story, contents.save, contents.old_history)):
        return position
    steps = contents.last.since() if contents.last else _journal_of(contents.old_history)
    done, undone = steps[: len(steps) - contents.undone], steps[len(steps) - contents.undone :]
    save = contents.save
    if isinstance(record := save.get("record"), dict):
        save = save | {"record": record | {"moves": [step.entry for step in done], "undone": 0}}
    machine, trail = opened(linked_of(story), save)
    game = Game(story, machine, trail)
    if not isinstance(trail, Recorded):
        return _resumed(story, game, done[-1] if done else None, undone)
    if save.get("edition") != linked_of(story).compiled["edition"]:
        return _with_new_record(story, game, done, undone)
    for step in done[done[-1].last_move().number - 1 :]:
        step.game = game
    position = Position(story, done[-1], steps[-1])
    return position if "shown" in done[-1].last_move().entry else _with_text(position)


def _resumed(story: Story, game: Game, before: Step | None, undone: list[Step]) -> Position:
    """No moves explain the game, so its record starts again, and only the journal is kept."""
    again = before.last_move().shown if before else []  # a save shows its last text again
    shown = [passage for passage in passages.told(game) if passage not in again]
    step = Step(before, record_of(game).move | {"shown": shown}, game)
    return Position.at(story, step, undone)


def _with_new_record(story: Story, game: Game, done: list[Step], undone: list[Step]) -> Position:
    """The journal stays as it was read, but for the last text, which is what is on show."""
    entries, record = [step.entry for step in done], record_of(game).moves()
    places = [n for n, entry in enumerate(entries) if is_start(entry) or is_choice(entry)]
    for place, move in zip(places[-len(record) :], record, strict=True):
        entries[place] = move | {k: v for k, v in entries[place].items() if k not in MOVE_KEYS}
    if "shown" in (latest := entries[places[-1]]):
        exchange = [each for each in latest["shown"] if each["kind"] in passages.EXCHANGE]
        latest["shown"] = exchange + passages.told(game)
    step = Step(line_of(entries[: places[-1]]), latest, game)
    position = Position.at(story, step, [*done[places[-1] + 1 :], *undone])
    return position if "shown" in latest else _with_text(position)


def _with_text(position: Position) -> Position:
    """A save that a program made has no journal, but its record can give one."""
    story, game = position.story, position.game
    with suppress(Error):
        replay, stop = retracing.previewed(story, game.seed, position.last, position.step.moves)
        if stop is None and retracing.is_same_state(replay.game, game):
            first = replay.last.since()[0]
            if first.is_resume and first.game:
                first.entry = first.entry | {"shown": passages.told(first.game)}
            replay.step.game = replay.step.last_move().game = game
            return replay
    return _resumed(story, Game(story, machine_of(game), machine_of(game).copy()), None, [])


def _replayed(story: Story, save: Table, history: OldHistory) -> Position | None:
    """A history from before saves had records, if its moves still lead to its save."""
    with suppress(Error):
        saved = Game(story, *opened(linked_of(story), save, unedited=True))
        game: Game | Start = Start(story, saved.seed)
        step = None
        for move, shown in history.steps:
            if move.verb == "note" and isinstance(game, Game):
                step = Step(step, {"note": move.what}, game)
            elif move.verb != "resume":
                after, move = moves.finished(game, move)
                entry = moves.entry_of(game, move, after) | ({"shown": shown} if shown else {})
                step, game = Step(step, entry, after), after
        if step and step.game and not saved.notices and retracing.is_same_state(step.game, saved):
            return Position.at(story, step)
    return None


def _journal_of(history: OldHistory | None) -> list[Step]:
    step = None
    for move, shown in history.steps if history else ():
        if move.verb == "note":
            step = Step(step, {"note": move.what})
        elif shown:
            again = step.last_move().shown if step and move.verb == "resume" else []
            step = Step(step, {"shown": [passage for passage in shown if passage not in again]})
    return step.since() if step else []
