"""Slips that show in one place: a hidden name, a comment in prose, a test that checks nothing."""

import re
from collections.abc import Iterator

from wutherwyld.check.lints.subject import Subject
from wutherwyld.check.symbols import Routine, Thing, Variable
from wutherwyld.check.types import a
from wutherwyld.syntax import nodes
from wutherwyld.syntax.source import Span

# Not `Locker #9` or `#3a7f00`, and not a true comment between two lines of a paragraph.
_COMMENT = re.compile(r"^[^\S\n]*#.*|(?<=\s)(#+(?:[^\S\n]+\S|TODO|FIXME).*)", re.MULTILINE)
_AMENDS = {Thing: "amend", Variable: "amend var"}


def warn_of_slips(subject: Subject) -> None:
    _hidden_names(subject)
    for routine in subject.sound:
        statements = subject.notes[routine].statements
        if routine.role == "test" and not any(map(_checks, statements)):
            hint = "Add an `expect` for what should be so."
            subject.warn("empty-test", routine.span, "This test checks nothing.", hint)
        for line in statements:
            for text in _texts(line):
                if "#" in text.span.text:
                    _printed_comments(subject, text)


def _hidden_names(subject: Subject) -> None:
    for name, symbol in subject.root.own.items():
        hidden = subject.root.inherited.get(name)
        if hidden and hidden.package.home:
            message = f"This hides {a(hidden.noun)} of the same name in `{hidden.package.name}`"
            message += f", which goes on using its own `{name}`."
            amend = (
                f"amend {hidden.role}" if isinstance(hidden, Routine) else _AMENDS.get(type(hidden))
            )
            hint = f"Rename yours, or write `{amend} {name}` to change theirs."
            subject.warn("hidden-name", symbol.span, message, hint if amend else "Rename yours.")


def _checks(line: nodes.Statement) -> bool:
    if not isinstance(line, nodes.Direction):
        return False
    return line.word == "choose" or (line.word == "expect" and line.values[0].span.text != "true")


def _texts(line: nodes.Statement) -> Iterator[nodes.Text]:
    if isinstance(line, nodes.Show) and line.style != "line":  # a map is full of #
        yield line.text
    elif isinstance(line, nodes.Menu):
        yield from filter(None, [line.question, *(option.label for option in line.options)])


def _printed_comments(subject: Subject, text: nodes.Text) -> None:
    if not any(isinstance(piece, str) and "#" in piece for piece in text.pieces):
        return
    source, start, end = text.span
    for match in _COMMENT.finditer(source.text, start, end):
        if match[1]:
            message = "The player will see this: # starts a comment only on a line of code."
            hint = "Move it to a line of its own, or write \\# if it is meant to be seen."
            subject.warn("printed-comment", Span(source, *match.span(1)), message, hint)
