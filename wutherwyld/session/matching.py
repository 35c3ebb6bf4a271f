"""Works out which options a typed line means."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from itertools import dropwhile

from wutherwyld.text.sentences import tr

Words = list[str]
_APOSTROPHES = re.compile("['‘’`´ʹʻʼʾʿ′׳]")
_THOUSANDS = re.compile(r"\d{1,3}(?:[,\s]\d{3})+")


def visible(text: str) -> str:
    """Text without soft hyphens, joiners, marks of direction and the like, which pasting brings."""
    return text if text.isascii() else "".join(c for c in text if unicodedata.category(c) != "Cf")


def trimmed(line: str) -> str:
    """A line may end in the player's own words, so only its start loses what is invisible."""
    return "".join(dropwhile(lambda c: not visible(c).strip(), line)).rstrip()


def folded(text: str) -> str:
    """Text in any letter case, however its accents were typed."""
    return unicodedata.normalize("NFC", visible(text).casefold())


def words_of(text: str) -> Words:
    """Text as it is first matched: with no case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", folded(text)))
    unaccented = re.sub("[\u0300-\u036f]", "", letters)
    return "".join(" " if unicodedata.category(c)[0] in "PZC" else c for c in unaccented).split()


def _loose_words(text: str, script: str = "LATIN") -> Words:
    """Words with no marks or apostrophes of any sort, and the letters of a script in ASCII."""

    def simplified(letter: str) -> str:
        if letter.isascii() or not unicodedata.name(letter, "").startswith(script):
            return letter
        from anyascii import anyascii

        return anyascii(letter)

    letters = " ".join(words_of(_APOSTROPHES.sub("", text)))
    bare = "".join(simplified(c) for c in letters if not unicodedata.combining(c))
    return words_of(_APOSTROPHES.sub("", bare))


def number_in(text: str) -> int | None:
    text = visible(text)
    return int(text) if text.isdecimal() and len(text) < 20 else None


def matching(labels: Sequence[str], answer: str) -> list[int]:
    """The options that one answer could mean. It picks an option only if there is just one.

    A number is a place on the menu or a whole label; with a full stop, it is only a place.
    """
    if _THOUSANDS.fullmatch(answer):  # as 1,000: only a label that shows that number will do
        same = [n for n, label in enumerate(labels) if _is_number(label, _label_number(answer))]
        return same[:1] or [n for n, label in enumerate(labels) if f" {answer} " in f" {label} "]
    if (number := number_in(answer.removesuffix("."))) is None:
        return named(labels, answer)
    place = [number - 1] if 1 <= number <= len(labels) else []
    if place and (answer.endswith(".") or _is_number(labels[place[0]], number)):
        return place
    return place + [n for n, label in enumerate(labels) if _is_number(label, number)][:1]


def _is_number(label: str, number: int | None) -> bool:
    return number is not None and _label_number(label) == number


def _label_number(label: str) -> int | None:
    digits = label.removesuffix(".")
    return number_in(re.sub(r"\D", "", digits) if _THOUSANDS.fullmatch(digits) else digits)


def keys_for(labels: Sequence[str]) -> list[str]:
    """For each option, the shortest number that picks it."""
    numbers = set(map(_label_number, labels))
    return [
        f"{n}." if n in numbers and not _is_number(label, n) else str(n)
        for n, label in enumerate(labels, 1)
    ]


def named(labels: Sequence[str], text: str) -> list[int]:
    """The labels that some words match, by the closest kind of match that finds any."""
    if same := [n for n, label in enumerate(labels) if folded(label) == folded(text)]:
        return same[:1]
    if found := _closest(words_of(text), [*map(words_of, labels)]):
        return found
    typed = _loose_words(text)
    # Only labels are romanised: two different words of one script may be romanised alike.
    for spelling in (_loose_words, partial(_loose_words, script="")):
        each = [*map(spelling, labels)]
        if found := _closest(typed, each) or _with_initial(typed, each):
            return found
    return []


def _closest(typed: Words, each: list[Words]) -> list[int]:
    if not typed:
        return []
    if typed in each:
        return [each.index(typed)]
    phrase = " ".join(typed)
    tests: list[Callable[[Words], bool]] = [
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


def _with_initial(typed: Words, each: list[Words]) -> list[int]:
    """The labels with any word that begins with one typed letter: `w` for "Go west"."""
    letter = "".join(typed)
    return [
        n for n, words in enumerate(each) if letter.isalpha() and letter in (w[0] for w in words)
    ]


def spells_out(labels: Sequence[str], line: str) -> bool:
    """Whether a line is a whole label, or two or more words that begin one."""
    typed = words_of(line)
    return bool(typed) and any(
        words == typed or (len(typed) > 1 and " ".join(words).startswith(" ".join(typed)))
        for words in map(words_of, labels)
    )


def either(options: Sequence[int]) -> str:
    """Some options' numbers, as alternatives."""
    *most, last = [str(n + 1) for n in options]
    return tr("{others} or {last}", others=", ".join(most), last=last) if most else last


def split(labels: Sequence[str], line: str) -> list[str]:
    """The answers on a line: numbers between spaces, or anything between commas."""
    line = visible(line).strip()
    if _THOUSANDS.fullmatch(line) and matching(labels, line):
        return [line]
    if any(_has_these_commas(label, line) for label in labels):
        return [line]
    answers = []
    for part in line.split(","):
        words = part.split()
        answers += words if all(word.isdecimal() for word in words) else [part.strip()]
    return answers or [line]


def _has_these_commas(label: str, line: str) -> bool:
    if line.replace(",", "").replace(" ", "").isdecimal():
        return False
    typed, own = ([words_of(part) for part in text.split(",")] for text in (line, label))
    return own[: len(typed) - 1] == typed[:-1] and "," in line and spells_out([label], line)
