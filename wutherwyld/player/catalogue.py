"""The bundled stories that can be played."""

from wutherwyld.check.checker import check
from wutherwyld.player.screen import Passage
from wutherwyld.runtime.initial import prepare
from wutherwyld.runtime.machine import Machine
from wutherwyld.syntax.bundled import bundled_stories
from wutherwyld.syntax.files import Home


def catalogue() -> list[Passage]:
    shown = []
    for name, path in bundled_stories().items():
        program = check(Home(path), tests=False)
        if program.root.story:
            title = Machine(prepare(program)).words(program.root.story)
            shown.append(Passage("entry", f"{name}\t{title}"))
    return [*shown, Passage("aside", "Start one with: wutherwyld play NAME")]
