"""The bundled stories that can be played."""

from wutherwyld.check.packages import read_file
from wutherwyld.player.screen import Passage
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.syntax import nodes


def catalogue() -> list[Passage]:
    shown = []
    # Each declares its story in main.wyld, and to load them all would take seconds.
    for name, folder in bundled_stories().items():
        for node in read_file(folder / "main.wyld", False).declarations:
            if isinstance(node, nodes.Thing) and node.kind.name == "story" and node.title:
                shown.append(Passage("entry", f"{name}\t{''.join(map(str, node.title.pieces))}"))
    return [*shown, Passage("aside", "Start one with: wutherwyld play NAME")]
