"""What `help` shows: the commands, and every thing that has a `help` field."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from typing import TYPE_CHECKING

from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.player.answers import named, words_of
from wutherwyld.player.screen import Passage
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import spaced
from wutherwyld.syntax.text import EMPHASIS, PLAIN, unmarked

if TYPE_CHECKING:
    from wutherwyld.player.commands import Command

_ANSWERING = (
    "Answer with a number, a few words of an option, or the arrow keys. Several answers can go "
    "on one line: 1 3 4, or words with commas between. A slash makes anything a command: /look."
)
_MOST_SHOWN = 3  # when more topics match, only their titles are listed


def overview(commands: Iterable[Command], panels: list[str], machine: Machine) -> list[Passage]:
    shown = [Passage("prose", _ANSWERING), *map(entry, commands)]
    if panels:
        shown.append(_headed("Panels", f"Type a name to see it: {', '.join(panels)}."))
    by_kind = defaultdict(list)
    for title, (thing, _) in _topics(machine).items():
        by_kind[_kind_of(thing)].append(title)
    for kind, listed in by_kind.items():
        shown.append(_headed(f"Help on any {kind}", f"{', '.join(listed)}."))
    return shown


def entry(command: Command) -> Passage:
    return Passage("entry", f"{command.name} {command.takes}".rstrip() + f"\t{command.about}")


def titles(machine: Machine) -> list[str]:
    try:
        return list(_topics(machine))
    except PlayError:
        return []  # a fault is for the player to meet by asking, not by typing


def about(machine: Machine, subject: str, exactly: bool) -> list[Passage]:
    """The topics with this title, else those that speak of it."""
    topics, typed = _topics(machine), words_of(subject)
    listed = list(topics)
    found = [listed[n] for n in named(listed, subject)]
    if exactly:
        found = [title for title in found if words_of(title) == typed]
    elif typed and not found:
        phrase = f" {' '.join(typed)}"
        found = [t for t in listed if phrase in f" {' '.join(words_of(topics[t][1]))}"]
    if len(found) > _MOST_SHOWN:
        return [Passage("aside", f"That comes up under: {', '.join(found)}.")]
    return [_headed(title, topics[title][1]) for title in found]


def unknown(machine: Machine, subject: str) -> str:
    near = get_close_matches(subject.capitalize(), titles(machine), 1)
    hint = f"Did you mean {near[0]}?" if near else "Type help for the list."
    return f"There is no help on that. {hint}"


def _topics(machine: Machine) -> dict[str, tuple[Thing, str]]:
    topics: dict[str, tuple[Thing, str]] = {}
    for thing in machine.code.program.things:
        member, text = thing.find("help"), None
        if "help" in machine.code.fields[thing]:
            text = machine.values[machine.code.fields[thing]["help"].slot]
        elif isinstance(member, Routine) and member.formula and not member.parameters:
            text = machine.look(member, thing)
        if isinstance(text, str) and text.strip():
            title = unmarked(machine.words(thing))
            first, known = topics.get(title, (thing, ""))
            topics[title] = first, known if text in known else f"{known} {text}".strip()
    return topics


def _kind_of(thing: Thing) -> str:
    """The broadest kind that gave a thing its help."""
    kinds = [shape for shape in thing.lineage() if shape is not thing and "help" in shape.members]
    return spaced(kinds[-1].name) if kinds else "topic"


def _headed(heading: str, text: str) -> Passage:
    return Passage("prose", f"{EMPHASIS}{heading}.{PLAIN} {text}")
