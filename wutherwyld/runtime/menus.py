"""What generated code calls while it draws a menu."""

from collections.abc import Sequence
from typing import NoReturn

from wutherwyld.diagnostics.codes import Code
from wutherwyld.runtime.bodies import Probe, WrittenOption
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.events import LockedOption, Option, OptionsWithLocked
from wutherwyld.runtime.frames import Block, Live
from wutherwyld.runtime.state import State
from wutherwyld.runtime.symbols import Cell
from wutherwyld.text.emphasis import spans_of, unmarked

Bill = tuple[tuple[Cell, int], ...]
WHY_HIDDEN = {
    "if": "does not hold",
    "needs": "does not hold",
    "once": "has been picked",
    "pay": "cannot be afforded",
    "for": "has no items",
}


def affords(m: State, depth: int, bill: Bill) -> bool:
    """Whether the last price on a bill can be paid as well as those before it."""
    cell, amount = bill[-1]
    if amount < 0:
        raise Fault(Code.BAD_PRICE, f"This price is {amount}.", "A price cannot be below 0.")
    if amount == 0:
        return True
    spendable = m.values[cell.slot]
    if formula := cell.variable.spendable:
        spendable = m.story.functions[formula](m, depth + 1, *cell.owner)
    return bool(sum(price for purse, price in bill if purse is cell) <= spendable)


def is_unpicked(m: State, once: Live) -> bool:
    return once not in m.marks


def offer(
    m: State, written: WrittenOption, block: Block, label: str, items: Live, price: str
) -> Option:
    m.room -= len(label)
    if m.room < 0:
        m.overrun()
    return Option(written, block, label, items, price)


def lock(m: State, offered: OptionsWithLocked, label: str, reason: str) -> None:
    m.room -= len(label) + len(reason)
    if m.room < 0:
        m.overrun()
    locked = LockedOption(unmarked(label), unmarked(reason), spans_of(label), len(offered))
    offered.locked.append(locked)


def empty_menu(options: Sequence[WrittenOption], hidden_by: list[int]) -> NoReturn:
    reasons = ["Add an `else:` block after the last option, or an option with no tags."]
    for option in options:
        tags = option.declared["tags"]
        tag = next((tag for tag in tags if tag["probe"] in hidden_by), None)
        tag = tag or next(tag for tag in tags if tag["sort"] == "for")
        written = Probe(option.body, tag["probe"]).span.text
        reasons.append(f'  "{option.label}" is hidden: {written} {WHY_HIDDEN[tag["sort"]]}')
    raise Fault(Code.EMPTY_MENU, "This menu has nothing on offer.", "\n".join(reasons))
