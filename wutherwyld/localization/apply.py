"""Checks a .po file against a story, and gives the story the translations that are sound."""

import re
import unicodedata
from collections.abc import Iterator

from polib import POEntry

from wutherwyld.check.program import Program, Translation
from wutherwyld.check.title_page import translated_title_page
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, in_file_order
from wutherwyld.emphasis import MARKS
from wutherwyld.localization.insertions import Broken, InsertionChecker
from wutherwyld.localization.messages import INTERFACE, PANEL, Message, StoryMessages
from wutherwyld.localization.po_files import Key, PoFile, forms_of, key_of
from wutherwyld.syntax import nodes

_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_LINE_BREAK = re.compile(r" *[\r\n]\s*")
_IGNORED = re.compile(rf"lint: *ignore\b.*\b{Code.MISSING_INSERTION}\b")


def apply(program: Program, file: PoFile) -> list[Diagnostic]:
    """Gives a warning for each entry that is at fault. Any earlier translation is replaced."""
    applier = _Applier(program, file)
    applier.take_entries()
    program.translation = applier.translation
    program.title_page = translated_title_page(program, file.language)
    return in_file_order([*file.warnings, *applier.found])


class _Applier:
    def __init__(self, program: Program, file: PoFile) -> None:
        self.file, self.story = file, StoryMessages(program, file.language)
        self.checker = InsertionChecker(self.story.tree, file.language, file.plurals)
        self.translation = Translation(file.source, file.path, file.plurals.table)
        self.found: list[Diagnostic] = []

    def take_entries(self) -> None:
        for message, entry in self._matches():
            try:
                missing = self._take(message, entry)
            except Broken as broken:
                hint = f"{broken.hint} Until it is mended, the source's text is shown.".lstrip()
                self._warn(Code.BAD_TRANSLATION, entry, broken.message, hint)
                continue
            if missing and not _IGNORED.search(entry.tcomment):
                hint = (
                    f"If that is meant, give it the comment: lint: ignore {Code.MISSING_INSERTION}"
                )
                self._warn(Code.MISSING_INSERTION, entry, f"This leaves out {missing[0]}.", hint)

    def _matches(self) -> Iterator[tuple[Message, POEntry]]:
        entries: dict[Key, POEntry] = {}
        for entry in self.file.in_use():
            if (first := entries.setdefault(key_of(entry), entry)) is not entry:
                told = f"This is translated already, on line {self.file.place_of(first).line}."
                self._warn(Code.BAD_TRANSLATION, entry, told, "The first is used. Remove one.")
        wanted = self.story.messages
        # A text keeps its translation if its scene is renamed, or it is moved to another.
        moved = {
            text: entry
            for (context, text), entry in entries.items()
            if (context, text) not in wanted and not context.startswith("(")
        }
        for key, message in wanted.items():
            if found := entries.get(key) or (moved.get(key[1]) if message.runs else None):
                yield message, found
        for (context, text), entry in entries.items():
            if context == INTERFACE:
                yield Message(context, text, entry.msgid_plural), entry

    def _take(self, message: Message, entry: POEntry) -> list[str]:
        """Gives the insertions that it leaves out. Raises Broken."""
        forms, translation = [*map(_one_line, forms_of(entry))], self.translation
        if message.runs:
            return self._take_text(message, entry, forms[0])
        if message.plural:
            forms = [_one_line(entry.msgstr_plural.get(n, "")) for n in self.file.plurals.forms]
            if not all(map(str.strip, forms)):
                raise Broken("One of its plural forms is missing.")
        allowed = _PLACEHOLDER.findall(f"{message.text} {message.plural}")
        missing = [name for form in forms for name in _check_placeholders(form, allowed)]
        if message.plural:
            translation.plurals[message.text] = forms
            return [name for name in missing if name != "{count}"]
        if message.context == PANEL:
            if len(forms[0].split()) != 1:
                raise Broken("A panel's name is typed, so it is one word.", "Use a hyphen.")
            translation.panels[message.text] = forms[0].strip()
        elif message.word:
            translation.words[message.word] = forms[0]
        else:
            translation.sentences[message.text] = forms[0]
        return missing

    def _take_text(self, message: Message, entry: POEntry, words: str) -> list[str]:
        checked = [self.checker.check(words, run) for run in message.runs]
        place = self.file.place_of(entry)
        for run, (text, counted_as, _) in zip(message.runs, checked, strict=True):
            for node in text.walk():
                node.span = place  # so that a fault in play is blamed on the .po file
            self.translation.texts[run[0]] = text
            self.translation.texts.update((rest, nodes.Text(place, [])) for rest in run[1:])
            self.translation.counted_as.update(counted_as)
        return checked[0].missing

    def _warn(self, code: Code, entry: POEntry, message: str, hint: str) -> None:
        self.found.append(Diagnostic(code, self.file.place_of(entry), message, hint, "warning"))


def _one_line(text: str) -> str:
    line = _LINE_BREAK.sub(" ", text.strip("\r\n"))
    return unicodedata.normalize("NFC", re.sub(f"[{MARKS}]", "\ufffd", line))


def _check_placeholders(text: str, allowed: list[str]) -> list[str]:
    """Gives those that are missing. Raises Broken for anything else in braces."""
    # `{most:,}` groups digits as English does, so `{most}` will do for it.
    spellings = [(name, name.replace(":,", "")) for name in allowed]
    for found in re.findall(rf"{_PLACEHOLDER.pattern}|[{{}}]", text):
        if not any(found in each for each in spellings):
            names = ", ".join(dict.fromkeys(allowed)) or "no insertion"
            raise Broken(f"`{found}` is not in the source.", f"The source has {names}.")
    return [each[0] for each in spellings if not any(name in text for name in each)]
