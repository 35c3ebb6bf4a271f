"""Words a syntax error for a writer: what is wrong and what to do, never a list of tokens."""

import re
import unicodedata
from collections.abc import Collection

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.syntax.keywords import RESERVED
from wutherwyld.syntax.scan import Token

_OPENERS = frozenset(
    {"if", "elif", "else", "while", "for", "match", "on", "procedure", "test", "panel"}
)
_COMPARATORS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in"})
_VALUES = ("NAME", "NUMBER", "THROW", "STRING")
_NEXT_LINE = "Put the block on the next line, indented."

# Signs from other languages and from word processors, and ours for the same thing.
_SIGNS = {
    "=>": ">=",
    "=<": "<=",
    "<>": "!=",
    "===": "==",
    "!==": "!=",
    "=!": "!=",
    "...": "..",
    "&&": "and",
    "&": "and",
    "||": "or",
    "|": "or",
    "!": "not",
    "AND": "and",
    "OR": "or",
    "≥": ">=",
    "≤": "<=",
    "≠": "!=",
    "×": "*",
    "÷": "/",
    "…": "..",
    "→": "->",
    "–": "-",
    "—": "-",
    "−": "-",
    "//": "/",
    "is": "==",
    "equals": "==",
    "to": "..",
}
_ADVICE = {
    "'": 'Put text in straight double quotes: "like this".',
    ";": "Put each statement on a line of its own, with nothing after it.",
    "{": "Curly brackets belong in text. In code, write the name by itself.",
    "}": "Curly brackets belong in text. In code, write the name by itself.",
    "$": "Write the name by itself.",
    "\\": "To carry code on to the next line, put it in round brackets.",
    ")": "It closes no round bracket.",
    "]": "It closes no square bracket.",
    "then": "End the line with a colon, and indent its block below.",
}
_FORMS = {
    "use": 'use lyretta, or use "../mine"',
    "enum": "enum mood: calm, cross",
    "kind": "kind beast is foe:",
    "table": 'table omens "Omens": d6 of scene',
    "panel": "panel status:",
    "test": 'test "what it shows":',
    "amend": "amend NAME:",
    "var": 'var gold "Gold" = 0',
    "def": "def rich = gold > 2",
    "procedure": "procedure heal(amount: int):",
    "on": "on revisit:",
    "let": "let total = 0",
    "for": "for item in inventory:",
    "if": "if gold > 2:",
    "elif": "elif gold > 2:",
    "while": "while gold > 2:",
    "match": "match mood:",
}


def is_sentence(code: str) -> bool:
    """Whether a line that is not code reads like prose that lost its marker."""
    code = re.sub(r"\{\w+\}", "it", code[:2000])
    words = code.split()
    if not words or re.search(r"[=<>{}\[\]_+]|\w[.(]\w|\d ?[-*/] ?\d", code):
        return False
    if code[0] in "\"“'‘«—–-" or (code[-1] in ".!?…。！？" and not code.endswith("..")):
        return True
    if code[-1] == ":":
        return code[0].isupper() and len(words) > 3 and '"' not in code
    if code[0].isupper():
        return True
    # Code never has three plain words running.
    plain = r"[^\W\d][^\W\d']*(?:'\w+)?,?"
    return (
        '"' not in code
        and bool(re.search(rf"(?:^| ){plain} {plain} {plain}", code))
        and (words[0] not in _FORMS or words[0] in RESERVED)
    )


def bare_prose(code: str) -> Mistake:
    message, hint = "This looks like prose, but has no marker.", "Start prose with > and a space."
    if re.match(r"([-+•]|\d+[.)]) ", code):
        message, hint = "This line has no marker.", "Start an option with *, or prose with >."
    return Mistake(Code.BARE_PROSE, 0, len(code), message, hint)


