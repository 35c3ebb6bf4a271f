"""Works out which options a typed line means."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from wutherwyld.runtime.events import folded


def words_of(text: str) -> list[str]:
    """Text as it is matched: with no case, accents or punctuation, which are a bother to type."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", folded(text)))
    unaccented = re.sub("[\u0300-\u036f]", "", letters)
    return "".join(" " if unicodedata.category(c)[0] in "PZC" else c for c in unaccented).split()


def number_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 20 else None


def matching(labels: Sequence[str], answer: str) -> list[int]:
    """The options that one answer could mean. It picks an option only if there is just one."""
    if (number := number_in(answer.removesuffix("."))) is not None:
        return [number - 1] if 1 <= number <= len(labels) else []
    return named(labels, answer)


def named(labels: Sequence[str], text: str) -> list[int]:
    """The labels that some words match, by the closest kind of match that finds any."""
    if same := [n for n, label in enumerate(labels) if folded(label) == folded(text)]:
        return same[:1]
    if not (typed := words_of(text)):
        return []
    phrase, each = " ".join(typed), [words_of(label) for label in labels]
    if typed in each:
        return [each.index(typed)]
    tests: list[Callable[[list[str]], bool]] = [
        lambda words: words[: len(typed)] == typed,
        lambda words: " ".join(words).startswith(phrase),
        lambda words: len(phrase) > 1 and f" {phrase} " in f" {' '.join(words)} ",
        lambda words: len(phrase) > 1 and all(any(w.startswith(t) for w in words) for t in typed),
        # Some scripts put no spaces between words.
        lambda words: not phrase.isascii() and phrase in " ".join(words),
    ]
    for test in tests:
        if found := [n for n, words in enumerate(each) if test(words)]:
            return found
    return []


def claims(labels: Sequence[str], line: str) -> bool:
    """Whether a line is an answer although it begins with a command's word.

    It is when it is a whole label, or two or more words that begin one: `restore health`.
    """
    typed = words_of(line)
    return bool(typed) and any(
        words_of(label) == typed or (len(typed) > 1 and begins(label, line)) for label in labels
    )


def begins(label: str, line: str) -> bool:
    return " ".join(words_of(label)).startswith(" ".join(words_of(line)))


def either(options: Sequence[int]) -> str:
    *most, last = [str(n + 1) for n in options]
    return f"{', '.join(most)} or {last}" if most else last


def split(labels: Sequence[str], line: str) -> list[str]:
    """The answers on a line: numbers apart by spaces, or anything apart by commas."""
    if any(_spells_out(label, line) for label in labels):
        return [line]
    answers = []
    for part in line.split(","):
        words = part.split()
        answers += words if all(word.isdecimal() for word in words) else [part.strip()]
    return answers or [line]


def _spells_out(label: str, line: str) -> bool:
    """Whether a line's commas are a label's own."""
    if line.replace(",", "").replace(" ", "").isdecimal():
        return False
    typed, own = ([words_of(part) for part in text.split(",")] for text in (line, label))
    return own[: len(typed) - 1] == typed[:-1] and "," in line and claims([label], line)
