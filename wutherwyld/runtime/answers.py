"""Takes the player's own words for an `ask`.

An `ask` is a menu of one option, the default, whose one item is the text that it gives.
"""

import re
import unicodedata

from wutherwyld.diagnostics import limits
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Answer, Option
from wutherwyld.runtime.machine import Machine
from wutherwyld.text.emphasis import MARKS
from wutherwyld.text.sentences import tr

_BREAKS = re.compile("[\n\v\f\r\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_NOT_CHARACTERS = re.compile(f"[{MARKS}\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
# Within the text, joiners and marks of direction shape what is seen.
_SPACES = " \u00a0\u3000\u061c\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"


def wants_text(machine: Machine) -> bool:
    return (menu := machine.menu) is not None and "wants_text" in menu.declared


def as_paragraphs(typed: str) -> str:
    """Typed text as a story holds it, with no emphasis, however its accents and line ends came.

    Each line with anything on it is a paragraph, and one newline stands between them.
    """
    visible = _INVISIBLE.sub("", _NOT_CHARACTERS.sub("\ufffd", typed))
    lines = (_CONTROLS.sub(" ", line).strip(_SPACES) for line in _BREAKS.split(visible))
    text = unicodedata.normalize("NFC", "\n".join(filter(None, lines)))
    if len(text) > limits.ANSWER:
        raise ChoiceError(
            tr(
                "That is {length:,} characters long. The most is {most:,}.",
                length=len(text),
                most=limits.ANSWER,
            )
        )
    return text


def answer_option(machine: Machine, typed: str) -> Option:
    """The option to pick, to give this answer. Raises ChoiceError."""
    if not wants_text(machine):
        raise ChoiceError("The game is not asking for text.")
    default = machine.options[0]
    text = as_paragraphs(typed)
    return Answer(default._written, default._block, text, (text,)) if text else default
