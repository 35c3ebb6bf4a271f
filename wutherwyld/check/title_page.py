"""Reads the fields of a story's title page, which must be known before play."""

import re

from wutherwyld.check.media import find_media
from wutherwyld.check.program import Media, TitlePage
from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Member, Routine, Variable, added_key
from wutherwyld.check.types import TEXT
from wutherwyld.diagnostics.codes import Code
from wutherwyld.emphasis import unmarked
from wutherwyld.syntax import nodes

_FORMS = {
    "language": (
        r"[a-z]{2,3}(-[a-z0-9]{1,8})*",
        "This is not a language's code.",
        'Write a code such as "en", "fr" or "pt-BR".',
    ),
    "ifid": (
        r"[a-z0-9-]{8,63}",
        "An IFID is 8 to 63 letters, digits and hyphens.",
        "Use a fresh UUID, as `wutherwyld new` does.",
    ),
}


def read_title_page(report: Report) -> TitlePage:
    program = report.program
    story = program.root.story
    if story is None:
        return TitlePage()
    fields = {name: story.find(added_key(name)) for name in TitlePage._fields}
    ifid = fields["ifid"]
    return TitlePage(
        unmarked(_text(fields["author"], report)),
        _text(fields["blurb"], report),
        _text(fields["language"], report),
        # An add-on is another work, so it never goes by the IFID of the story that it uses.
        _text(ifid, report).upper() if ifid and ifid.package is program.root else "",
        _cover(fields["cover"], report),
    )


def _value(field: Member | None, report: Report) -> nodes.Expression | None:
    """What a field is set to, unless its type is wrong, which is reported already."""
    routine = field.initial if isinstance(field, Variable) else field
    value = routine.formula if isinstance(routine, Routine) else None
    return value if value and report.program.types.get(value) is TEXT else None


def _text(field: Member | None, report: Report) -> str:
    if field is None or (value := _value(field, report)) is None:
        return ""
    if (text := _constant(value)) is None:
        message = f"`{field}` is needed before play, so it cannot depend on anything."
        report.error(Code.BAD_TITLE_PAGE, value.span, message, "Write it out, in quotes.")
    elif text and field.name in _FORMS:
        pattern, message, hint = _FORMS[field.name]
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
            report.error(Code.BAD_TITLE_PAGE, value.span, message, hint)
    return text or ""


def _constant(value: nodes.Expression | str) -> str | None:
    """The text of a string with no insertions, or of several joined by `+`."""
    if isinstance(value, nodes.Text | nodes.Arithmetic):
        pieces = value.pieces if isinstance(value, nodes.Text) else value.operands
        texts = [_constant(piece) for piece in pieces]
        return None if None in texts else "".join(map(str, texts))
    return value if isinstance(value, str) else None


def _cover(field: Member | None, report: Report) -> Media | None:
    if field is None or (value := _value(field, report)) is None or _constant(value) == "":
        return None
    return find_media("picture", value, field.package, report)
