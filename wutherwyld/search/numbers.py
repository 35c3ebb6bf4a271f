"""The numbers and lists that a player is told of, which are those that reports measure."""

from contextlib import suppress

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell
from wutherwyld.runtime.wording import name_of, spaced
from wutherwyld.text.emphasis import unmarked


def titled_cells(story: LinkedStory) -> list[Cell]:
    titled = (cell for cell in story.cells if cell.variable.title)
    return [cell for cell in titled if type(story.start[cell.slot]) in (int, tuple)]


def cell_title(machine: Machine, cell: Cell) -> str:
    """Its name, if its title is empty or goes wrong."""
    assert cell.variable.title is not None
    with suppress(PlayError):
        if title := machine.peek(cell.variable.title.span, lambda: name_of(machine, 0, cell)):
            return unmarked(title)
    return spaced(str(cell))
