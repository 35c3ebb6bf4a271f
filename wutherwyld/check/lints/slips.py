"""Slips that show in one place: a hidden name, code in prose, a test that checks nothing."""

import re
from itertools import takewhile

from wutherwyld.check.lints.subject import Subject
from wutherwyld.check.symbols import Routine, Thing, Variable
from wutherwyld.check.types import ListType, a
from wutherwyld.diagnostics.source import Span
from wutherwyld.syntax import nodes

# Not `Locker #9` or `#3a7f00`, and not a true comment between two lines of a paragraph.
_COMMENT = re.compile(r"^[^\S\n]*#.*|(?<=\s)(#+(?:[^\S\n]+\S|TODO|FIXME).*)", re.MULTILINE)
_CODE = re.compile(r"\[(?<!\\\[)(?:once|(?:if|pay|for) [^\[\]]*)\]|->(?<!\\->) *(\w+)$")
_AMENDS = {Thing: "amend", Variable: "amend var"}


def warn_of_slips(subject: Subject) -> None:
    _hidden_names(subject)
    for routine in subject.sound:
        notes = subject.notes[routine]
        if routine.role == "test" and not any(map(_checks, notes.statements)):
            hint = "Add an `expect` for what should be so."
            subject.warn("empty-test", routine.span, "This test checks nothing.", hint)
        for show in notes.shows:
            if show.style != "line":  # a map is full of #
                _printed_comments(subject, show.text)
        for menu in notes.statements:
            if isinstance(menu, nodes.Menu):
                if menu.question:
                    _printed_comments(subject, menu.question)
                for option in menu.options:
                    _printed_comments(subject, option.label)
                    _printed_code(subject, option.label)
        if routine.role == "body":
            _assigned_field(subject, routine)
        for index in notes.indexes:
            _counted_from_zero(subject, index)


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


def _printed_comments(subject: Subject, text: nodes.Text) -> None:
    source, start, end = text.span
    if source.text.find("#", start, end) < 0:
        return
    if not any(isinstance(piece, str) and "#" in piece for piece in text.pieces):
        return
    for match in _COMMENT.finditer(source.text, start, end):
        if match[1]:
            message = "The player will see this: # starts a comment only on a line of code."
            hint = "Move it to a line of its own, or write \\# if it is meant to be seen."
            subject.warn("printed-comment", Span(source, *match.span(1)), message, hint)


def _printed_code(subject: Subject, label: nodes.Text) -> None:
    source, start, end = label.span
    match = _CODE.search(source.text, start, end)
    if match is None or not any(isinstance(p, str) and match[0] in p for p in label.pieces):
        return
    if match[1] is None:
        hint = "A tag goes before the label. To show a bracket, write \\[."
    elif isinstance(subject.root.find(match[1]), Thing):
        hint = f"To go there, write `play {match[1]}` on the next line, indented."
    else:
        return
    message = "The player will see this as part of the label, and it does nothing."
    subject.warn("printed-code", Span(source, *match.span()), message, hint)


def _counted_from_zero(subject: Subject, index: nodes.Index) -> None:
    if isinstance(index.place, nodes.Constant) and (index.place.value or 0) < 1:
        if isinstance(subject.program.types.get(index.owner), ListType):
            items = index.owner.span.text
            hint = f"The first is `{items}[1]`, and the last is `{items}[len({items})]`."
            message = "Lists are counted from 1, so this would stop the game with an error."
            subject.warn("counted-from-zero", index.place.span, message, hint)


def _assigned_field(subject: Subject, body: Routine) -> None:
    match body.body:
        case [nodes.Assign(target=nodes.Name() as name, operator="=") as line, *_] if body.owner:
            if body.owner.find(name.name) and isinstance(
                subject.program.meaning.get(name), Variable
            ):
                message = f"This changes the variable `{name.name}`, not the field of that name."
                hint = f"To set the field, write `{name.name}: {line.value.span.text}`."
                subject.warn("not-the-field", line.span, message, hint)


def warn_of_split_menu(subject: Subject, menu: nodes.Menu, following: nodes.Body) -> None:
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
        subject.warn("split-menu", between[0].span, message, hint)
