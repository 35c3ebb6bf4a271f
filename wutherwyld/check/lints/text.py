"""Text that the player will not see as its author meant it."""

import re
import unicodedata

from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.markup import warn_of_markup
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import EM_OFF, EM_ON, MARKS, STRONG_OFF, STRONG_ON

# Not `Locker #9` or `#3a7f00`, and not a true comment between two lines of a paragraph.
_COMMENT = re.compile(r"^[^\S\n]*#.*|(?<=\s)(#+(?:[^\S\n]+\S|TODO|FIXME).*)", re.MULTILINE)
_BACKSLASH = re.compile(r"\\.?")
_ESCAPED_ON_PURPOSE = "{}*\\"
_EMPHASISED_SIGNS = re.compile(f"[{EM_ON}{STRONG_ON}](?:[^\\w{MARKS}]|_)+[{EM_OFF}{STRONG_OFF}]")


def warn_of_text(context: Context, routine: Routine) -> None:
    usage = context.usage[routine]
    if isinstance(routine.formula, nodes.Text):  # a title, a field or a table's row
        warn_of_markup(context, routine.formula)
    for show in usage.shows:
        if show.style == "line":
            _altered_drawing(context, show)
        else:
            _printed_comments(context, show.text)
            warn_of_markup(context, show.text)
    for menu in usage.statements:
        if isinstance(menu, nodes.Menu):
            if menu.question:
                _printed_comments(context, menu.question)
                warn_of_markup(context, menu.question)
            for option in menu.options:
                _printed_comments(context, option.label)
                warn_of_markup(context, option.label, is_label=True)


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
            context.warn(Code.PRINTED_COMMENT, SourceRange(source, *match.span(1)), message, hint)


def _altered_drawing(context: Context, show: nodes.Show) -> None:
    """A `|` line reads escapes and emphasis, which take backslashes and stars out of a map."""
    written = show.span.text
    if written.startswith("||") or not ("\\" in written or "*" in written):
        return
    for piece in show.text.children():  # what is inside an insertion is code
        written = written.replace(piece.span.text, "")
    after = [pair[1:] for pair in _BACKSLASH.findall(written)]
    escaped = [sign for sign in after if sign and unicodedata.category(sign)[0] in "PS"]
    # Beside a backslash that stands for itself, even `\\` is likely to be part of the drawing.
    is_drawing = len(escaped) < len(after)
    if any(sign not in _ESCAPED_ON_PURPOSE or (is_drawing and sign in "\\*") for sign in escaped):
        message = "The player will not see every backslash here: one before punctuation is dropped."
    elif any(isinstance(p, str) and _EMPHASISED_SIGNS.search(p) for p in show.text.pieces):
        message = "The player will not see every star here: a pair of them is emphasis."
    else:
        return
    hint = "Start the line with || to show it exactly as typed."
    if any(show.text.children()):
        hint = "Write \\\\ for each backslash and \\* for each star. A || line needs neither, "
        hint += "but cannot insert values."
    context.warn(Code.ALTERED_LINE, show.span, message, hint)
