"""Text with emphasis, as Markdown that any CommonMark reader shows as it was."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import groupby

from wutherwyld.text.emphasis import Span

# What Markdown would act on anywhere in a line, and what it would at the start of one.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_OPENING = re.compile(r"^([-+=])|^([0-9]+)([.)])")
# By the number of stars that they stand for.
_TAGS = {1: "<em>{}</em>", 2: "<strong>{}</strong>", 3: "<em><strong>{}</strong></em>"}


def markdown(spans: Iterable[Span]) -> str:
    """A paragraph, in which nothing but the emphasis is markup."""
    text = emphasised(span._replace(text=escaped(span.text)) for span in spans)
    return _OPENING.sub(r"\2\\\1\3", text.strip())


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def emphasised(spans: Iterable[Span]) -> str:
    """Spans of Markdown, joined. Emphasis is in stars, or in tags where stars would be shown."""
    pieces = [(" ", 0), *_pieces(spans), (" ", 0)]
    written = []
    for at, (text, stars) in enumerate(pieces[1:-1], 1):
        (before, stars_before), (after, stars_after) = pieces[at - 1], pieces[at + 1]
        fits = _takes_stars(before[-1], text[0]) and _takes_stars(after[0], text[-1])
        if not stars or (fits and not stars_before and not stars_after):
            written.append("*" * stars + text + "*" * stars)
        else:
            written.append(_TAGS[stars].format(text))
    return "".join(written)


def _pieces(spans: Iterable[Span]) -> list[tuple[str, int]]:
    """Each run of one style, with its number of stars. Spaces at its ends are pieces with none."""
    pieces = []
    for stars, run in groupby((s for s in spans if s.text), lambda s: s.emphasis + 2 * s.strong):
        text = "".join(span.text for span in run)
        before, words, after = text.partition(text.strip() or text)
        pieces += [(before, 0), (words, stars if words.strip() else 0), (after, 0)]
    return [piece for piece in pieces if piece[0]]


def _takes_stars(outside: str, inside: str) -> bool:
    """CommonMark's rule for stars between two characters, as all of its versions have it."""
    kind = unicodedata.category
    return kind(inside)[0] in "LMN" or kind(outside) == "Zs" or kind(outside)[0] == "P"
