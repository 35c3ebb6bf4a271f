"""Opens a save: refuses what is not one of this story's, and resumes what is."""

import json
import tomllib
import unicodedata
from contextlib import suppress
from typing import cast, get_args

from wutherwyld.compiled.instructions import EventKind
from wutherwyld.diagnostics import limits
from wutherwyld.project.files import composed
from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
from wutherwyld.runtime.events import Event, MediaEvent, Notice
from wutherwyld.runtime.frames import GROUND, Step
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine, finish
from wutherwyld.runtime.saves import format_1
from wutherwyld.runtime.saves.directory import FORMAT, directory_of
from wutherwyld.runtime.saves.mapper import Mapper, Unfit
from wutherwyld.runtime.saves.names import short
from wutherwyld.runtime.saves.record import linked, moves_in
from wutherwyld.runtime.saves.replay import differences, replayed
from wutherwyld.runtime.saves.stack import Stack
from wutherwyld.runtime.saves.state import Snapshot, read_state
from wutherwyld.runtime.saves.tables import SavedTable, Table, damaged
from wutherwyld.runtime.saves.trail import Recorded, Trail
from wutherwyld.runtime.saves.writing import state_hash
from wutherwyld.runtime.state import Roller
from wutherwyld.runtime.symbols import Thing
from wutherwyld.text.emphasis import unmarked


def opened(
    story: LinkedStory, save: Table, roller: Roller | None = None, *, unedited: bool = False
) -> tuple[Machine, Trail]:
    """The game in a parsed save, and its record. Raises SaveError.

    With `unedited`, the caller has its own way to tell that the save fits the story.
    """
    document = SavedTable(save, "")
    if save["format"] == 1:
        document = format_1.migrated(document, directory_of(story))
    mapper = _mapper(story, document)
    unedited = unedited or mapper.sees_no_edit()
    moves = moves_in(save["record"]) if _is_as_written(save) else []
    if moves and not unedited and (replay := _replay(story, document, moves)):
        machine = replay.machine.copy()
        machine.roller = roller
        return machine, replay
    machine = _fitted(document, mapper, roller, unedited)
    record = linked(moves, frozenset(mapper.names.former))
    if record and unedited and not mapper.notices:
        return machine, Recorded(record, machine.copy())
    return machine, machine.copy()


def _is_as_written(save: Table) -> bool:
    """Whether its record explains its state, which may have been edited by hand."""
    record = save.get("record")
    with suppress(TypeError, ValueError, RecursionError):  # TOML has dates, and JSON has none
        return isinstance(record, dict) and record.get("reaches") == state_hash(save)
    return False


def _replay(story: LinkedStory, document: SavedTable, moves: list[Table]) -> Recorded | None:
    """The record played again, if that is the saved game but for its bookkeeping."""
    mapper = _mapper(story, document)
    mapper.notices.clear()  # the replay vouches for the names that were recognised

    def fit(snapshot: str) -> Machine:
        saved = SavedTable(parsed(snapshot), "")
        return _fitted(saved, _mapper(story, saved), None, unedited=False)

    with suppress(ChoiceError, PlayError, SaveError):
        if (replay := replayed(document, moves, mapper, fit)) is None:
            return None
        machine = replay.recorded.machine
        changes = differences(document, machine, mapper)
        if changes and not replay.same_passages:
            return None
        # What came before a snapshot cannot be played again, so there the edit is unchecked.
        unchecked = "snapshot" in moves[0]
        why = _rewritten(machine.over) if unchecked else "save_replayed" * bool(changes)
        told = [story.words[why].format(name=_title(machine))] if why else []
        shown = [event for event in machine.events if not isinstance(event, Notice)]
        notices = filter(None, [*told, *changes, *mapper.notices])
        machine.events = [*(Notice("note", notice) for notice in notices), *shown]
        return replay.recorded
    return None


def _rewritten(over: bool) -> str:
    return "save_finished" if over else "save_rewritten"


def _title(machine: Machine) -> str:
    return machine.words(machine.story.to_play) if machine.story.to_play else machine.story.name


