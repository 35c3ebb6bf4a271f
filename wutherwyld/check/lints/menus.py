"""Menus that are not put together as their author meant."""

from itertools import takewhile

from wutherwyld.check.lints.context import Context
from wutherwyld.syntax import nodes


def conditions_of(option: nodes.Option) -> list[nodes.Expression]:
    return [tag.test for tag in option.tags if isinstance(tag, nodes.Condition)]


def warn_of_same_labels(context: Context, menu: nodes.Menu) -> None:
    seen: dict[tuple[str, ...], nodes.Option] = {}
    for option in menu.options:
        if any(isinstance(tag, nodes.Each) for tag in option.tags):
            continue
        prices = (tag.span.text for tag in option.tags if isinstance(tag, nodes.Pay))
        earlier = seen.setdefault((option.label.span.text.casefold(), *prices), option)
        if earlier is not option and "vary" not in option.label.span.text:
            one, other = ({t.span.text for t in conditions_of(o)} for o in (earlier, option))
            # Two different conditions may well be meant to exclude each other.
            if one <= other or other <= one:
                message = f"The option on line {earlier.span.line} has this label too."
                hint = "Reword one, so that the player can tell them apart."
                context.warn("same-label", option.label.span, message, hint)


def warn_of_split_menu(context: Context, menu: nodes.Menu, following: nodes.Body) -> None:
    """`* Feed it`, `supply -= 1` and `* Leave`, all at one indent, are two menus."""
    between = list(takewhile(lambda line: not isinstance(line, nodes.Menu), following))
    second = following[len(between)] if following[len(between) :] else None
    if menu.fallback or menu.options[-1].body or not isinstance(second, nodes.Menu):
        return
    # Two whole menus, or a lone option that only turns the page, are likely to be meant.
    leaves_one_alone = min(len(menu.options), len(second.options)) == 1
    acts = any(isinstance(line, nodes.Assign | nodes.Do | nodes.Play) for line in between)
    if leaves_one_alone and acts and second.span.text.startswith("*"):
        line = menu.options[-1].span.line
        message = f"This is not part of the option on line {line}, so it splits the menu in two."
        hint = "Indent it under that option. If two menus are meant, start the second with `?`."
        context.warn("split-menu", between[0].span, message, hint)
