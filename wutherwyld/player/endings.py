"""What is shown when a game is over."""

from wutherwyld.check.symbols import Thing
from wutherwyld.emphasis import EM_OFF, EM_ON
from wutherwyld.player.folder import Folder
from wutherwyld.player.screen import Passage, passages
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.machine import Machine


def ending_screen(machine: Machine, folder: Folder | None) -> list[Passage]:
    """The summary and the seed. With a folder, the ending joins those found, which are listed."""
    shown = [Passage("title", "The End")]
    if "summary" in machine.code.program.root.panels:
        shown += passages(machine.panel("summary"))
    if folder and machine.ending:
        shown += _found(machine, machine.ending, folder)
    return [*shown, Passage("aside", f"The seed was {machine.seed}.")]


def _found(machine: Machine, ending: Thing, folder: Folder) -> list[Passage]:
    code = machine.code
    every = {_name(thing): thing for thing in code.every[code.program.builtin_kind("ending")]}
    found, new, trouble = [_name(ending)], False, []
    try:
        found = folder.endings()
        if new := _name(ending) not in found:
            found.append(_name(ending))
            folder.keep_endings(found)
    except SaveError as error:
        trouble = [Passage("hint", f"This ending could not be added to your list. {error}")]
    known = [every[name] for name in dict.fromkeys(found) if name in every]
    count = Passage("note", f"{EM_ON}Endings found: {len(known)} of {len(every)}{EM_OFF}")
    titles = [
        Passage("change", machine.words(thing) + (" (new)" if new and thing is ending else ""))
        for thing in known
    ]
    return [count, *titles, *trouble]


def _name(ending: Thing) -> str:
    return f"{ending.package.name}.{ending.name}"
