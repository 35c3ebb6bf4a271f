"""Makes a move in a game, and makes a history's moves again."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from wutherwyld import ChoiceError, Error, Game, SaveError, Story
from wutherwyld.session import questions
from wutherwyld.session.history import Move, Step
from wutherwyld.session.matching import number_in
from wutherwyld.session.view import Passage
from wutherwyld.translation import tr


class Position(NamedTuple):
    """A game, which is never changed, and the history that led to it."""

    story: Story
    game: Game
    step: Step


class Start(NamedTuple):
    """Where a game's first move is made from."""

    story: Story
    seed: int


def made(before: Position | Start, move: Move, own_dice: bool = False) -> Game:
    """The game after a move, or at the move's first roll if the dice are the player's own.

    Raises StoryError, or ChoiceError for a move that cannot be made here.
    """
    if isinstance(before, Start):
        if move[:2] == ("play", ""):
            return before.story.start(before.seed, own_dice=own_dice)
        from wutherwyld import author_commands

        game = author_commands.unstarted(*before)
    else:
        game = before.game.fork()
    game.own_dice = own_dice
    if move.verb == "choose":
        game.choose(_index(game, move))
    elif move.verb == "answer":
        game.answer(move.what)
    elif move.verb not in ("note", "resume"):
        game = _authors_move(game, move)
    return game


def _index(game: Game, move: Move) -> int:
    index = number_in(move.what)
    if index is None or index >= len(game.options):
        raise ChoiceError(tr("That option is not on offer."))
    return index


def _authors_move(game: Game, move: Move) -> Game:
    from wutherwyld import author_commands

    if move.verb == "play":
        return author_commands.played(game, move.what)
    if move.verb == "set":
        return author_commands.assigned(game, move.what)
    words = move.what.replace(",", " ").split()
    faces = [-1 if word == "-1" else number_in(word) for word in words]  # a Fudge die shows -1
    if move.verb != "dice" or None in faces:
        raise ChoiceError(tr("Give the faces of the next dice, as in `dice 6 6`."))
    return author_commands.with_dice(game, tuple(face or 0 for face in faces))


def exchange(game: Game, move: Move) -> list[Passage]:
    """The open question and a move's answer to it; nothing, if the move is not an answer."""
    if move.verb == "choose":
        answer = Passage("answer", game.options[_index(game, move)].spans)
    elif move.verb == "answer":
        answer = Passage.of("written", move.what or game.options[0].label)
    else:
        return []
    return [Passage("asked", questions.asked(game)), answer]


def reached(before: Position | Start, move: Move, game: Game) -> Position:
    """The position once a move is finished."""
    shown = [Passage.of("noted", move.what)] if move.verb == "note" else questions.told(game)
    if isinstance(before, Start):
        return Position(before.story, game, Step(None, move, tuple(shown)))
    step = Step(before.step, move, (*exchange(before.game, move), *shown))
    return Position(before.story, game, step)


def after(before: Position | Start, move: Move) -> Position:
    """The position after a whole move, with the dice that the move holds."""
    game = made(before, move, own_dice=bool(move.rolls))
    rolls = iter(move.rolls)
    while game.wants_dice:
        roll = next(rolls, None)
        game.roll(roll.faces if roll and roll.typed else None)
    return reached(before, move, game)


def replay(before: Position | Start, moves: Iterable[Move]) -> Iterator[Position]:
    for move in moves:
        if move.verb != "resume":
            yield (before := after(before, move))


def retraced(restored: Game, before: Position | Start, moves: Iterable[Move]) -> list[Position]:
    """Each position that some moves lead through, if they end at a restored game; else none."""
    with suppress(Error):
        path = list(replay(before, moves))
        # Restoring trims each loop to what is left of it, so both games are compared restored.
        if path and _state(before.story.loads(path[-1].game.dumps())) == _state(restored):
            return path
    return []


def retraced_from_seed(story: Story, restored: Game, step: Step) -> list[Position]:
    moves = [each.move for each in step.path()]
    if moves[0].verb == "resume":
        return []
    return retraced(restored, Start(story, restored.seed), moves)


def _state(game: Game) -> tuple[object, ...]:
    """What a game holds, apart from the words that it showed, which an edit may change."""
    import tomllib

    save = tomllib.loads(game.dumps())
    values = [save["state"].get(key) for key in ("dice", "variables", "fields")]
    calls = [(call.get("at"), call.get("locals")) for call in save.get("calls", [])]
    return values, calls, game.over, game.ending, game.options


def resumed(story: Story, game: Game, step: Step | None) -> Position:
    """The position of a game just restored, with as much of its history as there is."""
    if step and any(each.shown is None for each in step.path()):
        step = path[-1].step if (path := retraced_from_seed(story, game, step)) else step
    if step is None or step.shown is None or game.notices:
        step = Step(step, Move("resume"), tuple(questions.told(game)))
    return Position(story, game, step)


def carried_over(position: Position, story: Story, earlier: Position | None) -> Position:
    """The same place in an edited story, as a save would find it. Raises SaveError.

    A save shows the words that it was made with. Playing up to it again, from the seed or from
    the `earlier` position, shows the new ones.
    """
    if position.story is story:
        return position
    game, step = story.loads(position.game.dumps()), position.step
    path = retraced_from_seed(story, game, step)
    if not path and earlier and earlier.step is step.before:
        with suppress(SaveError):
            start = Position(story, story.loads(earlier.game.dumps()), earlier.step)
            path = retraced(game, start, [step.move])
    if not path:
        return resumed(story, game, step)
    if not game.notices:
        return path[-1]
    shown = (*(Passage.of("note", text) for text in game.notices), *path[-1].step.latest_text())
    return path[-1]._replace(step=Step(path[-1].step, Move("resume"), shown))