def explain(
    code: str, line: list[Token], place: int, expected: Collection[str], rule: str
) -> Mistake:
    """The mistake in a line that lark gave up on at token `place`."""
    if rule == "tag" and place == 0:
        return _unknown_tag(code)
    if not line:
        hint = "Put a name or a value between them, or write \\{ for the bracket itself."
        return Mistake(Code.SYNTAX, -1, len(code) + 1, "These brackets are empty.", hint)
    if rule in ("statement", "declaration", "arm"):
        if code[0] in ">!|?*":
            hint = f"Write `{code[0]} {code[1:20]}{'...' * (len(code) > 20)}`."
            if code[0] == "*" and "*" in code[2:]:
                hint = "If this is prose, start it with > and a space."
            return Mistake(Code.SYNTAX, 0, 1, f"The marker {code[0]} needs a space after it.", hint)
        if is_sentence(code) or re.match(r"([-+•]|\d+[.)]) ", code):
            return bare_prose(code)
    if place == len(line):
        return _cut_short(line, expected, rule)
    token = line[place]
    return (
        _foreign_sign(code, line, place, rule)
        or _odd_character(token)
        or Mistake(*_out_of_place(line, place, expected, rule))
    )


def _unknown_tag(code: str) -> Mistake:
    hint = "The tags are [if ...], [once], [pay ...] and [for ...]. A label has no brackets."
    if re.match(r"(?i)(if|once|pay|for)\b", code):
        hint = "Write a tag in small letters."
    elif re.search(r"[<=>]| in ", code):
        hint = f"Write `[if {code}]`."
    hint += " To show a bracket, write \\[."
    return Mistake(Code.UNKNOWN_TAG, -1, len(code) + 1, f"[{code}] is not a tag.", hint)


def _cut_short(line: list[Token], expected: Collection[str], rule: str) -> Mistake:
    last = line[-1]
    opens = rule == "arm" or (rule != "tag" and line[0].text in _OPENERS)
    if opens and rule != "expression" and "_BLOCK" in expected:
        message = "This line needs a colon at its end."
        return Mistake(Code.MISSING_COLON, last.start, last.end, message, "Add `:`.")
    hint = _form(line, rule)
    if last.kind == "symbol" and last.text not in ")]" and len(line) > 1:
        hint = "Finish it here. To carry code on to the next line, put it in round brackets."
    return Mistake(
        Code.SYNTAX, last.start, last.end, f"Something is missing after `{last.text}`.", hint
    )


def _foreign_sign(code: str, line: list[Token], place: int, rule: str) -> Mistake | None:
    token = line[place]
    if rule == "expression" and token.text in ("|", ":"):
        hint = 'For one of two texts write {"a" if CONDITION else "b"}; in turn, {vary("a", "b")}.'
        return Mistake(
            Code.SYNTAX, token.start, token.end, f"`{token.text}` means nothing here.", hint
        )
    # The grammar may have taken the first part of the sign for one of ours.
    starts = [line[place - 1].start] if place and line[place - 1].end == token.start else []
    for start in (*starts, token.start):
        for sign in sorted(_SIGNS, key=len, reverse=True):
            end = start + len(sign)
            if code.startswith(sign, start) and end >= token.end:
                message = f"Wyld has no `{sign}`{' here' * sign.isalpha()}."
                return Mistake(Code.SYNTAX, start, end, message, f"Write `{_SIGNS[sign]}`.")
    return None


def _odd_character(token: Token) -> Mistake | None:
    text, code = token.text, Code.SYNTAX
    if token.kind != "stray":
        return None
    if text in "“”„‘’«»":
        code, message = Code.CURLY_QUOTE, f"{text} is a curly quote, which means nothing in code."
        hint = 'Use the straight quote: "'
    elif text[0].isdigit() and text.isascii():
        message, hint = f"`{text}` is neither a number nor a name.", "Put the letters first."
    elif not (text.isascii() and text.isprintable()):
        name = unicodedata.name(text[0], "a control character").lower()
        message, hint = f"U+{ord(text[0]):04X} ({name}) cannot be used in code.", "Delete it."
        if (plain := unicodedata.normalize("NFKC", text)).isascii() and plain.isprintable():
            hint = f"Write `{plain}`."
        elif text.isdecimal():
            hint = "Write numbers with the digits 0 to 9."
        elif not text.isprintable():
            hint = "It cannot be seen, so type this part of the line again."
    else:
        return None
    return Mistake(code, token.start, token.end, message, hint)


