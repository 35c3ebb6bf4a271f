"""Reads the fields of a story's title page, which must be known before play."""

import re
from collections.abc import Callable

from wutherwyld.check.media import find_media
from wutherwyld.check.program import Media, Program, TitlePage
from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Member, Package, Routine, Variable
from wutherwyld.check.types import BOOL, TEXT, Type
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes
from wutherwyld.text import languages
from wutherwyld.text.emphasis import unmarked

_FORMS = {
    "language": (
        languages.CODE,
        "This is not a language's code.",
        'Write a code such as "en", "fr" or "pt-BR".',
    ),
    "ifid": (
        r"[a-z0-9-]{8,63}",
        "An IFID is 8 to 63 letters, digits and hyphens.",
        "Use a fresh UUID, as `wutherwyld new` does.",
    ),
    "website": (
        # Letters of any script, but no space, emphasis or invisible mark, and no name before an @.
        r"https?://(?u:[\w-]+(\.[\w-]+)*)(:[0-9]+)?([/?#](?u:[\w!#-/:;=?@\[\]~])*)?",
        "This is not the address of a web page.",
        'It starts with https:// or http://, and has no spaces: "https://example.org/my-story".',
    ),
}


def read_title_page(report: Report) -> TitlePage:
    program = report.program
    story = program.root.story
    if story is None:
        return TitlePage()
    fields = {name: story.find(name) for name in TitlePage._fields}
    ifid = fields["ifid"]
    return TitlePage(
        unmarked(_text(fields["author"], report)),
        _text(fields["blurb"], report),
        _text(fields["language"], report),
        # An add-on is another work, so it never goes by the IFID of the story that it uses.
        _text(ifid, report).upper() if ifid and ifid.package is program.root else "",
        _cover(fields["cover"], report),
        _text(fields["website"], report),
        _switch(fields["undo"], report),
    )


def translated_title_page(program: Program, language: str) -> TitlePage:
    """A field whose translation has an insertion stays as it is, since no game is there to ask."""
    story, report, fields = program.root.story, Report(program), {}
    for name in ("author", "blurb"):
        if value := _value(story.find(name) if story else None, report):
            fields[name] = _constant(value, program.translated) or _constant(value) or ""
    author, blurb = unmarked(fields.get("author", "")), fields.get("blurb", "")
    return program.title_page._replace(author=author, blurb=blurb, language=language)


def language_of(package: Package, report: Report) -> str:
    """The language that one of a program's stories says it is written in, or ""."""
    field = package.story.find("language") if package.story else None
    return _text(field, report) if field and field.package in package.sees else ""


def _value(field: Member | None, report: Report, wanted: Type = TEXT) -> nodes.Expression | None:
    """What a field is set to, unless its type is wrong, which is reported already."""
    routine = field.initial if isinstance(field, Variable) else field
    value = routine.formula if isinstance(routine, Routine) else None
    return value if value and report.program.types.get(value) is wanted else None


def _text(field: Member | None, report: Report) -> str:
    if field is None or (value := _value(field, report)) is None:
        return ""
    rename = _or_rename(field, report)
    if (text := _constant(value)) is None:
        message = f"`{field}` is needed before play, so it cannot depend on anything."
        report.error(Code.BAD_TITLE_PAGE, value.span, message, f"Write it out, in quotes.{rename}")
    elif text and field.name in _FORMS:
        pattern, message, hint = _FORMS[field.name]
        if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
            report.error(Code.BAD_TITLE_PAGE, value.span, message, hint + rename)
    return text or ""


def _switch(field: Member | None, report: Report) -> bool:
    if field is None or (value := _value(field, report, BOOL)) is None:
        return True
    if not isinstance(value, nodes.Constant):
        message = f"`{field}` is needed before play, so it cannot depend on anything."
        hint = f"Write `true` or `false`.{_or_rename(field, report)}"
        report.error(Code.BAD_TITLE_PAGE, value.span, message, hint)
        return True
    return bool(value.value)


def _or_rename(field: Member, report: Report) -> str:
    is_declared = field.span in report.program.redeclared
    return " If it is not for the title page, rename it." if is_declared else ""


def _constant(
    value: nodes.Expression | str,
    worded: Callable[[nodes.Expression], nodes.Expression] = lambda node: node,
) -> str | None:
    """The text of a string with no insertions, or of several joined by `+`."""
    value = value if isinstance(value, str) else worded(value)
    if isinstance(value, nodes.Text | nodes.Arithmetic):
        pieces = value.pieces if isinstance(value, nodes.Text) else value.operands
        texts = [_constant(piece, worded) for piece in pieces]
        return None if None in texts else "".join(map(str, texts))
    return value if isinstance(value, str) else None


def _cover(field: Member | None, report: Report) -> Media | None:
    if field is None or (value := _value(field, report)) is None or _constant(value) == "":
        return None
    return find_media("picture", value, field.package, report, _or_rename(field, report))
