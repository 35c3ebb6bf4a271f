"""Words a syntax error for a writer: what is wrong and what to do, never a list of tokens."""

import re
import unicodedata
from collections.abc import Collection

from wutherwyld.syntax.diagnostics import Mistake
from wutherwyld.syntax.scan import RESERVED, Token

_MARKER = re.compile(r"[>!|?*]")
_CODE = re.compile(r"[=<>{}\[\]_+]|\w[.(]\w|:$")
_OPENERS = frozenset({"if", "elif", "else", "while", "for", "match", "on", "procedure"})
_COMPARATORS = frozenset({"==", "!=", "<", "<=", ">", ">=", "in"})
_PROSE_HINT = "Start prose with > and a space."

# What people bring from other languages, by the text at the place of the mistake.
_HABITS = {
    "&": "Write `and`.",
    "|": "Write `or`.",
    "!": "Write `not`.",
    "'": 'Put text in straight double quotes: "like this".',
    ";": "Put each statement on a line of its own.",
    "{": "Curly brackets belong in text. In code, write the name by itself.",
    "}": "Curly brackets belong in text. In code, write the name by itself.",
    "$": "Write the name by itself.",
    "\\": "To carry code on to the next line, put it in round brackets.",
    "is": "Compare with `==` or `!=`.",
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
}


def is_sentence(code: str) -> bool:
    """Whether a line that is not code reads like prose that lost its marker."""
    words = code.split()
    if not words or _CODE.search(code):
        return False
    if code[-1] in ".!?…。！？" or code[0] in "\"“'‘—-":
        return True
    plain = words[0] not in RESERVED and words[0] not in _FORMS and '"' not in code
    return code[0].isupper() or (plain and len(words) > 3 and "," not in code)


def bare_prose(code: str) -> Mistake:
    hint = _PROSE_HINT + (" Start an option with *." if code[0] == "-" else "")
    return Mistake("bare-prose", 0, len(code), "This looks like prose, but has no marker.", hint)


def explain(
    code: str, line: list[Token], place: int, expected: Collection[str], rule: str
) -> Mistake:
    """The mistake in a line that lark gave up on at token `place`."""
    if rule == "tag" and place == 0:
        hint = "The tags are [if ...], [once], [pay ...] and [for ...]. Write \\[ for a bracket."
        return Mistake("unknown-tag", 0, len(code), f"[{code}] is not a tag.", hint)
    if not line:
        hint = "Put a name or a value between them, or write \\{ for the bracket itself."
        return Mistake("syntax", -1, len(code) + 1, "These brackets are empty.", hint)
    if rule in ("statement", "declaration", "arm"):
        if _MARKER.match(code):
            message = f"The marker {code[0]} needs a space after it."
            hint = f"Write `{code[0]} {code[1:20]}`, or start with `> ` if this is prose."
            return Mistake("syntax", 0, 1, message, hint)
        if code.startswith(("//", "/*")):
            return Mistake("syntax", 0, 2, "This is not a comment.", "Start a comment with #.")
        if is_sentence(code):
            return bare_prose(code)
    if place == len(line):
        return _cut_short(line, expected, rule)
    return _out_of_place(line, place, expected, rule)


def _cut_short(line: list[Token], expected: Collection[str], rule: str) -> Mistake:
    last = line[-1]
    opens = rule == "arm" or (rule != "tag" and line[0].text in _OPENERS | {"test", "panel"})
    if opens and rule != "expression" and "_BLOCK" in expected:
        message = "This line needs a colon at its end."
        return Mistake("missing-colon", last.start, last.end, message, "Add `:`.")
    message = f"Something is missing after `{last.text}`."
    return Mistake("syntax", last.start, last.end, message, _form(line, rule))


def _out_of_place(line: list[Token], place: int, expected: Collection[str], rule: str) -> Mistake:
    token, before = line[place], line[place - 1].text if place else ""
    text, code = token.text, "syntax"
    message, hint = f"`{text[:40]}` does not belong here.", _HABITS.get(text, _form(line, rule))
    if text in "“”„‘’«»":
        code, message = "curly-quote", f"{text} is a curly quote, which means nothing in code."
        hint = 'Use the straight quote: "'
    elif token.kind == "stray" and text[0].isdigit() and text.isascii():
        message, hint = f"`{text[:40]}` is neither a number nor a name.", "Put the letters first."
    elif token.kind == "stray" and not (text.isascii() and text.isprintable()):
        name = unicodedata.name(text[0], "a control character").lower()
        message = f"U+{ord(text[0]):04X} ({name}) cannot be used in code."
        hint = "Delete it, or type it again as plain punctuation."
    elif before == "else" and place == 1:
        hint = "For another condition, write `elif`."
    elif text == ":" and line[0].text in _OPENERS | {"test", "panel"} and token.kind != "_BLOCK":
        message, hint = (
            "Nothing may follow this colon.",
            "Put the block on the next line, indented.",
        )
    elif text == "=" and line[0].text not in _FORMS:
        hint = "To compare, write `==`."
    elif text == "=" and before in ("*", "/"):
        hint = "Write it out: `x = x * 2`."
    elif text in _COMPARATORS and any(t.text in _COMPARATORS for t in line[:place]):
        message, hint = "Comparisons do not chain.", "Join two with `and`, or use `x in 1..6`."
    elif token.kind == "NUMBER" and before == ".":
        message, hint = "Numbers are whole.", "Count in a smaller unit."
    elif (text in RESERVED or token.kind == "THROW") and "NAME" in expected and place:
        if "NUMBER" not in expected or line[0].kind == "NAME" == line[place - 1].kind:
            code, message = "reserved-word", f"`{text}` belongs to the language."
            hint = "Choose another name."
    elif token.kind == "_BLOCK":
        message = f"Something is missing after `{before}`, or this colon is not wanted."
    return Mistake(code, token.start, token.end, message, hint)


def _form(line: list[Token], rule: str) -> str:
    """An example of the line that the writer seems to be after."""
    if rule == "tag":
        return "Tags look like [if gold > 0], [once], [pay 2 supply] and [for x in LIST]."
    if rule == "arm":
        return "Each branch is one or more values and a colon, with its block indented below."
    if rule != "expression" and line[0].text in _FORMS:
        return f"Write it like this: {_FORMS[line[0].text]}"
    if rule == "declaration":
        return 'The left margin is for declarations, such as: scene glade "The Glade":'
    return f"If this is meant to be read by the player: {_PROSE_HINT}" * (rule == "statement")
