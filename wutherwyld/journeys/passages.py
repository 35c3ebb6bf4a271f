"""What a game has shown, as tables that can be stored and written to the journal.

Each has a `kind`, and `text` with its emphasis marks. The kind is an event's, or one of these:

    asked    the question that was answered
    answer   the option that was picked
    written  the player's own words, in answer to a question
    noted    the player's own words, as a note
    dice     the `rolls` that were made with nothing shown between them; its text is their purpose
"""

from itertools import groupby

from wutherwyld.runtime.events import Event, MediaEvent, marked, media_name
from wutherwyld.runtime.game import Game
from wutherwyld.runtime.inside import machine_of
from wutherwyld.runtime.saves.record import are_faces, is_count, is_text, list_of
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.text.emphasis import Span, paragraphs, spans_of
from wutherwyld.text.sentences import tr

EXCHANGE = ("asked", "answer", "written")
_MOST_DICE = 60  # a story may roll thousands in one move, and nobody would look at them


def passage_of(event: Event) -> Table:
    file = {"file": media_name(event)} if isinstance(event, MediaEvent) else {}
    return {"kind": event.kind, "text": marked(event), **file}


def spans_in(passage: Table) -> tuple[Span, ...]:
    return spans_of(passage["text"])


def paragraphs_of(kind: str, spans: tuple[Span, ...]) -> list[tuple[Span, ...]]:
    """In any kind of passage but these, the paragraphs of a player's answer run on."""
    if kind in ("prose", "written", "noted"):
        return paragraphs(spans)
    return [tuple(span._replace(text=span.text.replace("\n", " ")) for span in spans)]


def asked(game: Game) -> str:
    """The words of the open question, if it has any."""
    last = game.events[-1:] if game.options else []
    return marked(last[0]) if last and last[0].kind == "question" else ""


def told(game: Game) -> list[Table]:
    """What has happened since the last choice, up to the question, with dice where they fell."""
    events, room, rolls = machine_of(game).events, _MOST_DICE, []
    passages = [*map(passage_of, events[:-1] if asked(game) else events)]
    for rolled in machine_of(game).rolls or ():
        if len(rolled.faces) <= room:
            room -= len(rolled.faces)
            rolls.append(rolled)
    runs = groupby(rolls, lambda rolled: (rolled.after, rolled.purpose))
    for added, ((after, purpose), run) in enumerate(runs):
        faces = [{"sides": rolled.sides, "faces": list(rolled.faces)} for rolled in run]
        passages.insert(after + added, {"kind": "dice", "text": purpose, "rolls": faces})
    return passages


def is_passage(passage: object) -> bool:
    """Whether something read from a file can be used as one."""

    def is_roll(roll: object) -> bool:
        return (
            isinstance(roll, dict)
            and roll.keys() == {"sides", "faces"}
            and is_count(roll["sides"])
            and are_faces(roll["faces"])
        )

    return (
        isinstance(passage, dict)
        and {"kind", "text"} <= passage.keys()
        and all(
            list_of(is_roll)(value) if key == "rolls" else is_text(value)
            for key, value in passage.items()
        )
    )


def caption(kind: str, text: str) -> str:
    """The words that stand for a note, a picture or a sound. Any other kind has none."""
    if kind == "noted":
        return tr("Note: {text}", text=text)
    if kind == "picture":
        return tr("[Picture: {description}]", description=text)
    return tr("[Sound: {description}]", description=text) if kind == "sound" else ""
