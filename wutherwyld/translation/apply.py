"""Checks .po files against a story, and gives the story the translations that are sound."""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from polib import POEntry

from wutherwyld.check.program import Program, Translation
from wutherwyld.check.symbols import Package
from wutherwyld.check.title_page import translated_title_page
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, in_file_order
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import MARKS
from wutherwyld.text.languages import plural_examples
from wutherwyld.translation.insertions import Broken, InsertionChecker
from wutherwyld.translation.matching import Matcher
from wutherwyld.translation.messages import INTERFACE, PANEL, Message, StoryMessages
from wutherwyld.translation.old_names import OldNames
from wutherwyld.translation.po_files import Key, PoFile, forms_of, is_in_use, key_of

_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_LINE_BREAK = re.compile(r" *[\r\n]\s*")
_IGNORED = re.compile(rf"lint: *ignore\b.*\b{Code.MISSING_INSERTION}\b")


# A file, and the story whose folder holds it.
StoryFile = tuple[PoFile, Package]


class Reading(NamedTuple):
    translation: Translation
    taken: set[Hashable]  # the `identity` of each message that is translated
    warnings: list[Diagnostic]


def apply(program: Program, language: str, files: Sequence[StoryFile]) -> list[Diagnostic]:
    """Gives a warning for each entry that is at fault. Any earlier translation is replaced.

    A message is taken from the first file that has a sound entry for it.
    """
    reading = read(StoryMessages(program, language), files)
    program.translation = reading.translation
    program.title_page = translated_title_page(program, language)
    return reading.warnings


def read(story: StoryMessages, files: Sequence[StoryFile]) -> Reading:
    paths = {file.source: file.path for file, _ in files}
    translation, taken, found = Translation(paths, files[0][0].plurals.table), set[Hashable](), []
    for file, package in files:
        applier = _Applier(story, file, package, translation)
        applier.take_entries(taken)
        found += [*file.warnings, *applier.found]
    return Reading(translation, taken, in_file_order(found))


class _Applier:
    def __init__(
        self, story: StoryMessages, file: PoFile, package: Package, translation: Translation
    ) -> None:
        self.story, self.file, self.package, self.translation = story, file, package, translation
        self.checker = InsertionChecker(story, file.language, file.plurals)
        self.found: list[Diagnostic] = []

    def take_entries(self, taken: set[Hashable]) -> None:
        for message, entry in self._matches():
            if message.identity in taken:
                continue
            try:
                missing = self._take(message, entry)
            except Broken as broken:
                hint = f"{broken.hint} Until it is mended, the source's text is shown.".lstrip()
                self._warn(Code.BAD_TRANSLATION, entry, broken.message, hint)
                continue
            taken.add(message.identity)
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
        for entry in self.file.entries:
            if not entry.obsolete:
                entries.setdefault(key_of(entry), entry)
        seen = self.story.seen_by(self.package)
        matcher = Matcher(entries, seen, self.package, OldNames(self.story.program))
        for message in seen:
            if (found := matcher.match(message)) and found.is_sure and is_in_use(found.entry):
                yield message, found.entry
        for (context, text), entry in entries.items():
            if context == INTERFACE and is_in_use(entry):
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
            # The interface goes by the first file's rule, which this one's may differ from.
            table, own = translation.plural_table, self.file.plurals.table
            examples = plural_examples(table)
            translation.plurals[message.text] = [forms[own[number]] for number in examples]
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
