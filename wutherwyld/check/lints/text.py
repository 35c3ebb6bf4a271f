"""Text that the player will not see as its author meant it."""

import re

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.diagnostics.source import Span
from wutherwyld.syntax import nodes

# Not `Locker #9` or `#3a7f00`, and not a true comment between two lines of a paragraph.
_COMMENT = re.compile(r"^[^\S\n]*#.*|(?<=\s)(#+(?:[^\S\n]+\S|TODO|FIXME).*)", re.MULTILINE)
_CODE = re.compile(r"\[(?<!\\\[)(?:once|(?:if|pay|for) [^\[\]]*)\]|->(?<!\\->) *(\w+)$")


def warn_of_text(context: Context, routine: Routine) -> None:
    usage = context.usage[routine]
    for show in usage.shows:
        if show.style != "line":  # a map is full of #
            _printed_comments(context, show.text)
    for menu in usage.statements:
        if isinstance(menu, nodes.Menu):
            if menu.question:
                _printed_comments(context, menu.question)
            for option in menu.options:
                _printed_comments(context, option.label)
                _printed_code(context, option.label)


def _printed_comments(context: Context, text: nodes.Text) -> None:
    source, start, end = text.span
    if source.text.find("#", start, end) < 0:
        return
    if not any(isinstance(piece, str) and "#" in piece for piece in text.pieces):
        return
    for match in _COMMENT.finditer(source.text, start, end):
        if match[1]:
            message = "The player will see this: # starts a comment only on a line of code."
            hint = "Move it to a line of its own, or write \\# if it is meant to be seen."
            context.warn("printed-comment", Span(source, *match.span(1)), message, hint)


def _printed_code(context: Context, label: nodes.Text) -> None:
    source, start, end = label.span
    match = _CODE.search(source.text, start, end)
    if match is None or not any(isinstance(p, str) and match[0] in p for p in label.pieces):
        return
    if match[1] is None:
        hint = "A tag goes before the label. To show a bracket, write \\[."
    elif isinstance(context.root.find(match[1]), Thing):
        hint = f"To go there, write `play {match[1]}` on the next line, indented."
    else:
        return
    message = "The player will see this as part of the label, and it does nothing."
    context.warn("printed-code", Span(source, *match.span()), message, hint)