def parsed(text: str) -> Table:
    """A save's text, which is TOML or JSON. Raises SaveError."""
    text = text.removeprefix("\ufeff")
    if (whole := composed(text)) != text and unicodedata.is_normalized("NFD", text):
        # Something may have decomposed its accents, or the story's own may be so. Its hash tells.
        with suppress(SaveError):
            if _is_as_written(save := parsed(whole)):
                return save
    try:
        document = SavedTable((json if text.lstrip().startswith("{") else tomllib).loads(text), "")
    except (ValueError, RecursionError) as error:
        raise SaveError(f"This is not a save, or it is damaged or cut short: {error}.") from None
    if "format" not in document.entries:
        raise SaveError(
            "This is not a save: it has no `format`." if text.strip() else "It is empty."
        )
    if (version := document.count("format", 1)) > FORMAT:
        message = f"This save is in format {version}, from a newer Wutherwyld"
        raise SaveError(f"{message}; this one reads up to format {FORMAT}. Upgrade to open it.")
    if document.table("end").entries.get("whole") is not True:
        raise damaged("it is cut short")
    return document.entries


def _mapper(story: LinkedStory, document: SavedTable) -> Mapper:
    """Raises SaveError if the save is another story's."""
    mapper = Mapper(directory_of(story), document)
    names = mapper.names
    saved_story, plays = document.get("story", str), document.get("plays", str, "")
    familiar = mapper.recognises_story() if names.story_moved else saved_story in story.packages
    if not familiar or names.current(plays) != (story.to_play.qualified if story.to_play else ""):
        theirs = unmarked(document.get("title", str, "")) or short(plays)
        raise SaveError(f"This save belongs to another story: {theirs}, from `{saved_story}`.")
    return mapper


def _fitted(document: SavedTable, mapper: Mapper, roller: Roller | None, unedited: bool) -> Machine:
    try:
        return _resume(document, mapper, roller, unedited)
    except PlayError as error:
        raise SaveError(f"The story goes wrong when this save is resumed.\n{error}") from None


def _resume(document: SavedTable, mapper: Mapper, roller: Roller | None, unedited: bool) -> Machine:
    story = mapper.story
    saved_calls, over = document.tables("calls"), document.get("over", bool, False)
    if len(saved_calls) > 2 * limits.CALLS or over == bool(saved_calls):
        raise damaged("its calls do not describe a game")
    machine = Machine(story, document.unsigned("seed", 10))
    machine.roller, machine.script = roller, tuple(document.get("scripted_dice", list, []))
    if not all(type(face) is int for face in machine.script):
        raise damaged("`scripted_dice` should be numbers")
    state = read_state(document.table("state"), Snapshot(tuple(story.start), {}, 0), mapper)
    state.put_in(machine)
    shown = _shown(document, mapper)
    step: Step = (finish, GROUND, (_ending(document, mapper),))
    went_back = False
    if saved_calls:
        step, went_back = Stack(saved_calls, state, mapper).resume(machine, step)
        purposes, count = document.strings("openly"), machine.openly_in(step)
        machine.openly = (*purposes, *[""] * count)[:count]
    if not (unedited or went_back):
        mapper.tell(_rewritten(over), name=_title(machine))
    shown = machine.events if went_back else shown
    machine.events = [*(Notice("note", notice) for notice in mapper.notices), *shown]
    machine.run(step)
    return machine


def _ending(document: SavedTable, mapper: Mapper) -> Thing | None:
    story, saved = mapper.story, document.get("ending", str, "@none")
    kind = story.kinds.index(story.built_in_kind("ending"))
    try:
        ending: Thing | None = mapper.value(saved, ("kind", kind))
    except Unfit:
        mapper.tell("save_ending_gone", name=short(saved))
        return None
    return ending


def _shown(document: SavedTable, mapper: Mapper) -> list[Event]:
    events = []
    for table in document.tables("shown"):
        kind = next((kind for kind in get_args(EventKind) if kind in table.entries), "prose")
        text = table.get(kind, str)
        if kind not in ("picture", "sound"):
            events.append(Event(cast(EventKind, kind), text))
            continue
        file = mapper.names.file(table.get("file", str))
        media = next((media for media in mapper.story.media if media.name == file), None)
        if media or text:  # the words of one whose file is gone are still shown
            events.append(MediaEvent(media, text) if media else Event("note", text))
    return events
