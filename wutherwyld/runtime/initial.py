"""Works out every declared value, each after those that it reads."""

from collections.abc import Iterable
from typing import Any, cast

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.runtime.code import Cell, Code
from wutherwyld.runtime.frames import Value
from wutherwyld.runtime.machine import Machine


class _Needs(Exception):
    def __init__(self, slot: int) -> None:
        self.slot = slot


class _Known(dict[int, Value]):
    def __missing__(self, slot: int) -> Value:
        raise _Needs(slot)


def prepare(
    program: Program, *, traced: bool = False, also_stacked: Iterable[Routine] = ()
) -> Code:
    """Code that is ready to start. Raises StoryError if the story has any error."""
    if program.errors:
        raise StoryError(program.diagnostics)
    code = Code(program, traced=traced, also_stacked=also_stacked)
    known, machine = _Known(), Machine(code)
    # Which fields a value reads shows only by running it, so a miss is the signal to go there.
    machine.values = cast(Any, known)
    for first in code.cells:
        waiting = {first.slot: first}
        while waiting and first.slot not in known:
            cell = next(reversed(waiting.values()))
            try:
                known[cell.slot] = _declared(machine, cell)
                waiting.popitem()
            except _Needs as needs:
                if needs.slot in waiting:
                    raise _cycle(list(waiting.values()), code.cells[needs.slot]) from None
                waiting[needs.slot] = code.cells[needs.slot]
    code.start = [known[slot] for slot in range(len(code.cells))]
    return code


def _declared(machine: Machine, cell: Cell) -> Value:
    formula = cell.variable.initial.final
    return machine.look(formula, cell.thing) if cell.thing else machine.look(formula)


def _cycle(path: list[Cell], start: Cell) -> StoryError:
    chain = " needs ".join(map(str, [*path[path.index(start) :], start]))
    message, hint = f"This goes in a circle: {chain}.", "One of them must have a value of its own."
    return StoryError([Diagnostic("cycle", start.variable.initial.final.span, message, hint)])
