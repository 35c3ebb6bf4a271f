"""Joins and shapes the words that are shown: spacing, `>>`, `capital`, `an` and `plural`."""

import re
import unicodedata

from wutherwyld.runtime.events import Event, MediaEvent, Written
from wutherwyld.runtime.operations import charge_text
from wutherwyld.runtime.state import State
from wutherwyld.runtime.wording import joined, text
from wutherwyld.text.emphasis import MARKS, unmarked
from wutherwyld.text.spacing import gap_before_more, starts_with_closing

_OPENING = re.compile(f"[{MARKS}\"'“‘«¿¡(\\[ ]*")


def prose(m: State, pieces: tuple[str, ...]) -> str:
    """Like `joined`, but an insertion leaves no gap if it is empty, and doubles no space."""
    whole = joined(m, pieces)
    if "" not in pieces and "  " not in whole:
        return whole
    whole, after_empty = "", False
    for piece in pieces:
        if whole.endswith(" "):
            piece = piece.lstrip(" ")
            if after_empty and starts_with_closing(piece):
                whole = whole.rstrip(" ")
        elif after_empty and not whole:
            piece = piece.lstrip(" ")
        whole, after_empty = whole + piece, not piece
    return whole.rstrip(" ") if after_empty else whole


def more(m: State, words: str, written: Written) -> None:
    """Add to the last paragraph, if prose is what was last shown."""
    if words and m.events and m.events[-1].kind == "prose":
        last = m.events[-1]
        longer = text(m, last._marked, gap_before_more(last._marked, words), words)
        m.events[-1] = Event("prose", longer, last._written + written)
        m.room -= len(words) + 1
    else:
        m.tell("prose", words, written)


def show_media(m: State, number: int, description: str) -> None:
    m.room -= len(description) + 1
    if m.room < 0:
        m.overrun()
    m.events.append(MediaEvent(m.story.media[number], description))


def capital(m: State, words: str) -> str:
    at = _after_opening(charge_text(m, words))
    return text(m, words[:at], words[at : at + 1].upper(), words[at + 1 :])


def with_article(m: State, words: str) -> str:
    start = unicodedata.normalize("NFD", unmarked(words[_after_opening(words) :][:20])).lower()
    article = "an" if re.match(m.story.words["takes_an"], start) else "a"
    return text(m, m.story.words[article], words) if words else ""


def plural(number: int, one: str, other: str) -> str:
    return one if abs(number) == 1 else other


def _after_opening(words: str) -> int:
    opening = _OPENING.match(words)
    return opening.end() if opening else 0
