"""Makes a move in a game, and turns it into a step's entry and back."""

from typing import NamedTuple

from wutherwyld.journeys import passages
from wutherwyld.runtime.answers import as_paragraphs
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import marked
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import machine_of, record_of
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.text.sentences import tr


class Given(NamedTuple):
    """One roll in a game with the player's own dice."""

    faces: tuple[int, ...]
    typed: bool  # or else left to the seed


class Move(NamedTuple):
    """Something that the player did. The verbs, and what goes with each:

    play    the name of a thing, or "" for the story
    choose  an option's index
    answer  the text that was asked for
    set     an author's assignment
    force   the faces that an author forces
    """

    verb: str
    what: str = ""
    rolls: tuple[Given, ...] = ()


class Start(NamedTuple):
    """Where a game's first move is made from."""

    story: Story
    seed: int


def made(before: Game | Start, move: Move, own_dice: bool = False) -> Game:
    """The game after a move, or at the move's first roll if the dice are the player's own.

    Raises StoryError, or ChoiceError for a move that cannot be made here.
    """
    if isinstance(before, Start):
        if move[:2] == ("play", ""):
            return before.story.start(before.seed, own_dice=own_dice)
        from wutherwyld.runtime import rigging

        game = rigging.unstarted(*before)
    else:
        game = before.fork()
    game.own_dice = own_dice
    if move.verb == "choose":
        game.choose(_index(game, move))
    elif move.verb == "answer":
        game.answer(move.what)
    else:
        game = _authors_move(game, move)
    return game


def _index(game: Game, move: Move) -> int:
    if move.what not in map(str, range(len(game.options))):
        raise ChoiceError(tr("That option is not on offer."))
    return int(move.what)


def _authors_move(game: Game, move: Move) -> Game:
    from wutherwyld.runtime import rigging

    if move.verb == "play":
        return rigging.played(game, move.what)
    if move.verb == "set":
        return rigging.assigned(game, move.what)
    words = move.what.replace(",", " ").split()
    if not all(word == "-1" or (word.isdecimal() and len(word) < 9) for word in words):
        raise ChoiceError(tr("Give the faces of the next dice, as in `dice 6 6`."))
    return rigging.with_dice(game, tuple(map(int, words)))  # a Fudge die shows -1


def finished(before: Game | Start, move: Move) -> tuple[Game, Move]:
    """The game after a whole move, and that move with the faces of each roll.

    Faces that no longer fit their roll are left to the seed.
    """
    from wutherwyld.runtime.saves.witness import fitting

    game, given, rolls = made(before, move, own_dice=bool(move.rolls)), iter(move.rolls), []
    while roll := game.wants_dice:
        faces, typed = next(given, ((), False))
        fit = fitting(faces, *roll) if typed else None
        rolls.append(Given(game.roll(fit), fit is not None))
    return game, move._replace(rolls=tuple(rolls))


def exchange(game: Game | Start, move: Move) -> list[Table]:
    """The open question and a move's answer to it; nothing, if the move is not an answer."""
    if isinstance(game, Start) or move.verb not in ("choose", "answer"):
        return []
    if move.verb == "choose":
        answer = {"kind": "answer", "text": marked(game.options[_index(game, move)])}
    else:
        answer = {"kind": "written", "text": as_paragraphs(move.what) or game.options[0].label}
    both = [{"kind": "asked", "text": passages.asked(game)}, answer]
    return [passage for passage in both if passage["text"]]


def entry_of(before: Game | Start, move: Move, after: Game) -> Table:
    """Raises SaveError if an author has made the game too large to save."""
    entry = dict(record_of(after).move) if after.options or after.over else {}
    if move.verb in ("set", "force"):
        entry[move.verb] = move.what
    elif move.verb == "play" and (move.what or "snapshot" in entry):
        entry |= {"at": move.what} | _rolls(move)
    return entry | {"shown": exchange(before, move) + passages.told(after)}


def unfinished_entry(before: Game, move: Move) -> Table:
    """For a choice or an answer that waits for dice, or that met a fault."""
    from wutherwyld.runtime.saves.witness import Spelling

    question = Spelling({}).question(machine_of(before))
    if move.verb == "choose":
        return question | {"choose": int(move.what)}
    return question | {"choose": 0, "answer": as_paragraphs(move.what)}


def waiting_entry(before: Game, move: Move) -> Table:
    """For a move that is to be taken up again at its next roll."""
    return unfinished_entry(before, move) | {"rolls": _faces(move)}


def at_its_roll(before: Game, entry: Table) -> tuple[Game, Move]:
    """Make a waiting entry's move as far as its faces go. Raises StoryError or ChoiceError."""
    game = made(before, move := move_in(entry, before), own_dice=True)
    for faces, _ in move.rolls:
        game.roll(faces or None)
    return game, move


def _faces(move: Move) -> list[list[int]]:
    return [list(faces) * typed for faces, typed in move.rolls]


def _rolls(move: Move) -> Table:
    return {"rolls": rolls} if any(rolls := _faces(move)) else {}


def move_in(entry: Table, before: Game | Start) -> Move:
    """The move that an entry stands for, as the story now reads. Raises ChoiceError."""
    from wutherwyld.runtime.saves.replay import option_of
    from wutherwyld.runtime.saves.witness import Spelling

    rolls = tuple(Given(tuple(faces), bool(faces)) for faces in entry.get("rolls", ()))
    for verb in ("set", "force"):
        if verb in entry:
            return Move(verb, entry[verb])
    if "at" in entry or "play" in entry:
        return Move("play", entry.get("at", ""), rolls)
    if isinstance(before, Game) and "choose" in entry:
        if (index := option_of(entry, machine_of(before), Spelling({}))) is not None:
            if "answer" in entry:
                return Move("answer", entry["answer"], rolls)
            return Move("choose", str(index), rolls)
    answers = [p for p in entry.get("shown", ()) if p["kind"] in ("answer", "written")]
    label = "".join(span.text for passage in answers for span in passages.spans_in(passage))
    raise ChoiceError(tr("“{label}” is no longer on offer here.", label=label))


def again(before: Game | Start, entry: Table) -> tuple[Game, Move]:
    """Make an entry's move. Raises StoryError or ChoiceError."""
    if isinstance(before, Start) and (faces := entry.get("dice")):
        before = made(before, Move("force", " ".join(map(str, faces))))
    return finished(before, move_in(entry, before))
