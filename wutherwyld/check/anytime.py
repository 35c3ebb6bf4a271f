"""Finds the routines inside which `anytime` options are not offered."""

from collections.abc import Iterable

from wutherwyld.check.builtins import Trait
from wutherwyld.check.graphs import reachable, reversed_edges
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Enum, Member, Routine
from wutherwyld.syntax import nodes


def without_anytime(program: Program) -> set[Routine]:
    """Each roll, `on change`, `exit` and `anytime` block. An ending is known only in play."""
    if not program.anytime:
        return set()
    chancy = _using_chance(program)
    return {
        routine
        for routine in program.routines
        if routine.role in ("change", "anytime")
        or (routine.role == "part" and routine.key == "exit")
        or (isinstance(routine.result, Enum) and routine.origin in chancy)
    }


def has_chance(code: Iterable[nodes.Node], program: Program) -> bool:
    return any(isinstance(node, nodes.Dice) or program.calls(node, Trait.ROLLS) for node in code)


def _using_chance(program: Program) -> set[Member]:
    """The families that roll or pick, by themselves or through a call."""
    calls: dict[Member, list[Member]] = {}
    direct: list[Member] = []
    for routine in program.routines:
        if routine.body and routine.role not in ("anytime", "test"):
            calls.setdefault(routine.origin, []).extend(routine.calls)
            if has_chance(routine.walk(), program):
                direct.append(routine.origin)
    callers = reversed_edges(calls)
    return set(reachable(direct, lambda family: callers.get(family, ()), set()))
