"""Takes up a save, a journey or a tester's report in a sitting."""

from wutherwyld import Error, SaveError
from wutherwyld.journeys import moves, retracing
from wutherwyld.journeys.documents import Contents
from wutherwyld.journeys.moves import Start
from wutherwyld.journeys.steps import Position, Step
from wutherwyld.session import saves
from wutherwyld.session.autosave import Journey
from wutherwyld.session.play import Play
from wutherwyld.session.store import Entry
from wutherwyld.session.view import from_journal, reported
from wutherwyld.text.sentences import tr


def restore(play: Play, entry: Entry) -> None:
    """Raises Error, and then the game in play is as it was."""
    contents = saves.contents_of(play.store, entry)
    if contents.is_report and "state" not in contents.save:
        position = _begun_again(play, contents)
    else:
        position = saves.opened(play.story, entry, contents).position
    stop = None
    if play.settings.watch and contents.last and position.step.last_move().is_resume:
        # An author wants the story as it now reads, and not the values that were saved.
        steps = contents.last.since()
        goal = steps[-contents.undone - 1].moves
        if contents.is_whole and position.game.notices:
            position, stop = retracing.previewed(play.story, position.game.seed, steps[-1], goal)
    if play.begun and play.has_undo:
        play.say(tr("Restored “{name}”. Undo takes that back.", name=entry.name))
    elif play.begun:
        play.say(tr("Restored “{name}”.", name=entry.name))
    else:
        position = play.rigged(position)
    play.resume(position, Journey())
    _explain(play, stop)
    if contents.is_report and position.undone and not (stop or play.rolling):
        _meet_fault(play)


def _begun_again(play: Play, report: Contents) -> Position:
    """A report of a fault before the first question has only its seed and dice."""
    seed = str(report.save.get("seed"))
    if not (report.last and seed.isdecimal() and len(seed) <= 20):
        raise SaveError(tr("This report is damaged."))
    game, move = moves.again(start := Start(play.story, int(seed)), report.last.entry)
    return Position.at(play.story, Step(None, moves.entry_of(start, move, game), game))


def _meet_fault(play: Play) -> None:
    play.say(tr("This is a report of a fault. Its last move is now made again."))
    try:
        play.redo(1)
    except Error as error:
        play.show(reported(error))
        play.say(tr("The game is at the question before that move."))
    else:
        play.show(from_journal(play.position.step.last_move().shown))
        play.say(tr("The story no longer goes wrong there."))


def show_preview(play: Play, stop: Error | None) -> None:
    play.look()
    _explain(play, stop)


def _explain(play: Play, stop: Error | None) -> None:
    if stop:
        play.show(reported(stop))
        play.say(tr("Your moves stop here. Choose again, or mend the story and they will go on."))
