"""Links a compiled story, and works out each declared value after those that it reads."""

from collections.abc import Sequence
from typing import Any, cast

from wutherwyld.compiled.story import CompiledStory
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.runtime.linked_story import FunctionMaker, LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.python import building
from wutherwyld.runtime.symbols import Cell, Value


class _NotKnownYet(Exception):
    def __init__(self, slot: int) -> None:
        self.slot = slot


class _Known(dict[int, Value]):
    def __missing__(self, slot: int) -> Value:
        raise _NotKnownYet(slot)


@gc_paused()
def link(
    compiled: CompiledStory,
    sources: Sequence[Source] = (),
    media_paths: Sequence[str] = (),
    build: FunctionMaker = building.build,
) -> LinkedStory:
    """A story that is ready to start. Raises StoryError if a declared value goes wrong.

    `sources` are its files under the paths that messages should give, and `media_paths` say where
    its pictures and sounds are. Without them, each goes by its name in the story.
    """
    sources = sources or [Source(file["name"], file["text"]) for file in compiled["files"]]
    media_paths = media_paths or [media["name"] for media in compiled["media"]]
    story = LinkedStory(compiled, sources, media_paths, build)
    known, machine = _Known(), Machine(story)
    # Which fields a value reads shows only by running it, so a miss is the signal to go there.
    machine.values = cast(Any, known)
    for first in story.cells:
        waiting = {first.slot: first}
        while waiting and first.slot not in known:
            cell = next(reversed(waiting.values()))
            try:
                known[cell.slot] = machine.look(cell.variable.initial, *cell.owner)
                waiting.popitem()
            except _NotKnownYet as needed:
                if needed.slot in waiting:
                    raise _cycle(list(waiting.values()), story.cells[needed.slot]) from None
                waiting[needed.slot] = story.cells[needed.slot]
    story.start = [known[slot] for slot in range(len(story.cells))]
    return story


def _cycle(path: list[Cell], start: Cell) -> StoryError:
    chain = " needs ".join(map(str, [*path[path.index(start) :], start]))
    message, hint = f"This goes in a circle: {chain}.", "One of them must have a value of its own."
    return StoryError([Diagnostic(Code.CYCLE, start.variable.initial.span, message, hint)])
