"""Finds each message's entry in a .po file, even if the story has been rearranged since."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from polib import POEntry

from wutherwyld.check.symbols import Package
from wutherwyld.runtime.wording import spaced
from wutherwyld.translation.messages import CUE_MARK, NAME, Message
from wutherwyld.translation.old_names import OldNames, pattern
from wutherwyld.translation.po_files import Key, forms_of, has_work, key_for, key_of


class Match(NamedTuple):
    entry: POEntry
    is_sure: bool = True  # not if another entry, with other words, fits as well


class Matcher:
    """A text keeps its entry if it is moved or repeated, or its scene or its names are renamed.

    So it does if it now inserts a title that it had spelt out.
    """

    def __init__(
        self,
        entries: Mapping[Key, POEntry],
        messages: Iterable[Message],
        story: Package,
        old_names: OldNames,
    ) -> None:
        self._entries, self._story, self._old_names = entries, story, old_names
        wanted = {message.key_in(story) for message in messages}
        # Those that hold some work, and that no message has by its own key.
        self.spare = {k: e for k, e in entries.items() if k not in wanted and has_work(e)}
        self._by_text: dict[str, list[POEntry]] = defaultdict(list)
        for (context, text), entry in self.spare.items():
            if not context.startswith("("):
                self._by_text[text].append(entry)

    def match(self, message: Message) -> Match | None:
        key = message.key_in(self._story)
        if key in self._entries:
            return Match(self._entries[key])
        if message.context == NAME:
            names = (old for symbol in message.symbols for old in self._old_names.of(symbol))
            earlier = (self._entries.get((NAME, spaced(name))) for name in names)
            return next((Match(entry) for entry in earlier if entry and has_work(entry)), None)
        if not message.runs:
            return None
        found = [*self._by_text.get(key[1], ()), *self._before_renaming(key[1])]
        found = found or self._by_text.get(key_for("", message.spelt_out)[1], [])
        return self._best(message, found) if found else None

    def _before_renaming(self, text: str) -> Iterator[POEntry]:
        for old in self._by_pattern.get(pattern(text), ()) if self._by_pattern else ():
            if old != text and self._old_names.lead_to(old, text):
                yield from self._by_text[old]

    @cached_property
    def _by_pattern(self) -> dict[tuple[str, int], list[str]]:
        found = defaultdict(list)
        for text in filter(self._old_names.may_be_in, self._by_text):
            found[pattern(text)].append(text)
        return found

    def _best(self, message: Message, entries: list[POEntry]) -> Match:
        context = key_for(message.context_in(self._story), "")[0]
        prefix = context.removesuffix(message.context)
        scenes = {prefix + old for symbol in message.symbols for old in self._old_names.of(symbol)}

        def fit(entry: POEntry) -> tuple[bool, ...]:
            scene, _, cue = key_of(entry)[0].partition(CUE_MARK)
            return scene == context or scene in scenes, cue == message.cue, not entry.obsolete

        def likeness(entry: POEntry) -> float:
            cue = key_of(entry)[0].partition(CUE_MARK)[2]
            return SequenceMatcher(None, cue, message.cue).ratio()

        most = max(map(fit, entries))
        best = [entry for entry in entries if fit(entry) == most]
        return Match(max(best, key=likeness), len({tuple(forms_of(e)) for e in best}) == 1)
