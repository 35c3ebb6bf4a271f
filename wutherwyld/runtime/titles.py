"""What a front end shows about a story's things: its title page, its endings, and its help."""

from contextlib import suppress
from dataclasses import dataclass

from wutherwyld.runtime.bodies import constant_text
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.runtime.wording import named, spaced
from wutherwyld.text.emphasis import Span, spans_of, unmarked


@dataclass(frozen=True, slots=True)
class Ending:
    """An ending. Its `key` is what to store, to remember that a player has found it."""

    key: str
    title: str
    reached: bool
    former_keys: tuple[str, ...]  # from before it was `renamed`


@dataclass(frozen=True, slots=True)
class TitlePage:
    """What a story says about itself. Any text that it leaves out is ""."""

    author: str
    blurb: str
    cover: str  # the path of a picture
    language: str
    ifid: str
    website: str = ""  # only ever http or https
    undo: bool = True  # whether players may take a choice back


@dataclass(frozen=True, slots=True)
class Topic:
    """The `help` of the things with one title. `kind` groups topics, and may be ""."""

    title: str
    kind: str
    text: str
    spans: tuple[Span, ...]


def story_title(story: LinkedStory) -> str:
    return _title(Machine(story), story.to_play) if story.to_play else spaced(story.name)


def title_page(story: LinkedStory) -> TitlePage:
    page = story.compiled["title_page"]
    cover = "" if page["cover"] is None else story.media[page["cover"]].path
    blurb = unmarked(constant_text(page["blurb"]))
    return TitlePage(
        page["author"], blurb, cover, page["language"], page["ifid"], page["website"], page["undo"]
    )


def place(machine: Machine) -> str:
    things = [machine.ending] if machine.ending else machine.playing()
    return next(filter(None, (_title(machine, thing) for thing in things if thing.title)), "")


def endings(machine: Machine) -> list[Ending]:
    story, renamed = machine.story, machine.story.compiled["renamed"]
    return [
        Ending(
            ending.qualified,
            _title(machine, ending),
            ending is machine.ending,
            tuple(old for old, new in renamed.items() if new == ending.qualified),
        )
        for ending in story.every(story.built_in_kind("ending"))
    ]


def topics(machine: Machine) -> list[Topic]:
    found: dict[str, tuple[Thing, str]] = {}
    for thing in machine.story.things:
        if text := _help(machine, thing):
            first, known = found.get(title := _title(machine, thing), (thing, ""))
            found[title] = first, known if text in known else f"{known} {text}".strip()
    return [
        Topic(
            title,
            named(machine.story.words, _kind_with_help(thing)),
            unmarked(text),
            spans_of(text),
        )
        for title, (thing, text) in found.items()
    ]


def _title(machine: Machine, thing: Thing) -> str:
    # A title may be a formula that only works once the thing is in play.
    with suppress(PlayError):
        return unmarked(machine.words(thing))
    return named(machine.story.words, thing.name)


def _help(machine: Machine, thing: Thing) -> str:
    member, text = thing.routine("help"), None
    if "help" in thing.fields:
        text = machine.values[thing.fields["help"].slot]
    elif member and member.role == "def" and len(member.declared["parameters"]) == 1:
        text = machine.look(member, thing)
    return text.strip() if isinstance(text, str) else ""


def _kind_with_help(thing: Thing) -> str:
    """The broadest kind that gave a thing its help."""
    kinds = [shape for shape in thing.lineage() if shape is not thing and "help" in shape.members]
    return kinds[-1].name if kinds else ""
