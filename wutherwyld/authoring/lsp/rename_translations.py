"""The edits that keep a story's .po files in step with a rename."""

from collections.abc import Iterator
from contextlib import suppress

import polib

from wutherwyld.authoring.lsp.edits import Edit, Refusal
from wutherwyld.authoring.lsp.navigation import place
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Builtin, Local, Package, Symbol
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.project.files import read_bytes
from wutherwyld.runtime.wording import spaced
from wutherwyld.syntax import nodes
from wutherwyld.translation.finding import translation_files
from wutherwyld.translation.insertions import Broken, InsertionChecker
from wutherwyld.translation.matching import Matcher
from wutherwyld.translation.messages import CUE_MARK, NAME, Message, StoryMessages
from wutherwyld.translation.old_names import OldNames, with_names
from wutherwyld.translation.po_files import PoFile, forms_of, key_for, key_of


def files_to_edit(program: Program, symbol: Symbol) -> Iterator[tuple[PoFile, Package]]:
    """Those of each story that can name the symbol. Raises Refusal."""
    for package in program.packages:
        if package.home and any(seen.home == symbol.package.home for seen in package.sees):
            for language, path in translation_files(package.home).items():
                try:
                    yield PoFile(path, read_bytes(path), language), package
                except StoryError as error:
                    told = "Mend this first, or its translations may be lost"
                    raise Refusal(f"{told}: {error.diagnostics[0]}") from None


class FileRenamer:
    def __init__(
        self, story: StoryMessages, file: PoFile, package: Package, symbol: Symbol, new: str
    ) -> None:
        self._story, self._file, self._package = story, file, package
        self._symbol, self._new = symbol, new
        self._checker = InsertionChecker(story, file.language, file.plurals)

    def edits(self) -> Iterator[Edit]:
        """An entry that two messages share gives its edits twice. Raises Refusal."""
        story, package = self._story, self._package
        entries = {key_of(e): e for e in reversed(self._file.entries) if not e.obsolete}
        seen = story.seen_by(package)
        matcher = Matcher(entries, seen, package, OldNames(story.program))
        keys = {*map(key_of, self._file.entries)}
        for message in seen:
            if match := matcher.match(message):
                entry = match.entry
                old = entry.msgctxt or "", entry.msgid, forms_of(entry)[0]
                new = self._renamed(message, entry)
                if key_for(*new[:2]) in keys:  # a file may hold a message only once
                    new = *old[:2], new[2]
                for keyword, was, now in zip(("msgctxt", "msgid", "msgstr"), old, new, strict=True):
                    if was != now:
                        yield Edit(self._file.strings_of(entry, keyword), f'"{polib.escape(now)}"')

    def _renamed(self, message: Message, entry: polib.POEntry) -> tuple[str, str, str]:
        """An entry's context, its source and its translation."""
        context, texts = entry.msgctxt or "", [entry.msgid, forms_of(entry)[0]]
        is_its_own = bool(message.symbols) and all(map(self._is_renamed, message.symbols))
        if message.context == NAME and is_its_own:
            return context, spaced(self._new), texts[1]
        if not message.runs:
            return context, texts[0], texts[1]
        scene, mark, cue = context.partition(CUE_MARK)
        if is_its_own and scene == message.context_in(self._package):
            scene = scene.removesuffix(message.context) + self._new
        if cue == self._symbol.name and self._is_renamed(
            self._story.tree.routines[message.runs[0][0]]
        ):
            cue = self._new
        source, translation = (self._names_in(text, message) for text in texts)
        self._refuse_a_clash([*source, *translation], entry)
        return (
            scene + mark + cue,
            with_names(texts[0], dict.fromkeys(filter(self._means_it, source), self._new)),
            with_names(texts[1], dict.fromkeys(filter(self._means_it, translation), self._new)),
        )

    def _names_in(self, words: str, message: Message) -> list[nodes.Name]:
        if "{" in words:
            with suppress(Broken):
                text, _ = self._checker.read(words.replace("\n", " "), message.runs[0])
                return [node for node in text.walk() if isinstance(node, nodes.Name)]
        return []

    def _refuse_a_clash(self, names: list[nodes.Name], entry: polib.POEntry) -> None:
        """A translator may use names that the source does not, which the new one could hide."""
        if getattr(self._symbol, "owner", None):
            return
        for name in (name for name in names if name.name == self._new):
            other, is_local = self._story.program.meaning.get(name), isinstance(self._symbol, Local)
            is_near = any(map(self._means_it, names)) and not getattr(other, "owner", None)
            if other and (is_near or (isinstance(other, Builtin) and not is_local)):
                where = self._file.place_of(entry)
                raise Refusal(
                    f"`{self._new}` would clash with a name in the translation at {where}."
                )

    def _means_it(self, name: nodes.Name) -> bool:
        meant = self._story.program.meaning.get(name)
        return name.name == self._symbol.name and meant is not None and self._is_renamed(meant)

    def _is_renamed(self, symbol: Symbol) -> bool:
        """Each program has symbols of its own, so they are known by place."""
        is_namesake = symbol.name.partition("#")[0] == self._symbol.name
        return is_namesake and place(symbol.origin.span) == place(self._symbol.span)
