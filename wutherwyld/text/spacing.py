"""Whether a space belongs where two pieces of prose are joined."""

import re

# Chinese and Japanese put no spaces between words. Korean does.
_UNSPACED = "\u2e80-\u312f\u3190-\u31ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
# Their punctuation carries its own space, whatever stands beside it.
_WIDE_PUNCTUATION = "\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65"
# What they share with other scripts, and the marks of emphasis. The next character decides.
_NEUTRAL = "“”‘’…—*\ufdd0\ufdd1\ufdd2\ufdd3"

_LETTER = re.compile(f"[{_UNSPACED}]")
_PUNCTUATION = re.compile(f"[{_WIDE_PUNCTUATION}]")
_CLOSING = re.compile(r"[\ufdd0-\ufdd3]*([.,;:!?…)\]}”»،؛؟।]|’(?!\w))")


def is_unspaced(character: str) -> bool:
    return bool(_LETTER.match(character) or _PUNCTUATION.match(character))


def gap(before: str, after: str) -> str:
    """A space, or nothing where the writing would have none."""
    last, first = before.rstrip(_NEUTRAL)[-1:], after.lstrip(_NEUTRAL)[:1]
    if _PUNCTUATION.match(last) or _PUNCTUATION.match(first):
        return ""
    sides = [side for side in (last, first) if side]
    return "" if sides and all(map(is_unspaced, sides)) else " "


def gap_before_more(paragraph: str, more: str) -> str:
    """The same for `>>`, which also puts no space before closing punctuation."""
    return "" if starts_with_closing(more) else gap(paragraph, more)


def starts_with_closing(text: str) -> bool:
    return bool(_CLOSING.match(text))
