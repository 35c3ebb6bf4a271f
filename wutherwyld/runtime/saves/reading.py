"""Opens a save: refuses what is not one of this story's, and resumes what is."""

import tomllib
from typing import cast, get_args

from wutherwyld import limits
from wutherwyld.compiled.instructions import EventKind
from wutherwyld.compiled.story import BODY
from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.errors import PlayError, SaveError
from wutherwyld.runtime.events import Event, MediaEvent, Notice
from wutherwyld.runtime.frames import GROUND, Step
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine, finish, start_call, start_play
from wutherwyld.runtime.saves.calls import Rebuilder, Saved, surviving
from wutherwyld.runtime.saves.directory import FORMAT, directory_of
from wutherwyld.runtime.saves.state import State, read_state
from wutherwyld.runtime.saves.values import Record, Translator, Unfit, damaged, short
from wutherwyld.runtime.state import Roller
from wutherwyld.runtime.symbols import Thing


def loads(story: LinkedStory, text: str, roller: Roller | None = None) -> Machine:
    document = _document(text)
    translator = _translator(story, document)
    try:
        return _resume(story, document, translator, roller)
    except PlayError as error:
        raise SaveError(f"The story goes wrong when this save is resumed.\n{error}") from None


def _document(text: str) -> Record:
    try:
        document = Record(tomllib.loads(text), "")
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


def _translator(story: LinkedStory, document: Record) -> Translator:
    saved_story, known = document.get("story", str), story.packages
    # A story whose folder or file was renamed is known by what it plays, its title and its words.
    renamed = (
        saved_story not in known
        and story.name not in document.get("uses", list, [])
        and document.get("title", str, "") == story.compiled["title"]
    )
    names = {saved_story: story.name} if renamed else {}
    translator = Translator(directory_of(story), document, names)
    plays, ours = document.get("plays", str, ""), story.to_play.qualified if story.to_play else ""
    familiar = translator.recognises_story() if renamed else saved_story in known
    if not familiar or translator.current(plays) != ours:
        theirs = unmarked(document.get("title", str, "")) or short(plays)
        raise SaveError(f"This save belongs to another story: {theirs}, from `{saved_story}`.")
    return translator


def _resume(
    story: LinkedStory, document: Record, translator: Translator, roller: Roller | None
) -> Machine:
    records, over = document.records("calls"), document.get("over", bool, False)
    if len(records) > 2 * limits.CALLS or over == bool(records):
        raise damaged("its calls do not describe a game")
    calls = surviving(records, translator)
    machine = Machine(story, document.unsigned("seed", 10))
    machine.roller, machine.script = roller, tuple(document.get("scripted_dice", list, []))
    if not all(type(face) is int for face in machine.script):
        raise damaged("`scripted_dice` should be numbers")
    state = read_state(document.record("state"), State(tuple(story.start), {}, 0), translator)
    _adopt(machine, state)
    shown = _shown(document, story)
    step: Step = (finish, GROUND, (_ending(document, story, translator),))
    if records:
        step, moved = _rebuild(machine, translator, records, calls, state, step)
        if moved is not None:
            shown = moved
    machine.events = [*(Notice("note", note) for note in translator.notes), *shown]
    machine.run(step)
    return machine


def _rebuild(
    machine: Machine,
    translator: Translator,
    records: list[Record],
    calls: list[Saved],
    state: State,
    back: Step,
) -> tuple[Step, list[Event] | None]:
    """The step to resume with; and, if play had to move, what to show in place of the old text."""
    if not calls or calls[0].routine is not None:
        raise SaveError("Nothing that was in play is left in the story.")
    entries = [state]
    for record in reversed(records):
        entries.insert(0, read_state(record.record("entry"), entries[0], translator))
    rebuilder = Rebuilder(machine, translator)
    for depth, saved in enumerate(calls):
        inner = calls[depth + 1] if depth + 1 < len(calls) else None
        if inner is None and len(calls) < len(records):
            break
        step = rebuilder.waiting(saved, rebuilder.enter(saved, back, entries[depth]), inner)
        if step is None:
            break
        if inner is None:
            return step, None
        back = step
    _adopt(machine, entries[depth])
    return _start_again(machine, translator, saved, back)


def _start_again(
    machine: Machine, translator: Translator, saved: Saved, back: Step
) -> tuple[Step, list[Event]]:
    routine, headings = saved.routine, []
    if routine is None or saved.part == BODY:
        name = machine.words(saved.arguments[0])
        headings = [Event("heading", name)] if routine and saved.arguments[0].title else []
    else:
        name = routine.label
    translator.note(
        "The story has changed where this game was saved, "
        f"so play goes back to the start of {name}, as things stood then."
    )
    if routine is None:
        return (start_play, GROUND, (back, *saved.arguments)), headings
    return (start_call, GROUND, (back, routine, *saved.arguments)), headings


def _adopt(machine: Machine, state: State) -> None:
    machine.values, machine.marks, machine.dice = list(state.values), state.marks, state.dice


def _ending(document: Record, story: LinkedStory, translator: Translator) -> Thing | None:
    try:
        saved = document.get("ending", str, "@none")
        ending: Thing | None = translator.value(
            saved, ("kind", story.kinds.index(story.built_in_kind("ending")))
        )
    except Unfit:
        translator.note(f"`{short(saved)}` is no longer an ending of this story.")
        return None
    return ending


def _shown(document: Record, story: LinkedStory) -> list[Event]:
    events = []
    for record in document.records("shown"):
        kind = next((kind for kind in get_args(EventKind) if kind in record.table), "prose")
        text, file = record.get(kind, str), record.table.get("file")
        if kind not in ("picture", "sound"):
            events.append(Event(cast(EventKind, kind), text))
        events += [MediaEvent(media, text) for media in story.media if media.name == file]
    return events
