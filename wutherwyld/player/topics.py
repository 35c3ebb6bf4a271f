"""What `help` shows: the commands, and every thing that has a `help` field."""

from collections import defaultdict
from difflib import get_close_matches
from typing import NamedTuple

from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.emphasis import EM_OFF, EM_ON, unmarked
from wutherwyld.player.answers import named, words_of
from wutherwyld.player.screen import Passage
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import spaced

_ANSWERING = (
    "Answer with a number or a few words of an option. Several answers can go on one line: "
    "1 3 4, or words with commas between. A slash makes anything a command: /look."
)
_MOST_SHOWN = 3  # when more topics match, only their titles are listed


class _Topic(NamedTuple):
    thing: Thing
    text: str


def overview(commands: list[Passage], panels: list[str], machine: Machine) -> list[Passage]:
    shown = [Passage("prose", _ANSWERING), *commands]
    if panels:
        shown.append(_headed("Panels", f"Type a name to see it: {', '.join(panels)}."))
    by_kind = defaultdict(list)
    for title, (thing, _) in _topics(machine).items():
        by_kind[_kind_of(thing)].append(title)
    for kind, listed in by_kind.items():
        shown.append(_headed(f"Help on any {kind}", f"{', '.join(listed)}."))
    return shown


def titles(machine: Machine) -> list[str]:
    try:
        return list(_topics(machine))
    except PlayError:
        return []  # a fault is for the player to meet by asking, not by typing


def titled(machine: Machine, subject: str, exactly: bool) -> list[Passage]:
    topics = _topics(machine)
    listed = list(topics)
    found = [listed[n] for n in named(listed, subject)]
    return _shown(topics, [t for t in found if not exactly or words_of(t) == words_of(subject)])


def mentioning(machine: Machine, subject: str) -> list[Passage]:
    """The topics that speak of something. Raises ChoiceError if there are none."""
    topics, typed = _topics(machine), " ".join(words_of(subject))
    found = [t for t in topics if typed and f" {typed}" in f" {' '.join(words_of(topics[t].text))}"]
    if not found:
        near = get_close_matches(subject[:100].capitalize(), topics, 1)
        hint = f"Did you mean {near[0]}?" if near else "Type help for the list."
        raise ChoiceError(f"There is no help on that. {hint}")
    return _shown(topics, found)


def _shown(topics: dict[str, _Topic], found: list[str]) -> list[Passage]:
    if len(found) > _MOST_SHOWN:
        return [Passage("aside", f"That comes up under: {', '.join(found)}.")]
    return [_headed(title, topics[title].text) for title in found]


def _topics(machine: Machine) -> dict[str, _Topic]:
    topics: dict[str, _Topic] = {}
    for thing in machine.code.program.things:
        member, text = thing.find("help"), None
        if "help" in machine.code.fields[thing]:
            text = machine.values[machine.code.fields[thing]["help"].slot]
        elif isinstance(member, Routine) and member.formula and not member.parameters:
            text = machine.look(member, thing)
        if isinstance(text, str) and text.strip():
            title = unmarked(machine.words(thing))
            first, known = topics.get(title, (thing, ""))
            topics[title] = _Topic(first, known if text in known else f"{known} {text}".strip())
    return topics


def _kind_of(thing: Thing) -> str:
    """The broadest kind that gave a thing its help."""
    kinds = [shape for shape in thing.lineage() if shape is not thing and "help" in shape.members]
    return spaced(kinds[-1].name) if kinds else "topic"


def _headed(heading: str, text: str) -> Passage:
    return Passage("prose", f"{EM_ON}{heading}.{EM_OFF} {text}")
