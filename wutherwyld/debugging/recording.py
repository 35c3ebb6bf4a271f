"""Writes a game as a `test` block, which is run before it is given."""

from collections.abc import Sequence

from wutherwyld.debugging.looking import forced_dice
from wutherwyld.journeys.moves import Start, finished
from wutherwyld.journeys.retracing import Played, played_from_seed
from wutherwyld.journeys.steps import Position
from wutherwyld.loading.with_tests import load_with_tests
from wutherwyld.runtime.answers import as_paragraphs
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.inside import homes_of, interface_of, machine_of
from wutherwyld.runtime.rigging import unstarted
from wutherwyld.testing.writer import Writer
from wutherwyld.text.sentences import tr


def as_test(position: Position, encoding: str) -> str:
    if not (path := played_from_seed(position)):
        raise ChoiceError(
            tr(
                "This game cannot be recorded: it was taken up from a save, and the choices "
                "before that are lost or no longer lead here. After restart, it can be."
            )
        )
    if interface_of(position.story):
        path = _in_the_source(path)
    story, last, _ = path[-1]
    writer = Writer(story, encoding)
    _write_moves(writer, path)
    writer.expect_state(machine_of(last))
    if why := writer.why_not_reaching(machine_of(last)):
        typed = [[roll.typed for roll in played.move.rolls] for played in path]
        if any(rolls != sorted(rolls, reverse=True) for rolls in typed):
            why = tr(
                "within one choice, a roll was left to the seed and a later one was typed. "
                "A test cannot say that and also draw the same picks."
            )
        raise ChoiceError(tr("This game cannot be recorded: {why}", why=why))
    choices = sum(played.move.verb in ("choose", "answer") for played in path)
    return writer.block(f"seed {last.seed}, {choices} choice{'s' * (choices != 1)}")


def _in_the_source(path: Sequence[Played]) -> list[Played]:
    """The same game with no translation, which is how a test plays it."""
    story, first, _ = path[0]
    source = load_with_tests(homes_of(story)[-1])
    again: list[Played] = []
    for played in path:
        before = again[-1].game if again else Start(source, first.seed)
        again.append(Played(source, *finished(before, played.move)))
    return again


def _write_moves(writer: Writer, path: Sequence[Played]) -> None:
    games = [unstarted(path[0].story, path[0].game.seed)]
    games += [played.game for played in path]
    in_step = False  # whether the test's seeded dice are where the game's were
    for before, (_, after, move) in zip(games, path, strict=False):
        # Forced dice are written where they are rolled, if they ever are.
        if move.verb == "force":
            continue
        if not in_step:
            writer.seed(machine_of(before).dice)
        # A test's dice come before the seed's, so seeded rolls before a typed one are written too.
        rolls = list(move.rolls)
        while rolls and not rolls[-1].typed:
            rolls.pop()
        in_step = all(roll.typed for roll in rolls)
        forced, left = forced_dice(before), forced_dice(after)
        writer.dice([*forced[: len(forced) - len(left)], *(f for r in rolls for f in r.faces)])
        if move.verb == "play":
            writer.play(move.what)
        elif move.verb == "choose":
            writer.choose(machine_of(before), int(move.what))
        elif move.verb == "answer":
            writer.answer(as_paragraphs(move.what))
        else:
            writer.add(move.what)
