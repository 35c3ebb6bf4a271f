"""Finds the entry that a changed text is an edit of."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from difflib import SequenceMatcher
from itertools import pairwise

from polib import POEntry

from wutherwyld.translation.messages import CUE_MARK
from wutherwyld.translation.po_files import key_of

# How alike two texts must be for one to pass as an edit of the other.
_ALIKE_IN_ONE_SCENE, _ALIKE_ELSEWHERE = 0.4, 0.7
# Comparing every pair takes too long. A text is compared with the few entries that share most of
# its rarest words and pairs of words, which are counted over no more than this many mentions.
_MOST_COMPARED, _MOST_COUNTED = 6, 300
# A word, or one character of anything else, such as a script that has no spaces.
_WORD = re.compile(r"[^\W\u2e80-\U0003ffff]+|\S")


class EditedEntries:
    def __init__(self, entries: Iterable[POEntry]) -> None:
        self._entries = [(e, _scene(key_of(e)[0]), _WORD.findall(e.msgid)) for e in entries]
        self._mentions: dict[tuple[str, Hashable], list[int]] = defaultdict(list)
        for number, (_, scene, words) in enumerate(self._entries):
            for feature in _features(words):
                for scope in {scene, _sort(scene)}:
                    self._mentions[scope, feature].append(number)

    def nearest(self, context: str, text: str) -> POEntry | None:
        here, words = _scene(context), _WORD.findall(text)
        numbers = {n for scope in {here, _sort(here)} for n in self._likeliest(scope, words)}
        if not numbers:
            return None
        best, best_rank = None, (0.0, False)
        matcher = SequenceMatcher(None, [], words, autojunk=False)
        for entry, scene, old_words in (self._entries[number] for number in sorted(numbers)):
            least = _ALIKE_IN_ONE_SCENE if scene == here != _sort(here) else _ALIKE_ELSEWHERE
            matcher.set_seq1(old_words)
            if matcher.quick_ratio() - least >= best_rank[0]:
                rank = matcher.ratio() - least, key_of(entry)[0] == context
                if rank[0] > 0 and rank > best_rank:
                    best, best_rank = entry, rank
        return best

    def _likeliest(self, scope: str, words: list[str]) -> list[int]:
        shared, room = Counter[int](), _MOST_COUNTED
        for numbers in sorted(
            (self._mentions.get((scope, f), []) for f in _features(words)), key=len
        ):
            shared.update(numbers[:room])
            if (room := room - len(numbers)) <= 0:
                break

        def share(number: int) -> float:
            return shared[number] / (len(words) + len(self._entries[number][2]))

        return sorted(shared, key=share, reverse=True)[:_MOST_COMPARED]


def _features(words: list[str]) -> Iterable[Hashable]:
    return dict.fromkeys([*words, *pairwise(words)])


def _scene(context: str) -> str:
    return context.partition(CUE_MARK)[0]


def _sort(context: str) -> str:
    """A message can move between scenes, but not between a scene and the interface."""
    return context if context.startswith("(") else ""
