"""What built code calls while it draws a menu."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.frames import Block, Value
from wutherwyld.syntax import nodes

if TYPE_CHECKING:
    from wutherwyld.runtime.code import Cell
    from wutherwyld.runtime.machine import Machine

Bill = tuple[tuple["Cell", int], ...]


def affords(m: Machine, depth: int, bill: Bill) -> bool:
    """Whether the last price on a bill can be paid as well as those before it."""
    cell, amount = bill[-1]
    if amount < 0:
        raise Fault("bad-price", f"This price is {amount}.", "A price cannot be below 0.")
    if amount == 0:
        return True
    spendable = m.values[cell.slot]
    if formula := cell.variable.spendable:
        owner = (cell.thing,) if cell.thing else ()
        spendable = m.code.functions[formula](m, depth + 1, *owner)
    return bool(sum(price for purse, price in bill if purse is cell) <= spendable)


def offer(
    m: Machine, node: nodes.Option, block: Block, label: str, items: tuple[Value, ...], price: str
) -> Option:
    m.room -= len(label)
    if m.room < 0:
        m.overrun()
    return Option(node, block, label, items, price)


def dry(menu: nodes.Menu, hidden_by: list[nodes.Tag]) -> NoReturn:
    reasons = ["Add an `else:` block after the last option, or an option with no tags."]
    for option in menu.options:
        tag = next((tag for tag in option.tags if tag in hidden_by), None)
        tag = tag or next(tag for tag in option.tags if isinstance(tag, nodes.Each))
        why = {
            nodes.Condition: "does not hold",
            nodes.Once: "has been picked",
            nodes.Pay: "cannot be afforded",
            nodes.Each: "has no items",
        }[type(tag)]
        reasons.append(f'  "{option.label.span.text}" is hidden: {tag.span.text} {why}')
    raise Fault("empty-menu", "This menu has nothing on offer.", "\n".join(reasons))
