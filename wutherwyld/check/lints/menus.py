"""Menus that are not put together as their author meant."""

import re
from itertools import takewhile
from typing import TypeGuard

from wutherwyld.check import flow
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.usage import Guard
from wutherwyld.check.report import place_of
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_VARIES = re.compile(r"\b(vary|stages)\(")


def conditions_of(option: nodes.Option) -> list[nodes.Expression]:
    return [tag.test for tag in option.tags if isinstance(tag, Guard)]


def warn_of_same_labels(context: Context, menu: nodes.Menu) -> None:
    seen: dict[tuple[str, ...], nodes.Option] = {}
    tops = (top for block in context.program.anytime_after(menu) for top in block.body)
    others = [
        o for top in tops if isinstance(top, nodes.Menu) and top is not menu for o in top.options
    ]
    for option in [*others, *menu.options]:
        if any(isinstance(tag, nodes.Each) for tag in option.tags):
            continue
        prices = (tag.span.text for tag in option.tags if isinstance(tag, nodes.Pay))
        earlier = seen.setdefault((option.label.span.text.casefold(), *prices), option)
        if (
            earlier is not option
            and option not in others
            and not _VARIES.search(option.label.span.text)
        ):
            one, other = ({t.span.text for t in conditions_of(o)} for o in (earlier, option))
            # Two different conditions may well be meant to exclude each other.
            if one <= other or other <= one:
                message = f"The option on {place_of(earlier.span, option.span)} has this label too."
                hint = "Reword one, so that the player can tell them apart."
                context.warn(Code.SAME_LABEL, option.label.span, message, hint)


def warn_of_split_menu(context: Context, menu: nodes.Menu, following: nodes.Body) -> None:
    """`* Feed it`, `supply -= 1` and `* Leave`, all at one indent, are two menus."""
    between = list(takewhile(lambda line: not isinstance(line, nodes.Menu), following))
    second = following[len(between)] if following[len(between) :] else None
    if menu.fallback or menu.options[-1].body or not isinstance(second, nodes.Menu):
        return
    # Two whole menus, or a lone option that only turns the page, are likely to be meant.
    leaves_one_alone = min(len(menu.options), len(second.options)) == 1
    acts = any(isinstance(line, nodes.Assign | nodes.Do | nodes.Play) for line in between)
    if leaves_one_alone and acts and _is_bare_menu(second):
        line = menu.options[-1].span.line
        message = f"This is not part of the option on line {line}, so it splits the menu in two."
        hint = "Indent it under that option. If two menus are meant, start the second with `?`."
        context.warn(Code.SPLIT_MENU, between[0].span, message, hint)


def warn_of_forced_options(context: Context, body: nodes.Body, place: int) -> None:
    """An option under an `if` or a `for` is a menu of its own, not part of the one beside it."""
    wrapper, inside = body[place], _bare_menus_under(body[place])
    if not inside:
        return
    beside = []
    if place and isinstance(before := body[place - 1], nodes.Menu):
        beside.append(before)
    for line in body[max(place - 1, 0) : place] + body[place + 1 : place + 2]:
        beside += _bare_menus_under(line)
    beside += [line for line in body[place + 1 : place + 2] if _is_bare_menu(line)]
    is_lone = [len(menu.options) == 1 for menu in inside]
    # Two menus with a real choice each may well be meant as two questions.
    if isinstance(wrapper, nodes.For):
        forced = all(is_lone)
    else:
        forced = bool(beside) and (any(is_lone) or any(len(m.options) == 1 for m in beside))
    if forced and (beside or _names_item(context, wrapper, inside[0])):
        word = "for" if isinstance(wrapper, nodes.For) else "if"
        tag = f"[{' '.join(wrapper.span.text.removesuffix(':').split())}]"
        message = f"The options under this `{word}` are a menu of their own, asked separately."
        hint = f"To join one menu, remove this line, line them up and write `* {tag} ...`."
        hint += " If a separate question is meant, start it with `?`."
        context.warn(Code.SPLIT_MENU, wrapper.span, message, hint)


def _is_bare_menu(line: nodes.Statement) -> TypeGuard[nodes.Menu]:
    return isinstance(line, nodes.Menu) and line.span.text.startswith("*")


def _bare_menus_under(line: nodes.Statement) -> list[nodes.Menu]:
    """The menus of an `if` or a `for` whose blocks hold nothing else, not even a question."""
    if not isinstance(line, nodes.If | nodes.For):
        return []
    blocks = flow.blocks_in(line)
    menus = [first for first, *rest in filter(None, blocks) if not rest and _is_bare_menu(first)]
    return menus if len(menus) == len(blocks) else []


def _names_item(context: Context, loop: nodes.Statement, menu: nodes.Menu) -> bool:
    """Whether a loop's one option shows its item, as a list to choose from would."""
    item = context.program.meaning.get(loop.name) if isinstance(loop, nodes.For) else None
    return item in context.program.named_in(menu.options[0].label)
