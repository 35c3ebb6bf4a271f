"""The functions that every sentence of the players' interface passes through.

Give them whole literal sentences with named placeholders, so that `wutherwyld translate` can find
them. Call them when the sentence is shown, not on import. A comment above a call that starts with
"Translators:" goes into the .po file.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import TypedDict


class Interface(TypedDict):
    """A translation of the players' own words, each by its English. No engine reads it."""

    sentences: dict[str, str]
    plurals: dict[str, list[str]]  # by the English singular, a sentence for each form
    plural_table: list[int]  # see `languages.plural_form`
    panels: dict[str, str]


# The translation that is in use. A front end sets it from the story that it plays.
interface: ContextVar[Interface | None] = ContextVar("interface", default=None)


def tr(message: str, /, **values: object) -> str:
    words = interface.get()
    return (words["sentences"].get(message, message) if words else message).format(**values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form for a number, which fills the placeholder `count`."""
    message = one if count == 1 else many
    if (words := interface.get()) and (forms := words["plurals"].get(one)):
        from wutherwyld.text.languages import plural_form

        message = forms[plural_form(words["plural_table"], count)]
    return message.format(count=count, **values)


def tr_panel(name: str) -> str:
    """What a player calls one of the story's panels."""
    words = interface.get()
    return words["panels"].get(name, name) if words else name
