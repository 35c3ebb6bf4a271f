"""Reads a table's rows, and rolls on it."""

from wutherwyld.diagnostics.codes import Code
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.operations import Items, charge_items, missing, pick
from wutherwyld.runtime.state import State
from wutherwyld.runtime.symbols import Routine, Table, Value


def row(m: State, depth: int, table: Table | None, number: int) -> Items:
    table = table or missing("`[...]`")
    rows = table.declared["rows"]
    for low, high in rows:
        if low <= number <= high:
            return _values(m, depth, table.in_row[number])
    listed = ", ".join(f"{low}..{high}" for low, high in rows[:6]) + "..." * (len(rows) > 6)
    hint = f"Its rows are {listed}."
    raise Fault(Code.BAD_INDEX, f"There is no row {number} in `{table}`.", hint)


def every(m: State, depth: int, table: Table | None) -> Items:
    return _values(m, depth, (table or missing("`every`")).contents)


def roll(m: State, depth: int, table: Table | None) -> Value:
    if table is None:
        missing("`roll`")
    if table.one_die and not (m.script or m.roller or m.openly):
        number = m.draw(table.one_die)
    else:
        number = table.declared["bonus"]
        for times, count, sides, keep in table.declared["dice"]:
            number += times * m.total(count, sides, keep)
    if (found := table.in_row[number]) and type(found[0]) is Routine:
        found = _values(m, depth, found)
    return m.note_chosen(found[0]) if len(found) == 1 else pick(m, found)


def _values(m: State, depth: int, contents: Items) -> Items:
    """Things stand for themselves. Text and numbers are formulas, worked out as they are read."""
    if contents and type(contents[0]) is Routine:
        formulas = charge_items(m, contents)
        return tuple([m.story.functions[formula](m, depth + 1) for formula in formulas])
    return contents
