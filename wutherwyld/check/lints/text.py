"""Text that the player will not see as its author meant it."""

import re
import unicodedata

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import Span
from wutherwyld.emphasis import EM_OFF, EM_ON, MARKS, STRONG_OFF, STRONG_ON
from wutherwyld.syntax import nodes

# Not `Locker #9` or `#3a7f00`, and not a true comment between two lines of a paragraph.
_COMMENT = re.compile(r"^[^\S\n]*#.*|(?<=\s)(#+(?:[^\S\n]+\S|TODO|FIXME).*)", re.MULTILINE)
_CODE = re.compile(
    r"\[(?<!\\\[)(?:once|no odds|(?:if|pay|for|needs) [^\[\]]*)\]|->(?<!\\->) *(\w+)$"
)
_NESTING = re.compile(r"(?:\* +)+[^*\s]")
_BACKSLASH = re.compile(r"\\.?")
_ESCAPED_ON_PURPOSE = "{}*\\"
_EMPHASISED_SIGNS = re.compile(f"[{EM_ON}{STRONG_ON}](?:[^\\w{MARKS}]|_)+[{EM_OFF}{STRONG_OFF}]")


def warn_of_text(context: Context, routine: Routine) -> None:
    usage = context.usage[routine]
    for show in usage.shows:
        if show.style == "line":
            _altered_drawing(context, show)
        else:
            _printed_comments(context, show.text)
            _printed_glue(context, show.text)
    for menu in usage.statements:
        if isinstance(menu, nodes.Menu):
            if menu.question:
                _printed_comments(context, menu.question)
            for option in menu.options:
                _printed_comments(context, option.label)
                _printed_code(context, option.label)
                _printed_star(context, option.label)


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
            context.warn(Code.PRINTED_COMMENT, Span(source, *match.span(1)), message, hint)


def _printed_code(context: Context, label: nodes.Text) -> None:
    source, start, end = label.span
    match = _CODE.search(source.text, start, end)
    if match is None or not any(isinstance(p, str) and match[0] in p for p in label.pieces):
        return
    if match[1] is None:
        hint = "A tag goes before the label. To show a bracket, write \\[."
    elif isinstance(context.root.find(match[1]), Thing):
        hint = f"To go there, write `goto {match[1]}` on the next line, indented."
    else:
        return
    message = "The player will see this as part of the label, and it does nothing."
    context.warn(Code.PRINTED_CODE, Span(source, *match.span()), message, hint)


def _printed_star(context: Context, label: nodes.Text) -> None:
    source, start, end = label.span
    if _NESTING.match(source.text, start, end):
        message = "The player will see this star: it does not nest the option, as it does in ink."
        hint = "Remove it, and indent the line under the option that leads to it."
        context.warn(Code.PRINTED_CODE, Span(source, start, start + 1), message, hint)


def _printed_glue(context: Context, text: nodes.Text) -> None:
    source, _, end = text.span
    if source.text.endswith("<>", 0, end) and source.text[end - 3] != "\\":
        message = "The player will see this: it does not join lines, as it does in ink."
        hint = "Remove it, and start the line that carries on with >>."
        context.warn(Code.PRINTED_CODE, Span(source, end - 2, end), message, hint)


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
