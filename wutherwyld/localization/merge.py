"""Brings a .po file's entries up to date with a story's messages, losing nothing."""

import copy
import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from polib import POEntry

from wutherwyld.localization.messages import INTERFACE, WORDS, Message
from wutherwyld.localization.po_files import Key, forms_of, key_of

# How alike two texts must be for one to pass as an edit of the other.
_ALIKE_IN_ONE_SCENE, _ALIKE_ELSEWHERE = 0.4, 0.7
# A word, or one character of anything else, such as a script that has no spaces.
_WORD = re.compile(r"[^\W\u2e80-\U0003ffff]+|\S")


def merged(old: Iterable[POEntry], messages: Sequence[Message], forms: int) -> list[POEntry]:
    """An entry for each message, and then each old one that no message needs, as obsolete."""
    known = _by_key(old)
    wanted = {message.key for message in messages}
    spare = {key: entry for key, entry in known.items() if key not in wanted and _has_work(entry)}
    by_text = {(_sort(context), text): entry for (context, text), entry in spare.items()}
    moved = {
        message: found
        for message in messages
        if message.key not in known
        and (found := by_text.get((_sort(message.context), message.key[1])))
    }
    for entry in moved.values():
        spare.pop(key_of(entry), None)
    edited = [(e, _WORD.findall(e.msgid)) for e in spare.values() if any(forms_of(e))]
    entries = []
    for message in messages:
        earlier = known.get(message.key) or moved.get(message)
        entries.append(_entry(message, earlier or _nearest(message, edited), forms))
    for entry in spare.values():
        entry.obsolete, entry.occurrences, entry.comment = True, [], ""
    return [*entries, *spare.values()]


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


def _has_work(entry: POEntry) -> bool:
    return bool(entry.tcomment) or any(forms_of(entry))


def _sort(context: str) -> str:
    """A message can move between scenes, but not between a scene and the interface."""
    return context if context.startswith("(") else ""


def _nearest(message: Message, spare: Iterable[tuple[POEntry, list[str]]]) -> POEntry | None:
    """Of some entries, each with its source's words, the one that a message is an edit of."""
    best, best_margin = None, 0.0
    matcher = SequenceMatcher(None, [], _WORD.findall(message.text), autojunk=False)
    for entry, words in spare:
        context = entry.msgctxt or ""
        if _sort(context) == _sort(message.context):
            is_here = context == message.context and message.runs
            least = best_margin + (_ALIKE_IN_ONE_SCENE if is_here else _ALIKE_ELSEWHERE)
            matcher.set_seq1(words)
            if matcher.real_quick_ratio() > least and matcher.quick_ratio() > least:
                if (ratio := matcher.ratio()) > least:
                    best, best_margin = entry, best_margin + ratio - least
    return best


def _entry(message: Message, earlier: POEntry | None, forms: int) -> POEntry:
    entry = copy.deepcopy(earlier) if earlier else POEntry()
    texts = forms_of(entry)
    is_edited = (key_of(entry)[1], entry.msgid_plural) != (message.key[1], message.plural)
    if is_edited and any(texts):
        if not (entry.fuzzy and entry.previous_msgid):
            entry.previous_msgid, entry.previous_msgid_plural = (
                entry.msgid,
                entry.msgid_plural or None,
            )
        entry.flags = [*dict.fromkeys(["fuzzy", *entry.flags])]
    entry.msgctxt, entry.msgid, entry.msgid_plural = message.context, message.text, message.plural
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
    return entry
