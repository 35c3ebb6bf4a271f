"""Opens a save: refuses what is not one of this story's, and resumes what is."""

import json
import tomllib
from typing import cast, get_args

from wutherwyld import limits
from wutherwyld.compiled.instructions import EventKind
from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.errors import PlayError, SaveError
from wutherwyld.runtime.events import Event, MediaEvent, Notice
from wutherwyld.runtime.frames import GROUND, Step
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine, finish
from wutherwyld.runtime.saves import format_1
from wutherwyld.runtime.saves.directory import FORMAT, directory_of
from wutherwyld.runtime.saves.names import short
from wutherwyld.runtime.saves.records import Record, damaged
from wutherwyld.runtime.saves.stack import Stack
from wutherwyld.runtime.saves.state import State, read_state
from wutherwyld.runtime.saves.translator import Translator, Unfit
from wutherwyld.runtime.state import Roller
from wutherwyld.runtime.symbols import Thing


def loads(story: LinkedStory, text: str, roller: Roller | None = None) -> Machine:
    """The game in a save's text, which is TOML or JSON. Raises SaveError."""
    document, directory = _document(text), directory_of(story)
    if document.table["format"] == 1:
        document = format_1.migrated(document, directory)
    translator = Translator(directory, document)
    _check_story(document, translator)
    try:
        return _resume(document, translator, roller)
    except PlayError as error:
        raise SaveError(f"The story goes wrong when this save is resumed.\n{error}") from None


def _document(text: str) -> Record:
    text = text.removeprefix("\ufeff")
    try:
        document = Record((json if text.lstrip().startswith("{") else tomllib).loads(text), "")
    except (ValueError, RecursionError) as error:
        raise SaveError(f"This is not a save, or it is damaged or cut short: {error}.") from None
    if "format" not in document.table:
        raise SaveError(
            "This is not a save: it has no `format`." if text.strip() else "It is empty."
        )
    if (version := document.count("format", 1)) > FORMAT:
        message = f"This save is in format {version}, from a newer Wutherwyld"
        raise SaveError(f"{message}; this one reads up to format {FORMAT}. Upgrade to open it.")
    if document.record("end").table.get("whole") is not True:
        raise damaged("it is cut short")
    return document


def _check_story(document: Record, translator: Translator) -> None:
    story, names = translator.story, translator.names
    saved_story, plays = document.get("story", str), document.get("plays", str, "")
    familiar = translator.recognises_story() if names.story_moved else saved_story in story.packages
    if not familiar or names.current(plays) != (story.to_play.qualified if story.to_play else ""):
        theirs = unmarked(document.get("title", str, "")) or short(plays)
        raise SaveError(f"This save belongs to another story: {theirs}, from `{saved_story}`.")


def _resume(document: Record, translator: Translator, roller: Roller | None) -> Machine:
    story = translator.story
    records, over = document.records("calls"), document.get("over", bool, False)
    if len(records) > 2 * limits.CALLS or over == bool(records):
        raise damaged("its calls do not describe a game")
    machine = Machine(story, document.unsigned("seed", 10))
    machine.roller, machine.script = roller, tuple(document.get("scripted_dice", list, []))
    if not all(type(face) is int for face in machine.script):
        raise damaged("`scripted_dice` should be numbers")
    state = read_state(document.record("state"), State(tuple(story.start), {}, 0), translator)
    state.put_in(machine)
    shown = _shown(document, translator)
    step: Step = (finish, GROUND, (_ending(document, translator),))
    if records:
        step, shown = Stack(records, state, translator).resume(machine, step, shown)
    machine.events = [*(Notice("note", notice) for notice in translator.notices), *shown]
    machine.run(step)
    return machine


def _ending(document: Record, translator: Translator) -> Thing | None:
    story, saved = translator.story, document.get("ending", str, "@none")
    kind = story.kinds.index(story.built_in_kind("ending"))
    try:
        ending: Thing | None = translator.value(saved, ("kind", kind))
    except Unfit:
        translator.tell("save_ending_gone", name=short(saved))
        return None
    return ending


def _shown(document: Record, translator: Translator) -> list[Event]:
    events = []
    for record in document.records("shown"):
        kind = next((kind for kind in get_args(EventKind) if kind in record.table), "prose")
        text = record.get(kind, str)
        if kind not in ("picture", "sound"):
            events.append(Event(cast(EventKind, kind), text))
            continue
        file = translator.names.file(record.get("file", str))
        media = next((media for media in translator.story.media if media.name == file), None)
        if media or text:  # the words of one whose file is gone are still shown
            events.append(MediaEvent(media, text) if media else Event("note", text))
    return events