def _out_of_place(
    line: list[Token], place: int, expected: Collection[str], rule: str
) -> tuple[Code, int, int, str, str]:
    token, before = line[place], line[max(place - 1, 0)]
    text, code, first = token.text, Code.SYNTAX, line[0].text
    message, hint = f"`{text}` does not belong here.", _ADVICE.get(text, _form(line, rule))
    after = line[place + 1].text if line[place + 1 :] else ""
    if text in _ADVICE or not place:
        pass
    elif first == "else" and place == 1 and text != ":":
        message, hint = "`else` takes no condition.", "For another condition, write `elif`."
    elif text == ":" and token.kind != "_BLOCK" and (first in _OPENERS or rule == "arm"):
        message, hint = "Nothing may follow this colon.", _NEXT_LINE
    elif text == "=" and (first in ("if", "elif", "while", "expect", "always") or rule == "tag"):
        message, hint = "One `=` sets a value; it does not compare.", "To compare, write `==`."
    elif text in _COMPARATORS and before.text in ("and", "or"):
        message = f"`{text}` has nothing on its left."
        hint = "Write each comparison in full: `gold > 1 and gold < 5`."
    elif text in _COMPARATORS and any(other.text in _COMPARATORS for other in line[:place]):
        message, hint = "Comparisons do not chain.", "Join two with `and`, or use `x in 1..6`."
    elif token.kind == "NUMBER" and before.text == ".":
        message, hint = "Numbers are whole.", "Count in a smaller unit."
    elif text == "," and before.kind == "NUMBER" and after.isdigit() and len(after) == 3:
        message, hint = "A number has no commas.", f"Write `{before.text}{after}`."
    elif (
        (text in RESERVED or token.kind == "THROW")
        and "NAME" in expected
        and ("NUMBER" not in expected or line[0].kind == "NAME" == before.kind)
    ):
        code, message = Code.RESERVED_WORD, f"`{text}` belongs to the language."
        hint = "Choose another name."
    elif token.kind == "_BLOCK":
        message = f"Something is missing after `{before.text}`, or this colon is not wanted."
    elif token.kind in _VALUES and before.kind in _VALUES and (place > 1 or rule == "expression"):
        hint = _side_by_side(line, place, expected, rule) or hint
    return code, token.start, token.end, message, hint


def _side_by_side(line: list[Token], place: int, expected: Collection[str], rule: str) -> str:
    one, other = line[place - 1 : place + 1]
    if (one.kind, other.kind) == ("NUMBER", "THROW"):
        return f"Dice have no space: `{one.text}{other.text}`."
    if one.text in ("has", "have") or other.text in ("has", "contains"):
        return "To ask whether a list holds something, write `THING in LIST`."
    if rule == "expression":
        return "Only a name or a value goes in the brackets. Put other words outside them."
    if one.kind == other.kind == "NAME" and line[0].text in ("let", "var", "def") and place == 2:
        return f"A name is one word: `{one.text}_{other.text}`."
    if "COMMA" in expected:
        prose = " If this line is prose, start it with > and a space."
        return "Put a comma before it." + prose * (rule == "statement" and one.kind == "NAME")
    return ""


def _form(line: list[Token], rule: str) -> str:
    """An example of the line that the writer seems to be after."""
    if rule == "tag" and line[0].text == "pay":
        return "Give the amount, then what it is paid in: [pay 2 supply]."
    if rule == "tag":
        return "Each tag has its own brackets: [if gold > 0] [once] [pay 2 supply] [for x in LIST]."
    if rule == "arm":
        return "Each branch is one or more values and a colon, with its block indented below."
    if rule == "expression":
        return "The brackets hold one name or value. To show a bracket, write \\{."
    if line[0].text in _FORMS:
        return f"Write it like this: {_FORMS[line[0].text]}"
    if rule == "declaration":
        return 'The left margin is for declarations, such as: scene glade "The Glade":'
    if any(token.text in ("=", "+=", "-=") for token in line):
        return "To change a value, write `gold = 3`, `gold += 1` or `gold -= 1`."
    return "If this line is prose, start it with > and a space."
