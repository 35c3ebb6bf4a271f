"""The markup of ink, Twine, Ren'Py and HTML, which a player would see as it was typed."""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Thing, Variable
from wutherwyld.check.types import BOOL
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes

_Hint = Callable[[re.Match[str], Context], str]


class _Markup(NamedTuple):
    pattern: str
    hint: str | _Hint  # a template for the match; a function gives "" if the text is innocent


def _divert(match: re.Match[str], context: Context) -> str:
    if match[1] in ("END", "DONE"):
        return "To end the game, write `end` and an ending's name on the next line."
    thing = context.root.find(match[1])
    if isinstance(thing, Thing):
        verb = "end" if thing.is_a(context.program.builtin_kind("ending")) else "goto"
        return f"To go there, write `{verb} {thing}` on the next line, indented if under an option."
    return f"To go to a scene, write `goto {match[1]}` on the next line." * match[1].islower()


def _link(match: re.Match[str], _: Context) -> str:
    words, _arrow, target = (
        re.sub(r"(.*)<-(.*)", r"\2|\1", match[1]).replace("->", "|").partition("|")
    )
    name = "_".join(re.findall(r"\w+", (target or words).lower()))
    return f"Write `* {words.strip()}` on a line of its own, with `goto {name}` indented under it."


def _variable(match: re.Match[str], context: Context) -> str:
    name = match[1] or match[2]
    return f"To insert its value, write `{{{name}}}`." * isinstance(
        context.root.find(name), Variable
    )


def _entity(match: re.Match[str], _: Context) -> str:
    return "Type the character itself." * (html.unescape(match[0]) != match[0])


_CODE = "Code goes on a line of its own, with no marker: `gold = 3`, `if gold > 2:`, `goto yard`."
_IN_ANY_TEXT = [
    _Markup(r"\[\[((?= *\w)[^\[\]\n]{,200})\]\]", _link),
    _Markup(r"-> *([^\W\d]\w*)(?: *->)?[^\S\n]*$", _divert),
    _Markup(r"<>\Z|\A>+ *<>", "Remove it, and start the line that carries on with >>."),
    _Markup(r"(?i)<(i|em)>(.{,200}?)</\1>", r"For emphasis, put a star on each side: `*\2*`."),
    _Markup(r"(?i)<(b|strong)>(.{,200}?)</\1>", r"Put two stars on each side: `**\2**`."),
    _Markup(r"(?<![\w:/])//(\w[^/\n]*)//", r"For emphasis, put a star on each side: `*\1*`."),
    _Markup(
        r"(?i)<br */?>|</?p>", "A blank line ends a paragraph, and a | line is kept as a line."
    ),
    _Markup(r"(?i)<img [^<>\n]*>", 'Write `picture "FILE.png", "WHAT IT SHOWS"` on its own line.'),
    _Markup(r"<!--|(?<=\s)// \w.*", "A comment starts with #, on a line of its own."),
    _Markup(r"<<(?:set|if|goto|print|link|include|jump)\b.{,200}?>>", _CODE),
    _Markup(r"\((?:set|if|go-?to|print|link|display|either): [^()\n]*\)", _CODE),
    _Markup(
        r"(?i)</(?:i|em|b|strong|u|s|a|span|div|font|center|h[1-6])>",
        "Wyld shows no HTML. It has *emphasis* and **strong**.",
    ),
    _Markup(r"&#?\w+;", _entity),
    _Markup(r"\$([^\W\d]\w*)|\[(\w+)\]", _variable),
    _Markup(r"\x1b(?:\[[0-9;]*[A-Za-z])?", "Delete it: it is a colour code from a terminal."),
]
_IN_A_LABEL = [
    _Markup(
        r"\[(?:once|no odds|(?:if|pay|for|needs) [^\[\]]*)\]",
        r"A tag goes before the label. To show a bracket, write \\[.",
    ),
    _Markup(
        r"\A\*(?=(?: +\*)* +[^*\s])",
        "Remove it, and indent the line under the option that leads to it.",
    ),
    _Markup(
        r"\A\([a-z_][a-z0-9_]*\)(?= )",
        r"Options have no names: use [once], or set a `var`. To show a bracket, write \\(.",
    ),
    _Markup(
        r"\[\]|(?<=\w)\[[^\[\]]*\]",
        "A label is never repeated as prose. Write the label alone, and the prose on a > line.",
    ),
    *_IN_ANY_TEXT,
]
_SIGN = re.compile(r"[\[<>(&$*/\x1b]")  # every pattern has one, and few texts do
_NOT_SHOWN = re.compile(r"\\.|(?<=\n)[^\S\n]*[#].*|(?<=\n)[^\S\n]*>")
_MESSAGE = "The player will see this as it is typed, and it does nothing."


def warn_of_markup(context: Context, text: nodes.Text, *, is_label: bool = False) -> None:
    source, start, end = text.span
    if is_label and text.pieces[1:] and not isinstance(first := text.pieces[0], str):
        if context.program.types.get(first) is BOOL:
            message = 'The player will see "true" or "false" here.'
            hint = f"To offer it only then, write `[if {first.span.text}]`."
            context.warn(Code.PRINTED_CODE, first.span, message, hint)
    if any(isinstance(piece, str) and _SIGN.search(piece) for piece in text.pieces):
        reported = range(0)
        for at, stop, hint in sorted(_found(context, _shown(text), is_label)):
            if at not in reported:
                reported = range(at, stop)
                span = SourceRange(source, start + at, min(start + stop, end))
                context.warn(Code.PRINTED_CODE, span, _MESSAGE, hint)


def _found(context: Context, shown: str, is_label: bool) -> Iterator[tuple[int, int, str]]:
    for pattern, hint in _IN_A_LABEL if is_label else _IN_ANY_TEXT:
        for match in re.finditer(pattern, shown, re.MULTILINE):
            if words := match.expand(hint) if isinstance(hint, str) else hint(match, context):
                yield *match.span(), words
                break


def _shown(text: nodes.Text) -> str:
    """A text as it is written, with its insertions, escapes and comments blanked out."""
    written, start, parts, at = text.span.text, text.span.start, [], 0
    for insertion in text.children():
        parts += [written[at : insertion.span.start - start], "…" * len(insertion.span.text)]
        at = insertion.span.end - start
    return _NOT_SHOWN.sub(lambda m: "…" * len(m[0]), "".join(parts) + written[at:])
