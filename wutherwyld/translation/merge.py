"""Brings a .po file's entries up to date with a story's messages, losing nothing."""

import copy
from collections.abc import Iterable, Sequence

from polib import POEntry

from wutherwyld.translation.edited import EditedEntries
from wutherwyld.translation.insertions import InsertionChecker
from wutherwyld.translation.matching import Matcher
from wutherwyld.translation.messages import INTERFACE, WORDS, Message, StoryMessages
from wutherwyld.translation.old_names import OldNames
from wutherwyld.translation.po_files import Key, PoFile, forms_of, has_work, key_of


def merged(
    file: PoFile, story: StoryMessages, messages: Sequence[Message], inherited: set[Message]
) -> list[POEntry]:
    """An entry for each message, and then each old one that no message needs, as obsolete.

    A message that a used story translates gets one only if the file has work of its own for it.
    """
    root, checker = story.program.root, InsertionChecker(story, file.language, file.plurals)
    matcher = Matcher(_by_key(file.entries), messages, root, OldNames(story.program))
    matches = {message: matcher.match(message) for message in messages}
    taken = {key_of(match.entry) for match in matches.values() if match and match.is_sure}
    spare = [entry for key, entry in matcher.spare.items() if key not in taken]
    edited = EditedEntries(entry for entry in spare if any(forms_of(entry)))
    entries = []
    for message, match in matches.items():
        if message in inherited and not (match and has_work(match.entry)):
            continue
        key = message.key_in(root)
        old = match.entry if match else edited.nearest(*key)
        if old is None and message.first_spelt_out not in ("", message.text):
            old = edited.nearest(key[0], message.first_spelt_out)
        entry = copy.deepcopy(old) or POEntry()
        if not (match and match.is_sure and entry.msgid_plural == message.plural):
            _mark_fuzzy(entry)
        _fit(entry, message, key[0], file.plurals.forms_in_file)
        if message.runs:
            entry.msgstr = checker.with_new_names(entry.msgstr, message.runs[0])
        entries.append(entry)
    for entry in spare:
        entry.obsolete, entry.occurrences, entry.comment = True, [], ""
    return [*entries, *spare]


def _by_key(entries: Iterable[POEntry]) -> dict[Key, POEntry]:
    """A file may hold a message only once, so a second translation becomes a comment."""
    found: dict[Key, POEntry] = {}
    for entry in sorted(entries, key=lambda e: (not any(forms_of(e)), bool(e.obsolete), e.fuzzy)):
        if (first := found.setdefault(key_of(entry), entry)) is not entry:
            others = [
                f"Also: {text}" for text in forms_of(entry) if text not in ["", *forms_of(first)]
            ]
            first.tcomment = "\n".join(filter(None, [first.tcomment, entry.tcomment, *others]))
    return found


def _mark_fuzzy(entry: POEntry) -> None:
    if any(forms_of(entry)):
        if not (entry.fuzzy and entry.previous_msgid):
            entry.previous_msgid = entry.msgid
            entry.previous_msgid_plural = entry.msgid_plural or None
        entry.flags = [*dict.fromkeys(["fuzzy", *entry.flags])]


def _fit(entry: POEntry, message: Message, context: str, forms: int) -> None:
    """Gives an entry all that comes from the story."""
    texts = forms_of(entry)
    entry.msgctxt, entry.msgid, entry.msgid_plural = context, message.text, message.plural
    if message.plural:
        entry.msgstr, entry.msgstr_plural = "", dict(enumerate(texts + [""] * (forms - len(texts))))
    else:
        entry.msgstr, entry.msgstr_plural = texts[0], {}
        entry.tcomment += "".join(f"\nAlso: {text}" for text in texts[1:] if text)
    entry.obsolete, entry.occurrences = False, message.places
    entry.comment = "\n".join(message.notes)
    # With this flag, editors check the placeholders as they are typed.
    has_placeholders = (
        message.context in (INTERFACE, WORDS) and "{" in message.text + message.plural
    )
    if has_placeholders and "python-brace-format" not in entry.flags:
        entry.flags.append("python-brace-format")
