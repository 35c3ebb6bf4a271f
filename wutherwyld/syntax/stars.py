"""Decides which stars in a text are emphasis, and which are just stars."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import zip_longest

from wutherwyld.text.emphasis import EM_OFF, EM_ON, STRONG_OFF, STRONG_ON
from wutherwyld.text.spacing import is_unspaced

# The styles that a run of one, two or three stars stands for, each by its number of stars.
_STYLES = {1: (1,), 2: (2,), 3: (1, 2)}
_ON, _OFF = {1: EM_ON, 2: STRONG_ON}, {1: EM_OFF, 2: STRONG_OFF}
_SPACE, _NOT_IN_A_WORD = re.compile(r"\s"), re.compile(r"[\s,;:.!?/…–—]")
_SOUTHEAST_ASIAN = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # also without spaces


@dataclass(slots=True)
class Stars:
    """A run of stars, with the character on each side; a space at the end of a line."""

    start: int
    end: int
    before: str
    after: str
    marks: str = ""
    used: int = 0  # how many of the stars have become marks

    @property
    def size(self) -> int:
        return self.end - self.start

    @property
    def in_a_word(self) -> bool:
        return _is_letter(self.before) and _is_letter(self.after)

    def mark(self, mark: str, style: int) -> None:
        self.marks += mark
        self.used += style

    def shown(self) -> str:
        return "*" * (self.size - self.used) + self.marks


def pair_stars(runs: list[Stars], text: str) -> None:
    """Give marks to the runs that open and close emphasis."""
    opened: dict[int, Stars] = {}
    for run, following in zip_longest(runs, runs[1:]):
        multiplies = run.before.isdecimal() and run.after.isdecimal()
        styles = () if multiplies else _STYLES.get(run.size, ())
        if all(
            style in opened and _closes(run, opened[style], following, text) for style in styles
        ):
            for style in styles:
                opened.pop(style).mark(_ON[style], style)
                run.mark(_OFF[style], style)
        elif not run.after.isspace():
            for style in styles:
                if not run.in_a_word or style not in opened or opened[style].in_a_word:
                    opened[style] = run


def _closes(run: Stars, opener: Stars, following: Stars | None, text: str) -> bool:
    if run.before.isspace():
        return False
    if opener.in_a_word:  # un*believ*able and un*real!*, but not: d*mn and bl*st
        stop = _NOT_IN_A_WORD if run.in_a_word else _SPACE
        return not stop.search(text, opener.end, run.start)
    if not run.in_a_word:
        return True
    # *two word*s, but not the middle star of: *d*mn it*
    return not (following and following.size == run.size and _ends_a_word(following))


def _ends_a_word(run: Stars) -> bool:
    return (_is_letter(run.before) or run.before in ".,!?") and not run.after.isalnum()


def _is_letter(character: str) -> bool:
    """Whether this is part of a word, in a script that puts spaces between words."""
    unspaced = is_unspaced(character) or _SOUTHEAST_ASIAN.match(character)
    return unicodedata.category(character)[0] in "LMN" and not unspaced
